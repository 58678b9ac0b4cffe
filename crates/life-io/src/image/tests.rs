//! Pictures are decoded, and compared with the board's cells.

use std::fs;
use std::io::{self, Cursor};
use std::time::Duration;

use life_core::{Grid, HashLife, Rect, SparseGrid, Stepper, StreamGrid};
use quickcheck::{Gen, QuickCheck};

use super::*;
use crate::ErrorKind;

const LIVE: [u8; 3] = [250, 200, 10];
const DEAD: [u8; 3] = [1, 2, 30];

/// Whether each pixel has the live colour.
type Picture = Vec<Vec<bool>>;

fn is_live(color: &[u8]) -> bool {
    assert!(color == LIVE || color == DEAD, "stray colour {color:?}");
    color == LIVE
}

fn reference(grid: &Grid, area: Rect, zoom: u32, size: usize) -> Picture {
    let pixels = |cells: u64| cells.div_ceil(1 << zoom) as usize * size;
    let mut picture = vec![vec![false; pixels(area.width())]; pixels(area.height())];
    for (x, y) in grid.live_cells().map(|(x, y)| (x as i64, y as i64)) {
        if area.contains(x, y) {
            let start = |offset: i64| (offset >> zoom) as usize * size;
            for row in &mut picture[start(y - area.top())..][..size] {
                row[start(x - area.left())..][..size].fill(true);
            }
        }
    }
    picture
}

fn png_of(board: &dyn Stepper, view: View) -> Picture {
    let mut bytes = Vec::new();
    write_png(&mut bytes, board, view.colors(LIVE, DEAD)).unwrap();
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
    let stride = reader.next_frame(&mut rgb).unwrap().line_size;
    let rows = rgb.chunks(stride);
    rows.map(|row| row.chunks(3).map(is_live).collect())
        .collect()
}

/// What a viewer shows after each frame, and for how many hundredths of a second.
fn play(bytes: &[u8]) -> Vec<(Picture, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    options.check_frame_consistency(true);
    let mut decoder = options.read_info(bytes).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let mut screen = vec![vec![true; decoder.width().into()]; decoder.height().into()];
    let mut shown = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert_eq!(frame.dispose, gif::DisposalMethod::Keep);
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, rgba) in frame.buffer.chunks(4).enumerate() {
            screen[top + at / width][left + at % width] = is_live(&rgba[..3]);
        }
        shown.push((screen.clone(), frame.delay));
    }
    shown
}

#[test]
fn pictures_show_the_cells_at_any_window_and_scale() {
    fn holds(seed: u64, corner: (i8, i8), sides: (u8, u8), zoom: u8, size: u8) {
        let (zoom, size) = (u32::from(zoom % 4), size % 3 + 1);
        let side = |side: u8| u64::from(side % 90) + 1;
        let (left, top) = (i64::from(corner.0 % 30), i64::from(corner.1 % 30));
        let area = Rect::new(left, top, side(sides.0), side(sides.1));
        let view = View::new(area).zoom_out(zoom).cell_size(size.into());
        let mut grid = Grid::random(70, 50, 0.15, seed).unwrap();

        let expected = reference(&grid, area, zoom, size.into());
        let sparse = SparseGrid::from_stepper(&grid).unwrap();
        let tree = HashLife::from_stepper(&grid).unwrap();
        for board in [&grid as &dyn Stepper, &sparse, &tree] {
            assert_eq!(png_of(board, view), expected, "{board:?}");
        }

        let (mut bytes, mut expected) = (Vec::new(), Vec::new());
        let mut gif = GifWriter::new(&mut bytes, view.colors(LIVE, DEAD)).unwrap();
        for stride in [1, 0, 1, 5, 1, 1] {
            gif.add_frame(&grid).unwrap();
            expected.push((reference(&grid, area, zoom, size.into()), 10));
            grid.advance(stride);
        }
        gif.finish().unwrap();
        assert_eq!(play(&bytes), expected);
    }
    let mut check = QuickCheck::new().rng(Gen::from_size_and_seed(100, 7));
    check.quickcheck(holds as fn(_, _, _, _, _));
}

#[test]
fn a_board_on_disk_is_drawn_over_several_strips() {
    let folder = tempfile::tempdir().unwrap();
    let grid = Grid::random(4100, 4301, 0.01, 3).unwrap();
    let board = StreamGrid::create(&folder, &mut grid.rows()).unwrap();
    let view = View::of(&board).zoom_out(1);
    assert!(png_of(&board, view) == reference(&grid, view.area(), 1, 1));
}

#[test]
fn the_whole_plane_fits_a_few_pixels() {
    let end = 1 << 62;
    let board = HashLife::from_cells([(-end, -end), (end - 1, end - 1)]).unwrap();
    let view = View::of(&board);
    assert_eq!(view.area(), Rect::ALL);
    assert_eq!(
        png_of(&board, view.fit(3, 2)),
        [[true, false], [false, true]]
    );
    assert_eq!(png_of(&board, view.fit(1, 1)), [[true]]);
    assert_eq!(png_of(&board, view.zoom_out(u32::MAX)), [[true]]);
    assert_eq!(png_of(&board, View::of(&HashLife::new())), [[false; 3]; 3]);
}

#[test]
fn fit_keeps_the_most_detail() {
    let view = View::new(Rect::new(0, 0, 100, 40));
    assert_eq!(view.fit(1000, 130), view.cell_size(3));
    assert_eq!(view.zoom_out(5).fit(100, 40), view);
    assert_eq!(view.fit(99, 40), view.zoom_out(1));
    assert_eq!(view.fit(24, 40), view.zoom_out(3));
}

#[test]
fn save_gif_records_the_start_and_every_generation() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.gif");
    let mut grid = Grid::random(20, 10, 0.4, 1).unwrap();
    let (mut twin, view) = (grid.clone(), View::of(&grid).colors(LIVE, DEAD));
    save_gif(&path, &mut grid, view, 5).unwrap();
    let frames = play(&fs::read(path).unwrap());
    assert_eq!((frames.len(), grid.generation()), (6, 5));
    for (frame, _) in frames {
        assert_eq!(frame, twin.to_rows::<bool>());
        twin.step();
    }
}

#[test]
fn delays_are_rounded_into_the_range_that_plays() {
    let grid = Grid::new(2, 2).unwrap();
    let mut bytes = Vec::new();
    let mut gif = GifWriter::new(&mut bytes, View::of(&grid).colors(LIVE, DEAD)).unwrap();
    for delay in [Duration::ZERO, Duration::from_millis(46), Duration::MAX] {
        gif = gif.delay(delay);
        gif.add_frame(&grid).unwrap();
    }
    gif.finish().unwrap();
    let delays: Vec<_> = play(&bytes).iter().map(|frame| frame.1).collect();
    assert_eq!(delays, [2, 5, u16::MAX]);
}

#[test]
fn a_failure_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("picture");
    fs::write(&path, "old").unwrap();
    let mut board = SparseGrid::from_cells([(0, 0)]).unwrap();
    let sized = |width, height| View::new(Rect::new(0, 0, width, height));
    for (view, kind) in [
        (sized(0, 5), ErrorKind::Invalid),
        (sized(5, 5).cell_size(0), ErrorKind::Invalid),
        (sized(5, 5).fit(0, 9), ErrorKind::Invalid),
        (sized(1, 1_000_001), ErrorKind::Limit),
        (sized(20_000, 20_000), ErrorKind::Limit),
        (sized(1, 1).cell_size(u32::MAX), ErrorKind::Limit),
        (View::new(Rect::ALL).cell_size(u32::MAX), ErrorKind::Limit),
    ] {
        let png = save_png(&path, &board, view);
        for error in [png, save_gif(&path, &mut board, view, 1)].map(Result::unwrap_err) {
            assert_eq!((error.kind(), error.path()), (kind, Some(&*path)));
        }
    }
    assert!(GifWriter::create(&path, sized(65_536, 1)).is_err());
    let without_frames = GifWriter::create(&path, sized(5, 5)).unwrap().finish();
    assert_eq!(without_frames.unwrap_err().kind(), ErrorKind::Invalid);
    board.set_generation(u64::MAX - 2).unwrap();
    let cut_short = save_gif(&path, &mut board, sized(5, 5), 3);
    assert_eq!(cut_short.unwrap_err().kind(), ErrorKind::Board);

    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_stream_that_fills_up_at_any_byte_is_an_io_error() {
    let grid = Grid::random(9, 9, 0.5, 1).unwrap();
    let png = |out: &mut dyn io::Write| write_png(out, &grid, View::of(&grid));
    let gif = |out: &mut dyn io::Write| {
        let mut gif = GifWriter::new(out, View::of(&grid))?;
        let _reported_again = gif.add_frame(&grid);
        gif.finish()
    };
    for write in [&png as &dyn Fn(&mut dyn io::Write) -> _, &gif] {
        let mut whole = Vec::new();
        write(&mut whole).unwrap();
        for room in 0..whole.len() {
            let error = write(&mut &mut whole[..room]).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Io, "with room for {room} bytes");
        }
    }
}
