//! `Object::statistics`.

use life_census::life_core::{Rule, SparseGrid, Transform};
use life_census::{Statistics, identify};

use crate::{GLIDER, GOSPER_GUN, pattern};

fn statistics(cells: &str) -> Option<Statistics> {
    let object = identify(&pattern(cells), 100).unwrap().unwrap();
    object.statistics().unwrap()
}

/// Heat and volatility are rounded to hundredths.
#[test]
fn known_figures() {
    for (cells, heat, volatility, modulus, populations) in [
        ("2o$2o!", 0, 0, 1, 4..=4),
        ("3o!", 400, 80, 1, 3..=3),
        ("xp2_318c", 200, 25, 2, 6..=8),
        (GLIDER, 400, 100, 2, 5..=5),
        ("xq4_6frc", 1100, 100, 2, 9..=12),
        (
            "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
            4267,
            73,
            3,
            48..=72,
        ),
        ("xp15_4r4z4r4", 2240, 100, 15, 12..=40),
    ] {
        let found = statistics(cells).unwrap();
        let hundredths = [found.heat(), found.volatility()].map(|it| (100.0 * it).round() as u32);
        assert_eq!(hundredths, [heat, volatility], "{cells}");
        assert_eq!(
            (found.modulus(), found.populations()),
            (modulus, populations)
        );
    }
    assert_eq!(statistics(GOSPER_GUN), None);
}

/// The block and its turns and flips.
fn images(block: u16) -> [u16; 8] {
    Transform::ALL.map(|transform| {
        let bits = (0..9).filter(|bit| block >> bit & 1 == 1);
        let cells = bits.map(|bit| transform.apply(bit % 3 - 1, bit / 3 - 1));
        cells.map(|(x, y)| 1 << (x + 3 * y + 4)).sum()
    })
}

#[test]
fn a_change_of_rule_matters_exactly_outside_the_range() {
    for cells in ["2o$2o!", GLIDER, "xq4_6frc", "xp8_gk2gb3z11"] {
        let run = |rule: Rule| -> Vec<SparseGrid> {
            let mut board = pattern(cells).with_rule(rule).unwrap();
            (0..8)
                .map(|_| board.step().map(|()| board.clone()).unwrap())
                .collect()
        };
        let (least, most) = statistics(cells).unwrap().rule_range();
        let expected = run(Rule::LIFE);
        assert!(least.is_isotropic() && most.is_isotropic());
        assert!(run(least) == expected && run(most) == expected);
        for block in (1..512).filter(|block| images(*block).iter().all(|it| it >= block)) {
            let images = images(block);
            let changed = Rule::from_fn(|it| Rule::LIFE.next(it) != images.contains(&it));
            let is_free = least.next(block) != most.next(block);
            assert_eq!(run(changed) == expected, is_free, "{cells} {block:09b}");
        }
    }
}
