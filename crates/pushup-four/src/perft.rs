//! Counting move sequences.

use alloc::vec::Vec;

use crate::board::{Discs, Key};
use crate::cursor::{Cursor, Step};
use crate::{Game, Player};

/// The sequences of exactly `depth` moves from `game`, whose board holds `discs`.
///
/// Every column is legal while a game goes on, so the last move of a sequence is counted and not
/// made. The path is on the heap, so no depth overflows the call stack.
pub(crate) fn count<D: Discs>(game: &Game, discs: &D, depth: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    let columns = game.legal_moves().len();
    if depth == 1 || columns == 0 {
        return columns as u64;
    }
    let mut cursor = Cursor::new(game, discs);
    let mut path: Vec<(Step<D::Saved>, Key)> = Vec::new();
    let mut ongoing = 0;
    let mut column = 0;
    loop {
        if path.len() == depth as usize - 2 {
            ongoing += count_ongoing(&mut cursor, &path);
        } else if column < columns {
            let step = cursor.play(column);
            if goes_on(&cursor, step, &path) {
                path.push((step, cursor.key()));
                column = 0;
            } else {
                cursor.undo(step);
                column += 1;
            }
            continue;
        }
        let Some((step, _)) = path.pop() else {
            return ongoing * columns as u64;
        };
        cursor.undo(step);
        column = step.column + 1;
    }
}

/// How many moves from here do not end the game. Only those that might are made.
#[inline(always)]
fn count_ongoing<D: Discs>(cursor: &mut Cursor<'_, D>, path: &[(Step<D::Saved>, Key)]) -> u64 {
    let red = cursor.promising_columns(Player::Red);
    let yellow = cursor.promising_columns(Player::Yellow);
    let mut ongoing = 0;
    for column in 0..cursor.columns() {
        if cursor.has_room_to_spare(column) && !red.contains(&column) && !yellow.contains(&column) {
            ongoing += 1;
            continue;
        }
        let step = cursor.play(column);
        ongoing += u64::from(goes_on(cursor, step, path));
        cursor.undo(step);
    }
    ongoing
}

/// Whether the game goes on after `step`, which followed `path`.
#[inline(always)]
fn goes_on<D: Discs>(
    cursor: &Cursor<'_, D>,
    step: Step<D::Saved>,
    path: &[(Step<D::Saved>, Key)],
) -> bool {
    !step.status.is_over() && (step.ejected.is_none() || !is_repetition(cursor, path))
}

/// Looks back along the path only as far as the last move that added a disc.
#[inline(always)]
fn is_repetition<D: Discs>(cursor: &Cursor<'_, D>, path: &[(Step<D::Saved>, Key)]) -> bool {
    if cursor.rules().repetition_limit().is_none() {
        return false;
    }
    let mut earlier = cursor.occurrences_in_game();
    for (step, reached) in path.iter().rev() {
        earlier += u32::from(*reached == cursor.key());
        if step.ejected.is_none() {
            break;
        }
    }
    cursor.rules().draws_after(earlier)
}
