//! `settle`, `Ash::settled_at` and `lifespan`.

use life_census::life_core::{Grid, SparseGrid, Stepper};
use life_census::{Ash, Kind, identify, lifespan, settle, soup};

use crate::{GLIDER, GOSPER_GUN, R_PENTOMINO, RULES, listing, pattern, rule, scene};

const BLOCK: &str = "2o$2o!";
/// It flies up and left, where [`GLIDER`] flies down and right.
const BACK_GLIDER: &str = "3o$o$bo!";
/// It flies left.
const LWSS: &str = "bo2bo$o$o3bo$4o!";

fn leaves(board: &SparseGrid, limit: u64) -> Option<String> {
    let ash = settle(board, limit).unwrap()?;
    check_sum(board, &ash);
    Some(listing(&ash))
}

/// The objects, each stepped alone, must add up to the whole stepped together.
fn check_sum(start: &SparseGrid, ash: &Ash) {
    let mut whole = start.clone();
    whole
        .advance(ash.generation() - start.generation())
        .unwrap();
    let mut parts: Vec<_> = ash
        .objects()
        .iter()
        .map(|object| object.cells().clone())
        .collect();
    assert!(parts.is_sorted_by_key(|part| part.live_cells().next().map(|(x, y)| (y, x))));
    assert!(
        parts
            .iter()
            .all(|part| (part.generation(), part.rule()) == (whole.generation(), whole.rule()))
    );
    for steps in [0, 1, 6, 1500] {
        whole.advance(steps).unwrap();
        parts
            .iter_mut()
            .for_each(|part| part.advance(steps).unwrap());
        let mut sum: Vec<_> = parts.iter().flat_map(SparseGrid::live_cells).collect();
        sum.sort_by_key(|&(x, y)| (y, x));
        assert!(
            whole.live_cells().eq(sum),
            "at generation {}",
            whole.generation()
        );
    }
}

#[test]
fn the_r_pentomino() {
    let expected = "xp2_7:4 xq4_153:6 xs4_33:8 xs5_253:1 xs6_356:1 xs6_696:4 xs7_2596:1";
    for limit in [1103, 1200, u64::MAX] {
        assert_eq!(leaves(&pattern(R_PENTOMINO), limit).unwrap(), expected);
    }
    assert_eq!(leaves(&pattern(R_PENTOMINO), 1100), None);
}

#[test]
fn lifespans() {
    for (cells, expected) in [
        (R_PENTOMINO, 1103),
        ("bo$3bo$2o2b3o!", 5206),
        ("6bo$2o$bo3b3o!", 130),
        ("bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!", 29055),
        ("2bo4bo$2ob4ob2o$2bo4bo!", 0),
        ("10o!", 2),
        (LWSS, 0),
    ] {
        let mut board = pattern(cells);
        board.set_generation(7).unwrap();
        assert_eq!(
            lifespan(&board, 100_000).unwrap(),
            Some(expected + 7),
            "{cells}"
        );
    }
    assert_eq!(lifespan(&SparseGrid::new(), 0).unwrap(), Some(0));
    assert_eq!(lifespan(&pattern(R_PENTOMINO), 1000).unwrap(), None);
    assert_eq!(lifespan(&pattern(GOSPER_GUN), 5000).unwrap(), None);
}

#[test]
fn the_published_lifespans_are_those_of_the_cells() {
    for (cells, by_population, by_cells) in [
        ("3o2$bo$bo$bo!", 242, 243),
        ("bobo$o$bo2bo$3b3o!", 3910, 3911),
        ("6bo$2o$bo3b3o!", 130, 130),
        (LWSS, 0, 0),
    ] {
        let mut board = pattern(cells);
        board.set_generation(7).unwrap();
        let ash = settle(&board, 100_000).unwrap().unwrap();
        assert_eq!(ash.settled_at().unwrap(), Some(by_cells + 7));
        assert_eq!(lifespan(&board, 100_000).unwrap(), Some(by_population + 7));
    }
    let gun = settle(&pattern(GOSPER_GUN), 1000).unwrap().unwrap();
    assert_eq!(gun.settled_at().unwrap(), None);
}

/// Each object is run back on its own, and every generation is compared.
#[test]
fn settled_at_agrees_with_a_plain_comparison() {
    for number in 0..12 {
        let mut board = soup(&format!("back{number}"));
        let ash = settle(&board, 100_000).unwrap().unwrap();
        let mut expected = 0;
        for age in 0..ash.generation() {
            let mut sum = Vec::new();
            for object in ash.objects() {
                let periods = (ash.generation() - age).div_ceil(object.period());
                let mut cells = object.cells().clone();
                (cells.advance(age + periods * object.period() - ash.generation())).unwrap();
                let ((dx, dy), periods) = (object.displacement(), periods as i64);
                sum.extend((cells.live_cells()).map(|(x, y)| (x - periods * dx, y - periods * dy)));
            }
            sum.sort_by_key(|&(x, y)| (y, x));
            if !board.live_cells().eq(sum) {
                expected = age + 1;
            }
            board.step().unwrap();
        }
        assert_eq!(ash.settled_at().unwrap(), Some(expected), "{number}");
    }
}

/// Each trails a spark that is a cluster of its own in some phases.
#[test]
fn a_ship_with_a_spark_settles_in_every_phase_and_at_every_limit() {
    for ship in [
        "xq12_fh1i0i1hfzw8sms8zxfjf",
        "xq20_7911ax27de6zwsi0120goe4zgggg1022yaa983z34w5",
    ] {
        let mut alone = pattern(ship);
        let mut with_others = scene(&[(ship, 0, 0), ("xp15_4r4z4r4", 200, 200), (GLIDER, 300, 0)]);
        for phase in 0..20 {
            for limit in [0, 100, 6000] {
                let expected = format!("{ship}:1");
                assert_eq!(leaves(&alone, limit), Some(expected), "{phase}");
                let ash = settle(&with_others, limit).unwrap();
                assert_eq!(
                    ash.map(|ash| ash.objects().len()),
                    Some(3),
                    "{phase} {limit}"
                );
            }
            alone.step().unwrap();
            with_others.step().unwrap();
        }
    }
}

/// The glider crosses the ship's track, and passes a shuttle that a glance cannot see whole.
#[test]
fn a_larger_limit_never_gives_less() {
    let shuttle = "xp46_330279cx1aad3y833zx4e93x855bc";
    let board = scene(&[(GLIDER, 0, 0), (LWSS, 60, 40), (shuttle, 120, 90)]);
    for limit in (0..700).step_by(13) {
        let ash = settle(&board, limit).unwrap();
        assert_eq!(ash.map(|ash| ash.objects().len()), Some(3), "{limit}");
    }
}

#[test]
fn what_will_meet_is_not_settled() {
    let gliders = |dx, dy| scene(&[(GLIDER, 0, 0), (BACK_GLIDER, dx, dy)]);
    assert_eq!(leaves(&gliders(500_000, 500_000), 1000), None);
    assert_eq!(leaves(&gliders(500_000, 500_020), 0).unwrap(), "xq4_153:2");
    assert!(
        settle(&gliders(5000, 5000), 20_000)
            .unwrap()
            .unwrap()
            .generation()
            > 9900
    );
    let far = (1 << 62) - 100;
    assert_eq!(
        leaves(&scene(&[(GLIDER, -far, -far), (BLOCK, far, far)]), u64::MAX),
        None
    );
    assert!(leaves(&scene(&[(GLIDER, -far, far - 1000), (BLOCK, far, -far)]), 0).is_some());
}

/// A ship and a target on every lane from a hit to a clear miss.
#[test]
fn a_verdict_on_a_ship_agrees_with_stepping() {
    let mut verdicts = [0, 0];
    for (ship, x, y) in [(BACK_GLIDER, 60, 60), (LWSS, 150, 30), (LWSS, 90, 0)] {
        for target in [BLOCK, "3o!", GLIDER, "xp15_4r4z4r4"] {
            for lane in -12..16 {
                let board = scene(&[(target, 0, 0), (ship, x, y + lane)]);
                verdicts[usize::from(leaves(&board, 0).is_some())] += 1;
                assert!(leaves(&board, 50_000).is_some());
            }
        }
    }
    assert!(verdicts[0] > 50 && verdicts[1] > 50, "{verdicts:?}");
}

#[test]
fn clusters_split_into_their_smallest_parts() {
    for (cells, expected) in [
        ("2ob2o$2ob2o!", "xs4_33:2"),
        ("2ob2o$2ob2o2$2ob2o$2ob2o!", "xs4_33:4"),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", "xp2_7:4"),
        ("2o$o$3bo$2b2o!", "xp2_318c:1"),
        ("2o$o2bo$2b2o!", "xs6_39c:1"),
        ("xs12_raar", "xs12_raar:1"),
        ("xp30_w33z8kqrqk8zzzx33", "xp30_w33z8kqrqk8zzzx33:1"),
        (
            "xp46_330279cx1aad3y833zx4e93x855bc",
            "xp46_330279cx1aad3y833zx4e93x855bc:1",
        ),
    ] {
        for limit in [300, 100_000] {
            assert_eq!(
                leaves(&pattern(cells), limit).as_deref(),
                Some(expected),
                "{cells}"
            );
        }
    }
}

/// Two ships in every close formation. If they fly as they would alone, they are two objects.
#[test]
fn ships_side_by_side_are_split() {
    let (mut second, mut formations) = (pattern(LWSS), 0);
    for _ in 0..4 {
        for (dx, dy) in (-8..=8).flat_map(|dx| (4..8).map(move |dy| (dx, dy))) {
            let (mut pair, mut later) = (pattern(LWSS), SparseGrid::new());
            pair.paste(&second, dx, dy).unwrap();
            later.paste(&pair, 2, 0).unwrap();
            let is_sum = (0..4).all(|age| {
                let mut boards = [pair.clone(), pattern(LWSS), second.clone()];
                boards
                    .iter_mut()
                    .for_each(|board| board.advance(age).unwrap());
                boards[0].population() == boards[1].population() + boards[2].population()
            });
            later.advance(4).unwrap();
            if is_sum && later == pair {
                formations += 1;
                assert_eq!(leaves(&pair, 0).unwrap(), "xq4_6frc:2", "({dx}, {dy})");
            }
        }
        second.step().unwrap();
    }
    assert!(formations > 50, "{formations}");
}

#[test]
fn periods_with_no_common_rhythm_settle() {
    let parts = [
        "xp14_j9d0d9j",
        "xp15_4r4z4r4",
        "xp46_330279cx1aad3y833zx4e93x855bc",
        "xp8_gk2gb3z11",
    ];
    let board = scene(&[0, 1, 2, 3].map(|at| (parts[at], 100 * at as i64, 0)));
    for limit in [500, u64::MAX] {
        assert_eq!(leaves(&board, limit).unwrap(), parts.join(":1 ") + ":1");
    }
}

/// The baker turns four cells of a diagonal line into a loaf of seven.
#[test]
fn a_fuse_grows_only_until_it_has_burnt() {
    let line = (0..2000).map(|at| (at, at));
    let baker =
        SparseGrid::from_cells(line.chain([(-1, 1), (0, 1), (1998, 2000), (1999, 2000)])).unwrap();
    let mut later = baker.clone();
    later.advance(1500).unwrap();
    assert!(later.population() > 3000, "{later:?}");
    for limit in [500, 100_000] {
        assert_eq!(identify(&baker, limit).unwrap(), None);
    }
    assert!(!leaves(&baker, 100_000).unwrap().contains("yl"));
}

#[test]
fn a_puffer_that_will_graze_a_block_has_not_settled() {
    let puffer = "3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!";
    let with_block = |y| settle(&scene(&[(puffer, 0, 0), (BLOCK, -3000, y)]), 700).unwrap();
    for y in [-3, -2, 19, 20] {
        assert!(with_block(y).is_none(), "{y}");
    }
    assert!(listing(&with_block(-10).unwrap()).ends_with("yl8:1"));
}

/// Two blinkers in every close position, across the edges of the bands in which pairs are sought.
#[test]
fn neighbours_are_found_wherever_they_lie() {
    for (y, dx, dy) in (28..34).flat_map(|y| (0..121).map(move |at| (y, at % 11 - 5, at / 11 - 5)))
    {
        leaves(&scene(&[("3o!", 0, y), ("3o!", dx, y + dy)]), 0);
    }
    let row: Vec<_> = (0..2000).map(|at| (BLOCK, 5 * at, 31)).collect();
    assert_eq!(leaves(&scene(&row), 0).unwrap(), "xs4_33:2000");
}

#[test]
fn a_gun_grows_unless_it_is_aimed_at_something() {
    for limit in [100, 100_000] {
        assert_eq!(leaves(&pattern(GOSPER_GUN), limit).unwrap(), "yl30:1");
    }
    let with_block = |x, y| leaves(&scene(&[(GOSPER_GUN, 0, 0), (BLOCK, x, y)]), 2000);
    assert_eq!(with_block(-30, 0).unwrap(), "xs4_33:1 yl30:1");
    assert_eq!(with_block(100_100, 100_000).unwrap(), "xs4_33:1 yl30:1");
    assert_eq!(with_block(100_014, 100_000), None);
}

/// It leaves oscillators whose population changes, so what it gains in a period depends on the phase.
#[test]
fn a_rake_may_gain_more_in_some_phases_than_in_others() {
    let rake = pattern("6bo$5bobo$b2o2bobo$o2bobo$5bo$4b3o$5bo2$6bo$5b3o$6b2o$4bo$4b3o!");
    let rake = rake.with_rule(rule("B2e3-a/S23")).unwrap();
    for limit in [1000, 2500, 100_000] {
        assert!(
            leaves(&rake, limit).unwrap().ends_with(" yl64:1"),
            "{limit}"
        );
        assert_eq!(identify(&rake, limit).unwrap().unwrap().apgcode(), "yl64");
    }
}

/// Most of the barge is too far from the pentadecathlon to be listed while the two are split.
#[test]
fn a_small_object_is_split_from_a_large_one() {
    let barge = (0..100).flat_map(|at| [(at + 1, at), (at, at + 1)]);
    let barge = SparseGrid::from_cells(barge).unwrap();
    let mut pairs = 0;
    for (x, y) in (30..70).flat_map(|y| (4..12).map(move |ahead| (y + ahead, y))) {
        let mut small = scene(&[("xp15_4r4z4r4", x + 8, y)]);
        let mut both = barge.clone();
        both.paste(&small, 0, 0).unwrap();
        let is_sum = (0..15).all(|_| {
            both.step().unwrap();
            small.step().unwrap();
            both.population() == barge.population() + small.population()
        });
        if is_sum {
            pairs += 1;
            let objects = leaves(&both, 0).unwrap();
            assert!(objects.starts_with("xp15_4r4z4r4:1 xs200_"), "({x}, {y})");
        }
    }
    assert!((100..320).contains(&pairs), "{pairs}");
}

/// Other rules give still lifes of many islands, long periods and other ships.
#[test]
fn the_objects_of_an_ash_add_up_to_the_whole() {
    let others = [
        "B3678/S34678",
        "B36/S125",
        "B368/S245",
        "B3/S12",
        "B2-a/S12",
        "B35/S23",
    ];
    for text in RULES.map(|(_, text)| text).into_iter().chain(others) {
        let mut settled = 0;
        for number in 0..30 {
            let board = soup(&format!("sum{number}")).with_rule(rule(text)).unwrap();
            let Some(ash) = settle(&board, 2500).unwrap() else {
                continue;
            };
            settled += 1;
            check_sum(&board, &ash);
            for object in ash
                .objects()
                .iter()
                .filter(|object| object.kind() != Kind::Growing)
            {
                assert_eq!(
                    identify(object.cells(), 2500).unwrap().as_ref(),
                    Some(object)
                );
            }
        }
        assert!(settled > 15, "{text}: {settled}");
    }
}

#[test]
fn a_large_field_settles() {
    let board = SparseGrid::from_stepper(&Grid::random(200, 200, 0.4, 1).unwrap()).unwrap();
    let ash = settle(&board, 100_000).unwrap().unwrap();
    assert!(ash.objects().len() > 200);
    check_sum(&board, &ash);
}
