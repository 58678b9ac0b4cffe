//! `stream::advance` and `StreamGrid`.

use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

use life_core::stream::{self, StorageErrorKind};
use life_core::{Error, Grid, Placement, Rect, RowSink, Rule, Stepper, StreamGrid, Transform};
use tempfile::TempDir;

use crate::allocator::at_every_refusal;

struct Discard;

impl RowSink for Discard {
    fn begin(&mut self, _: usize, _: Option<u64>) -> Result<(), Error> {
        Ok(())
    }

    fn write_row(&mut self, _: &[u64]) -> Result<(), Error> {
        Ok(())
    }
}

fn scratch() -> TempDir {
    (tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir())).unwrap()
}

fn files(dir: impl AsRef<Path>) -> usize {
    fs::read_dir(dir).unwrap().count()
}

fn assert_names_memory(error: &Error) {
    let kind = StorageErrorKind::Io(std::io::ErrorKind::OutOfMemory);
    let is_of_lists = matches!(error, Error::Storage(error) if error.kind() == kind);
    assert!(
        is_of_lists || matches!(error, Error::TooLarge { .. }),
        "{error}"
    );
}

#[test]
fn one_pass_reports_every_refusal() {
    for (width, generations) in [(100, 2000), (200_000, 3)] {
        let soup = Grid::random(width, 4, 0.4, 1).unwrap();
        let mut later = soup.clone();
        later.advance(generations);
        let refusals = at_every_refusal(
            || (),
            |()| stream::advance(&mut soup.rows(), &mut Discard, Rule::LIFE, generations),
            |(), result| match result {
                Ok(population) => assert_eq!(population, later.population()),
                Err(error) => assert_names_memory(&error),
            },
        );
        assert!(refusals >= 2);
    }
}

type Call<'a> = &'a dyn Fn(&mut StreamGrid) -> Result<(), Error>;

/// Every call on `soup`, with so many pins, either succeeds or leaves the board as it was.
fn survives_every_refusal(soup: &Grid, rows_per_shard: u64, pins: u64) {
    let area = soup.topology().area();
    let create = |dir: &TempDir| StreamGrid::create_sharded(dir, &mut soup.rows(), rows_per_shard);
    let refusals = at_every_refusal(
        scratch,
        |dir| create(dir),
        |dir, result| match result {
            Ok(board) => assert_eq!(board.population(), soup.population()),
            Err(_) => assert_eq!(files(dir), 0),
        },
    );
    assert!(refusals > 0);

    let dir = scratch();
    let mut board = create(&dir).unwrap();
    (0..pins).for_each(|x| board.pin(x, 0, false).unwrap());
    drop(board);
    let open = || StreamGrid::open(&dir);
    let call = |_: &mut ()| open()?.cell(0, 0);
    assert!(at_every_refusal(|| (), call, |(), _| ()) > 0);

    let turned = Placement::at(0, 0).transform(Transform::RotateHalf);
    let calls: [Call<'_>; 10] = [
        &|board| board.advance(2),
        &|board| {
            let (dir, pass) = (board.path().to_owned(), board.begin_pass(2)?);
            stream::run_job(dir, pass.id(), 0)
        },
        &|board| board.set_generation(board.generation() + 1),
        &|board| board.pin_corners(),
        &|board| board.set_area(Rect::new(1, 1, 5, 2), true),
        &|board| board.stamp(soup, turned),
        &|board| board.window(area).map(drop),
        &|board| board.write_rows(area, &mut Discard),
        &|board| board.for_each_run(area, &mut |_| ControlFlow::Continue(())),
        &|board| board.render(area, 20, &mut [0]),
    ];
    let state = |board: &StreamGrid| {
        (
            board.window(area).unwrap(),
            board.pinned_cells(),
            files(&dir),
        )
    };
    let mut refusals = 0;
    for call in calls {
        let before = state(&open().unwrap());
        refusals += at_every_refusal(
            || open().unwrap(),
            call,
            |board, result| {
                if let Err(error) = result {
                    assert_names_memory(&error);
                    assert!(state(&board) == before);
                }
            },
        );
    }
    assert!(refusals >= 10);
}

#[test]
fn a_board_of_long_rows_survives_every_refusal() {
    survives_every_refusal(&Grid::random(140_000, 3, 0.4, 1).unwrap(), 2, 0);
}

#[test]
fn a_board_of_many_shards_and_pins_survives_every_refusal() {
    survives_every_refusal(&Grid::random(700, 350, 0.4, 1).unwrap(), 1, 700);
}
