//! Finding where a pattern stands on a board.
//!
//! A *patch* is a set of live cells that touch. Every cell that touches a match is dead, so a match
//! is made of whole patches. The board is read once and cut into patches. Each patch is looked up by
//! its hash among the first patches of the shapes that are sought, and a shape that it may start is
//! then compared run by run.

mod patches;
mod scan;
mod shape;

use hashbrown::HashSet;
use life_core::{Error, Rect, Rule, SparseGrid, Stepper, Transform};

use crate::cells::{self, Cell};
use shape::Shapes;

/// Finds a pattern on a board: gliders in a stream, say, or eaters in a circuit.
///
/// # Examples
///
/// ```
/// use life_census::Finder;
/// use life_census::life_core::SparseGrid;
///
/// let glider = SparseGrid::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])?;
/// let gliders = Finder::new(&glider)?.any_transform().phases(4)?;
///
/// let mut board = SparseGrid::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)])?;
/// board.advance(1103)?;
/// assert_eq!(gliders.find(&board)?.len(), 6);
/// # Ok::<(), life_census::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Finder {
    rule: Rule,
    /// By generation. No two have the same shape.
    phases: Vec<Vec<Cell>>,
    transforms: &'static [Transform],
    shapes: Shapes,
}

impl Finder {
    /// Looks for the pattern's live cells as they lie, with every cell that touches them dead,
    /// diagonals included. Any other cell, even within the pattern's box, may be alive.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if the pattern has no live cell, [`Error::MemoryLimit`], or a failure to
    /// read it.
    pub fn new(pattern: &dyn Stepper) -> Result<Finder, Error> {
        let mut plane = SparseGrid::new();
        plane.paste(pattern, 0, 0)?;
        if plane.population() == 0 {
            return Err(Error::invalid("the pattern to find has no live cell"));
        }
        let phases = vec![cells::list(&plane)?];
        let transforms = &[Transform::Identity];
        Ok(Finder {
            rule: pattern.rule(),
            shapes: Shapes::new(&phases, transforms),
            phases,
            transforms,
        })
    }

    /// Also looks for it turned and flipped, in all eight ways.
    #[must_use]
    pub fn any_transform(mut self) -> Finder {
        self.transforms = &Transform::ALL;
        self.shapes = Shapes::new(&self.phases, self.transforms);
        self
    }

    /// Looks for generations `0..generations` of it, as it runs by its own rule on the plane.
    ///
    /// It stops stepping when the pattern dies or a shape comes back, so for an object any number
    /// from its period up gives every phase.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] for 0 generations, [`Error::BirthOnZero`] for more than 1 if the rule has
    /// B0, [`Error::MemoryLimit`] or [`Error::LeftPlane`].
    pub fn phases(mut self, generations: u64) -> Result<Finder, Error> {
        if generations == 0 {
            return Err(Error::invalid(
                "the phases to find must number at least 1, but are 0",
            ));
        }
        self.phases.truncate(1);
        let mut board = SparseGrid::new();
        cells::draw(&mut board, self.phases[0].iter().copied())?;
        let mut seen = HashSet::new();
        seen.insert(cells::turned(&self.phases[0], Transform::Identity));
        let mut count = 0;
        for _ in 1..generations {
            board.set_rule(self.rule)?;
            board.step()?;
            let phase = cells::list(&board)?;
            if phase.is_empty() || !seen.insert(cells::turned(&phase, Transform::Identity)) {
                break;
            }
            count += (Transform::ALL.len() * phase.len()) as u64;
            cells::check_room(&board, count)?;
            self.phases.push(phase);
        }
        self.shapes = Shapes::new(&self.phases, self.transforms);
        Ok(self)
    }

    /// Every place where it stands, in the reading order of the top-left corners of their
    /// [areas](Match::area). Each set of cells comes once, with the earliest phase that fits it,
    /// and the first such transform of [`Transform::ALL`].
    ///
    /// On a torus a match may cross the edges, but may not be wider or higher than the board. Past
    /// any other edge cells count as dead, as they do for [`Stepper::cell`].
    ///
    /// It reads the board once, in time proportional to the number of runs of live cells. More phases
    /// and transforms add little to that. It holds only a strip of rows as high as the pattern.
    ///
    /// # Errors
    ///
    /// [`Error::MemoryLimit`] if that strip or the matches do not fit, or a failure to read the board.
    pub fn find(&self, board: &dyn Stepper) -> Result<Vec<Match>, Error> {
        let found = scan::scan(&self.shapes, board)?;
        let matches = found.into_iter().map(|(corner, index)| {
            let shape = &self.shapes.all[index];
            Match {
                area: Rect::new(corner.x, corner.y, shape.width, shape.height),
                transform: shape.transform,
                phase: shape.phase,
            }
        });
        Ok(matches.collect())
    }
}

/// A place where a [`Finder`]'s pattern stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Match {
    area: Rect,
    transform: Transform,
    phase: u64,
}

impl Match {
    /// The tightest box round its live cells. On a torus the top-left corner is on the board, and
    /// the box may reach past the right and bottom edges.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// How that phase of the pattern is turned or flipped.
    pub fn transform(&self) -> Transform {
        self.transform
    }

    /// The generations that the pattern was stepped, before it was turned or flipped.
    pub fn phase(&self) -> u64 {
        self.phase
    }
}
