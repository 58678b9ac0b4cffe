//! The board alone: sizes, text and its errors.

use std::collections::HashSet;

use pushup_four::{Board, Error, Player};

#[test]
fn sizes_out_of_range_are_refused() {
    let max = Board::MAX_SIDE;
    for size in [
        (0, 7),
        (6, 0),
        (max + 1, 1),
        (1, max + 1),
        (usize::MAX, usize::MAX),
    ] {
        let error = Board::new(size.0, size.1).unwrap_err();
        assert!(matches!(error, Error::BadSize { rows, columns, .. } if (rows, columns) == size));
    }
    assert_eq!(Board::new(max, max).unwrap().columns(), max);
}

#[test]
fn arguments_off_the_board_are_harmless() {
    for (rows, columns) in [(6, 7), (63, 1), (70, 9)] {
        let mut board = Board::new(rows, columns).unwrap();
        (0..rows).for_each(|_| assert_eq!(board.push(Player::Red, 0), Ok(None)));
        let before = board.clone();
        for far in [rows.max(columns), usize::MAX] {
            assert_eq!(
                (board.get(far, 0), board.get(0, far), board.height(far)),
                (None, None, 0)
            );
            assert!(matches!(
                board.push(Player::Red, far),
                Err(Error::BadColumn { .. })
            ));
        }
        assert!(board.has_line(Player::Red, rows));
        assert!(
            [0, rows + 1, usize::MAX]
                .iter()
                .all(|&n| !board.has_line(Player::Red, n))
        );
        assert_eq!(board, before);
    }
}

#[test]
fn boards_are_equal_however_they_were_reached() {
    for columns in [3, 40] {
        let mut boards = HashSet::new();
        for order in [[0, 1, 1], [1, 0, 1], [1, 1, 0]] {
            let mut board = Board::new(1, columns).unwrap();
            for column in order {
                board.push(Player::Red, column).unwrap();
            }
            boards.insert(board);
        }
        assert_eq!(boards.len(), 1);
    }
}

#[test]
fn bad_text_is_refused_with_its_place() {
    for (text, message) in [
        (
            "...\n.x.",
            "'x' at line 2, character 2 of the board is not R, Y or a dot",
        ),
        (
            "\n...\nRY",
            "line 3 of the board has 2 cells, but the top row has 3",
        ),
        (
            ".Y/../RR",
            "the disc in row 2, column 1 (from 0 at the bottom left) has none beneath it",
        ),
        (
            " \n",
            "a board cannot have 0 rows and 0 columns: each must be from 1 to 1024",
        ),
        (
            &".".repeat(1025),
            "a board cannot have 1 rows and 1025 columns: each must be from 1 to 1024",
        ),
    ] {
        assert_eq!(text.parse::<Board>().unwrap_err().to_string(), message);
    }
}

#[test]
fn text_may_have_spaces_a_byte_order_mark_and_any_line_end() {
    for end in [
        "\n", "\r\n", "\r", "/", "\x0b", "\x0c", "\u{85}", "\u{2028}", "\u{2029}",
    ] {
        let board: Board = format!("\u{feff} . Y{end} R\tR{end}").parse().unwrap();
        assert_eq!(board.to_string(), ".Y\nRR", "{end:?}");
        let error = format!("..{end}.x").parse::<Board>().unwrap_err();
        assert!(
            matches!(
                error,
                Error::BadCell {
                    line: 2,
                    position: 2,
                    ..
                }
            ),
            "{end:?}"
        );
    }
}
