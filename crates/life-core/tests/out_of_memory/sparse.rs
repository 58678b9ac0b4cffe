//! `SparseGrid` and `SparseGridNd`.

use std::hash::{DefaultHasher, Hash, Hasher};

use life_core::{
    Blend, Error, Grid, Placement, Rect, Run, SparseGrid, SparseGridNd, Stepper, Transform, rows,
};

use crate::allocator::at_every_refusal;

/// The runs, in order, as a number. Making it allocates nothing.
fn digest(board: &dyn Stepper) -> Result<u64, Error> {
    let mut hasher = DefaultHasher::new();
    rows::try_for_each_run(board, Rect::ALL, |run| {
        run.hash(&mut hasher);
        Ok(())
    })?;
    Ok(hasher.finish())
}

/// Some thousands of tiles in no order: lone cells, and a run that is wider than any small list.
fn scattered() -> SparseGrid {
    let cells = (0..3000).map(|i| (i * 7919 % 3000 * 9, i * 31 % 500));
    let mut grid = SparseGrid::from_cells(cells).unwrap();
    let (x, y, len) = (-9000, 37, 20_000);
    grid.set_run(Run { x, y, len }, true).unwrap();
    grid
}

type Edit<'a> = &'a dyn Fn(&mut dyn Stepper) -> Result<(), Error>;

/// A refused edit changes nothing, and the board can go on. Gives the number of refusals.
fn edit<B: Stepper + Clone>(start: &B, edit: Edit) -> u64 {
    let mut edited = start.clone();
    edit(&mut edited).unwrap();
    let (before, after) = (digest(start).unwrap(), digest(&edited).unwrap());
    at_every_refusal(
        || start.clone(),
        |board| edit(board),
        |mut board, result| {
            if let Err(error) = result {
                assert!(error.is_out_of_memory(), "{error}");
                assert_eq!(digest(&board).unwrap(), before);
                edit(&mut board).unwrap();
            }
            assert_eq!(digest(&board).unwrap(), after);
        },
    )
}

fn edits_are_all_or_nothing<B: Stepper + Clone>(start: &B, source: &dyn Stepper, area: Rect) {
    assert!(edit(start, &|board| board.paste(source, 5, 3)) > 0);
    assert!(edit(start, &|board| board.set_area(area, true)) > 0);
    let turned = Placement::offset(5, 3).transform(Transform::FlipY);
    for blend in [Blend::Or, Blend::Xor, Blend::Erase, Blend::Replace] {
        edit(start, &|board| board.stamp(source, turned.blend(blend)));
    }
}

#[test]
fn edits_of_tiles_are_all_or_nothing() {
    let (soup, area) = (
        Grid::random(600, 600, 0.02, 1).unwrap(),
        Rect::new(0, 0, 500, 500),
    );
    edits_are_all_or_nothing(&scattered(), &soup, area);
    edits_are_all_or_nothing(&SparseGrid::new(), &scattered(), area);
    assert!(edit(&scattered(), &|board| board.set_cell(0, -99, true)) > 0);
}

#[test]
fn edits_of_single_cells_are_all_or_nothing() {
    let start = SparseGridNd::from_cells((0..2000).map(|i| [i % 50, i / 50 * 2 - 40])).unwrap();
    let soup = Grid::random(60, 60, 0.5, 1).unwrap();
    edits_are_all_or_nothing(&start, &soup, Rect::new(0, 0, 50, 50));
}

#[test]
fn erasing_needs_no_memory() {
    let erase = |board: &mut SparseGrid| {
        (0..490).try_for_each(|y| board.set_area(Rect::new(-1 << 40, y, 1 << 41, 1), false))
    };
    let left = SparseGrid::from_cells(scattered().live_cells().filter(|(_, y)| *y >= 490)).unwrap();
    let refusals = at_every_refusal(scattered, erase, |grid, result| {
        result.unwrap();
        assert_eq!(grid, left);
    });
    assert!(refusals > 0);
}

fn stops_at_a_whole_generation<B: Stepper + Clone>(start: &B) {
    let (mut whole, mut digests) = (start.clone(), Vec::new());
    for _ in 0..=6 {
        digests.push(digest(&whole).unwrap());
        whole.step().unwrap();
    }
    let refusals = at_every_refusal(
        || start.clone(),
        |board| board.advance(6),
        |mut board, result| {
            assert!(result.err().is_none_or(|error| error.is_out_of_memory()));
            assert_eq!(
                digest(&board).unwrap(),
                digests[board.generation() as usize]
            );
            board.advance(6 - board.generation()).unwrap();
            assert_eq!(digest(&board).unwrap(), digests[6]);
        },
    );
    assert!(refusals > 0);
}

#[test]
fn a_run_stops_at_a_whole_generation() {
    stops_at_a_whole_generation(&scattered());
    // Most of this dies, so the arrays shrink.
    let blocks = (0..1200).map(|i| (i / 4 * 50 + i % 2, i / 2 % 2));
    let dust = (0..6000).map(|i| (i * 20, 100));
    stops_at_a_whole_generation(&SparseGrid::from_cells(blocks.chain(dust)).unwrap());
    stops_at_a_whole_generation(&SparseGridNd::from_cells((0..400).map(|x| [x, 0])).unwrap());
}

#[test]
fn reading_in_order_never_fails() {
    let (grid, area) = (scattered(), Rect::new(-5000, 20, 20_000, 100));
    let read = |_: &mut ()| {
        let (mut hasher, mut pixels) = (DefaultHasher::new(), [0; 1250 * 7]);
        rows::try_for_each_row(&grid, area, |_, row| {
            row.hash(&mut hasher);
            Ok(())
        })?;
        grid.render(area, 4, &mut pixels)?;
        (pixels, &grid, digest(&grid)?).hash(&mut hasher);
        Ok::<_, Error>(hasher.finish())
    };
    let expected = read(&mut ()).unwrap();
    assert!(at_every_refusal(|| (), read, |(), seen| assert_eq!(seen.unwrap(), expected)) > 0);
}

#[test]
fn a_copy_is_whole_or_refused() {
    type Copier<'a> = &'a dyn Fn(&SparseGrid) -> Result<u64, Error>;
    let grid = scattered();
    let copiers: &[Copier] = &[
        &|grid| digest(&*grid.try_clone()?),
        &|grid| digest(&grid.transformed(Transform::Identity)?),
        &|grid| digest(&SparseGrid::from_stepper(grid)?),
        &|grid| digest(&SparseGrid::from_cells(grid.live_cells())?),
    ];
    for copy in copiers {
        let check = |(), copy: Result<u64, Error>| match copy {
            Ok(copy) => assert_eq!(copy, digest(&grid).unwrap()),
            Err(error) => assert!(error.is_out_of_memory(), "{error}"),
        };
        assert!(at_every_refusal(|| (), |()| copy(&grid), check) > 0);
    }
}

#[cfg(feature = "serde")]
#[test]
fn storing_never_fails_and_restoring_reports_a_refusal() {
    let grid = scattered();
    let json = serde_json::to_vec(&grid).unwrap();
    at_every_refusal(
        || Vec::with_capacity(json.len()),
        |bytes| serde_json::to_writer(bytes, &grid),
        |bytes, _| assert_eq!(bytes, json),
    );
    let refusals = at_every_refusal(
        || (),
        |()| serde_json::from_slice::<SparseGrid>(&json),
        |(), restored| match restored {
            Ok(restored) => assert_eq!(restored, grid),
            Err(error) => assert!(error.to_string().contains("out of memory")),
        },
    );
    assert!(refusals > 0);
}
