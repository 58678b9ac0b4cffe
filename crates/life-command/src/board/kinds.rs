//! A board of any backend, with the settings that [`Stepper`] lacks.

use std::ops::{Deref, DerefMut};
use std::path::PathBuf;

use life_core::{
    Edges, Error, Grid, HashLife, Placement, RowSource, SparseGrid, Stepper, StreamGrid, Topology,
    frame,
};

use super::scratch::Scratch;
use crate::error::Result;

/// The memory for a streamed board's rows: this part of the 256 MiB that the library would take.
pub(crate) const PART_OF_MEMORY: u64 = 16;
/// Rows so wide that a pass would hold fewer generations get more memory instead.
pub(crate) const LEAST_DEPTH: u64 = 4;

pub(crate) enum Board {
    Dense(Box<Grid>),
    /// With no scratch folder, it is the user's own.
    Disk(Box<StreamGrid>, Option<Scratch>),
    /// It has no edges or pins to set.
    Boxed(Box<dyn Stepper>),
}

/// The backend of a new board.
pub(crate) enum Site {
    Dense,
    /// In a scratch folder within this one.
    Disk(PathBuf),
    Sparse,
    HashLife,
}

impl Board {
    pub(super) fn on_disk(grid: StreamGrid, scratch: Option<Scratch>) -> Board {
        // A pass keeps three rows a generation and seven more; one more allows for their padding.
        let least = (3 * LEAST_DEPTH + 8) * grid.width().div_ceil(8);
        let memory = least.max((256 << 20) / PART_OF_MEMORY) as usize;
        Board::Disk(Box::new(grid.with_memory_limit(memory)), scratch)
    }

    pub(super) fn of_rows(rows: &mut dyn RowSource, parent: PathBuf) -> Result<Board> {
        let scratch = Scratch::new(&parent)?;
        let grid = StreamGrid::create(&scratch.path, rows)?;
        Ok(Board::on_disk(grid, Some(scratch)))
    }

    /// A board of `size`, if it is bounded, with these cells at `placement`. It keeps the edges
    /// and the generation, but neither the pins nor the rule, which the site might refuse.
    pub(super) fn redrawn(&self, site: Site, size: (u64, u64), at: Placement) -> Result<Board> {
        let (width, height) = size;
        let side = |side| u32::try_from(side).map_err(|_| Error::TooLarge { width, height });
        let sides = || Ok::<_, Error>((side(width)? as usize, side(height)? as usize));
        let mut board = match site {
            Site::Dense => Board::Dense(Box::new(sides().and_then(|(x, y)| Grid::new(x, y))?)),
            Site::Disk(parent) => Board::of_rows(&mut Blank(sides()?), parent)?,
            Site::Sparse => Board::Boxed(Box::new(SparseGrid::new())),
            Site::HashLife => Board::Boxed(Box::new(HashLife::new())),
        };
        // The edges come later, or a torus would wrap what is to be cut off.
        board.stamp(&**self, at.clipped())?;
        board.set_generation(self.generation())?;
        match self.topology() {
            Topology::Bounded { edges, .. } => board.with_edges(edges),
            _ => Ok(board),
        }
    }

    /// The same board on another backend, but for its rule.
    pub(crate) fn moved(&self, site: Site) -> Result<Board> {
        let area = frame(&**self);
        let at = match site {
            Site::Dense | Site::Disk(_) => Placement::at(0, 0),
            _ => Placement::offset(0, 0),
        };
        let mut board = self.redrawn(site, (area.width(), area.height()), at)?;
        for (x, y, alive) in self.pinned_cells() {
            match &mut board {
                Board::Dense(grid) => grid.pin(x as usize, y as usize, alive)?,
                Board::Disk(grid, _) => grid.pin(x as u64, y as u64, alive)?,
                Board::Boxed(_) => {}
            }
        }
        Ok(board)
    }

    pub(super) fn with_edges(mut self, edges: Edges) -> Result<Board> {
        match self {
            Board::Dense(grid) => return Ok(Board::Dense(Box::new(grid.with_edges(edges)))),
            Board::Disk(ref mut grid, _) => grid.set_edges(edges)?,
            Board::Boxed(_) => {}
        }
        Ok(self)
    }

    pub(super) fn pin_corners(&mut self) -> Result {
        match self {
            Board::Dense(grid) => grid.pin_corners(),
            Board::Disk(grid, _) => grid.pin_corners()?,
            Board::Boxed(_) => {}
        }
        Ok(())
    }

    pub(crate) fn is_bounded(&self) -> bool {
        self.topology() != Topology::Unbounded
    }

    /// Its name for `--backend`.
    pub(crate) fn backend(&self) -> &'static str {
        match self {
            Board::Disk(..) => "stream",
            _ if self.is_bounded() => "dense",
            _ => self.as_hashlife().map_or("sparse", |_| "hashlife"),
        }
    }
}

impl Deref for Board {
    type Target = dyn Stepper;

    fn deref(&self) -> &Self::Target {
        match self {
            Board::Dense(grid) => &**grid,
            Board::Disk(grid, _) => &**grid,
            Board::Boxed(board) => &**board,
        }
    }
}

impl DerefMut for Board {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Board::Dense(grid) => &mut **grid,
            Board::Disk(grid, _) => &mut **grid,
            Board::Boxed(board) => &mut **board,
        }
    }
}

/// Dead rows: their width, and how many are left.
struct Blank((usize, usize));

impl RowSource for Blank {
    fn width(&self) -> usize {
        self.0.0
    }

    fn read_row(&mut self, row: &mut [u64]) -> Result<bool, Error> {
        row.fill(0);
        let left = self.0.1.checked_sub(1);
        Ok(left.inspect(|&left| self.0.1 = left).is_some())
    }
}
