//! The serde form.

use life_core::{HashLife, Stepper};

use super::{GLIDER, sow, tiling};
use crate::model::{Random, assert_same, check};

const JSON: &str = include_str!("../../fixtures/hashlife-v1.json");
const POSTCARD: &[u8] = include_bytes!("../../fixtures/hashlife-v1.postcard");

fn round_trips(board: &HashLife) -> [HashLife; 2] {
    [
        serde_json::from_str(&serde_json::to_string(board).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(board).unwrap()).unwrap(),
    ]
}

#[test]
fn version_1_still_opens() {
    let mut expected = HashLife::from_cells(GLIDER).unwrap();
    expected.set_rule("B36/S23".parse().unwrap()).unwrap();
    expected.set_generation(300).unwrap();
    assert_same(&serde_json::from_str::<HashLife>(JSON).unwrap(), &expected);
    assert_same(
        &postcard::from_bytes::<HashLife>(POSTCARD).unwrap(),
        &expected,
    );
    assert_eq!(serde_json::to_string(&expected).unwrap(), JSON.trim_end());
    assert_eq!(postcard::to_allocvec(&expected).unwrap(), POSTCARD);
}

#[test]
fn keeps_cells_rule_and_generation() {
    fn property(seed: u64) {
        let (random, mut board) = (&mut Random::new(seed), HashLife::new());
        sow(random, 100, &mut [&mut board]);
        board.set_rule(random.rule_without_b0()).unwrap();
        board.set_generation(random.word()).unwrap();
        for copy in round_trips(&board) {
            assert_same(&copy, &board);
        }
    }
    check(20, property as fn(u64));
}

#[test]
fn keeps_a_huge_tree_small() {
    let board = HashLife::from_nodes(tiling(u64::MAX, 60)).unwrap();
    assert!(postcard::to_allocvec(&board).unwrap().len() < 1000);
    assert_eq!(round_trips(&board), [board.clone(), board]);
}

#[test]
fn refuses_a_bad_form_with_its_cause() {
    let form = |version: u32, rule: &str, nodes: &str| {
        format!(r#"{{"version":{version},"rule":"{rule}","generation":0,"nodes":"{nodes}"}}"#)
    };
    for (text, cause) in [
        (form(2, "B3/S23", ""), "version 2"),
        (form(1, "B03/S23", ""), "has B0"),
        (form(1, "B3/S23", "?"), "base64"),
        (form(1, "B3/S23", "AwAAAAAAAAAABAAA"), "node 2 is cut short"),
        (
            form(1, "B3/S23", "BAEAAAAAAAAAAAAAAAAAAAA="),
            "node 1 refers to node 1",
        ),
        (JSON.replace('{', r#"{"extra":0,"#), "unknown field"),
    ] {
        let error = serde_json::from_str::<HashLife>(&text).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_changed_byte_gives_an_error_or_a_sound_board() {
    for (place, value) in (0..POSTCARD.len()).flat_map(|at| [0, 1, 4, 64, 255].map(|to| (at, to))) {
        let mut bytes = POSTCARD.to_vec();
        bytes[place] = value;
        if let Ok(board) = postcard::from_bytes::<HashLife>(&bytes) {
            assert_same(&round_trips(&board)[1], &board);
        }
    }
}
