//! `Viewport`, held to its own `cell_at` and `pixel_of` and to the cells.

use life_core::{Error, Grid, HashLife, Palette, Rect, SparseGrid, Stepper, Viewport};

use crate::model::{Model, Random, check};

const PALETTE: Palette<char> = Palette::new('#', '.').off_board(' ');

fn picture(view: Viewport, board: &dyn Stepper) -> String {
    let mut pixels = vec!['?'; (view.width() * view.height()) as usize];
    view.draw(board, PALETTE, &mut pixels).unwrap();
    String::from_iter(pixels)
}

/// Each pixel from the cells under it, which are worked out from one pixel that is on the plane.
fn plain_picture(view: Viewport, all: Rect, live: &[(i64, i64)]) -> String {
    let (zoom, middle) = (view.zoom(), [view.width() / 2, view.height() / 2]);
    let (x, y) = view.cell_at(middle[0] as i32, middle[1] as i32);
    let (left, top) = view.pixel_of(x, y);
    let cells = |anchor: i64, pixels: i32| {
        let (anchor, pixels) = (i128::from(anchor), i128::from(pixels));
        match zoom {
            0.. => anchor + (pixels >> zoom)..anchor + (pixels >> zoom) + 1,
            _ => ((anchor >> -zoom) + pixels) << -zoom..((anchor >> -zoom) + pixels + 1) << -zoom,
        }
    };
    let pixel = |i: i32, j: i32| {
        let (xs, ys) = (cells(x, i - left), cells(y, j - top));
        let on_plane = |at: i128| at.clamp(-1 << 62, (1 << 62) - 1) as i64;
        assert_eq!(view.cell_at(i, j), (on_plane(xs.start), on_plane(ys.start)));
        let meets = |area: Rect| {
            xs.start.max(area.left().into()) < xs.end.min(area.right().into())
                && ys.start.max(area.top().into()) < ys.end.min(area.bottom().into())
        };
        assert_eq!(meets(view.area()), meets(Rect::ALL));
        match live.iter().any(|&(x, y)| meets(Rect::new(x, y, 1, 1))) {
            true => '#',
            false if meets(all) => '.',
            false => ' ',
        }
    };
    let (width, height) = (view.width() as i32, view.height() as i32);
    (0..width * height)
        .map(|at| pixel(at % width, at / width))
        .collect()
}

#[test]
fn every_pixel_shows_the_cells_under_it_after_any_moves() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let grid = Grid::random(random.below(70), random.below(40), 0.03, seed).unwrap();
        let [dx, dy] = [(); 2].map(|()| [-20, -1 << 62, (1 << 62) - 70][random.below(3)]);
        let mut board: Box<dyn Stepper> = match random.below(4) {
            0 => Box::new(SparseGrid::new()),
            1 => Box::new(HashLife::new()),
            2 => Box::new(Model::new(life_core::Topology::Unbounded)),
            _ => Box::new(Grid::new(grid.width(), grid.height()).unwrap()),
        };
        let all = board.topology().area();
        let (dx, dy) = if all == Rect::ALL { (dx, dy) } else { (0, 0) };
        board.paste(&grid, dx, dy).unwrap();
        let live = Vec::from_iter((grid.live_cells()).map(|(x, y)| (x as i64 + dx, y as i64 + dy)));

        let mut view = Viewport::new(30, 20);
        for turn in 0..10 {
            let [x, y] = [(); 2].map(|()| random.below(50) as i32 - 15);
            match if turn == 0 { 0 } else { random.below(7) } {
                0 => view.fit(random.area(Rect::new(dx, dy, 70, 40))),
                1 => view.resize(random.below(40) as u32, random.below(30) as u32),
                2 | 3 => view.pan(x, y),
                4 | 5 => view.zoom_at(x, y, random.below(9) as i32 - 3),
                _ => view.zoom_at(x, y, random.below(150) as i32 - 75),
            }
            assert_eq!(
                picture(view, &board),
                plain_picture(view, all, &live),
                "{view:?}"
            );
        }
    }
    check(150, property as fn(u64));
}

#[test]
fn strips_join_up() {
    let grid = Grid::random(3000, 100, 0.5, 1).unwrap();
    let lines = String::from_iter(grid.to_string().lines());
    assert!(picture(Viewport::new(3000, 100), &grid) == lines);
}

#[test]
fn zooming_keeps_the_cell_under_the_pointer() {
    let (random, mut view) = (&mut Random::new(1), Viewport::new(641, 480));
    for _ in 0..2000 {
        let [x, y] = [(); 2].map(|()| random.below(900) as i32 - 100);
        let (cell, steps) = (view.cell_at(x, y), random.below(13) as i32 - 6);
        let zoom = (view.zoom() + steps).clamp(-40, 8);
        view.zoom_at(x, y, zoom - view.zoom());
        let (left, top) = view.pixel_of(cell.0, cell.1);
        assert_eq!(view.zoom(), zoom);
        let size = 1 << zoom.max(0);
        assert!((left..left + size).contains(&x) && (top..top + size).contains(&y));
    }
}

#[test]
fn a_fitted_area_is_whole_centred_and_as_large_as_can_be() {
    let mut view = Viewport::new(100, 60);
    for (area, zoom, corner) in [
        (Rect::new(-5, 7, 10, 5), 3, (10, 10)),
        (Rect::new(0, 0, 1, 1), 5, (34, 14)),
        (Rect::new(0, 0, 200, 2), -1, (0, 30)),
        (Rect::new(1, 0, 200, 2), -2, (25, 30)),
        (Rect::ALL, -58, (34, 14)),
        (Rect::new(9, 9, 0, 0), -58, (50, 30)),
    ] {
        view.fit(area);
        let found = (view.zoom(), view.pixel_of(area.left(), area.top()));
        assert_eq!(found, (zoom, corner), "{area:?}");
        assert_eq!(view.area().intersection(area), area);
    }
}

#[test]
fn the_picture_follows_a_drag_and_stays_centred_in_a_resize() {
    let mut view = Viewport::new(10, 10);
    view.pan(3, -2);
    assert_eq!(view.area(), Rect::new(-3, 2, 10, 10));
    view.resize(20, 4);
    assert_eq!(view.area(), Rect::new(-8, 5, 20, 4));
}

#[test]
fn extreme_arguments_saturate() {
    let mut view = Viewport::new(u32::MAX, u32::MAX);
    for (at, zoom) in [(i32::MIN, -63), (i32::MAX, 8), (i32::MIN, -63)] {
        view.zoom_at(at, !at, at);
        view.pan(at, !at);
        assert_eq!(view.zoom(), zoom);
    }
    assert_eq!(view.area(), Rect::ALL);
    let far = Viewport::new(1, 1).pixel_of(i64::MIN, i64::MAX);
    assert_eq!(far, (i32::MIN, i32::MAX));

    let mut pixels = ['?'; 3];
    let refusal = view.draw(&SparseGrid::new(), PALETTE, &mut pixels);
    assert!(matches!(refusal, Err(Error::BufferSize { found: 3, .. })));
    assert_eq!(pixels, ['?'; 3]);
}
