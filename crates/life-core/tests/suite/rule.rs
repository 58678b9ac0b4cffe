//! Rule strings.

use life_core::{Error, Rule};

use crate::model::{Random, check};

#[test]
fn every_spelling_gives_its_rule() {
    let cases: &[(&str, &[&str])] = &[
        (
            "B3/S23",
            &[
                "b3s23",
                "S23/B3",
                "s23b3",
                "B3/23",
                "S23/3",
                "23/3",
                "23/B3",
                "3/S23",
                " B3 / S23 ",
                "B33/S32",
            ],
        ),
        (
            "B3/S23",
            &["Life", "life", "Conway", "Conway's Life", "Game of Life"],
        ),
        ("B23/S3", &["3/23"]),
        ("B2/S", &["/2", "B2", "B2/", "b2s", "Seeds"]),
        ("B/S23", &["S23", "23/"]),
        ("B/S", &["/", "B", "bs"]),
        ("B36/S23", &["HighLife", "High Life"]),
        ("B34/S34", &["3-4 Life"]),
        (
            "B3678/S34678",
            &["Day and Night", "Day & Night", "DayAndNight"],
        ),
        ("B3/S012345678", &["Life without Death"]),
        ("B0123478/S01234678", &["AntiLife"]),
    ];
    for (rule, spellings) in cases {
        for text in *spellings {
            assert_eq!(text.parse::<Rule>().unwrap().to_string(), *rule, "{text}");
        }
    }
}

#[test]
fn other_families_are_named() {
    let cases: &[(&str, &[&str])] = &[
        (
            "Generations",
            &[
                "23/3/2",
                "/2/3",
                "g2b3s23",
                "B2/S/C3",
                "B2/S345/G4",
                "345/2/4V",
                "12-a/2e/3",
                "g4b2s345h",
                "B2S345G4",
                "23/3/256:T9,9",
                "Brian's Brain",
            ],
        ),
        (
            "Hensel",
            &[
                "B2-a/S12",
                "B3/S2-i34q",
                "b2ce3s23",
                "B2a_S12",
                "2a_12",
                "B4z5y/S7e",
            ],
        ),
        ("von Neumann", &["B13/S012V", "b2s1v"]),
        ("hexagonal", &["B2/S34H", "34/2h"]),
        ("Wolfram", &["W110"]),
        (
            "Larger than Life",
            &[
                "R2,C2,M0,S5..8,B6..7,NM",
                "r5b34t45s34t58",
                "R5,C0,M1,S34..58,B34..45,NM:T100,100",
            ],
        ),
        (
            "MAP",
            &["MAPARYXfhZofugWaH7o/Ig+", "MAPAAD//w", "MAPAAD//w==:T8,8"],
        ),
        ("History", &["LifeHistory", "B36/S23History"]),
        ("Super", &["LifeSuper"]),
        ("bounded-grid", &["B3/S23:T10,7", "Life:P20,20"]),
    ];
    for (name, texts) in cases {
        for text in *texts {
            let error = text.parse::<Rule>().unwrap_err();
            assert!(
                matches!(error, Error::UnsupportedRule { family, .. } if family.contains(name)),
                "{error}"
            );
        }
    }
}

#[test]
fn nonsense_is_refused_at_its_place() {
    let cases = [
        ("", 1),
        ("23", 1),
        ("B9/S23", 2),
        ("B3/B2", 4),
        ("B3/S23!", 7),
        ("23B3", 3),
        ("hello", 1),
        ("B3/Sé", 5),
        ("B3//", 4),
        ("B3_S23", 3),
        ("B3/S23z", 7),
        ("B1a/S23", 3),
        ("B3/S238e", 8),
        ("3rd", 2),
        ("3n", 2),
        ("sh", 2),
        ("super", 2),
        ("maple syrup", 1),
        ("boards/run/1", 2),
        ("g1.b2", 1),
        ("r2d2b", 1),
    ];
    for (text, place) in cases {
        let error = text.parse::<Rule>().unwrap_err();
        assert!(
            matches!(error, Error::InvalidRule { column, .. } if column == place),
            "{error}"
        );
    }
}

#[test]
fn a_rule_reads_back_from_its_text_and_follows_it() {
    fn property(seed: u64, block: u16) {
        let rule = Random::new(seed).rule();
        let text = rule.to_string();
        assert_eq!(text.parse::<Rule>().unwrap(), rule);
        let (birth, survival) = text.split_once('/').unwrap();
        let neighbours = [0, 1, 2, 3, 5, 6, 7, 8]
            .iter()
            .filter(|bit| block >> *bit & 1 == 1)
            .count();
        let counts = if block >> 4 & 1 == 1 { survival } else { birth };
        assert_eq!(rule.next(block), counts.contains(&neighbours.to_string()));
    }
    check(300, property as fn(u64, u16));
}
