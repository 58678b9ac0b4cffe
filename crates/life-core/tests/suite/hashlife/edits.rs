//! Stamps, areas and copies, on trees that are deep or too large to expand.

use life_core::{Blend, Error, Grid, HashLife, Placement, Rect, SparseGrid, Stepper, Transform};

use super::{GLIDER, offset, sow, tiling};
use crate::model::{Random, assert_same, check};

const BLENDS: [Blend; 4] = [Blend::Or, Blend::Xor, Blend::Erase, Blend::Replace];

#[test]
fn stamping_a_tree_is_stamping_its_cells() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let (mut board, mut source) = (HashLife::new(), HashLife::new());
        let (mut sparse, mut cells) = (SparseGrid::new(), SparseGrid::new());
        sow(random, 150, &mut [&mut board, &mut sparse]);
        sow(random, 150, &mut [&mut source, &mut cells]);
        let line = Rect::new(offset(random, 5000), 9, random.below(9000) as u64, 1);
        let area = random.area(Rect::new(-99, -99, 200, 200));
        for board in [&mut source as &mut dyn Stepper, &mut cells] {
            board.set_area(line, true).unwrap();
            board.set_area(area, seed.is_multiple_of(2)).unwrap();
        }
        assert_same(&source, &cells);

        let [dx, dy] = [(); 2].map(|()| offset(random, 60) << [0, 0, 0, 5, 56][random.below(5)]);
        let transform = Transform::ALL[random.below(8)];
        let placement = Placement::offset(dx, dy).transform(transform);
        let placement = placement.blend(BLENDS[random.below(4)]);
        let mut by_runs = board.clone();
        by_runs.stamp(&cells, placement).unwrap();
        board.stamp(&source, placement).unwrap();
        sparse.stamp(&cells, placement).unwrap();
        assert_same(&board, &sparse);
        assert_eq!(board, by_runs);

        let turned = cells.live_cells().map(|(x, y)| transform.apply(x, y));
        let turned = HashLife::from_cells(turned).unwrap();
        assert_eq!(source.transformed(transform).unwrap(), turned);
    }
    check(60, property as fn(u64));
}

#[test]
fn huge_areas_are_filled_toggled_and_erased() {
    let (side, mut square) = (1 << 40, HashLife::new());
    let area = Rect::new(-12_345, 777, side, side);
    square.set_area(area, true).unwrap();
    assert_eq!(
        (square.population(), square.bounds()),
        (1 << 80, Some(area))
    );

    let shared = u128::from(side - 3) * u128::from(side - 5);
    let expected = [
        (2 << 80) - shared,
        (2 << 80) - 2 * shared,
        (1 << 80) - shared,
    ];
    for (blend, population) in BLENDS.into_iter().zip(expected) {
        let placement = Placement::at(area.left() + 3, area.top() - 5).blend(blend);
        let mut board = square.clone();
        (board.stamp(&square, placement.transform(Transform::RotateLeft))).unwrap();
        assert_eq!(board.population(), population, "{blend:?}");
    }

    square.set_area(Rect::ALL, true).unwrap();
    assert_eq!(square.population(), 1 << 126);
    let refused = square.transformed(Transform::FlipY);
    assert!(matches!(refused, Err(Error::OutOfBounds { .. })));
    let mut board = HashLife::new();
    let corner = Placement::at(Rect::ALL.right() - 2, Rect::ALL.bottom() - 3).clipped();
    board
        .stamp(&square, corner.transform(Transform::RotateHalf))
        .unwrap();
    assert_eq!(board.population(), 6);
    square.set_area(Rect::ALL, false).unwrap();
    assert_eq!(square, HashLife::new());
}

#[test]
fn a_huge_field_comes_back_from_every_transform() {
    let field = HashLife::from_nodes(tiling(0x0007_0402, 60)).unwrap();
    assert_eq!(
        field.live_cells().nth(1),
        Some((9 - (1 << 59), 1 - (1 << 59)))
    );
    for transform in Transform::ALL {
        let turned = field.transformed(transform).unwrap();
        assert_eq!(turned == field, transform == Transform::Identity);
        assert_eq!(turned.transformed(transform.inverse()).unwrap(), field);
    }
}

#[test]
fn copies_keep_the_settings_but_no_results() {
    let soup = HashLife::from_stepper(&Grid::random(99, 99, 0.4, 1).unwrap()).unwrap();
    let soup = soup.with_rule("B36/S23".parse().unwrap()).unwrap();
    let mut board = soup.with_memory_limit(1 << 25);
    board.advance(500).unwrap();
    let (copy, same) = (board.try_clone(), board.transformed(Transform::Identity));
    for copy in [copy.unwrap().as_hashlife().unwrap(), &same.unwrap()] {
        assert_same(copy, &board);
        assert_eq!((copy.rule(), copy.memory_limit()), (board.rule(), 1 << 25));
        assert!(copy.memory_used() < board.memory_used() / 10);
    }
    let mut empty = HashLife::from_cells(GLIDER).unwrap().with_memory_limit(0);
    empty.clear();
    assert_eq!(empty.try_clone().unwrap().population(), 0);
}

#[test]
fn repeated_squares_are_drawn_as_their_cells_are() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let mut board = HashLife::new();
        sow(random, 3, &mut [&mut board]);
        for bit in 4..11 {
            for (dx, dy) in [(1 << bit, 0), (0, 1 << bit)] {
                if random.below(3) > 0 {
                    board.paste(&board.clone(), dx, dy).unwrap();
                }
            }
        }
        let sparse = SparseGrid::from_stepper(&board).unwrap();
        let (area, zoom) = (
            random.area(Rect::new(0, 0, 2048, 2048)),
            1 + random.below(9),
        );
        let size = area.width().div_ceil(1 << zoom) * area.height().div_ceil(1 << zoom);
        let [ours, theirs] = [&board as &dyn Stepper, &sparse].map(|board| {
            let mut pixels = vec![7; size as usize];
            board.render(area, zoom as u32, &mut pixels).unwrap();
            pixels
        });
        assert!(ours == theirs);
    }
    check(60, property as fn(u64));
}
