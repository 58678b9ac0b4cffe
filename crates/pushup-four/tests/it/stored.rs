//! The serde forms: samples that must always open, and input that must be refused.

use std::fmt::Debug;

use pushup_four::{
    Board, BothLines, FullBoard, Game, Limit, Move, Player, Rules, Solver, Status, Turns, Value,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use crate::random::{below, seeded};
use crate::{after, game_after};

pub(crate) fn assert_round_trips(game: &Game) {
    let json = serde_json::to_string(game).unwrap();
    assert_eq!(&serde_json::from_str::<Game>(&json).unwrap(), game);
    let bytes = postcard::to_allocvec(game).unwrap();
    assert_eq!(&postcard::from_bytes::<Game>(&bytes).unwrap(), game);
}

/// Both samples open as `value`, and `value` is still written the same way.
fn assert_fixture<T: Serialize + DeserializeOwned + PartialEq + Debug>(name: &str, value: &T) {
    let path = format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"));
    let json = std::fs::read_to_string(format!("{path}.json")).unwrap();
    assert_eq!(&serde_json::from_str::<T>(&json).unwrap(), value);
    assert_eq!(serde_json::to_string(value).unwrap(), json.trim());
    let bytes = std::fs::read(format!("{path}.postcard")).unwrap();
    assert_eq!(&postcard::from_bytes::<T>(&bytes).unwrap(), value);
    assert_eq!(postcard::to_allocvec(value).unwrap(), bytes);
}

/// A game with nothing standard about it.
fn unusual_game() -> Game {
    let rules = Rules::new()
        .with_line_length(5)
        .with_both_lines(BothLines::OpponentWins)
        .with_full_board(FullBoard::PlayOn)
        .with_repetition_limit(None)
        .with_turns(Turns::Free);
    let board = "R........./Y........R".parse().unwrap();
    let mut game = Game::from_position(board, Player::Yellow, rules).unwrap();
    game.play_all("1 Y10 10 R3 4").unwrap();
    game.undo();
    game.undo();
    game
}

#[test]
fn the_samples_of_version_1_open() {
    let mut standard = after("44531");
    standard.undo();
    assert_fixture("game-v1", &standard);
    assert_fixture("unusual-game-v1", &unusual_game());
    assert_fixture("board-v1", standard.board());
    let rules = Rules::new().with_both_lines(BothLines::Draw);
    assert_fixture("rules-v1", &rules);

    let games = [
        after(""),
        after("1212121"),
        after("1111212121"),
        game_after(1, 1, rules, "1"),
        after("1111111111"),
        game_after(6, 7, rules, "11223344"),
    ];
    let endings: [(Status, Option<Move>); 6] = games.map(|game| (game.status(), game.last_move()));
    assert_fixture("statuses-and-moves", &endings);
}

#[test]
fn the_sample_of_analyses_opens() {
    // Only the solver makes an `Analysis`, and its count of nodes may change.
    let mut analysis = Solver::new().search(&after(""), Limit::Nodes(0)).unwrap();
    (analysis.column, analysis.nodes) = (3, 1000);
    let values = [
        Value::Win { plies: 17 },
        Value::Loss { plies: 2 },
        Value::Draw,
        Value::Unknown,
    ];
    let analyses = values.map(|value| {
        analysis.value = value;
        analysis
    });
    assert_fixture("analyses", &analyses);
}

#[test]
fn a_tampered_game_is_refused_with_the_cause() {
    for (field, value, cause) in [
        ("/version", json!(2), "unknown version 2"),
        ("/rules/version", json!(0), "unknown version 0"),
        ("/rows", json!(0), "cannot have 0 rows"),
        ("/columns", json!(u32::MAX), "4294967295 columns"),
        ("/rules/line_length", json!(65), "cannot be 65 discs long"),
        ("/rules/repetition_limit", json!(0), "limit cannot be 0"),
        (
            "/start",
            json!({"version": 1, "rows": ["R"]}),
            "`start` has 1 rows and 1 columns",
        ),
        (
            "/start",
            json!({"version": 1, "rows": ["R", "."]}),
            "has none beneath it",
        ),
        ("/moves", json!("448"), "in `moves`: \"8\" at character 3"),
        ("/moves", json!("4R4"), "in `moves`: Red cannot play move 2"),
        (
            "/moves",
            json!("1".repeat(1_000_000)),
            "drawn by repetition at move 10",
        ),
        ("/redo", json!("2121212"), "in `redo`: the game is over"),
    ] {
        let mut stored = serde_json::to_value(after("1")).unwrap();
        *stored.pointer_mut(field).unwrap() = value;
        let error = serde_json::from_value::<Game>(stored)
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_stored_row_is_one_row_and_nothing_else() {
    for row in ["", " ", "R R", "R\nR", "R/R"] {
        let stored = json!({"version": 1, "rows": ["..", row]});
        let error = serde_json::from_value::<Board>(stored).unwrap_err();
        assert!(error.to_string().contains("line 2"), "{error}");
    }
}

#[test]
fn rules_that_could_not_be_read_are_not_written() {
    for (rules, cause) in [
        (Rules::new().with_line_length(0), "cannot be 0 discs long"),
        (Rules::new().with_repetition_limit(Some(1)), "cannot be 1"),
    ] {
        let error = serde_json::to_string(&rules).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn every_field_is_required_and_no_other_is_allowed() {
    let whole = serde_json::to_value(unusual_game()).unwrap();
    for object in ["", "/rules", "/start"] {
        let fields = whole.pointer(object).and_then(Json::as_object).unwrap();
        for name in fields.keys().map(String::as_str).chain(["extra"]) {
            let mut stored = whole.clone();
            let fields = stored
                .pointer_mut(object)
                .and_then(Json::as_object_mut)
                .unwrap();
            if fields.remove(name).is_none() {
                fields.insert(name.into(), json!(1));
            }
            let error = serde_json::from_value::<Game>(stored)
                .unwrap_err()
                .to_string();
            assert!(error.contains(name), "{error}");
        }
    }
}

#[test]
fn damaged_bytes_give_an_error_or_a_sound_game() {
    let json = serde_json::to_vec(&unusual_game()).unwrap();
    let bytes = postcard::to_allocvec(&unusual_game()).unwrap();
    let g = &mut seeded(3);
    let mut damage = |bytes: &[u8]| {
        let mut bytes = bytes.to_vec();
        let (place, other) = (below(g, bytes.len()), below(g, bytes.len()));
        bytes[place] = if other % 2 == 0 {
            bytes[other]
        } else {
            below(g, 256) as u8
        };
        bytes
    };
    let mut opened = 0;
    for _ in 0..3000 {
        let games: [Option<Game>; 2] = [
            serde_json::from_slice(&damage(&json)).ok(),
            postcard::from_bytes(&damage(&bytes)).ok(),
        ];
        for game in games.iter().flatten() {
            assert_round_trips(game);
            opened += 1;
        }
    }
    assert!((1..3000).contains(&opened));
    // A board that claims 2^62 rows, and has none.
    let claim = postcard::to_allocvec(&(1_u32, 1_u64 << 62)).unwrap();
    assert!(postcard::from_bytes::<Board>(&claim).is_err());
}
