//! Rule strings in every notation, and the text of any table.
#![no_main]

use life_core::{Error, Rule};

fn check(rule: Rule) {
    assert_eq!(rule.to_string().parse::<Rule>().unwrap(), rule);
    if let Some((birth, survival)) = rule.counts() {
        assert!(rule.is_isotropic());
        assert_eq!(Rule::new(birth, survival).unwrap(), rule);
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let byte = |block: u16| bytes.get(usize::from(block / 8)).unwrap_or(&0);
    check(Rule::from_fn(|block| byte(block) >> (block % 8) & 1 == 1));

    let text = String::from_utf8_lossy(bytes);
    match text.parse::<Rule>() {
        Ok(rule) => check(rule),
        Err(Error::InvalidRule { column, .. }) => {
            assert!((1..=text.chars().count() + 1).contains(&column));
        }
        Err(error) => assert!(matches!(error, Error::UnsupportedRule { .. })),
    }
});
