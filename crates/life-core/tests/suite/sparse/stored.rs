//! `SparseGrid`'s serde form.

use life_core::{Grid, Rect, Run, SparseGrid, Stepper};

use super::{GLIDER, drawn};
use crate::model::{assert_same, check};

const JSON: &str = include_str!("../../fixtures/sparse-v1.json");
const POSTCARD: &[u8] = include_bytes!("../../fixtures/sparse-v1.postcard");

fn sample() -> SparseGrid {
    let mut grid = drawn(GLIDER);
    grid.set_run(
        Run {
            x: -40,
            y: -7,
            len: 35,
        },
        true,
    )
    .unwrap();
    grid.set_cell(Rect::ALL.right() - 1, Rect::ALL.top(), true)
        .unwrap();
    grid.set_rule("B36/S23".parse().unwrap()).unwrap();
    grid.set_generation(300).unwrap();
    grid
}

#[test]
fn version_1_still_opens_and_is_what_is_written() {
    assert_same(
        &serde_json::from_str::<SparseGrid>(JSON).unwrap(),
        &sample(),
    );
    assert_same(
        &postcard::from_bytes::<SparseGrid>(POSTCARD).unwrap(),
        &sample(),
    );
    assert_eq!(serde_json::to_string(&sample()).unwrap(), JSON.trim_end());
    assert_eq!(postcard::to_allocvec(&sample()).unwrap(), POSTCARD);
}

#[test]
fn a_restored_grid_has_the_same_future() {
    fn property(seed: u64) {
        let mut grid = SparseGrid::new();
        grid.paste(&Grid::random(90, 20, 0.4, seed).unwrap(), -45, -10)
            .unwrap();
        grid.advance(seed % 4).unwrap();
        let mut restored: SparseGrid =
            postcard::from_bytes(&postcard::to_allocvec(&grid).unwrap()).unwrap();
        grid.advance(5).unwrap();
        restored.advance(5).unwrap();
        assert_same(&restored, &grid);
    }
    check(20, property as fn(u64));
}

#[test]
fn a_damaged_form_is_refused_with_its_fault() {
    for (good, bad, fault) in [
        (
            r#""version":1"#,
            r#""version":2"#,
            "unsupported format version 2",
        ),
        (r#""rule""#, r#""rules""#, "unknown field"),
        ("B36", "B03", "B0"),
        (
            "[1,0,1]",
            "[1,0,0]",
            "(1, 0) does not start with a live cell",
        ),
        (
            "[1,0,1]",
            "[1,0,6]",
            "(1, 0) does not start with a live cell",
        ),
        ("[1,0,1]", "[1,5,1]", "(2, 1) does not come after"),
        ("[-8,-7,7]", "[-9,-7,7]", "(-9, -7) does not come after"),
        ("904,1]", "904,3]", "off the board"),
        ("[0,2,7]", "[9223372036854775807,2,7]", "off the board"),
    ] {
        let error = serde_json::from_str::<SparseGrid>(&JSON.replace(good, bad)).unwrap_err();
        assert!(error.to_string().contains(fault), "{bad}: {error}");
    }
    for end in 0..POSTCARD.len() {
        assert!(postcard::from_bytes::<SparseGrid>(&POSTCARD[..end]).is_err());
    }
}
