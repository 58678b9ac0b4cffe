//! Reading the files into a board in memory.

use std::io::Read;

use life_io::life_core::{Edges, Grid, HashLife, SparseGrid, Stepper, Topology};
use life_io::{Format, Metadata, Pattern};

use super::options::{Backend, Options};
use super::{Result, rows};

/// A board, and what its file said beside the cells.
pub(super) struct Loaded {
    pub(super) board: Box<dyn Stepper>,
    pub(super) format: Format,
    pub(super) metadata: Metadata,
    /// Whether the file means a bounded board, whatever the backend made of it.
    pub(super) is_bounded: bool,
}

impl Loaded {
    /// Tells the user if the board has gained or lost edges, which changes its future.
    pub(super) fn remark(&self) -> Option<String> {
        match self.board.topology() {
            Topology::Unbounded if self.is_bounded => {
                Some("note: this backend is unbounded, so the file's edges are dropped".into())
            }
            Topology::Bounded { width, height, .. } if !self.is_bounded => {
                Some(gained_edges(width, height))
            }
            _ => None,
        }
    }
}

pub(super) fn gained_edges(width: u64, height: u64) -> String {
    format!("note: the pattern has no edges, so the board is its own {width} × {height} cells")
}

pub(super) fn load(options: &Options, input: &mut dyn Read) -> Result<Loaded> {
    let reader = options.reader();
    let mut pattern = match &options.files[..] {
        _ if options.reads_standard_input() => reader.read(input)?,
        [file] => reader.open(file)?,
        _ => return stack(options),
    };
    if let Some(rule) = options.rule {
        pattern = pattern.with_rule(rule);
    }
    Ok(Loaded {
        board: board_of(&pattern, options)?,
        format: pattern.format(),
        metadata: pattern.metadata().clone(),
        is_bounded: pattern.is_bounded(),
    })
}

fn board_of(pattern: &Pattern, options: &Options) -> Result<Box<dyn Stepper>> {
    Ok(match options.backend {
        Backend::Sparse => Box::new(pattern.to_sparse()?),
        Backend::Hashlife => Box::new(pattern.to_hashlife()?),
        Backend::Auto if !options.needs_edges() => pattern.to_stepper()?,
        _ => Box::new(with_edges(pattern.to_grid()?, options)),
    })
}

/// Reads several files as one board, top to bottom.
fn stack(options: &Options) -> Result<Loaded> {
    let mut rows = options
        .reader()
        .open_rows(&options.files)
        .map_err(rows::explain)?;
    let (format, metadata) = (rows.format(), rows.metadata().clone());
    let grid = Grid::from_source(&mut rows)?.with_rule(options.rule.unwrap_or_default());
    Ok(Loaded {
        board: match options.backend {
            Backend::Sparse => Box::new(SparseGrid::from_stepper(&grid)?),
            Backend::Hashlife => Box::new(HashLife::from_stepper(&grid)?),
            _ => Box::new(with_edges(grid, options)),
        },
        format,
        metadata,
        is_bounded: format != Format::Cells,
    })
}

fn with_edges(mut grid: Grid, options: &Options) -> Grid {
    if options.wrap {
        grid = grid.with_edges(Edges::Wrap);
    }
    if options.corners {
        grid.pin_corners();
    }
    grid
}
