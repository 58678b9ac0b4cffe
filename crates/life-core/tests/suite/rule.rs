//! Rules and their notations.

use life_core::{Error, Grid, Rule, Stepper, find_cycle};

use crate::model::{Random, check};

fn parsed(text: &str) -> Rule {
    text.parse().unwrap()
}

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
        ("B38/S23", &["Pedestrian Life"]),
        ("B3/S238", &["EightLife"]),
        ("B38/S238", &["HoneyLife"]),
        ("B3/S12", &["Flock"]),
        ("B357/S1358", &["Amoeba"]),
        ("B1/S1", &["Gnarl", "B1ce/S1ec"]),
        ("B3/S2-i34q", &["tlife", "b3s4q32nkeca", "2-I34Q/3"]),
        (
            "B2-a/S12",
            &["Just Friends", "B2-a_S12", "12_2ceikn", "B2 - a / S 1 2"],
        ),
        ("B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", &["Snowflakes"]),
        ("B4aceijkn/S4-rtwyz", &["B4-qrtwyz/S4aceijknq"]),
        ("B1e/S2a3-ac", &["B1-c/S3-cac2aa"]),
        ("B13/S012V", &["b13s012v", "012/13 V "]),
        ("B2/S34H", &["34/2h"]),
        ("B/S012345678", &["B/S01234V", "B/S0123456H", "W0"]),
        (
            "B3/S23",
            &[
                "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA==",
            ],
        ),
        (
            "MAPAAD//w",
            &["MAPAAD//w==", " mapAAD//w ", "MAPVVVVVVVVVVVVVVVVVVVVVQ"],
        ),
    ];
    for (rule, spellings) in cases {
        for text in *spellings {
            assert_eq!(parsed(text).to_string(), *rule, "{text}");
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
            "Larger than Life",
            &[
                "R2,C2,M0,S5..8,B6..7,NM",
                "r5b34t45s34t58",
                "Bosco",
                "Bosco's Rule",
                "R5,C0,M1,S34..58,B34..45,NM:T100,100",
            ],
        ),
        (
            "History",
            &["LifeHistory", "B36/S23History", "B2-a/S12History"],
        ),
        ("Super", &["LifeSuper"]),
        (
            "bounded-grid",
            &[
                "B3/S23:T10,7",
                "Life:P20,20",
                "MAPAAD//w==:T8,8",
                "B2a/S:T9",
            ],
        ),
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
        ("3rd", 3),
        ("3n", 1),
        ("B2-/S23", 4),
        ("B-a/S23", 2),
        ("B2a-c/S", 4),
        ("B3/S22a", 6),
        ("B3-a3/S", 5),
        ("B5/S2V", 2),
        ("B2/S37H", 6),
        ("B2a/S3H", 3),
        ("B1o/S3H", 3),
        ("B2o/S5mH", 7),
        ("B2-/S3H", 4),
        ("B2o/S3", 3),
        ("B2o/S3V", 3),
        ("B2H/S3", 3),
        ("W23", 2),
        (" W256", 3),
        ("W2x", 3),
        ("MAP", 4),
        ("MAPAAD/é", 8),
        ("MAPAAD//wA", 11),
        (&format!("MAP{}", "A".repeat(100)), 90),
        ("super", 1),
        ("Banana", 1),
        ("maple syrup", 6),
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
fn errors_say_what_could_stand_there() {
    let message = |text: &str| text.parse::<Rule>().unwrap_err().to_string();
    assert_eq!(
        message("B3/S2-iz"),
        "invalid rule \"B3/S2-iz\" at character 8: \
         expected a count, or a letter that 2 and 6 take: one of aceikn"
    );
    assert!(message("B25/S1V").contains("from 0 to 4"));
    assert!(message("B3/S23:T20,20").contains("life_io::parse_rule"));
    assert!(message("23/3/2").ends_with("on the 3 × 3 block, not Generations rules"));
}

#[test]
fn a_rule_reads_back_from_its_text() {
    fn property(seed: u64) {
        let rule = Random::new(seed).rule();
        assert_eq!(parsed(&rule.to_string()), rule);
    }
    check(300, property as fn(u64));
}

#[test]
fn counts_are_taken_among_the_right_neighbours() {
    fn property(birth: u16, survival: u16) {
        for (suffix, cells) in [
            ("", 0b111_101_111_u16),
            ("H", 0b110_101_011),
            ("V", 0b010_101_010),
        ] {
            let lists = [birth, survival].map(|mask| -> Vec<u32> {
                let counts = 0..=cells.count_ones();
                counts.filter(|count| mask >> count & 1 == 1).collect()
            });
            let [b, s] = [0, 1].map(|i| String::from_iter(lists[i].iter().map(u32::to_string)));
            let rule = parsed(&format!("B{b}/S{s}{suffix}"));
            let next = |block: u16| {
                lists[usize::from(block >> 4 & 1)].contains(&(block & cells).count_ones())
            };
            assert_eq!(rule, Rule::from_fn(next));
            if suffix.is_empty() {
                assert_eq!(Rule::new(&lists[0], &lists[1]).unwrap(), rule);
                assert_eq!(rule.counts(), Some(lists.into()));
            }
        }
    }
    check(100, property as fn(u16, u16));
}

#[test]
fn hexagonal_letters_keep_their_arrangements() {
    // The bits of N, E, SE, S, W and NW in a block.
    let ring = [7, 3, 0, 1, 5, 8];
    for (part, arrangement) in [
        ("2o", "##...."),
        ("2m", "#.#..."),
        ("2p", "#..#.."),
        ("3o", "###..."),
        ("3m", "##.#.."),
        ("3p", "#.#.#."),
        ("4o", "..####"),
        ("4m", ".#.###"),
        ("4p", ".##.##"),
    ] {
        let twice = arrangement.repeat(2);
        let mirrored: String = twice.chars().rev().collect();
        let matches = |block: u16| {
            let cells = ring.map(|bit| ['.', '#'][usize::from(block >> bit & 1)]);
            let cells = String::from_iter(cells);
            twice.contains(&cells) || mirrored.contains(&cells)
        };
        let rule = parsed(&format!("B{part}/S{part}H"));
        assert_eq!(rule, Rule::from_fn(matches), "{part}");
        assert!(rule.to_string().starts_with("MAP"), "{rule}");
        assert_eq!(parsed(&rule.to_string()), rule);
    }
    assert_eq!(parsed("B2-m/S3-op4H"), parsed("b2op/s3m4omph"));
    assert_eq!(parsed("B2omp/S34H").to_string(), "B2/S34H");
}

#[test]
fn a_count_above_eight_is_refused() {
    let error = Rule::new([3], [2, u32::MAX]).unwrap_err().to_string();
    assert!(error.starts_with("survival count 4294967295"), "{error}");
}

#[test]
fn any_table_is_kept_whole() {
    for odd_one in 0..512 {
        let rule = Rule::from_fn(|block| Rule::LIFE.next(block) != (block == odd_one));
        assert_eq!(rule.next(odd_one | 0xfe00), !Rule::LIFE.next(odd_one));
        assert_eq!(parsed(&rule.to_string()), rule);
        // Only these arrangements are their own rotations and reflections.
        let neighbours = odd_one & 0b111_101_111;
        let is_whole_count = [0, 0b111_101_111].contains(&neighbours);
        let is_whole_letter = [0b101_000_101, 0b010_101_010].contains(&neighbours);
        assert_eq!(rule.counts().is_some(), is_whole_count);
        assert_eq!(rule.is_isotropic(), is_whole_count || is_whole_letter);
    }
}

#[test]
fn the_letters_of_a_count_share_out_its_arrangements() {
    let letters = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"];
    for count in 1..8_u32 {
        let letters = letters[count.min(8 - count) as usize].chars();
        let texts: Vec<_> = letters.map(|c| format!("B{count}{c}/S")).collect();
        let rules: Vec<_> = texts.iter().map(|text| parsed(text)).collect();
        for (text, rule) in texts.iter().zip(&rules) {
            assert_eq!(&rule.to_string(), text);
        }
        for block in 0..512_u16 {
            let is_due = block & 1 << 4 == 0 && block.count_ones() == count;
            let births = rules.iter().filter(|rule| rule.next(block));
            assert_eq!(births.count(), usize::from(is_due), "{block:09b}");
        }
    }
}

#[test]
fn a_wolfram_rule_draws_each_generation_under_the_last() {
    let mut grid = Grid::from_fn(7, 4, |x, y| (x, y) == (3, 0)).unwrap();
    grid.set_rule(parsed("W30")).unwrap();
    grid.advance(3);
    assert_eq!(grid.to_string(), "...#...\n..###..\n.##..#.\n##.####\n");
}

/// Advent of Code 2019, day 24.
#[test]
fn the_bugs_of_eris_first_repeat_as_the_puzzle_says() {
    let rows = ["....#", "#..#.", "#..##", "..#..", "#...."];
    let grid = Grid::from_fn(5, 5, |x, y| rows[y].as_bytes()[x] == b'#').unwrap();
    let mut grid = grid.with_rule(parsed("B12/S1V"));
    find_cycle(&mut grid, 1000).unwrap().unwrap();
    assert_eq!(grid.to_string(), ".....\n.....\n.....\n#....\n.#...\n");
}
