//! The work round a step, and many small boards, each beside what a programmer would write.

use std::cell::RefCell;
use std::hint::black_box;

use benches::Result;
use benches::measure::time;
use life_core::{Batch, Edges, Grid};

use super::bitboard::{self, SIDE};
use super::calls::{compare, header, timed};
use super::soup;

pub(super) fn print() -> Result<()> {
    header("Whole boards");
    comparing()?;
    changes()?;
    buffers()?;
    pins()?;
    batches()?;
    bitboards()
}

type Call = fn(&mut Grid, &Grid);

fn comparing() -> Result<()> {
    let (mut grid, other) = (soup(1920, 1080)?, Grid::random(1920, 1080, 0.5, 2)?);
    let mut stepped = grid.clone();
    let mut generation = || time(|| stepped.advance(40)).0 / 40;
    let calls: [(&str, Call); 3] = [
        ("`^=`", |grid, other| *grid ^= other),
        ("`distance`", |grid, other| {
            _ = black_box(grid.distance(other))
        }),
        ("`clone_from`", Grid::clone_from),
    ];
    for (name, call) in calls {
        let mut ten_calls = timed(|| (0..10).for_each(|_| call(&mut grid, &other)));
        compare(
            (&format!("{name}, 1920 × 1080"), || ten_calls() / 10),
            ("a generation", &mut generation),
        );
    }
    Ok(())
}

fn changes() -> Result<()> {
    let mut ours = soup(1920, 1080)?;
    ours.advance(2000);
    let mut theirs = ours.clone();
    let (mut changed, mut before) = (ours.clone(), ours.clone());
    let mut by_operator = |list: &mut Vec<_>| {
        list.clear();
        changed.clone_from(&ours);
        ours.step();
        changed ^= &ours;
        list.extend(changed.live_cells());
    };
    let mut by_cell = |list: &mut Vec<_>| {
        list.clear();
        before.clone_from(&theirs);
        theirs.step();
        for y in 0..theirs.height() {
            for x in 0..theirs.width() {
                if theirs[(x, y)] != before[(x, y)] {
                    list.push((x, y));
                }
            }
        }
    };
    let (mut our_list, mut their_list) = (Vec::new(), Vec::new());
    by_operator(&mut our_list);
    by_cell(&mut their_list);
    assert_eq!(our_list, their_list);
    compare(
        (
            &format!("a step and its {} changes, 1920 × 1080", our_list.len()),
            timed(|| by_operator(&mut our_list)),
        ),
        (
            "comparing `grid[(x, y)]`",
            timed(|| by_cell(&mut their_list)),
        ),
    );
    Ok(())
}

fn buffers() -> Result<()> {
    let mut grid = soup(2048, 2048)?;
    let cells = grid.to_vec::<u8>();
    let out = RefCell::new(cells.clone());
    let copy = || {
        let copy = || black_box(&mut out.borrow_mut()).copy_from_slice(&cells);
        ("copying the buffer", timed(copy))
    };
    let call = timed(|| grid.copy_from_slice(&cells).unwrap());
    compare(("`copy_from_slice`, 2048² `u8`", call), copy());
    let call = timed(|| grid.copy_to_slice(&mut out.borrow_mut()).unwrap());
    compare(("`copy_to_slice`, 2048² `u8`", call), copy());
    let call = timed(|| grid.neighbor_counts(&mut out.borrow_mut()).unwrap());
    compare(("`neighbor_counts`, 2048²", call), copy());
    Ok(())
}

fn pins() -> Result<()> {
    let start = soup(512, 512)?;
    let mask = Grid::random(512, 512, 15_000.0 / (512.0 * 512.0), 2)?;
    let cells = Vec::from_iter(mask.live_cells());
    let on_a_copy = |work: &dyn Fn(&mut Grid)| {
        let mut grid = start.clone();
        time(|| work(&mut grid)).0
    };
    compare(
        (
            &format!("`pin_all`, {} cells of 512²", cells.len()),
            || on_a_copy(&|grid| grid.pin_all(&mask, true).unwrap()),
        ),
        ("`pin` on each", || {
            on_a_copy(&|grid| (cells.iter()).for_each(|&(x, y)| grid.pin(x, y, true).unwrap()))
        }),
    );
    Ok(())
}

fn tori() -> Batch {
    Batch::new(SIDE, SIDE).with_edges(Edges::Wrap)
}

fn batches() -> Result<()> {
    const BOARDS: usize = 100_000;
    let start = soup(SIDE, SIDE * BOARDS)?.to_vec::<u8>();
    let by_batch = |cells: &mut [u8]| tori().advance(cells, 5).unwrap();
    let by_grid = |cells: &mut [u8]| {
        for board in cells.chunks_exact_mut(SIDE * SIDE) {
            let grid = Grid::from_rows(board.chunks_exact(SIDE)).unwrap();
            let mut grid = grid.with_edges(Edges::Wrap);
            grid.advance(5);
            for (row, next) in board.chunks_exact_mut(SIDE).zip(grid.to_rows::<u8>()) {
                row.copy_from_slice(&next);
            }
        }
    };
    let by_bitboard = |cells: &mut [u8]| {
        for board in cells.chunks_exact_mut(SIDE * SIDE) {
            let mut rows = bitboard::pack(board);
            bitboard::advance(&mut rows, 5);
            bitboard::unpack(&rows, board);
        }
    };
    let (mut expected, cells) = (start.clone(), RefCell::new(start.clone()));
    by_bitboard(&mut expected);
    let checked = |work: &dyn Fn(&mut [u8])| {
        let mut cells = cells.borrow_mut();
        cells.copy_from_slice(&start);
        let elapsed = time(|| work(&mut cells)).0;
        assert!(*cells == expected);
        elapsed
    };
    let call = "`Batch::advance`, 100,000 tori of 25², 5 generations";
    compare(
        (call, || checked(&by_batch)),
        ("a `Grid` for each", || checked(&by_grid)),
    );
    compare(
        (call, || checked(&by_batch)),
        ("a bitboard, with its packing", || checked(&by_bitboard)),
    );

    let (mut cells, mut grid) = (cells.into_inner(), soup(1024, 1024)?);
    let share = cells.len() as f64 / (1024.0 * 1024.0);
    compare(
        (
            "the same, 1,000 generations",
            timed(|| tori().advance(&mut cells, 1000).unwrap()),
        ),
        ("as many cells of a 1024² `Grid`", || {
            time(|| grid.advance(1000)).0.mul_f64(share)
        }),
    );
    Ok(())
}

fn bitboards() -> Result<()> {
    let (batch, start) = (tori(), bitboard::pack(&soup(SIDE, SIDE)?.to_vec()));
    for generations in [1, 5, 1000] {
        let by_batch = |rows: &mut [u32; SIDE]| batch.advance_bits(rows, generations).unwrap();
        let by_hand = |rows: &mut [u32; SIDE]| bitboard::advance(rows, generations);
        let (mut ours, mut theirs) = (start, start);
        by_batch(&mut ours);
        by_hand(&mut theirs);
        assert_eq!(ours, theirs);
        // A call is faster than the clock is read.
        let turns = 10_000 / generations;
        compare(
            (
                &format!("`advance_bits`, one torus of 25², {turns} calls of {generations}"),
                timed(|| (0..turns).for_each(|_| by_batch(black_box(&mut ours)))),
            ),
            (
                "the bitboard",
                timed(|| (0..turns).for_each(|_| by_hand(black_box(&mut theirs)))),
            ),
        );
    }
    Ok(())
}
