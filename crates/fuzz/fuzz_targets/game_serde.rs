//! Every serde form of `pushup-four`.
#![no_main]

use life_fuzz::load;
use pushup_four::{Analysis, Board, Game, Limit, Move, Rules, Solver, Status};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    load::<Board>(data);
    load::<Rules>(data);
    load::<(Status, Move, Analysis)>(data);
    let Some(mut game) = load::<Game>(data) else {
        return;
    };
    let (board, status, moves) = (game.board().clone(), game.status(), game.moves().len());
    while game.undo().is_some() {}
    (0..moves).for_each(|_| assert!(game.redo().is_some()));
    assert_eq!((game.board(), game.status()), (&board, status));
    if let Ok(hint) = Solver::new().search(&game, Limit::Nodes(50)) {
        game.play(hint.column).unwrap();
    }
});
