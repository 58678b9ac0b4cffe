//! Making boards from a [`Pattern`].

use life_core::{Edges, Grid, HashLife, Rect, SparseGrid, Stepper, Topology};

use super::{Cells, Pattern, centred};
use crate::{Error, ErrorKind, Hint};

impl Pattern {
    /// A board with the file's cells, rule and generation, in the backend that suits the file:
    ///
    /// - A [`Grid`] if the file is bounded. That is a *matrix*, which spells out every cell as CSV
    ///   does, or a pattern whose rule has a size after it, such as `B3/S23:T30,20`.
    /// - A [`HashLife`] for macrocell, and for any pattern that is too large for a [`SparseGrid`].
    /// - A `SparseGrid` for the rest.
    ///
    /// # Errors
    ///
    /// Those of `to_grid`, `to_sparse` or `to_hashlife`, whichever makes that board.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_io::life_core::{Edges, Topology};
    ///
    /// let torus = life_io::parse("x = 3, y = 1, rule = B3/S23:T8,6\n3o!")?.to_stepper()?;
    /// assert_eq!(torus.topology(), Topology::Bounded { width: 8, height: 6, edges: Edges::Wrap });
    /// assert_eq!(life_io::parse("3o!")?.to_stepper()?.topology(), Topology::Unbounded);
    /// # Ok::<(), life_io::Error>(())
    /// ```
    pub fn to_stepper(&self) -> Result<Box<dyn Stepper + Send + Sync>, Error> {
        if self.is_bounded() {
            return Ok(Box::new(self.to_grid()?));
        }
        if let Cells::Patches(_) = self.cells {
            match self.to_sparse() {
                Err(error) if error.kind() == ErrorKind::Limit => {}
                sparse => return Ok(Box::new(sparse?)),
            }
        }
        Ok(Box::new(self.to_hashlife()?))
    }

    /// A bounded board with the file's cells, whose top-left cell is `(0, 0)`.
    ///
    /// If the rule has a `:P` or `:T` suffix, that gives the size and the edges. Otherwise the edges
    /// are dead, and the size is the one that the file declares, grown to hold every live cell.
    ///
    /// It takes time and memory in proportion to the area.
    ///
    /// # Errors
    ///
    /// `Unsupported` for a rule or a surface that life-core lacks, `Invalid` if a live cell lies
    /// outside the bounded grid, or `Limit` past [`Limits::area`](crate::Limits::area).
    ///
    /// # Examples
    ///
    /// ```
    /// let grid = life_io::parse("x = 4, y = 2\nb2o!")?.to_grid()?;
    /// assert_eq!(grid.to_string(), ".##.\n....\n");
    /// # Ok::<(), life_io::Error>(())
    /// ```
    pub fn to_grid(&self) -> Result<Grid, Error> {
        self.blamed(|| {
            let rule = self.universe.rule()?;
            let (area, edges) = self.rectangle()?;
            let fits = self.limits.check_area(area.width(), area.height());
            fits.map_err(|error| {
                if self.is_bounded() {
                    error
                } else {
                    error.with_hint(Hint::UseHashLife)
                }
            })?;
            let mut grid = match &self.cells {
                Cells::Patches(patches) => patches.to_grid(area)?,
                Cells::Tree(tree) => tree.window(area)?,
            };
            grid.set_generation(self.generation)?;
            Ok(grid.with_rule(rule).with_edges(edges))
        })
    }

    /// An unbounded board with the cells where the file has them. Any edges are dropped.
    ///
    /// It takes time in proportion to the runs of live cells.
    ///
    /// # Errors
    ///
    /// `Unsupported` for a rule with B0, or a rule or a surface that life-core lacks. `Limit` past
    /// [`Limits::cells`](crate::Limits::cells) or [`Limits::memory`](crate::Limits::memory).
    ///
    /// # Examples
    ///
    /// ```
    /// let board = life_io::parse("#Life 1.06\n-7 12\n1000000 0")?.to_sparse()?;
    /// assert_eq!(board.live_cells().collect::<Vec<_>>(), [(1000000, 0), (-7, 12)]);
    /// # Ok::<(), life_io::Error>(())
    /// ```
    pub fn to_sparse(&self) -> Result<SparseGrid, Error> {
        // A tree may hold far more than its file spells out, so it is judged at a real pattern's
        // bytes a cell and refused at once. Other cells are judged at the least that they can take.
        let bytes = match self.cells {
            Cells::Tree(_) => self.population().saturating_mul(8),
            Cells::Patches(_) => self.population() / 2,
        };
        let load = || {
            let board = self.prepared(SparseGrid::new())?;
            self.limits.check_cells(self.population())?;
            self.limits.check_memory(bytes)?;
            let usual = board.memory_limit();
            let mut board = board.with_memory_limit(self.memory_limit());
            let filled = match &self.cells {
                Cells::Patches(patches) => patches.add_to(&mut board),
                Cells::Tree(tree) => board.paste(&**tree, 0, 0),
            };
            filled.map_err(past_memory)?;
            Ok(board.with_memory_limit(usual))
        };
        self.blamed(load).map_err(|error| match error.kind() {
            ErrorKind::Limit => error.with_hint(Hint::UseHashLife),
            _ => error,
        })
    }

    /// A quadtree with the cells where the file has them. Any edges are dropped.
    ///
    /// A macrocell file's tree is copied as it is, and never expanded into cells.
    ///
    /// # Errors
    ///
    /// `Unsupported` for a rule with B0, or a rule or a surface that life-core lacks. `Limit` past
    /// [`Limits::memory`](crate::Limits::memory).
    ///
    /// # Examples
    ///
    /// ```
    /// use life_io::life_core::Stepper;
    ///
    /// let mut r_pentomino = life_io::parse("b2o$2o$bo!")?.to_hashlife()?;
    /// r_pentomino.advance(1 << 40)?;
    /// assert_eq!(r_pentomino.population(), 116);
    /// # Ok::<(), life_io::Error>(())
    /// ```
    pub fn to_hashlife(&self) -> Result<HashLife, Error> {
        self.blamed(|| match &self.cells {
            Cells::Tree(tree) => self.prepared(HashLife::from_stepper(&**tree)?),
            Cells::Patches(patches) => {
                let board = self.prepared(HashLife::new())?;
                let usual = board.memory_limit();
                let mut board = board.with_memory_limit(self.memory_limit());
                let runs = patches.runs(i64::MIN..i64::MAX);
                board.add_runs(runs).map_err(past_memory)?;
                Ok(board.with_memory_limit(usual))
            }
        })
    }

    /// The cells that [`to_grid`](Self::to_grid) takes, and what lies past them.
    fn rectangle(&self) -> Result<(Rect, Edges), Error> {
        let Some((grid, edges)) = self.grid()? else {
            return Ok((self.extent(), Edges::Dead));
        };
        self.check_fit(grid).map(|()| (grid, edges))
    }

    /// The rectangle that the file declares, grown to hold every live cell.
    pub(crate) fn extent(&self) -> Rect {
        let frame = self.frame.unwrap_or_default();
        self.bounds().map_or(frame, |live| live.union(frame))
    }

    /// Fails unless every live cell is within `grid`.
    pub(crate) fn check_fit(&self, grid: Rect) -> Result<(), Error> {
        match self.bounds() {
            Some(live) if live.union(grid) != grid => {
                let span = |area: Rect| {
                    format!(
                        "x {}..{} and y {}..{}",
                        area.left(),
                        area.right(),
                        area.top(),
                        area.bottom()
                    )
                };
                Err(self.universe.blame(Error::invalid(format_args!(
                    "the live cells do not fit the grid of {} × {}: they span {}, and it spans {}",
                    grid.width(),
                    grid.height(),
                    span(live),
                    span(grid),
                ))))
            }
            _ => Ok(()),
        }
    }

    /// The bounded grid that the caller or else the rule's suffix gives, in the file's coordinates.
    fn grid(&self) -> Result<Option<(Rect, Edges)>, Error> {
        match self.topology {
            None => self.universe.grid(),
            Some(Topology::Bounded {
                width,
                height,
                edges,
            }) => Ok(Some((self.grid_of(width, height), edges))),
            Some(_) => Ok(None),
        }
    }

    /// Where a grid of the caller's size lies in the file's coordinates.
    pub(crate) fn grid_of(&self, width: u64, height: u64) -> Rect {
        let grid = centred(width, height);
        let live = self.bounds().unwrap_or_default();
        let own = match self.universe.grid() {
            // Rows start at (0, 0) even below a rule with a suffix.
            Ok(Some((own, _))) if !self.format.is_row_by_row() => own,
            _ => self.frame.unwrap_or_default(),
        };
        let middle = match live.union(own) {
            _ if self.is_placed => return grid,
            own if own.width() <= grid.width() && own.height() <= grid.height() => own,
            _ => live,
        };
        let moved = centred(middle.width(), middle.height());
        let left = (grid.left() - moved.left()).saturating_add(middle.left());
        let top = (grid.top() - moved.top()).saturating_add(middle.top());
        // Near an end of the plane, the grid moves in.
        let inside = |at: i64, side: u64| {
            at.clamp(
                Rect::ALL.left(),
                Rect::ALL.right().saturating_sub_unsigned(side),
            )
        };
        let (width, height) = (grid.width(), grid.height());
        Rect::new(inside(left, width), inside(top, height), width, height)
    }

    /// Gives an unbounded board the rule and the generation.
    fn prepared<B: Stepper>(&self, mut board: B) -> Result<B, Error> {
        let rule = self.universe.rule()?;
        self.grid()?;
        board
            .set_rule(rule)
            .map_err(|error| self.universe.blame(error.into()))?;
        board.set_generation(self.generation)?;
        Ok(board)
    }

    fn memory_limit(&self) -> usize {
        self.limits.memory.try_into().unwrap_or(usize::MAX)
    }

    fn blamed<T>(&self, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        work().map_err(|error| error.in_file(self.path.as_deref()))
    }
}

/// The error of a board that is held to [`Limits::memory`](crate::Limits::memory).
pub(crate) fn past_memory(error: life_core::Error) -> Error {
    match error {
        life_core::Error::MemoryLimit { .. } => Error::from(error).past_limit("memory"),
        other => other.into(),
    }
}
