//! WireWorld on a random `Field`, beside the same loop by hand and beside `Grid`.

use std::time::Duration;

use benches::measure::time;
use benches::{Result, table};
use life_automata::{Field, Neighborhood};
use life_core::Grid;

use self::Cell::{Empty, Head, Tail, Wire};
use super::{SIDE, best_of, grid_contestant, rate};

const GENERATIONS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Empty,
    Head,
    Tail,
    Wire,
}

/// As on the crate's front page.
fn by_match(cell: Neighborhood<Cell>) -> Cell {
    match cell.center() {
        Head => Tail,
        Tail => Wire,
        Wire if matches!(cell.count(Head), 1 | 2) => Head,
        other => other,
    }
}

/// As the rustdoc of `Field::step` teaches.
#[inline]
fn by_numbers(cell: Neighborhood<u8>) -> u8 {
    const HEAD: u8 = Head as u8;
    const TAIL: u8 = Tail as u8;
    const WIRE: u8 = Wire as u8;
    let (state, heads) = (cell.center(), cell.count(HEAD));
    if state == WIRE && (heads == 1 || heads == 2) {
        HEAD
    } else if state == HEAD || state == TAIL {
        state + 1
    } else {
        state
    }
}

/// The same `match`, on rows that have an empty cell at each end, and an empty row above and below.
fn by_hand(old: &[Vec<Cell>], new: &mut [Vec<Cell>]) {
    for (rows, new) in old.windows(3).zip(&mut new[1..]) {
        let blocks = rows[0]
            .windows(3)
            .zip(rows[1].windows(3))
            .zip(rows[2].windows(3));
        for (((above, middle), below), new) in blocks.zip(&mut new[1..]) {
            let heads = |cells: &[Cell]| cells.iter().filter(|cell| **cell == Head).count();
            *new = match middle[1] {
                Head => Tail,
                Tail => Wire,
                Wire if matches!(heads(above) + heads(middle) + heads(below), 1 | 2) => Head,
                other => other,
            };
        }
    }
}

fn seconds_a_step(mut step: impl FnMut()) -> Result<f64> {
    let (elapsed, ()) = time(|| (0..GENERATIONS).for_each(|_| step()));
    Ok(elapsed.as_secs_f64() / GENERATIONS as f64)
}

pub(super) fn print() -> Result<()> {
    let low = Grid::random(SIDE, SIDE, 0.5, 1)?;
    let high = Grid::random(SIDE, SIDE, 0.5, 2)?;
    let number = |x, y| u8::from(low.is_alive(x, y)) + 2 * u8::from(high.is_alive(x, y));
    let cell = |x, y| [Empty, Head, Tail, Wire][usize::from(number(x, y))];
    let enum_start = Field::from_fn(SIDE, SIDE, Empty, cell)?;
    let byte_start = Field::from_fn(SIDE, SIDE, 0, number)?;
    let mut hand_start = vec![vec![Empty; SIDE + 2]; SIDE + 2];
    for (padded, row) in hand_start[1..].iter_mut().zip(enum_start.rows()) {
        padded[1..=SIDE].copy_from_slice(row);
    }

    let mut enums = enum_start.clone();
    let mut bytes = byte_start.clone();
    let mut hand = hand_start.clone();
    let [on_enums, on_bytes, handwritten, grid] = best_of(
        Duration::from_secs(2),
        [
            &mut || {
                enums = enum_start.clone();
                seconds_a_step(|| enums.step(by_match))
            },
            &mut || {
                bytes = byte_start.clone();
                seconds_a_step(|| bytes.step(by_numbers))
            },
            &mut || {
                hand = hand_start.clone();
                let mut spare = hand.clone();
                seconds_a_step(|| {
                    by_hand(&hand, &mut spare);
                    std::mem::swap(&mut hand, &mut spare);
                })
            },
            &mut grid_contestant()?,
        ],
    )?;
    let as_bytes = enums.rows().flatten().map(|cell| *cell as u8);
    let hand_rows = hand[1..=SIDE].iter().map(|row| &row[1..=SIDE]);
    if !as_bytes.eq(bytes.rows().flatten().copied()) || !enums.rows().eq(hand_rows) {
        return Err("the three WireWorlds end with different cells".into());
    }

    table::header(
        &format!("WireWorld on a random {SIDE}² `Field`, one core"),
        &[
            "cells",
            "billions of cells a second",
            "times the loop by hand",
            "share of `Grid`'s rate",
        ],
    );
    for (name, seconds) in [
        ("an enum, by hand", handwritten),
        ("an enum and a `match`", on_enums),
        ("`u8` and `if`s", on_bytes),
    ] {
        table::row(&[
            name,
            &rate(SIDE, seconds),
            &format!("{:.2}", handwritten / seconds),
            &format!("1/{:.0}", seconds / grid),
        ]);
    }
    Ok(())
}
