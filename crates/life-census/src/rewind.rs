//! Running an ash's objects backwards, to find when the pattern became them.
//!
//! Each function takes a pattern, the objects that it is after `end` generations, none of which
//! grows, and gives an age.

use std::collections::BTreeMap;

use life_core::{Error, SparseGrid, Stepper};

use crate::cells;
use crate::object::Object;
use crate::orbit::Motion;
use crate::settler::working_copy;

/// The first age from which the pattern always has as many cells as the objects.
pub(crate) fn same_population_from(
    pattern: &SparseGrid,
    objects: &[Object],
    end: u64,
) -> Result<u64, Error> {
    // For each period, the population of all objects that have it, in each phase from `end` on.
    let mut cycles = BTreeMap::new();
    for object in objects {
        let period = object.period();
        let sums = (cycles.entry(period)).or_insert_with(|| vec![0; period as usize]);
        sums[0] += cells::population(object.cells());
        if period > 1 {
            let mut alone = working_copy(object.cells())?;
            for sum in &mut sums[1..] {
                alone.step()?;
                *sum += cells::population(&alone);
            }
        }
    }
    let mut board = working_copy(pattern)?;
    let mut first = 0;
    for age in 0..end {
        let sums = (cycles.iter()).map(|(period, sums)| sums[phase(end - age, *period) as usize]);
        if cells::population(&board) != sums.sum::<u64>() {
            first = age + 1;
        }
        board.step()?;
    }
    Ok(first)
}

/// The first age from which the pattern always has the very cells of the objects.
pub(crate) fn same_cells_from(
    pattern: &SparseGrid,
    objects: &[Object],
    end: u64,
) -> Result<u64, Error> {
    let start = same_population_from(pattern, objects, end)?;
    let mut fleets = fleets(objects, end - start)?;
    let mut board = working_copy(pattern)?;
    board.advance(start)?;
    let mut first = start;
    for age in start..end {
        // The populations agree, so it is enough that the objects have every cell of the board.
        let mut is_same = true;
        for tile in board.tiles() {
            cells::for_each_in_tile(&tile, |cell| {
                is_same = is_same && fleets.iter().any(|(_, it)| it.is_alive(cell.x, cell.y));
            });
        }
        if !is_same {
            first = age + 1;
        } else if fleets.len() <= 1 {
            // With more, one may yet graze another, and both come out as they would have.
            break;
        }
        board.step()?;
        fleets.iter_mut().try_for_each(|(_, fleet)| fleet.step())?;
    }
    Ok(first)
}

/// The objects as they would have been `back` generations earlier, on one board for each velocity,
/// the fullest first. Those that keep pace have never disturbed one another, as they never will.
fn fleets(objects: &[Object], back: u64) -> Result<Vec<(Motion, SparseGrid)>, Error> {
    let mut fleets: Vec<(Motion, SparseGrid)> = Vec::new();
    for object in objects {
        let motion = object.motion();
        let mut earlier = working_copy(object.cells())?;
        earlier.advance(phase(back, motion.period))?;
        let known = fleets.iter().position(|(it, _)| it.keeps_pace_with(motion));
        let index = known.unwrap_or(fleets.len());
        if known.is_none() {
            fleets.push((motion, cells::blank(&earlier)?));
        }
        let periods = back.div_ceil(motion.period) as i64;
        let (dx, dy) = (-periods * motion.shift.x, -periods * motion.shift.y);
        fleets[index].1.paste(&earlier, dx, dy)?;
    }
    fleets.sort_by_key(|(_, fleet)| u64::MAX - cells::population(fleet));
    Ok(fleets)
}

/// The phase that something with this period was in, `back` generations before phase 0.
fn phase(back: u64, period: u64) -> u64 {
    (period - back % period) % period
}
