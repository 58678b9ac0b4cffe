//! What writing drops of a board.

use std::fmt;

use life_core::{Edges, Rule, Stepper, Topology};

use crate::Format;

/// Something that a board loses by being saved in a format and read back.
///
/// It displays as a clause, such as "the rule becomes B3/S23". [`Format::losses`] finds them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// The rule becomes Conway's.
    Rule,
    /// A bounded board becomes unbounded.
    Edges,
    /// A torus gets dead edges.
    Wrapping,
    /// An unbounded board gets dead edges round its live cells.
    Unboundedness,
    /// Pinned cells become free.
    Pins,
    /// The live cells move to `(0, 0)`.
    Position,
    /// The generation becomes 0.
    Generation,
    /// Live edges become dead ones.
    LiveEdges,
}

impl Loss {
    /// Whether the loss can change how the cells evolve. That is true of every loss but those of
    /// the position and the generation.
    pub fn changes_evolution(self) -> bool {
        !matches!(self, Loss::Position | Loss::Generation)
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Loss::Rule => "the rule becomes B3/S23",
            Loss::Edges => "the board loses its edges",
            Loss::Wrapping => "the edges no longer wrap",
            Loss::Unboundedness => "the pattern gets dead edges round its live cells",
            Loss::Pins => "pinned cells become free",
            Loss::Position => "the cells move to (0, 0)",
            Loss::Generation => "the generation becomes 0",
            Loss::LiveEdges => "the live edges become dead",
        })
    }
}

impl Format {
    /// What this board would lose by being written in this format and read back with
    /// [`Pattern::to_stepper`](crate::Pattern::to_stepper).
    ///
    /// It sees only the board. The table on [`Format`] says which formats also keep a name, an
    /// author and comments.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_io::{Format, Loss};
    ///
    /// let replicator = life_io::parse("x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!")?;
    /// let board = replicator.to_sparse()?;
    /// assert_eq!(Format::HashDot.losses(&board), [Loss::Rule, Loss::Unboundedness]);
    /// assert_eq!(Format::Rle.losses(&board), []);
    /// # Ok::<(), life_io::Error>(())
    /// ```
    pub fn losses(self, board: &dyn Stepper) -> Vec<Loss> {
        let keeps_all = matches!(self, Format::Rle | Format::Macrocell);
        let keeps_rule_and_position =
            keeps_all || matches!(self, Format::Life105 | Format::Life106);
        let edges = match board.topology() {
            Topology::Bounded { edges, .. } => Some(edges),
            _ => None,
        };
        let is_moved = || {
            let live = board.bounds().unwrap_or_default();
            edges.is_none() && (live.left(), live.top()) != (0, 0)
        };
        [
            (
                Loss::Rule,
                !keeps_rule_and_position && board.rule() != Rule::LIFE,
            ),
            (
                Loss::Edges,
                !keeps_all && !self.is_matrix() && edges.is_some(),
            ),
            (
                Loss::Wrapping,
                self.is_matrix() && edges == Some(Edges::Wrap),
            ),
            (
                Loss::LiveEdges,
                (keeps_all || self.is_matrix()) && edges == Some(Edges::Alive),
            ),
            (Loss::Unboundedness, self.is_matrix() && edges.is_none()),
            (Loss::Pins, !board.pinned_cells().is_empty()),
            (Loss::Position, !keeps_rule_and_position && is_moved()),
            (Loss::Generation, !keeps_all && board.generation() > 0),
        ]
        .into_iter()
        .filter_map(|(loss, applies)| applies.then_some(loss))
        .collect()
    }
}
