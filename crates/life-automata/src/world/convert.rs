//! Worlds from other boards and from macrocell nodes, and back.

use life_core::{Rect, Run, Stepper};

use super::World;
use super::advance::Race;
use super::form::{Batches, Form};
use crate::area::Area;
use crate::tree::{Tree, exchanged};
use crate::{Automaton, Error, Node, Surface};

impl World {
    /// A copy of one of life-core's boards, with its rule, shape and generation. A `HashLife`'s tree
    /// is copied without being expanded.
    ///
    /// # Errors
    ///
    /// For a board with pins, live edges or a side of 0, a failure to read it, or a lack of memory.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_automata::World;
    /// use life_automata::life_core::Grid;
    ///
    /// let mut world = World::from_stepper(&Grid::from_rows([[0, 1, 0]; 3])?)?;
    /// world.step()?;
    /// assert_eq!([0, 1, 2].map(|x| world.get(x, 1)), [1; 3]);
    /// # Ok::<(), life_automata::Error>(())
    /// ```
    pub fn from_stepper(board: &dyn Stepper) -> Result<World, Error> {
        if let Some((x, y, _)) = board.pinned_cells().first() {
            return Err(Error::invalid(format!(
                "cell ({x}, {y}) is pinned, but a world cannot hold pins"
            )));
        }
        let (automaton, surface) = (board.rule().into(), board.topology().try_into()?);
        let mut world = match board.as_hashlife() {
            Some(tree) if tree.population() > 0 => {
                World::from_nodes(automaton, surface, 0, small_leaves(&mut tree.try_nodes()?))?
            }
            _ => {
                let mut world = World::new(automaton, surface)?;
                let mut set_runs = |runs: &[(Run, u8)]| world.set_runs(runs);
                let mut batches = Batches::new(&mut set_runs);
                board.for_each_run(Rect::ALL, &mut |run| batches.push(run, 1))?;
                batches.finish()?;
                world
            }
        };
        world.generation = board.generation();
        Ok(world)
    }

    /// The world that a list of [`Node`]s describes, at generation 0.
    ///
    /// Time and memory follow the list's length, however many cells it stands for. No memory limit
    /// applies until the world is made; it then has the default one.
    ///
    /// # Errors
    ///
    /// With the node's number: a level that is not from 2 to 64, a child that is no earlier node of the
    /// level below, a state past the last, or a root with a cell off the surface. The node at fault is
    /// always the last one taken from `nodes`. Also as [`new`](Self::new) and, unless `background` is 0,
    /// as [`set_background`](Self::set_background).
    ///
    /// # Examples
    ///
    /// ```
    /// use life_automata::{Node, Surface, World};
    ///
    /// let full = (2..=60).map(|level| Node::Branch { level, children: [u32::from(level) - 1; 4] });
    /// let nodes = [Node::Leaf([3; 4])].into_iter().chain(full);
    /// let world = World::from_nodes("WireWorld".parse()?, Surface::PLANE, 0, nodes)?;
    /// assert_eq!(world.counts(), [0, 0, 0, 1 << 120]);
    /// assert_eq!(world.nodes()?.len(), 60);
    /// # Ok::<(), life_automata::Error>(())
    /// ```
    pub fn from_nodes(
        automaton: Automaton,
        surface: Surface,
        background: u8,
        nodes: impl IntoIterator<Item = Node>,
    ) -> Result<World, Error> {
        World::new(automaton, surface)?.load(background, &mut nodes.into_iter())
    }

    fn load(
        mut self,
        background: u8,
        nodes: &mut dyn Iterator<Item = Node>,
    ) -> Result<World, Error> {
        if background != 0 {
            self.set_background(background)?;
        }
        let numbers = 0..=self.automaton.last_state();
        let states: Vec<_> = numbers.map(|it| exchanged(it, background)).collect();
        let mut tree =
            Tree::new(self.surface, background).map_err(|full| full.error(usize::MAX))?;
        let mut count = 0_u64;
        tree.load(&mut nodes.inspect(|_| count += 1), &states)?;
        let board = Area::from(self.surface.area());
        if let Some(cells) = tree.bounds().filter(|cells| !board.includes(*cells)) {
            let spans =
                |Area([x, y])| format!("x {}..{} and y {}..{}", x.start, x.end, y.start, y.end);
            return Err(Error::invalid(format!(
                "node {count}, the root, has cells off the board: they span {}, and the board {}",
                spans(cells),
                spans(board)
            )));
        }
        tree.set_limit(self.memory_limit);
        self.form = Form::Tree(tree);
        Ok(self)
    }

    /// The pattern's distinct squares, children first and the root last.
    ///
    /// The list depends on the cells alone. Its root, if it has one, is the smallest [`Node::Branch`] of
    /// level 4 or more that holds them. It costs the list's length, or a pass over the dense form.
    ///
    /// # Errors
    ///
    /// If the system has no memory for the list. The world's own limit does not apply.
    pub fn nodes(&self) -> Result<Vec<Node>, Error> {
        let nodes = match &self.form {
            Form::Tree(tree) => tree.nodes(),
            Form::Dense { .. } => self.to_tree(usize::MAX).and_then(|tree| tree.nodes()),
        };
        nodes.map_err(|full| full.error(usize::MAX))
    }

    /// A copy with no remembered results, which reports a lack of memory where `clone` would abort.
    ///
    /// # Errors
    ///
    /// If the system has no memory for it.
    pub fn try_clone(&self) -> Result<World, Error> {
        Ok(World {
            automaton: self.automaton.clone(),
            form: self.copy_of_form(self.background)?,
            race: Race::default(),
            ..*self
        })
    }
}

/// The same tree, with each of life-core's 8 × 8 leaves made of 2 × 2 ones.
fn small_leaves(nodes: &mut dyn Iterator<Item = life_core::Node>) -> impl Iterator<Item = Node> {
    // The sixteen possible leaves come first, so that one's number follows from its cells.
    let leaves = (0..16).map(|cells: u8| Node::Leaf([0, 1, 2, 3].map(|bit| cells >> bit & 1)));
    // The new number of each old node, and of the empty square.
    let mut numbers = vec![0];
    let mut count = 16;
    leaves.chain(nodes.flat_map(move |node| {
        let branch = |level, children| Node::Branch { level, children };
        let new = match node {
            life_core::Node::Branch { level, children } => {
                vec![branch(level, children.map(|child| numbers[child as usize]))]
            }
            life_core::Node::Leaf(cells) => {
                let leaf = |at: u32| 1 + (cells >> at & 3 | (cells >> (at + 8) & 3) << 2) as u32;
                let quarter = |at: u32| branch(2, [0, 2, 16, 18].map(|offset| leaf(at + offset)));
                let mut new = [0, 4, 32, 36].map(quarter).to_vec();
                new.push(branch(3, [1, 2, 3, 4].map(|index| count + index)));
                new
            }
        };
        count += new.len() as u32;
        numbers.push(count);
        new
    }))
}
