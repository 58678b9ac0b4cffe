//! The serde forms of `Grid` and `Rule`.

use life_core::{Edges, Grid, Rule, Stepper};
use serde_json::json;

use crate::model::{Random, assert_same, check};

const JSON: &str = include_str!("../fixtures/grid-v1.json");
const POSTCARD: &[u8] = include_bytes!("../fixtures/grid-v1.postcard");

#[track_caller]
fn assert_identical(grid: &Grid, expected: &Grid) {
    assert_same(grid, expected);
    assert_eq!(grid.topology(), expected.topology());
    assert_eq!(grid.pinned_cells(), expected.pinned_cells());
}

#[test]
fn each_version_still_opens() {
    assert_stored_as(Edges::Wrap, JSON, POSTCARD);
    assert_stored_as(
        Edges::Alive,
        include_str!("../fixtures/grid-v2.json"),
        include_bytes!("../fixtures/grid-v2.postcard"),
    );
}

fn assert_stored_as(edges: Edges, json: &str, bytes: &[u8]) {
    let live = [(0, 0), (9, 0), (1, 1), (2, 1), (8, 2)];
    let expected = Grid::from_fn(10, 3, |x, y| live.contains(&(x, y))).unwrap();
    let mut expected = expected
        .with_rule("B36/S23".parse().unwrap())
        .with_edges(edges);
    expected.pin(9, 0, true).unwrap();
    expected.pin(4, 2, false).unwrap();
    expected.set_generation(300).unwrap();
    assert_identical(&serde_json::from_str(json).unwrap(), &expected);
    assert_identical(&postcard::from_bytes(bytes).unwrap(), &expected);
    assert_eq!(serde_json::to_string(&expected).unwrap(), json.trim_end());
    assert_eq!(postcard::to_allocvec(&expected).unwrap(), bytes);
}

#[test]
fn a_rule_is_stored_as_its_text() {
    assert_eq!(serde_json::to_string(&Rule::LIFE).unwrap(), r#""B3/S23""#);
    assert_eq!(
        postcard::from_bytes::<Rule>(b"\x06B3/S23").unwrap(),
        Rule::LIFE
    );
    assert!(serde_json::from_str::<Rule>(r#""B9""#).is_err());
}

#[test]
fn any_grid_comes_back_whole() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let grid = Grid::random(random.below(140), random.below(20), 0.5, seed).unwrap();
        let mut grid = grid.with_rule(random.rule()).with_edges(random.edges());
        grid.pin_corners();
        grid.advance(seed % 3);
        assert_identical(
            &serde_json::from_slice(&serde_json::to_vec(&grid).unwrap()).unwrap(),
            &grid,
        );
        assert_identical(
            &postcard::from_bytes(&postcard::to_allocvec(&grid).unwrap()).unwrap(),
            &grid,
        );
    }
    check(100, property as fn(u64));
}

#[test]
fn damaged_forms_are_refused() {
    let cases = [
        ("version", json!(3), "unsupported format version 3"),
        ("width", json!(1_000_000_000), "but 6 are stored"),
        ("width", json!(u64::MAX), "too large"),
        (
            "width",
            json!(9),
            "row 0 has a live cell past its width of 9",
        ),
        ("height", json!(2), "but 6 are stored"),
        ("rule", json!("23/3/3"), "Generations"),
        ("edges", json!("klein"), "unknown variant"),
        (
            "pins",
            json!([[10, 0, true]]),
            "cell (10, 0) is off the board",
        ),
        ("pins", json!([[0, 0, false]]), "another state than its pin"),
        ("cells", json!("?"), "invalid base64"),
        ("colour", json!(1), "unknown field"),
    ];
    for (field, value, expected) in cases {
        let mut form: serde_json::Value = serde_json::from_str(JSON).unwrap();
        form[field] = value;
        let error = serde_json::from_value::<Grid>(form)
            .unwrap_err()
            .to_string();
        assert!(error.contains(expected), "{error}");
    }
    assert!((0..POSTCARD.len()).all(|len| postcard::from_bytes::<Grid>(&POSTCARD[..len]).is_err()));
}
