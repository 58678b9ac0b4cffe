//! The serde form.

use life_census::life_core::Rule;
use life_census::{Census, Search, Symmetry};

const JSON: &str = include_str!("../fixtures/census-v1.json");

#[test]
fn version_1_opens() {
    let mut expected = Search::new(Rule::LIFE)
        .unwrap()
        .run("shared", 2..4)
        .unwrap();
    expected.add("slow", None).unwrap();
    let binary = include_bytes!("../fixtures/census-v1.postcard");
    assert_eq!(serde_json::from_str::<Census>(JSON).unwrap(), expected);
    assert_eq!(postcard::from_bytes::<Census>(binary).unwrap(), expected);
    assert_eq!(serde_json::to_string(&expected).unwrap(), JSON.trim_end());
    assert_eq!(postcard::to_allocvec(&expected).unwrap(), binary);
    assert_eq!(expected.symmetry(), Symmetry::C1);
}

#[test]
fn version_2_opens() {
    let search = Search::new(Rule::LIFE).unwrap();
    let search = search.symmetry("D2_+1".parse().unwrap());
    let mut expected = search.run("shared", 2..4).unwrap();
    expected.add("slow", None).unwrap();
    let json = include_str!("../fixtures/census-v2.json");
    let binary = include_bytes!("../fixtures/census-v2.postcard");
    assert_eq!(serde_json::from_str::<Census>(json).unwrap(), expected);
    assert_eq!(postcard::from_bytes::<Census>(binary).unwrap(), expected);
    assert_eq!(serde_json::to_string(&expected).unwrap(), json.trim_end());
    assert_eq!(postcard::to_allocvec(&expected).unwrap(), binary);
    for end in 0..binary.len() {
        assert!(postcard::from_bytes::<Census>(&binary[..end]).is_err());
    }
}

#[test]
fn a_faulty_form_is_refused_by_name() {
    for (from, to, message) in [
        (
            "\"version\":1",
            "\"version\":3,\"new\":0",
            "unsupported format version 3",
        ),
        (
            "\"version\":1",
            "\"version\":2",
            "needs the field `symmetry`",
        ),
        (
            "\"version\":1",
            "\"version\":1,\"symmetry\":\"C4_1\"",
            "has no field `symmetry`",
        ),
        (
            "\"version\":1",
            "\"version\":2,\"symmetry\":\"C3\"",
            "unknown symmetry \"C3\"",
        ),
        ("\"soups\"", "\"soaps\"", "unknown field"),
        (
            "\"soups\":3",
            "\"soups\":0",
            "1 soups are unsettled, of only 0",
        ),
        (
            "\"soups\":3",
            "\"soups\":2",
            "\"xs4_33\" has too many seeds",
        ),
        ("[\"slow\"]", "[]", "unsettled soups has no seed"),
        (
            "\"shared2\",\"shared3\"",
            "\"shared3\",\"shared2\"",
            "out of order",
        ),
        ("xp2_7", "xs4_33", "\"xs4_33\" comes twice"),
        ("xp2_7", "blinker", "\"blinker\" has no apgcode"),
        ("xp2_7", "xs4", "has no apgcode"),
        ("xp2_7", "xs4_", "has no apgcode"),
        ("xp2_7", "xp0_7", "has no apgcode"),
        ("xp2_7", "xp2__", "has no apgcode"),
        ("xp2_7", "yl3_zz", "has no apgcode"),
        ("xp2_7", "yl+3", "has no apgcode"),
        (",10,", ",0,", "has a count of 0"),
        (",10,", ",18446744073709551615,", "past 2^64 - 1"),
    ] {
        let error = serde_json::from_str::<Census>(&JSON.replace(from, to)).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn a_full_census_refuses_more_and_stays_whole() {
    let text = JSON.replace("\"soups\":3", "\"soups\":18446744073709551615");
    let full: Census = serde_json::from_str(&text).unwrap();
    let mut census = full.clone();
    assert!(census.add("more", None).is_err() && census.merge(&full).is_err());
    assert_eq!(census, full);
}
