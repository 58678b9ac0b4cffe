//! Push-up four's move lists and pictures of boards.
#![no_main]

use pushup_four::{Board, Game};

libfuzzer_sys::fuzz_target!(|input: (u8, u8, &str)| {
    let (rows, columns, text) = input;
    if let Ok(board) = text.parse::<Board>() {
        assert_eq!(board.to_string().parse::<Board>().unwrap(), board);
    }
    let Ok(mut game) = Game::new(rows.into(), columns.into()) else {
        return;
    };
    let mut again = game.clone();
    if game.play_all(text).is_ok() {
        again.play_all(&game.notation()).unwrap();
    }
    assert_eq!(
        (game.board(), game.moves().len()),
        (again.board(), again.moves().len())
    );
});
