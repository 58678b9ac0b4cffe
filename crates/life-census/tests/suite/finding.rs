//! `Finder`, beside a plain search.

use std::collections::BTreeSet;

use life_census::life_core::{
    Edges, Grid, HashLife, Rect, SparseGrid, Stepper, Topology, Transform,
};
use life_census::{Error, Finder};

use crate::{GLIDER, GOSPER_GUN, pattern, rule, scene};

type Found = (Rect, Transform, u64);

fn found(finder: &Finder, board: &dyn Stepper) -> Vec<Found> {
    let matches = finder.find(board).unwrap().into_iter();
    (matches.map(|it| (it.area(), it.transform(), it.phase()))).collect()
}

/// Tries each phase and transform on every live cell.
fn plain_search(
    pattern: &SparseGrid,
    phases: u64,
    transforms: &[Transform],
    board: &dyn Stepper,
) -> Vec<Found> {
    let area = board.topology().area();
    let is_torus =
        matches!(board.topology(), Topology::Bounded { edges, .. } if edges == Edges::Wrap);
    let wrap = |(x, y): (i64, i64)| match is_torus {
        true => (x.rem_euclid(area.right()), y.rem_euclid(area.bottom())),
        false => (x, y),
    };
    let mut plane = SparseGrid::new();
    plane.paste(board, 0, 0).unwrap();
    let is_alive = |cell| plane.is_alive(wrap(cell).0, wrap(cell).1);
    let (mut all, mut seen) = (Vec::new(), BTreeSet::new());
    let mut pattern = pattern.clone();
    for phase in 0..phases {
        for &transform in transforms {
            let shape = pattern.transformed(transform).unwrap();
            let Some(bounds) = shape.bounds() else { break };
            if bounds.width() > area.width() || bounds.height() > area.height() {
                continue;
            }
            let cells: Vec<_> = shape.live_cells().collect();
            let mut here = Vec::new();
            for (x, y) in plane.live_cells() {
                let (dx, dy) = (x - cells[0].0, y - cells[0].1);
                let around =
                    |&(x, y): &(i64, i64)| (0..9).map(move |at| (x + at % 3 - 1, y + at / 3 - 1));
                let agrees = |(x, y)| is_alive((x + dx, y + dy)) == shape.is_alive(x, y);
                if cells.iter().flat_map(around).all(agrees) {
                    let (left, top) = wrap((bounds.left() + dx, bounds.top() + dy));
                    let set: BTreeSet<_> =
                        cells.iter().map(|(x, y)| wrap((x + dx, y + dy))).collect();
                    here.push((top, left, set));
                }
            }
            here.sort();
            for (top, left, set) in here {
                if seen.insert(set) {
                    let area = Rect::new(left, top, bounds.width(), bounds.height());
                    all.push((area, transform, phase));
                }
            }
        }
        pattern.step().unwrap();
    }
    all.sort_by_key(|(area, ..)| (area.top(), area.left()));
    all
}

/// Small random patterns, often of several parts, on thin random boards, where they are common.
#[test]
fn it_agrees_with_a_plain_search() {
    let (mut matches, mut across_edges) = (0, 0);
    for seed in 0..600_u64 {
        let side = |salt: u64, most: u64| (1 + (seed * salt + seed / 7) % most) as usize;
        let cells = Grid::random(side(3, 5), side(5, 4), 0.3, seed).unwrap();
        let cells = SparseGrid::from_stepper(&cells).unwrap();
        let Ok(finder) = Finder::new(&cells) else {
            continue;
        };
        let (finder, transforms) = match seed % 3 {
            0 => (finder, &Transform::ALL[..1]),
            _ => (finder.any_transform(), &Transform::ALL[..]),
        };
        let phases = 1 + seed % 4;
        let finder = finder.phases(phases).unwrap();
        // The largest are read in several bands.
        let most = [6, 6, 14, 30, 30][seed as usize % 5];
        let (width, height) = match seed % 41 {
            0 => (150, 170),
            _ => (side(11, most), side(13, most)),
        };
        let mut grid = Grid::random(width, height, 0.12, seed + 1000).unwrap();
        for (x, y) in cells.live_cells() {
            let (x, y) = (
                (x - 1).rem_euclid(width as i64),
                (y - 1).rem_euclid(height as i64),
            );
            grid.set_cell(x, y, true).unwrap();
        }
        for edges in [Edges::Dead, Edges::Wrap] {
            let grid = grid.clone().with_edges(edges);
            let expected = plain_search(&cells, phases, transforms, &grid);
            assert_eq!(found(&finder, &grid), expected, "{seed} {edges:?}");
            matches += expected.len();
            let is_across = |it: &&Found| it.0.intersection(grid.topology().area()) != it.0;
            across_edges += expected.iter().filter(is_across).count();
        }
        let expected = found(&finder, &grid);
        assert_eq!(
            found(&finder, &SparseGrid::from_stepper(&grid).unwrap()),
            expected
        );
        assert_eq!(
            found(&finder, &HashLife::from_stepper(&grid).unwrap()),
            expected
        );
    }
    assert!(
        matches > 3000 && across_edges > 25,
        "{matches} {across_edges}"
    );
}

#[test]
fn a_glider_is_followed_round_a_torus() {
    let finder = Finder::new(&pattern(GLIDER)).unwrap();
    let finder = finder.phases(u64::MAX).unwrap();
    let mut torus = Grid::new(7, 6).unwrap().with_edges(Edges::Wrap);
    torus.paste(&pattern(GLIDER), 0, 0).unwrap();
    for age in 0..200 {
        let [(area, transform, phase)] = found(&finder, &torus)[..] else {
            panic!("{torus}");
        };
        assert_eq!((transform, phase), (Transform::Identity, age as u64 % 4));
        assert!(phase > 0 || (area.left(), area.top()) == (age / 4 % 7, age / 4 % 6));
        torus.step();
    }
}

#[test]
fn the_builder_s_order_makes_no_difference() {
    let mut gun = pattern(GOSPER_GUN);
    gun.advance(3000).unwrap();
    let finder = Finder::new(&pattern("3o$o$bo!")).unwrap();
    assert_eq!(found(&finder, &gun), []);
    let one_way = found(&finder.clone().phases(4).unwrap().any_transform(), &gun);
    assert_eq!(
        found(&finder.any_transform().phases(4).unwrap(), &gun),
        one_way
    );
    assert_eq!(one_way.len(), 100);
}

#[test]
fn the_ends_of_the_plane_are_searched() {
    let (first, last) = (-1 << 62, (1 << 62) - 2);
    let corners = [(first, first), (last, first), (first, last), (last, last)];
    let blocks = scene(&corners.map(|(x, y)| ("2o$2o!", x, y)));
    let one = Finder::new(&pattern("2o$2o!")).unwrap();
    let expected = corners.map(|(x, y)| (Rect::new(x, y, 2, 2), Transform::Identity, 0));
    assert_eq!(found(&one, &blocks), expected);
    let all = Finder::new(&blocks).unwrap().any_transform();
    assert_eq!(found(&all, &blocks), [(Rect::ALL, Transform::Identity, 0)]);
}

#[test]
fn what_cannot_be_sought_is_refused() {
    let error = Finder::new(&SparseGrid::new()).unwrap_err();
    assert_eq!(error.to_string(), "the pattern to find has no live cell");
    let flashing = Grid::from_rows([[1]]).unwrap().with_rule(rule("B0/S"));
    let finder = Finder::new(&flashing).unwrap().phases(1).unwrap();
    assert_eq!(found(&finder, &flashing).len(), 1);
    assert!(matches!(
        finder.clone().phases(0),
        Err(Error::Invalid { .. })
    ));
    assert!(matches!(finder.phases(2), Err(Error::BirthOnZero { .. })));
}
