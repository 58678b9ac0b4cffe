//! The pipeline against the plain model, with every kernel.

use core::convert::Infallible;
use std::vec::Vec;

use super::pipeline::{Board, Pipeline};
use crate::kernel::Kernel;
use crate::model::{Model, Random, check, runs};
use crate::{Edges, Grid, Rect, Rule, Stepper, rows};

fn row_of(board: &dyn Stepper, width: usize, y: i64) -> Vec<u64> {
    let mut row = rows::blank(width as u64, 1).unwrap();
    for run in runs(board, Rect::new(0, y, width as u64, 1)) {
        rows::fill(&mut row, run.x as usize..run.x as usize + run.len as usize);
    }
    row
}

fn any_band_follows_the_model(seed: u64) {
    let random = &mut Random::new(seed);
    // Widths about the ends of words and of segments.
    let width = ([0, 64, 448, 512, 1024][random.below(5)] + random.below(5)).max(3) - 2;
    let height = 1 + random.below(if width < 100 { 70 } else { 20 });
    let depth = random.below(if width < 100 { 40 } else { 6 }) as u64;
    let (edges, rule) = (random.edges(), [Rule::LIFE, random.rule()][random.below(2)]);
    let top = random.below(height);
    let wanted = top as i64..(top + 1 + random.below(height - top)) as i64;
    let knows_height = edges == Edges::Wrap || random.below(2) == 0;

    let soup = Grid::random(width, height, 0.4, seed).unwrap();
    let mut model = Model::bounded(width, height, edges);
    model.set_rule(rule).unwrap();
    model.paste(&soup, 0, 0).unwrap();
    model.advance(depth).unwrap();
    let expected: Vec<_> = wanted
        .clone()
        .map(|y| (y, row_of(&model, width, y)))
        .collect();

    Kernel::each(|| {
        let board = Board {
            width,
            height: knows_height.then_some(height as u64),
            edges,
            rule,
            pins_of: None,
        };
        let read = |y: i64, row: &mut [u64]| {
            row.copy_from_slice(&row_of(&soup, width, y.rem_euclid(height as i64)));
            Ok::<_, Infallible>(knows_height || y < height as i64)
        };
        let mut found = Vec::new();
        let write = |y, row: &[u64]| {
            found.push((y, row.to_vec()));
            Ok(())
        };
        let Ok(()) = Pipeline::new(board, depth)
            .unwrap()
            .run(wanted.clone(), read, write);
        assert!(
            found == expected,
            "{width} × {height}, {edges:?}, {rule}, depth {depth}"
        );
    });
}

#[test]
fn tiles_agree_with_grid() {
    let (width, height, depth) = (100_001, 20, 34);
    let soup = Grid::random(width, height, 0.4, 1).unwrap();
    let mut later = soup.clone().with_edges(Edges::Wrap);
    later.advance(depth);
    Kernel::each(|| {
        let board = Board {
            width,
            height: Some(height as u64),
            edges: Edges::Wrap,
            rule: Rule::LIFE,
            pins_of: None,
        };
        let read = |y: i64, row: &mut [u64]| {
            row.copy_from_slice(&row_of(&soup, width, y.rem_euclid(height as i64)));
            Ok::<_, Infallible>(true)
        };
        let mut matched = 0;
        let write = |y, row: &[u64]| {
            matched += usize::from(row == row_of(&later, width, y));
            Ok(())
        };
        let Ok(()) = Pipeline::new(board, depth)
            .unwrap()
            .run(0..height as i64, read, write);
        assert_eq!(matched, height);
    });
}

#[test]
fn the_pipeline_follows_the_model() {
    check(150, any_band_follows_the_model as fn(u64));
}
