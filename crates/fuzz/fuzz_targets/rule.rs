//! Rule strings.
#![no_main]

use life_core::Rule;

libfuzzer_sys::fuzz_target!(|text: &str| match text.parse::<Rule>() {
    Ok(rule) => assert_eq!(rule.to_string().parse::<Rule>().unwrap(), rule),
    Err(error) => assert!(error.to_string().contains("rule")),
});
