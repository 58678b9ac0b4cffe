//! The pipelines against the plain model, with every kernel.

use core::convert::Infallible;
use core::ops::Range;
use std::vec::Vec;

use super::board::Board;
use super::narrow::Narrow;
use super::pins::Pin;
use super::pipeline::Pipeline;
use super::wide::Wide;
use crate::kernel::Kernel;
use crate::model::{Model, Random, check, runs};
use crate::{Edges, Grid, Rect, Rule, Stepper, rows};

fn rows_of(board: &dyn Stepper, rows: Range<i64>) -> Vec<u64> {
    let area = board.topology().area();
    let row_of = |y: i64| {
        let (mut row, y) = (
            rows::blank(area.width(), 1).unwrap(),
            y.rem_euclid(area.bottom()),
        );
        for run in runs(board, Rect::new(0, y, area.width(), 1)) {
            rows::fill(&mut row, run.x as usize..run.x as usize + run.len as usize);
        }
        row
    };
    rows.flat_map(row_of).collect()
}

/// Steps `soup` to the generation of `later`, in each pipeline that can.
fn assert_gives(later: &dyn Stepper, wanted: Range<i64>, soup: &Grid, board: Board<'_>) {
    let (depth, height) = (later.generation(), soup.topology().area().bottom());
    let (expected, words) = (rows_of(later, wanted.clone()), board.width.div_ceil(64));
    let start = rows_of(soup, 0..height);
    Kernel::each(|| {
        let narrow = board.width < 2000;
        let narrow = narrow.then(|| Pipeline::Narrow(Narrow::new(board, depth).unwrap()));
        let wide = Pipeline::Wide(Wide::new(board, depth).unwrap());
        for (kind, pipeline) in [wide].into_iter().chain(narrow).enumerate() {
            let read = |rows: Range<i64>, cells: &mut [u64]| {
                for (y, row) in rows.clone().zip(cells.chunks_mut(words)) {
                    row.copy_from_slice(&start[y.rem_euclid(height) as usize * words..][..words]);
                }
                Ok::<_, Infallible>(board.height.map_or(rows.end.min(height), |_| rows.end))
            };
            let (mut found, mut next) = (Vec::new(), wanted.start);
            let write = |rows: Range<i64>, cells: &[u64]| {
                assert_eq!(core::mem::replace(&mut next, rows.end), rows.start);
                found.extend_from_slice(cells);
                Ok(())
            };
            let Ok(()) = pipeline.run(wanted.clone(), read, write);
            assert!(
                found == expected,
                "pipeline {kind}, {wanted:?} of {:?}, {}, depth {depth}",
                later.topology(),
                board.rule
            );
        }
    });
}

/// A soup, a board like it with a few pins, and some rows of it.
fn sample(random: &mut Random, width: usize, height: usize) -> (Grid, Vec<Pin>, Range<i64>) {
    let rule = [Rule::LIFE, random.rule()][random.below(2)];
    let soup = Grid::random(width, height, 0.4, random.word()).unwrap();
    let mut soup = soup.with_edges(random.edges()).with_rule(rule);
    for _ in 0..random.below(2) * random.below(6) {
        let [x, y] = [width, height].map(|side| [0, side - 1, random.below(side)][random.below(3)]);
        soup.pin(x, y, random.below(2) == 0).unwrap();
    }
    let pin = |(x, y, alive)| Pin {
        x: x as u64,
        y: y as u64,
        alive,
    };
    let pins = soup.pinned_cells().into_iter().map(pin).collect();
    let top = random.below(height) * random.below(2);
    let end = [height, top + 1 + random.below(height - top)][random.below(2)];
    (soup, pins, top as i64..end as i64)
}

fn board_of<'a>(soup: &Grid, pins: &'a [Pin], random: &mut Random) -> Board<'a> {
    let knows_height = soup.edges() != Edges::Dead || !pins.is_empty() || random.below(2) == 0;
    let area = soup.topology().area();
    Board {
        width: area.width() as usize,
        height: knows_height.then_some(area.height()),
        edges: soup.edges(),
        rule: soup.rule(),
        pins,
    }
}

/// Widths about the ends of words and of segments.
fn width(random: &mut Random) -> usize {
    ([0, 64, 128, 448, 512, 1024][random.below(6)] + random.below(5)).max(3) - 2
}

#[test]
fn any_range_of_rows_follows_the_model() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let width = width(random);
        let height = 1 + random.below(if width < 100 { 70 } else { 20 });
        let depth = random.below(if width < 100 { 40 } else { 6 }) as u64;
        let (soup, pins, wanted) = sample(random, width, height);
        let mut model = Model::bounded(width, height, soup.edges());
        model.set_rule(soup.rule()).unwrap();
        model.paste(&soup, 0, 0).unwrap();
        for (x, y, alive) in soup.pinned_cells() {
            model.pin(x, y, alive);
        }
        model.advance(depth).unwrap();
        assert_gives(&model, wanted, &soup, board_of(&soup, &pins, random));
    }
    check(150, property as fn(u64));
}

fn agrees_with_grid(random: &mut Random, width: usize, height: usize, depth: u64) {
    let (soup, pins, wanted) = sample(random, width, height);
    let mut later = soup.clone();
    later.advance(depth);
    assert_gives(&later, wanted, &soup, board_of(&soup, &pins, random));
}

#[test]
fn many_blocks_agree_with_grid() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let width = width(random);
        // A block has 768 rows of the narrowest, and 256 of the widest.
        let height =
            256 * (1 + random.below(if width < 200 { 7 } else { 2 })) + random.below(5) - 2;
        let depth = [random.below(3), random.below(40), 300][random.below(5) / 2];
        agrees_with_grid(random, width, height, depth as u64);
    }
    check(40, property as fn(u64));
}

#[test]
fn tiles_agree_with_grid() {
    for seed in 0..3 {
        agrees_with_grid(&mut Random::new(seed), 100_001, 20, 34);
    }
}
