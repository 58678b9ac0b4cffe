//! Transforms, and stamps held to a reference that moves one cell at a time.

use std::collections::BTreeSet;

use life_core::{
    Blend, Edges, Error, Grid, HashLife, Placement, Rect, SparseGrid, Stepper, Topology, Transform,
};

use crate::conformance::{Make, playground, soup};
use crate::model::{Model, Random, assert_same, runs};

fn turn(transform: Transform, x: i128, y: i128) -> (i128, i128) {
    match transform {
        Transform::Identity => (x, y),
        Transform::RotateRight => (-y, x),
        Transform::RotateHalf => (-x, -y),
        Transform::RotateLeft => (y, -x),
        Transform::FlipX => (-x, y),
        Transform::FlipY => (x, -y),
        Transform::Transpose => (y, x),
        Transform::AntiTranspose => (-y, -x),
    }
}

fn cells_of(area: Rect) -> impl Iterator<Item = (i64, i64)> {
    (area.top()..area.bottom()).flat_map(move |y| (area.left()..area.right()).map(move |x| (x, y)))
}

/// A placement that the reference can read.
#[derive(Clone, Copy, Debug)]
struct Stamp {
    /// Where the top-left cell of the transformed frame lands.
    corner: (i64, i64),
    by_offset: bool,
    transform: Transform,
    blend: Blend,
    is_clipped: bool,
}

impl Stamp {
    fn any(random: &mut Random, near: Rect) -> Stamp {
        let [x, y] = [near.width(), near.height()].map(|side| random.below(side as usize + 20));
        Stamp {
            corner: (near.left() + x as i64 - 15, near.top() + y as i64 - 15),
            by_offset: random.below(2) == 0,
            transform: Transform::ALL[random.below(8)],
            blend: [Blend::Or, Blend::Xor, Blend::Erase, Blend::Replace][random.below(4)],
            is_clipped: random.below(3) > 0,
        }
    }

    /// Stamps both, and checks that they agree.
    fn check(self, board: &mut dyn Stepper, model: &mut Model, source: &dyn Stepper) {
        let frame = match source.topology() {
            Topology::Unbounded => source.bounds().unwrap_or_default(),
            bounded => bounded.area(),
        };
        let turned = |(x, y): (i64, i64)| turn(self.transform, x.into(), y.into());
        let left = cells_of(frame).map(|at| turned(at).0).min().unwrap_or(0);
        let top = cells_of(frame).map(|at| turned(at).1).min().unwrap_or(0);
        let corner = (i128::from(self.corner.0), i128::from(self.corner.1));
        let placement = match (
            i64::try_from(corner.0 - left),
            i64::try_from(corner.1 - top),
        ) {
            (Ok(dx), Ok(dy)) if self.by_offset => Placement::offset(dx, dy),
            _ => Placement::at(self.corner.0, self.corner.1),
        };
        let placement = placement.transform(self.transform).blend(self.blend);
        let result = match self.is_clipped {
            true => board.stamp(source, placement.clipped()),
            false => board.stamp(source, placement),
        };

        let (topology, live) = (model.topology(), live_cells(source));
        let landing = |at| {
            let (i, j) = (turned(at).0 - left, turned(at).1 - top);
            let (mut x, mut y) = (corner.0 + i, corner.1 + j);
            if let Topology::Bounded {
                width,
                height,
                edges: Edges::Wrap,
            } = topology
            {
                let (width, height) = (i128::from(width), i128::from(height));
                (i < width && j < height).then_some(())?;
                (x, y) = (x.rem_euclid(width), y.rem_euclid(height));
            }
            let (x, y) = (x.try_into().ok()?, y.try_into().ok()?);
            topology.area().contains(x, y).then_some((x, y))
        };
        if !self.is_clipped && live.iter().any(|&at| landing(at).is_none()) {
            let is_named =
                matches!(result, Err(Error::OutOfBounds { x, y, board }) if !board.contains(x, y));
            assert!(is_named, "{self:?} gave {result:?}");
        } else {
            result.unwrap();
            let before = live_cells(model);
            for (at, (x, y)) in cells_of(frame).filter_map(|at| Some((at, landing(at)?))) {
                let (old, new) = (before.contains(&(x, y)), live.contains(&at));
                let alive = match self.blend {
                    Blend::Or => old | new,
                    Blend::Xor => old ^ new,
                    Blend::Erase => old & !new,
                    _ => new,
                };
                model.set_cell(x, y, alive).unwrap();
            }
        }
        assert!(
            runs(board, Rect::ALL) == runs(model, Rect::ALL),
            "{self:?} of {frame:?} on {topology:?}"
        );
    }
}

fn live_cells(board: &dyn Stepper) -> BTreeSet<(i64, i64)> {
    let areas = runs(board, Rect::ALL).into_iter();
    (areas.flat_map(|run| cells_of(Rect::new(run.x, run.y, run.len, 1)))).collect()
}

/// A soup on any kind of board: small, thin, empty or larger than the board, and anywhere.
fn any_source(random: &mut Random) -> Box<dyn Stepper> {
    let [width, height] = [(); 2].map(|()| [3, 12, 12, 90]).map(|most| {
        let most = most[random.below(4)];
        random.below(most + 1)
    });
    let cells = Grid::random(width, height, 0.4, random.word()).unwrap();
    let mut source: Box<dyn Stepper> = match random.below(5) {
        0 => Box::new(SparseGrid::new()),
        1 => Box::new(HashLife::new()),
        2 => Box::new(Model::new(Topology::Unbounded)),
        _ => return Box::new(cells),
    };
    let [dx, dy] = [(); 2].map(|()| [-7, 0, 1000, -1 << 62, (1 << 62) - 90][random.below(5)]);
    source.paste(&cells, dx, dy).unwrap();
    source
}

/// Stamps, fills, erases and copies a board between steps.
fn edit_both(board: &mut dyn Stepper, model: &mut Model, random: &mut Random) {
    let near = playground(board);
    for _ in 0..24 {
        match random.below(8) {
            0 => {
                let (area, alive) = (random.area(near), random.below(3) == 0);
                board.set_area(area, alive).unwrap();
                for (x, y) in cells_of(area.intersection(model.topology().area())) {
                    model.set_cell(x, y, alive).unwrap();
                }
            }
            1 => {
                let mut copy = board.try_clone().unwrap();
                assert_eq!(copy.topology(), model.topology());
                assert_eq!(copy.pinned_cells(), model.pinned_cells());
                let mut later = model.clone();
                copy.step().and(later.step()).unwrap();
                assert_same(&copy, &later);
            }
            2 | 3 => board.advance(2).and(model.advance(2)).unwrap(),
            _ => Stamp::any(random, near).check(board, model, &any_source(random)),
        }
        assert_same(board, model);
    }
    board.set_area(Rect::ALL, false).unwrap();
    let pins = model.pinned_cells().into_iter();
    assert_eq!(board.population(), pins.filter(|pin| pin.2).count() as u128);
}

pub(crate) fn follows_the_model_through_stamps(make: Make) {
    for seed in 0..4 {
        let (mut board, mut model) = soup(make, seed);
        edit_both(&mut board, &mut model, &mut Random::new(seed));
    }
}

pub(crate) fn stamps_at_the_planes_ends(make: Make) {
    let (mut board, random) = (make(), &mut Random::new(12));
    let mut model = Model::new(board.topology());
    for _ in 0..40 {
        let ends = [i64::MIN, (-1 << 62) - 4, -1 << 62, (1 << 62) - 6, i64::MAX];
        let stamp = Stamp {
            corner: (ends[random.below(5)], ends[random.below(5)]),
            ..Stamp::any(random, Rect::default())
        };
        stamp.check(&mut board, &mut model, &any_source(random));
    }
    assert_same(&board, &model);
}

#[test]
fn pins_hold_through_edits_on_boards_of_any_shape() {
    for seed in 0..40 {
        let random = &mut Random::new(seed);
        let (width, height) = [(40, 30), (3, 70), (130, 2), (1, 1), (9, 9)][seed as usize % 5];
        let edges = random.edges();
        let mut grid = Grid::new(width, height).unwrap().with_edges(edges);
        let mut model = Model::bounded(width, height, edges);
        for _ in 0..8 {
            let (x, y, alive) = (
                random.below(width),
                random.below(height),
                random.below(2) == 0,
            );
            grid.pin(x, y, alive).unwrap();
            model.pin(x as i64, y as i64, alive);
        }
        // The model stands for an outside backend too.
        match seed % 4 {
            0 => edit_both(&mut model.clone(), &mut model, random),
            _ => edit_both(&mut grid, &mut model, random),
        }
    }
}

#[test]
fn a_board_with_no_cells_takes_only_a_clipped_stamp() {
    let cell = Grid::from_rows([[1]]).unwrap();
    for edges in crate::model::EDGES {
        let mut board = Grid::new(0, 5).unwrap().with_edges(edges);
        let refusal = board.stamp(&cell, Placement::at(0, 2));
        assert!(matches!(
            refusal,
            Err(Error::OutOfBounds { x: 0, y: 2, .. })
        ));
        board.stamp(&cell, Placement::at(0, 2).clipped()).unwrap();
    }
}

#[test]
fn an_unbounded_board_with_pins_has_no_copy() {
    let mut board = Model::new(Topology::Unbounded);
    board.pin(-3, 4, false);
    let message = board.try_clone().unwrap_err().to_string();
    assert!(message.starts_with("cell (-3, 4) is pinned"), "{message}");
}

#[test]
fn the_transforms_form_a_group() {
    for first in Transform::ALL {
        assert_eq!(first.then(first.inverse()), Transform::Identity);
        assert_eq!(first.inverse().then(first), Transform::Identity);
        for second in Transform::ALL {
            let (x, y) = turn(first, 3, 7);
            let (found_x, found_y) = first.then(second).apply(3, 7);
            assert_eq!((found_x.into(), found_y.into()), turn(second, x, y));
            assert_eq!(
                Placement::at(1, 2).transform(first).transform(second),
                Placement::at(1, 2).transform(first.then(second))
            );
            for third in Transform::ALL {
                assert_eq!(
                    first.then(second).then(third),
                    first.then(second.then(third))
                );
            }
        }
    }
}

pub(crate) fn steps_the_same_when_transformed(make: Make) {
    let cells = Grid::random(8, 8, 0.5, 13).unwrap();
    for (transform, rule) in Transform::ALL
        .into_iter()
        .zip(["B3/S23", "B36/S125"].iter().cycle())
    {
        let start = |transform| {
            let mut board = make();
            board.set_rule(rule.parse().unwrap()).unwrap();
            let placement = Placement::at(6, 6).transform(transform);
            board
                .stamp(&cells, placement)
                .and(board.advance(5))
                .unwrap();
            board.window(Rect::new(0, 0, 20, 20)).unwrap()
        };
        let mut turned_after = Grid::new(20, 20).unwrap();
        let placement = Placement::at(0, 0).transform(transform);
        turned_after
            .stamp(&start(Transform::Identity), placement)
            .unwrap();
        assert_eq!(turned_after.to_string(), start(transform).to_string());
    }
}
