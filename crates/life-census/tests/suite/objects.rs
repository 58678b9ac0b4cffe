//! `identify`, and the codes.

use life_census::life_core::{Rule, SparseGrid, Stepper, Transform};
use life_census::{Error, Kind, Search, identify, lifespan, settle};

use crate::{GLIDER, GOSPER_GUN, R_PENTOMINO, RULES, pattern, rule, scene};

#[test]
fn known_objects() {
    for (cells, kind, period, displacement, apgcode, name) in [
        (
            "2o$2o!",
            Kind::StillLife,
            1,
            (0, 0),
            "xs4_33",
            Some("block"),
        ),
        (
            GLIDER,
            Kind::Spaceship,
            4,
            (1, 1),
            "xq4_153",
            Some("glider"),
        ),
        (
            "bo2bo$o$o3bo$4o!",
            Kind::Spaceship,
            4,
            (-2, 0),
            "xq4_6frc",
            Some("lightweight spaceship"),
        ),
        (
            "2bo4bo$2ob4ob2o$2bo4bo!",
            Kind::Oscillator,
            15,
            (0, 0),
            "xp15_4r4z4r4",
            Some("pentadecathlon"),
        ),
        ("2ob2o$2ob2o!", Kind::StillLife, 1, (0, 0), "xs8_rr", None),
        (GOSPER_GUN, Kind::Growing, 30, (0, 0), "yl30", None),
    ] {
        for limit in [100, 1500, u64::MAX] {
            let mut board = pattern(cells);
            board.set_generation(u64::MAX).unwrap();
            let object = identify(&board, limit).unwrap().unwrap();
            assert_eq!((object.kind(), object.period()), (kind, period));
            assert_eq!(object.watched_until().is_some(), kind == Kind::Growing);
            assert_eq!(object.displacement(), displacement);
            assert_eq!((object.apgcode(), object.name()), (apgcode, name));
            assert_eq!(
                (object.cells(), object.cells().generation()),
                (&board, u64::MAX)
            );
        }
    }
}

#[test]
fn what_never_comes_back_is_no_object() {
    let parting = scene(&[(GLIDER, 0, 0), ("2o$2o!", -10, 0)]);
    for board in [
        pattern(R_PENTOMINO),
        pattern("2o$o!"),
        pattern("o!"),
        SparseGrid::new(),
        parting,
    ] {
        for limit in [0, 3, 70, 1200, u64::MAX] {
            assert_eq!(identify(&board, limit).unwrap(), None);
        }
    }
    assert_eq!(identify(&pattern(GLIDER), 3).unwrap(), None);
    assert!(identify(&pattern(GLIDER), 4).unwrap().is_some());
}

#[test]
fn gaps_are_written_at_any_length() {
    for (gap, apgcode) in [
        (39, "xs8_33yz33"),
        (40, "xs8_33yz033"),
        (43, "xs8_33yzy033"),
        (80, "xs8_33yzyzw33"),
        (1 << 61, "ov_s8"),
    ] {
        let blocks = scene(&[("2o$2o!", 0, 0), ("2o$2o!", gap + 2, 0)]);
        assert_eq!(identify(&blocks, 1).unwrap().unwrap().apgcode(), apgcode);
    }
}

#[test]
fn a_code_reads_back_and_holds_in_every_phase_place_and_orientation() {
    let places = [0, -7, 1 << 40, 1000 - (1 << 62), (1 << 62) - 1000];
    for (_, text) in RULES {
        let census = Search::new(rule(text))
            .unwrap()
            .limit(3000)
            .run("codes", 0..150)
            .unwrap();
        assert!(census.iter().count() > 8);
        for (apgcode, _) in census.iter() {
            let mut board = pattern(apgcode).with_rule(rule(text)).unwrap();
            let period = identify(&board, 1000).unwrap().unwrap().period();
            for (turn, transform) in
                (0..period.clamp(8, 24) as usize).zip(Transform::ALL.iter().cycle())
            {
                let cells = board.live_cells().map(|(x, y)| transform.apply(x, y));
                let cells = cells.map(|(x, y)| (x + places[turn % 5], y + places[turn / 2 % 5]));
                let moved = SparseGrid::from_cells(cells)
                    .unwrap()
                    .with_rule(rule(text))
                    .unwrap();
                let object = identify(&moved, 1000).unwrap().unwrap();
                assert_eq!(object.apgcode(), apgcode);
                assert_eq!(object.name(), census.name(apgcode));
                assert!(object.name().is_none() || rule(text) == Rule::LIFE);
                let ash = settle(&moved, 1000).unwrap().unwrap();
                assert_eq!(crate::listing(&ash), format!("{apgcode}:1"));
                board.step().unwrap();
            }
        }
    }
}

#[test]
fn other_rules_are_refused() {
    let board = pattern(GLIDER).with_rule(rule("B2/S34H")).unwrap();
    for error in [
        identify(&board, 0).unwrap_err(),
        settle(&board, 0).unwrap_err(),
        lifespan(&board, 0).unwrap_err(),
        Search::new(board.rule()).unwrap_err(),
    ] {
        assert!(
            error
                .to_string()
                .starts_with("rule B2/S34H is not isotropic"),
            "{error}"
        );
    }
    assert!(matches!(
        Search::new(rule("B03/S23")),
        Err(Error::BirthOnZero { .. })
    ));
}

#[test]
fn limits_of_the_board_are_errors() {
    let mut leaving = scene(&[(GLIDER, (1 << 62) - 3, 0)]);
    leaving.set_generation(500).unwrap();
    let expected = leaving.clone().advance(10).unwrap_err().to_string();
    assert_eq!(identify(&leaving, 10).unwrap_err().to_string(), expected);
    leaving.set(0, 0, true).unwrap();
    assert_eq!(settle(&leaving, 10).unwrap_err().to_string(), expected);
    let blocks = scene(&[0, 4, 8, 12].map(|x| ("2o$2o!", x, 0))).with_memory_limit(10_000);
    assert!(
        settle(&blocks, 0)
            .unwrap_err()
            .to_string()
            .starts_with("a list of 4 objects")
    );
    let seeds = life_census::soup("seeds")
        .with_rule(rule("B2/S"))
        .unwrap()
        .with_memory_limit(1 << 16);
    assert!(matches!(
        identify(&seeds, u64::MAX),
        Err(Error::MemoryLimit { .. })
    ));
    assert!(matches!(
        settle(&seeds, u64::MAX),
        Err(Error::MemoryLimit { .. })
    ));
    let mut late = pattern(R_PENTOMINO);
    late.set_generation(u64::MAX - 5).unwrap();
    assert!(matches!(
        settle(&late, 5000),
        Err(Error::GenerationOverflow { .. })
    ));
}
