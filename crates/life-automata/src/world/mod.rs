//! Any automaton on any surface.

mod advance;
mod convert;
mod draw;
mod edit;
mod form;

use std::fmt;
use std::ops::ControlFlow;

use life_core::{Rect, Run};

use self::advance::Race;
use self::form::Form;
use crate::area::Area;
use crate::frame::Joins;
use crate::output::Runs;
use crate::tree::Tree;
use crate::{Automaton, Error, Surface};

const DEFAULT_MEMORY_LIMIT: usize = 1 << 30;

/// Any [`Automaton`] on any [`Surface`].
///
/// A world chooses how to hold its cells, and no result depends on the choice:
///
/// | form | used for | a generation costs | space |
/// |---|---|---|---|
/// | dense | chaos, wide ranges, and every surface but the plane | the area of the box round the pattern | 2 to 10 bits a cell for two states and Generations, and otherwise 2 bytes |
/// | tree | regular or scattered patterns of range 1 on the plane | how much of the pattern's future is new, since parts that repeat are looked up | the distinct squares, and a cache up to the limit |
///
/// Once a pattern comes near an edge that is joined to another, its box is the surface's whole width
/// or height. For a two-state rule on a box or a torus, or on the plane without B0, life-core's own
/// boards are faster.
///
/// A world has no `Display`. To print one, [`draw`](Self::draw) it into `char`s.
///
/// `x` grows to the right and `y` downward. No argument causes a panic. If the system has no memory
/// left, a method that returns `Result` says so, and the others may abort.
///
/// # Examples
///
/// Two live cells and their two dying neighbours fly at the speed of light in Brian's Brain:
///
/// ```
/// use life_automata::life_core::Rect;
/// use life_automata::{Surface, World};
///
/// let mut world = World::new("Brian's Brain".parse()?, Surface::PLANE)?;
/// for y in 0..2 {
///     world.set(0, y, 2)?;
///     world.set(1, y, 1)?;
/// }
/// world.advance(1_000_000_000_000)?;
/// assert_eq!(world.bounds(), Some(Rect::new(1_000_000_000_000, 0, 2, 2)));
/// assert_eq!(world.counts(), [0, 2, 2]);
/// # Ok::<(), life_automata::Error>(())
/// ```
#[derive(Clone)]
pub struct World {
    automaton: Automaton,
    surface: Surface,
    generation: u64,
    background: u8,
    memory_limit: usize,
    form: Form,
    race: Race,
}

impl World {
    /// A world with every cell in state 0, at generation 0. Nothing is allocated for its size.
    ///
    /// # Errors
    ///
    /// - The surface is a tube or a strip, and the rule gives birth in empty space, as one with B0 does.
    /// - The rule reaches past the 3 × 3 block, and the surface is a shifted torus, a Klein bottle,
    ///   the cross-surface or the sphere.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_automata::{Surface, World};
    ///
    /// let world = World::new("Bosco".parse()?, Surface::torus(500, 300)?)?;
    /// assert_eq!((world.automaton().range(), world.population()), (5, 0));
    /// assert!(World::new("Bosco".parse()?, "K500*,300".parse()?).is_err());
    /// # Ok::<(), life_automata::Error>(())
    /// ```
    pub fn new(automaton: Automaton, surface: Surface) -> Result<World, Error> {
        if surface.width().is_some() != surface.height().is_some()
            && automaton.next_background(0) != 0
        {
            return Err(Error::invalid(format!(
                "rule {automaton} gives birth in empty space, so it would fill the endless \
                 surface {surface}; use the plane, or bound both sides"
            )));
        }
        if automaton.reach() > 1 && !matches!(surface.joins, Joins::Straight(_)) {
            return Err(Error::invalid(format!(
                "rule {automaton} reaches past the 3 × 3 block, so it cannot run on the surface \
                 {surface}; use the plane, a box, a tube, a strip, or a torus with no shift"
            )));
        }
        let tree = Tree::new(surface, 0).map_err(|full| full.error(DEFAULT_MEMORY_LIMIT))?;
        let world = World {
            automaton,
            surface,
            generation: 0,
            background: 0,
            memory_limit: 0,
            form: Form::Tree(tree),
            race: Race::default(),
        };
        Ok(world.with_memory_limit(DEFAULT_MEMORY_LIMIT))
    }

    /// Sets the most bytes that the cells and the remembered results may take. The default is 1 GiB.
    ///
    /// HashLife forgets results to stay within it. An edit or a step whose cells do not fit fails with
    /// [`MemoryLimit`](life_core::Error::MemoryLimit). While the cells move to a new form or a larger
    /// box, the old one is held too, so the peak can be twice the limit.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_automata::{Surface, World};
    ///
    /// let mut world = World::new("Bosco".parse()?, Surface::PLANE)?.with_memory_limit(1 << 20);
    /// world.set(0, 0, 1)?;
    /// world.set(5000, 5000, 1)?;
    /// assert!(world.step().unwrap_err().to_string().contains("memory limit"));
    /// assert_eq!((world.generation(), world.population()), (0, 2));
    /// # Ok::<(), life_automata::Error>(())
    /// ```
    #[must_use]
    pub fn with_memory_limit(mut self, bytes: usize) -> World {
        self.memory_limit = bytes;
        match &mut self.form {
            Form::Tree(tree) => tree.set_limit(bytes),
            Form::Dense { safe, .. } => *safe = 0,
        }
        self
    }

    /// The limit in bytes.
    pub fn memory_limit(&self) -> usize {
        self.memory_limit
    }

    /// The rule that it steps by.
    pub fn automaton(&self) -> &Automaton {
        &self.automaton
    }

    /// Its shape.
    pub fn surface(&self) -> Surface {
        self.surface
    }

    /// The number of the present generation.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Renumbers the present generation. The cells and the background stay as they are.
    pub fn set_generation(&mut self, generation: u64) {
        self.generation = generation;
    }

    /// The state of the endless rest of the plane. It starts as 0 and evolves by the rule, so a rule
    /// with B0 runs truly. On any other surface it is 0.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_automata::{Surface, World};
    ///
    /// let mut world = World::new("B0/S".parse()?, Surface::PLANE)?;
    /// world.set(0, 0, 1)?;
    /// world.step()?;
    /// // Everything is born, but for the cell and its eight neighbours.
    /// assert_eq!((world.background(), world.get(99, 99)), (1, 1));
    /// assert_eq!(world.counts(), [9, 0]);
    /// # Ok::<(), life_automata::Error>(())
    /// ```
    pub fn background(&self) -> u8 {
        self.background
    }

    /// A cell's state. Off the surface it is the background.
    pub fn get(&self, x: i64, y: i64) -> u8 {
        match &self.form {
            Form::Dense { cells, .. } => cells.get(x, y),
            Form::Tree(tree) => tree.get(x, y),
        }
    }

    /// The number of cells that differ from the background. It costs as much as
    /// [`counts`](Self::counts).
    pub fn population(&self) -> u128 {
        self.counts().iter().sum()
    }

    /// The number of cells in each state, indexed by state. The background's state is not counted,
    /// so its entry is 0. It costs a pass over the cells, or over a tree's distinct squares.
    pub fn counts(&self) -> Vec<u128> {
        let mut counts = vec![0; self.automaton.states()];
        match &self.form {
            Form::Dense { cells, .. } => cells.count(&mut counts),
            Form::Tree(tree) => tree.count(&mut counts),
        }
        counts
    }

    /// The tightest box round the cells that differ from the background, or `None` if there are none.
    pub fn bounds(&self) -> Option<Rect> {
        self.form.bounds().map(Area::to_rect)
    }

    /// Visits the cells in `area` that differ from the background, in reading order, until `visit`
    /// breaks. They come as horizontal runs, each of one state and as long as it can be.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_automata::life_core::{Rect, Run};
    /// use life_automata::{Surface, World};
    /// use std::ops::ControlFlow;
    ///
    /// let mut world = World::new("WireWorld".parse()?, Surface::PLANE)?;
    /// world.set_run(Run { x: 0, y: 0, len: 9 }, 3)?;
    /// world.set(2, 0, 1)?;
    ///
    /// let mut runs = Vec::new();
    /// world.for_each_run(Rect::ALL, &mut |run, state| {
    ///     runs.push((run.x, run.len, state));
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!(runs, [(0, 2, 3), (2, 1, 1), (3, 6, 3)]);
    /// # Ok::<(), life_automata::Error>(())
    /// ```
    pub fn for_each_run(&self, area: Rect, visit: &mut dyn FnMut(Run, u8) -> ControlFlow<()>) {
        let mut runs = Runs::new(visit);
        let flow = match &self.form {
            Form::Dense { cells, .. } => cells.for_each_run(area.into(), &mut runs),
            Form::Tree(tree) => tree.for_each_run(area.into(), &mut runs),
        };
        if flow.is_continue() {
            let _ = runs.finish();
        }
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("automaton", &self.automaton)
            .field("surface", &format_args!("{:?}", self.surface.to_string()))
            .field("generation", &self.generation)
            .field("background", &self.background)
            .field("bounds", &self.bounds())
            .finish_non_exhaustive()
    }
}
