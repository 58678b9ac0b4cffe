//! Which moves look good, before any look ahead.

use alloc::vec::Vec;
use core::cmp::Reverse;

use fastrand::Rng;

use crate::lines::{DIRECTIONS, Direction};
use crate::{Board, Game, Player};

/// Only this many rows, from the bottom, are looked at. It bounds the cost on a tall board.
const ROWS_SEEN: usize = 16;

/// A run counts as no longer than this, for the same reason.
const LONGEST_RUN: usize = 8;

/// What a run of two is worth. Standing at the centre and not at an edge is worth as much.
const PAIR: i32 = 16;

/// The columns, best-looking first: those that lengthen the mover's runs, and then the central
/// ones. Each score is raised at random by up to `whim` pairs.
pub(super) fn columns(game: &Game, whim: u16, dice: &mut Rng) -> Vec<usize> {
    let (player, before) = (game.turn(), game.board());
    let width = before.columns();
    let mut after = before.clone();
    let mut columns: Vec<usize> = (0..width).collect();
    columns.sort_by_cached_key(|&column| {
        let gain = after.with_push(player, column, |after| runs(after, player, column))
            - runs(before, player, column);
        let off_centre = PAIR * (2 * column + 1).abs_diff(width) as i32 / width as i32;
        Reverse(PAIR * gain - off_centre + dice.i32(0..=PAIR * i32::from(whim)))
    });
    columns
}

/// The worth of `player`'s runs that touch a column: 1 for two discs, 4 for three, and so on.
fn runs(board: &Board, player: Player, column: usize) -> i32 {
    let mut worth = 0;
    for row in 0..board.height(column).min(ROWS_SEEN) {
        let reach = |way: Direction, sign: isize| {
            let is_own = |&steps: &usize| {
                let (row, column) = way.step((row, column), sign * steps as isize);
                board.get(row, column) == Some(player)
            };
            (1..LONGEST_RUN).take_while(is_own).count() as i32
        };
        if board.get(row, column) == Some(player) {
            // Only the lowest vertical run can still grow.
            let ways = DIRECTIONS
                .into_iter()
                .filter(|way| way.right != 0 || row == 0);
            worth += ways
                .map(|way| (reach(way, -1) + reach(way, 1)).pow(2))
                .sum::<i32>();
        }
    }
    worth
}
