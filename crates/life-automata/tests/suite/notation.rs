//! Rule strings and surfaces' suffixes.

use life_automata::{Automaton, Error, Surface};

use crate::model::Random;
use crate::rules;

fn column_of(error: Error) -> usize {
    match error {
        Error::InvalidRule {
            line: 1, column, ..
        } => column,
        other => panic!("{other:?}"),
    }
}

#[test]
fn rules_have_one_spelling() {
    for (spelling, others) in [
        (
            "/2/3",
            &[
                "B2/S/3",
                "b2/s/c3",
                "B2/S/G3",
                "g3b2s",
                "b2sg3",
                " / 2 / 3 ",
                "brian’s brain",
                "G3/B2/S",
            ][..],
        ),
        ("345/2/4", &["S345/B2/4", "B2S345/C4", "Star-Wars"]),
        ("//3", &["B/S/3"]),
        ("12/2/5V", &["B2/S12V/5", "g5b2s12v"]),
        ("234/2/4H", &["b2/s234/c4h"]),
        ("2-a3/2ce3i/6", &["B2ec3i/S2-a3/6"]),
        ("B3/S23", &["23/3/2", "Life", "23/3", "S23/3"]),
        ("B3/S2c", &["2c/3", "S2c/3"]),
        (
            "R5,C0,M1,S34..58,B34..45,NM",
            &["5,34,45,34,58", "r5,c2,m1,s34..58,b34..45", "Bosco's rule"],
        ),
        (
            "R5,C0,M0,S33..57,B34..45,NM",
            &["R5,C2,S33-57,B34-45", "R5, C1, S33-40,41-57, B34-45, NM"],
        ),
        (
            "R2,C3,S,B1,3-5,N+",
            &["R2,C3,S,B5,1,3-4,n+", "R2,C3,M1,S0..0,B1,3..5,N+"],
        ),
        ("R2,C2,S2-3,B3,N@891891", &["R2,C0,M1,S3..4,B3..3,N@891891"]),
        ("WireWorld", &["wireworld"]),
    ] {
        for text in others.iter().chain([&spelling]) {
            assert_eq!(
                text.parse::<Automaton>().unwrap().to_string(),
                spelling,
                "{text}"
            );
        }
    }
}

#[test]
fn random_rules_survive_their_spelling() {
    let random = &mut Random(1);
    for _ in 0..100 {
        for case in [rules::generations(random), rules::ranged(random)] {
            let again: Automaton = case.automaton.to_string().parse().unwrap();
            assert_eq!(
                (&again, again.states()),
                (&case.automaton, case.automaton.states())
            );
        }
    }
}

#[test]
fn a_fault_in_a_rule_has_its_column() {
    for (text, column) in [
        ("345/2/1", 7),
        ("345/2/257", 7),
        ("349/2/4", 3),
        ("g4b29s", 5),
        ("2/03/3", 1),
        ("/2/3:T9", 5),
        ("Life:T9,9", 5),
        ("R0,C2,S1,B1", 2),
        ("R501,C2,S1,B1", 2),
        ("R2,C257,S1,B1", 5),
        ("R2,C2,S5-4,B1", 10),
        ("R2,C2,S1,B3,25", 13),
        ("R2,C2,S1", 9),
        ("R2,C2,S1,B1,NQ", 14),
        ("R2,C2,S1,B1,N@12", 15),
        ("R2,C2,S1,B1,NM!", 15),
        ("R2,C2,S1,B99999999999", 11),
        ("5,34,45,34", 11),
        ("é,", 1),
    ] {
        assert_eq!(
            column_of(text.parse::<Automaton>().unwrap_err()),
            column,
            "{text}"
        );
    }
}

#[test]
fn other_families_are_refused_by_name() {
    for (text, name) in [
        ("JvN29", "JvN"),
        ("Hutton32", "JvN"),
        ("LifeHistory", "History"),
        ("B3/S23Super", "Super"),
        ("R1,C2,S1,B1,NW111101111", "weighted"),
        ("R3,C2,S1,B1,NG", "Gaussian"),
    ] {
        let error = text.parse::<Automaton>().unwrap_err();
        assert!(
            matches!(&error, Error::UnsupportedRule { family, .. } if family.contains(name)),
            "{error}"
        );
    }
    for name in ["Langtons-Loops", "Byl-Loop", "Worm-1040512", ""] {
        assert!(
            matches!(name.parse::<Automaton>(), Err(Error::UnknownRule { .. })),
            "{name}"
        );
    }
}

#[test]
fn no_text_causes_a_panic() {
    let random = &mut Random(2);
    let parts = [
        "R", "C", "S", "B", "N", "M", "g", "MAP", "V", "T", "K", "@", "*", "+", "-", "..", ",",
        "/", ":", " ", "é", "0", "1", "2", "34",
    ];
    for _ in 0..20_000 {
        let text: String = (0..random.below(8)).map(|_| random.pick(&parts)).collect();
        if let Ok(automaton) = text.parse::<Automaton>() {
            assert_eq!(
                automaton.to_string().parse::<Automaton>().unwrap(),
                automaton
            );
        }
        if let Ok(surface) = text.parse::<Surface>() {
            assert_eq!(surface.to_string().parse::<Surface>().unwrap(), surface);
        }
    }
}

#[test]
fn surfaces_have_one_spelling() {
    for (text, spelling) in [
        (":t10", "T10,10"),
        ("T10+13,7", "T10+3,7"),
        ("T10,7-7", "T10,7"),
        ("T10,7-2", "T10,7-2"),
        ("K10,7", "K10,7*"),
        ("K10*+3,7", "K10*+1,7"),
        ("K10,7*+1", "K10,7*"),
        ("c4,5", "C4,5"),
        ("S9", "S9"),
        ("P0,4", "P0,4"),
        (":T0,0", ""),
        (":", ""),
    ] {
        assert_eq!(text.parse::<Surface>().unwrap().to_string(), spelling);
    }
    for (text, column) in [
        ("S5,5", 3),
        (":T10x6", 5),
        ("K0,5", 2),
        ("K4*,4*", 6),
        ("T4+1,4+1", 7),
        ("P4+1,4", 3),
        ("T0,4+1", 1),
        ("K4+1,4*", 3),
        ("T2000000001", 2),
        ("Q4", 1),
    ] {
        assert_eq!(
            column_of(text.parse::<Surface>().unwrap_err()),
            column,
            "{text}"
        );
    }
    assert!(Surface::torus(0, 1).is_err() && Surface::bounded(1, u64::MAX).is_err());
}
