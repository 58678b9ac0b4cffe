//! The serde form of `life-census`.
#![no_main]

use life_census::Census;
use life_fuzz::load;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some(census) = load::<Census>(data) else {
        return;
    };
    assert!(census.to_string().ends_with('\n'));
    // What is made from a census that was accepted must open too.
    let mut more = census.clone();
    match more.merge(&census).and_then(|()| more.add("seed", None)) {
        Ok(()) => assert_eq!(more.soups(), 2 * census.soups() + 1),
        Err(_) => assert_eq!(more, census),
    }
    assert_eq!(load(&postcard::to_allocvec(&more).unwrap()), Some(more));
});
