//! Taking back what a failed run has changed in the user's folder.

use std::path::PathBuf;

use life_core::{Edges, Error, Rule, Stepper, StreamGrid};

use crate::options::plan::Plan;

/// All that `--rule`, `--wrap` and `--corners` change before the first generation is run.
pub(crate) struct Settings {
    folder: PathBuf,
    generation: u64,
    rule: Rule,
    edges: Edges,
    corners: Vec<Corner>,
}

struct Corner {
    x: i64,
    y: i64,
    is_alive: bool,
    is_pinned: bool,
}

impl Settings {
    pub(crate) fn of(grid: &StreamGrid, plan: &Plan) -> Result<Settings, Error> {
        let area = grid.topology().area();
        let mut corners = Vec::new();
        if plan.flags.corners && !area.is_empty() {
            let pins = grid.pinned_cells();
            for y in [0, area.bottom() - 1] {
                for x in [0, area.right() - 1] {
                    let is_alive = grid.cell(x, y)?;
                    let is_pinned = pins.contains(&(x, y, is_alive));
                    corners.push(Corner {
                        x,
                        y,
                        is_alive,
                        is_pinned,
                    });
                }
            }
        }
        Ok(Settings {
            folder: grid.path().into(),
            generation: grid.generation(),
            rule: grid.rule(),
            edges: grid.edges(),
            corners,
        })
    }

    /// Puts them back, unless a generation has been run under the new ones. The board must be closed.
    pub(crate) fn restore(self) -> Result<(), Error> {
        let mut grid = StreamGrid::open(self.folder)?;
        if grid.generation() != self.generation {
            return Ok(());
        }
        grid.set_rule(self.rule)?;
        grid.set_edges(self.edges)?;
        for Corner {
            x,
            y,
            is_alive,
            is_pinned,
        } in self.corners
        {
            if grid.cell(x, y)? != is_alive {
                grid.pin(x as u64, y as u64, is_alive)?;
            }
            if !is_pinned {
                grid.unpin(x as u64, y as u64)?;
            }
        }
        Ok(())
    }
}
