//! `StreamGrid` gives the same cells as `Grid`.

use std::cell::RefCell;
use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

use life_core::{Blend, Edges, Error, Grid, Placement, Rect, Rule, Stepper, StreamGrid, Transform};
use tempfile::TempDir;

use super::support::{contents, scratch, shard, soup};
use crate::model::{Random, assert_same, check};

/// An empty board, whose folder lasts as long as the test's thread.
fn empty(width: usize, height: usize, rows_per_shard: u64, edges: Edges) -> StreamGrid {
    thread_local!(static FOLDERS: RefCell<Vec<TempDir>> = const { RefCell::new(Vec::new()) });
    let (dir, grid) = (scratch(), Grid::new(width, height).unwrap());
    let mut board = StreamGrid::create_sharded(&dir, &mut grid.rows(), rows_per_shard).unwrap();
    board.set_edges(edges).unwrap();
    FOLDERS.with_borrow_mut(|folders| folders.push(dir));
    board
}

conformance!(dead_edges, empty(150, 41, 9, Edges::Dead));
conformance!(torus_of_one_row_a_shard, empty(21, 20, 1, Edges::Wrap));

#[test]
fn agrees_with_grid() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let (width, height) = (1 + random.below(600), 1 + random.below(30));
        let rows_per_shard = [1, 2, 1 + random.below(height + 3)][random.below(3)];
        let (edges, rule) = (random.edges(), [Rule::LIFE, random.rule()][random.below(2)]);
        let limit = [1 << 30, 2000 + random.below(20_000)][random.below(2)];

        let (dir, grid, mut board) = soup(width, height, rows_per_shard as u64);
        let mut grid = grid.with_edges(edges).with_rule(rule);
        board.set_edges(edges).unwrap();
        board.set_rule(rule).unwrap();
        for _ in 0..random.below(6) {
            // On either side of a seam.
            let seam = random.below(height) / rows_per_shard * rows_per_shard;
            let y = (seam + height - random.below(2)) % height;
            let x = [0, width - 1, random.below(width)][random.below(3)];
            let alive = random.below(3) > 0;
            grid.pin(x, y, alive).unwrap();
            board.pin(x as u64, y as u64, alive).unwrap();
        }
        for most in [80, 4] {
            drop(board);
            board = StreamGrid::open(&dir).unwrap().with_memory_limit(limit);
            let generations = random.below(most) as u64;
            grid.advance(generations);
            board.advance(generations).unwrap();
            assert_same(&board, &grid);
        }
        assert_eq!(board.pinned_cells(), grid.pinned_cells());
    }
    check(120, property as fn(u64));
}

#[test]
fn agrees_with_grid_across_blocks_and_on_empty_boards() {
    // Blocks of 128 rows, of one row, and of no cells.
    for (width, height, rows_per_shard) in [
        (8150, 600, 256),
        (1_100_000, 5, 3),
        (0, 40_000, u64::MAX),
        (7, 0, 1),
    ] {
        let dir = scratch();
        let mut grid = Grid::random(width, height, 0.01, 1)
            .unwrap()
            .with_edges(Edges::Wrap);
        let mut board = StreamGrid::create_sharded(&dir, &mut grid.rows(), rows_per_shard).unwrap();
        board.set_edges(Edges::Wrap).unwrap();
        board.pin_corners().unwrap();
        grid.pin_corners();
        for board in [&mut board as &mut dyn Stepper, &mut grid] {
            board.set_rule("B2/S".parse().unwrap()).unwrap();
            board.advance(3).unwrap();
        }
        drop(board);
        let board = StreamGrid::open(&dir).unwrap();
        assert_eq!(board.topology(), grid.topology());
        assert_same(&board, &grid);
    }
}

/// Such rows are stepped a tile at a time. Under this rule a wrong cell always spreads.
#[test]
fn agrees_with_grid_on_very_wide_rows() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let width = 512 * (192 + random.below(200)) + [0, 1, 511][random.below(3)];
        let (height, edges) = (1 + random.below(24), random.edges());
        let (_dir, grid, mut board) = soup(width, height, 20);
        let mut grid = grid.with_edges(edges);
        board.set_edges(edges).unwrap();
        for _ in 0..3 {
            let x = [random.below(2000), width - 1, random.below(width)][random.below(3)];
            let (y, alive) = (random.below(height), random.below(2) == 0);
            grid.pin(x, y, alive).unwrap();
            board.pin(x as u64, y as u64, alive).unwrap();
        }
        let generations = 1 + random.below(64) as u64;
        for board in [&mut board as &mut dyn Stepper, &mut grid] {
            board.set_rule("B1357/S1357".parse().unwrap()).unwrap();
            board.advance(generations).unwrap();
        }
        assert!(board.window(board.topology().area()).unwrap() == grid);
    }
    check(16, property as fn(u64));
}

#[test]
fn a_stamp_in_strips_agrees_with_grid() {
    let (_dir, grid, board) = soup(200, 150, 40);
    let (mut grid, mut board) = (grid.with_edges(Edges::Wrap), board.with_memory_limit(1500));
    board.set_edges(Edges::Wrap).unwrap();
    let (_source_dir, _, source) = soup(130, 70, 9);
    for transform in Transform::ALL {
        for blend in [Blend::Or, Blend::Xor, Blend::Erase, Blend::Replace] {
            let placement = Placement::at(149, 99).transform(transform).blend(blend);
            grid.stamp(&source, placement).unwrap();
            board.stamp(&source, placement).unwrap();
            assert_same(&board, &grid);
        }
    }
    assert_eq!(contents(board.path()).len(), 4 + 2);
}

#[test]
fn erasing_reads_no_shard_whose_live_cells_lie_elsewhere() {
    let mut board = empty(9, 9, 3, Edges::Dead);
    board.set_area(Rect::new(0, 2, 3, 2), true).unwrap();
    board.set_cell(8, 8, true).unwrap();
    fs::write(shard(board.path(), 2), "unreadable").unwrap();
    board
        .set_area(Rect::new(-5, -5, 10, 1 << 60), false)
        .unwrap();
    assert_eq!(board.bounds(), Some(Rect::new(8, 8, 1, 1)));
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn steps_where_no_thread_can_start() {
    const NAME: &str = "stream::board::steps_where_no_thread_can_start";
    /// No system has room for such a stack.
    const STACK: &str = "1000000000000000000";
    if std::env::var("RUST_MIN_STACK").as_deref() != Ok(STACK) {
        let mut child = std::process::Command::new(std::env::current_exe().unwrap());
        child.args(["--exact", NAME, "--test-threads=1"]);
        let output = child.env("RUST_MIN_STACK", STACK).output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        return assert!(report.contains("1 passed"), "{output:?}");
    }
    assert!(std::thread::Builder::new().spawn(|| ()).is_err());
    for rows_per_shard in [3, 1] {
        let (_dir, mut grid, mut board) = soup(4, 3, rows_per_shard);
        board.advance(2).unwrap();
        grid.advance(2);
        assert_same(&board, &grid);
    }
}

#[test]
fn a_pin_outlasts_edits_until_it_is_lifted() {
    let mut board = empty(5, 1, 1, Edges::Dead);
    board.pin(2, 0, false).unwrap();
    board.pin_corners().unwrap();
    board
        .paste(&Grid::from_rows([[1, 1]]).unwrap(), 1, 0)
        .unwrap();
    board.set_cell(4, 0, false).unwrap();
    let shown = |board: &StreamGrid| board.window(Rect::new(0, 0, 5, 1)).unwrap().to_string();
    assert_eq!(shown(&board), "##..#\n");

    board.unpin(4, 0).unwrap();
    board.unpin(u64::MAX, u64::MAX).unwrap();
    assert_eq!(shown(&board), "##..#\n");
    board.step().unwrap();
    assert_eq!(shown(&board), "#....\n");
    assert!(matches!(
        board.pin(u64::MAX, 0, true),
        Err(Error::OutOfBounds { .. })
    ));
}

#[test]
fn an_edit_rewrites_only_the_shards_that_it_changes() {
    let mut board = empty(9, 9, 3, Edges::Dead);
    let before = contents(board.path());
    board.set_cell(4, 4, false).unwrap();
    assert_eq!(contents(board.path()), before);

    let ends = Grid::from_fn(1, 9, |_, y| y % 8 == 0).unwrap();
    board.paste(&ends, 0, 0).unwrap();
    let kept = before.keys().filter(|path| path.exists());
    assert_eq!(
        kept.count(),
        3,
        "the middle shard, the manifest and the lock"
    );
}

#[test]
fn a_memory_limit_below_one_generation_is_an_error() {
    let (_dir, grid, board) = soup(100, 9, 3);
    let mut board = board.with_memory_limit(100);
    assert_eq!(
        board.step().unwrap_err().to_string(),
        "a pass of 1 generation over rows of 100 cells would need more than the memory limit of 100 bytes"
    );
    assert!(matches!(
        board.begin_pass(1),
        Err(Error::MemoryLimit { .. })
    ));
    assert_same(&board, &grid);
}

#[test]
fn a_break_within_a_pass_gives_it_up() {
    let (dir, mut grid, mut board) = soup(2000, 6000, u64::MAX);
    let before = contents(&dir);
    let done = board.advance_with(64, &mut |progress| {
        assert!(0 < progress.done && progress.done < progress.total);
        ControlFlow::Break(())
    });
    assert_eq!(done.unwrap(), 0);
    assert!(contents(&dir) == before);

    let mut last = None;
    let done = board.advance_with(3, &mut |progress| {
        last = Some((progress.done, progress.total));
        ControlFlow::Continue(())
    });
    assert_eq!((done.unwrap(), last), (3, Some((6000, 6000))));
    grid.advance(3);
    assert_eq!(board.window(board.topology().area()).unwrap(), grid);
}

#[test]
fn can_be_shared_between_threads() {
    fn is_shareable<T: Send + Sync + std::fmt::Debug>() {}
    is_shareable::<StreamGrid>();
    is_shareable::<life_core::stream::Pass<'_>>();
    let (_dir, grid, board) = soup(99, 30, 7);
    std::thread::scope(|scope| {
        scope.spawn(|| assert_same(&board, &grid));
        assert_same(&board, &grid);
    });
}

#[test]
#[ignore = "reads ../shared/data/aoc"]
fn gives_the_advent_of_code_answers() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/aoc");
    let answers = fs::read_to_string(data.join("answers.tsv")).unwrap();
    assert_eq!(answers.lines().count(), 5);
    for line in answers.lines().skip(1) {
        let fields: Vec<_> = line.split('\t').collect();
        let text = fs::read_to_string(data.join(fields[0])).unwrap();
        let cells = |line: &str| line.bytes().map(|cell| cell == b'#').collect::<Vec<_>>();
        let grid = Grid::from_rows(text.lines().map(cells)).unwrap();
        for (part, answer) in [1, 2].into_iter().zip(&fields[1..]) {
            let dir = scratch();
            let mut board = StreamGrid::create_sharded(&dir, &mut grid.rows(), 13).unwrap();
            if part == 2 {
                board.pin_corners().unwrap();
            }
            board.advance(100).unwrap();
            assert_eq!(
                board.population().to_string(),
                *answer,
                "{} part {part}",
                fields[0]
            );
        }
    }
}
