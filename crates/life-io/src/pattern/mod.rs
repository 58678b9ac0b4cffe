//! What a file holds, before it becomes a board.

mod convert;
mod patches;
mod pen;
mod rule_file;
mod states;
mod universe;

use std::fmt;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use life_core::{HashLife, Rect, Rule, Run, Stepper, Topology};

#[cfg(feature = "automata")]
pub(crate) use self::convert::past_memory;
pub(crate) use self::patches::Patches;
pub(crate) use self::pen::{LooseRuns, Pen};
pub(crate) use self::rule_file::RuleFile;
pub(crate) use self::states::States;
pub use self::universe::parse_rule;
pub(crate) use self::universe::{LONGEST_VALUE, Universe, centred};
use crate::{Error, Format, Limits, Metadata};

/// The contents of a file: its cells, rule, generation and comments.
///
/// The cells are held about as compactly as in the file, so even a huge pattern is cheap to open.
///
/// Coordinates are the file's own. A matrix, which spells out every cell as CSV does, starts at
/// `(0, 0)`. If the rule has a size after it, as in `B3/S23:T30,20`, that grid is centred on
/// `(0, 0)`, as in Golly.
///
/// To run a pattern, make a board from it:
///
/// | method | board | position | edges |
/// |---|---|---|---|
/// | [`to_stepper`](Self::to_stepper) | the one that the file means | | |
/// | [`to_grid`](Self::to_grid) | dense and bounded | moved to `(0, 0)` | kept |
/// | [`to_sparse`](Self::to_sparse) | unbounded | kept | dropped |
/// | [`to_hashlife`](Self::to_hashlife) | unbounded, for long jumps | kept | dropped |
///
/// # Examples
///
/// ```
/// use life_io::life_core::Rect;
///
/// let pattern = life_io::parse("#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!")?;
/// assert_eq!(pattern.metadata().name.as_deref(), Some("Glider"));
///
/// let mut board = pattern.to_stepper()?;
/// board.advance(400)?;
/// assert_eq!(board.bounds(), Some(Rect::new(100, 100, 3, 3)));
/// # Ok::<(), life_io::Error>(())
/// ```
#[derive(Clone)]
pub struct Pattern {
    pub(crate) format: Format,
    pub(crate) cells: Cells,
    #[cfg_attr(not(feature = "automata"), expect(dead_code))]
    pub(crate) states: States,
    /// The rectangle that the file declares or spells out.
    pub(crate) frame: Option<Rect>,
    /// Whether the file says where its cells are.
    pub(crate) is_placed: bool,
    pub(crate) may_be_double_width: bool,
    /// A grid to centre the cells on, in place of the one that `universe` gives.
    pub(crate) topology: Option<Topology>,
    pub(crate) universe: Universe,
    pub(crate) generation: u64,
    pub(crate) metadata: Metadata,
    pub(crate) limits: Limits,
    pub(crate) path: Option<PathBuf>,
}

#[derive(Clone)]
pub(crate) enum Cells {
    Patches(Patches),
    Tree(Box<HashLife>),
}

impl Pattern {
    /// The format that it was read from.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Its name, author and comments. Titles above a typed board are comments.
    pub fn metadata(&self) -> &Metadata {
        &self.metadata
    }

    /// The generation that the file gives, or 0.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The rule as the file spells it, with any suffix, if it gives one.
    pub fn rule_text(&self) -> Option<&str> {
        self.universe.text()
    }

    /// The rule that boards made from it get. That is Conway's if the file gives none. For a rule
    /// such as `LifeHistory`, it is the underlying two-state rule.
    ///
    /// # Errors
    ///
    /// `Unsupported` for a rule of another family, or `Invalid` for a text that is no rule.
    ///
    /// # Examples
    ///
    /// ```
    /// let pattern = life_io::parse("x = 2, y = 1, rule = 23/3/4\n2o!")?;
    /// assert_eq!((pattern.population(), pattern.rule_text()), (2, Some("23/3/4")));
    /// assert!(pattern.rule().unwrap_err().to_string().contains("Generations"));
    /// # Ok::<(), life_io::Error>(())
    /// ```
    pub fn rule(&self) -> Result<Rule, Error> {
        self.universe
            .rule()
            .map_err(|error| error.in_file(self.path.as_deref()))
    }

    /// The same pattern under another rule. Any bounded grid is kept. This works even if the file's
    /// own rule is not one that a [`Rule`] can express. [`rule_text`](Self::rule_text) stays as the
    /// file has it.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_io::life_core::{Edges, Rule};
    ///
    /// let pattern = life_io::parse("x = 2, y = 1, rule = 23/3/4:T8,8\n2o!")?;
    /// let grid = pattern.with_rule(Rule::LIFE).to_grid()?;
    /// assert_eq!((grid.rule(), grid.edges()), (Rule::LIFE, Edges::Wrap));
    /// # Ok::<(), life_io::Error>(())
    /// ```
    #[must_use]
    pub fn with_rule(mut self, rule: Rule) -> Pattern {
        self.universe.replacement = Some(rule);
        self
    }

    /// The same cells on another bounded grid or on the plane, as if the file's rule had the suffix
    /// for `topology`.
    ///
    /// If the file gives its cells a position, they keep it, and the grid is centred on the origin.
    /// Otherwise the rectangle that the file declares goes in the middle of the grid. If that
    /// rectangle does not fit, the box round the live cells goes there.
    ///
    /// # Examples
    ///
    /// ```
    /// let (_, torus) = life_io::parse_rule("B3/S23:T5,3")?;
    /// let grid = life_io::parse("3o!")?.with_topology(torus.unwrap()).to_grid()?;
    /// assert_eq!(grid.to_string(), ".....\n.###.\n.....\n");
    /// # Ok::<(), life_io::Error>(())
    /// ```
    #[must_use]
    pub fn with_topology(mut self, topology: Topology) -> Pattern {
        self.topology = Some(topology);
        self
    }

    /// Whether it means a bounded board: it is a matrix, or its rule has a suffix.
    pub fn is_bounded(&self) -> bool {
        match self.topology {
            Some(topology) => topology != Topology::Unbounded,
            None => self.format.is_matrix() || self.universe.surface().is_some(),
        }
    }

    /// Whether the board may have been drawn with two characters for each cell, as programs do to
    /// make cells look square in a terminal. Each character is read as a cell all the same, so
    /// you may want to warn the user.
    ///
    /// It is true for a bounded, drawn board that has both live and dead cells, if every row
    /// consists of pairs of equal symbols.
    ///
    /// # Examples
    ///
    /// ```
    /// let pattern = life_io::parse("██░░░░\n░░████")?;
    /// assert!(pattern.may_be_double_width());
    /// assert_eq!(pattern.to_grid()?.width(), 6);
    /// # Ok::<(), life_io::Error>(())
    /// ```
    pub fn may_be_double_width(&self) -> bool {
        self.may_be_double_width
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        match &self.cells {
            Cells::Patches(patches) => patches.population(),
            Cells::Tree(tree) => tree.population(),
        }
    }

    /// The tightest box round the live cells, or `None` if there are none.
    pub fn bounds(&self) -> Option<Rect> {
        match &self.cells {
            Cells::Patches(patches) => patches.bounds(),
            Cells::Tree(tree) => tree.bounds(),
        }
    }

    /// Calls `visit` for each run in `area`: live cells that stand side by side in one row, with a
    /// dead cell or the edge of `area` at each end. Runs come in reading order. Return `Break` to
    /// stop early. It works whatever the rule.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_io::life_core::Rect;
    /// use std::ops::ControlFlow;
    ///
    /// let mut runs = Vec::new();
    /// life_io::parse("2o3bo!")?.for_each_run(Rect::ALL, &mut |run| {
    ///     runs.push((run.x, run.len));
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!(runs, [(0, 2), (5, 1)]);
    /// # Ok::<(), life_io::Error>(())
    /// ```
    pub fn for_each_run(&self, area: Rect, visit: &mut dyn FnMut(Run) -> ControlFlow<()>) {
        match &self.cells {
            Cells::Patches(patches) => _ = patches.visit_runs(area, visit),
            // Only a board on disk can fail to read its cells.
            Cells::Tree(tree) => _ = tree.for_each_run(area, visit),
        }
    }

    /// Conway's rule on the plane, at generation 0.
    pub(crate) fn new(format: Format, cells: Cells, metadata: Metadata) -> Pattern {
        Pattern {
            format,
            cells,
            states: States::default(),
            frame: None,
            is_placed: matches!(
                format,
                Format::Life105 | Format::Life106 | Format::Macrocell
            ),
            may_be_double_width: false,
            topology: None,
            universe: Universe::default(),
            generation: 0,
            metadata,
            limits: Limits::default(),
            path: None,
        }
    }

    pub(crate) fn read_from(self, path: Option<&Path>, limits: Limits) -> Pattern {
        Pattern {
            path: path.map(Path::to_owned),
            limits,
            ..self
        }
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern")
            .field("format", &self.format)
            .field("rule", &self.rule_text())
            .field("generation", &self.generation)
            .field("population", &self.population())
            .field("bounds", &self.bounds())
            .finish_non_exhaustive()
    }
}
