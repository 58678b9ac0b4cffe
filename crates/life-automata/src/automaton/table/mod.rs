//! A rule file's `@TABLE`: a list of transitions, of which the first that matches wins.
//!
//! Nothing is expanded. A transition is matched against the cells when they are met, and the
//! [cache](super::lookup) keeps the answer.
//!
//! A variable that stands twice in a transition is *bound*: it has one value there. Several values
//! may fit, under different symmetries, and give different results. As in Golly, the winner is the
//! first in the order that the variable lists them, and variables later in the alphabet are settled
//! first.

mod read;

/// A set of states.
#[derive(Clone, Copy, Default)]
struct States([u64; 4]);

impl States {
    fn of(states: &[u8]) -> States {
        let mut set = States::default();
        states.iter().for_each(|state| set.insert(*state));
        set
    }

    fn insert(&mut self, state: u8) {
        self.0[usize::from(state / 64)] |= 1 << (state % 64);
    }

    fn contains(&self, state: u8) -> bool {
        self.0[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }

    fn includes(&self, other: &States) -> bool {
        (0..4).all(|word| other.0[word] & !self.0[word] == 0)
    }
}

/// The states that an item stands for. The first 256 variables are the states themselves.
#[derive(Default)]
struct Variable {
    /// In the order written.
    values: Vec<u8>,
    set: States,
}

/// An index of a [`Variable`].
type Item = usize;

struct Transition {
    /// The centre, and then the neighbours.
    inputs: Vec<Item>,
    output: Item,
    /// The bound variables, in the order that they are settled.
    bound: Vec<Item>,
    /// The states that the inputs name outright, for a quick refusal.
    needed: States,
}

enum Symmetry {
    /// For each rotation or reflection, the neighbour that each input is held against.
    Images(Vec<Vec<usize>>),
    /// The neighbours may stand in any order.
    Permute,
}

pub(super) struct Table {
    pub(super) states: usize,
    /// The neighbours in the order of a transition's inputs, each numbered clockwise from north.
    pub(super) neighbors: &'static [usize],
    symmetry: Symmetry,
    variables: Vec<Variable>,
    transitions: Vec<Transition>,
}

impl Table {
    pub(super) fn next(&self, center: u8, neighbors: [u8; 8]) -> u8 {
        let mut cells = [center; 9];
        for (cell, index) in cells[1..].iter_mut().zip(self.neighbors) {
            *cell = neighbors[*index];
        }
        let cells = &cells[..=self.neighbors.len()];
        let present = States::of(cells);
        let candidates = self.transitions.iter().filter(|transition| {
            present.includes(&transition.needed)
                && self.variables[transition.inputs[0]].set.contains(center)
        });
        for transition in candidates {
            let mut items = [transition.output; 10];
            items[..cells.len()].copy_from_slice(&transition.inputs);
            if let Some(state) = self.settle(items, &transition.bound, cells) {
                return state;
            }
        }
        center
    }

    /// Tries the values of the `bound` variables in `items`, which are a transition's inputs and,
    /// last, its output. Gives the output if the cells match.
    fn settle(&self, items: [Item; 10], bound: &[Item], cells: &[u8]) -> Option<u8> {
        let inputs = &items[..cells.len()];
        let Some((variable, others)) = bound.split_first() else {
            return (self.matches(inputs, cells)).then(|| self.variables[items[9]].values[0]);
        };
        // A value can fit only if enough cells have it, so at most nine are tried.
        let uses = inputs.iter().filter(|item| *item == variable).count();
        let is_possible = |value: &&u8| cells.iter().filter(|cell| cell == value).count() >= uses;
        let mut values = self.variables[*variable].values.iter().filter(is_possible);
        values.find_map(|value| {
            let settled = items.map(|item| {
                if item == *variable {
                    (*value).into()
                } else {
                    item
                }
            });
            self.settle(settled, others, cells)
        })
    }

    fn matches(&self, inputs: &[Item], cells: &[u8]) -> bool {
        let fits =
            |input: usize, cell: usize| self.variables[inputs[input]].set.contains(cells[cell]);
        let count = self.neighbors.len();
        fits(0, 0)
            && match &self.symmetry {
                Symmetry::Images(images) => (images.iter())
                    .any(|image| (0..count).all(|input| fits(1 + input, 1 + image[input]))),
                Symmetry::Permute => {
                    let mut choices = [0; 8];
                    for (input, choices) in choices[..count].iter_mut().enumerate() {
                        let fitting = (0..count).filter(|cell| fits(1 + input, 1 + cell));
                        *choices = fitting.map(|cell| 1 << cell).sum();
                    }
                    let mut takers = [None; 8];
                    (0..count).all(|input| assign(input, &choices, &mut takers, &mut 0))
                }
            }
    }
}

/// Gives `input` a neighbour of its own, moving other inputs to make room: one round of bipartite
/// matching. `choices` has a bit for each neighbour that each input fits, `takers` the input that
/// each neighbour is given to, and `tried` a bit for each neighbour met in this round.
fn assign(
    input: usize,
    choices: &[u8; 8],
    takers: &mut [Option<usize>; 8],
    tried: &mut u8,
) -> bool {
    for cell in 0..8 {
        if (choices[input] & !*tried) >> cell & 1 == 1 {
            *tried |= 1 << cell;
            if takers[cell].is_none_or(|other| assign(other, choices, takers, tried)) {
                takers[cell] = Some(input);
                return true;
            }
        }
    }
    false
}
