//! `step_in_place`.

use life_core::{Error, Grid, step_in_place};

use crate::model::{Random, check};

#[test]
fn steps_the_classic_example() {
    let mut rows = [[1_u8, 1, 0], [0, 1, 1], [1, 0, 1], [0, 1, 0]];
    step_in_place(&mut rows).unwrap();
    assert_eq!(rows, [[1, 1, 1], [0, 0, 1], [1, 0, 1], [0, 1, 0]]);
}

#[test]
fn agrees_with_grid() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let mut grid = Grid::random(random.below(12), random.below(12), 0.4, seed).unwrap();
        let mut rows = grid.to_rows::<i32>();
        grid.step();
        step_in_place(&mut rows).unwrap();
        assert_eq!(rows, grid.to_rows::<i32>());
    }
    check(200, property as fn(u64));
}

#[test]
fn bad_rows_are_left_as_they_were() {
    for last in [vec![1, 2], vec![-1, 0], vec![1], vec![1, 1, 1]] {
        let before = vec![vec![1, 1], vec![1, 0], last];
        let mut rows = before.clone();
        let error = step_in_place(&mut rows).unwrap_err();
        assert!(matches!(
            error,
            Error::InvalidCell { y: 2, .. } | Error::RaggedRows { y: 2, .. }
        ));
        assert_eq!(rows, before);
    }
}

#[test]
fn a_bad_cell_is_found_wherever_it_is() {
    for width in [5, 20, 100] {
        for at in 0..width {
            let mut rows = vec![vec![1; width]; 3];
            rows[1][at] = 256;
            let before = rows.clone();
            let error = step_in_place(&mut rows).unwrap_err();
            assert!(matches!(error, Error::InvalidCell { x, y: 1, .. } if x == at));
            assert_eq!(rows, before);
        }
    }
}
