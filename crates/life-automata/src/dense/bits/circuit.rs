//! A two-state rule as a list of gates, which are applied to whole blocks of cells.
//!
//! The gates are the nodes of the rule's binary decision diagram. Each chooses between two earlier
//! signals by an input. A rule of counts takes a handful, and a Hensel rule about a hundred.

use life_core::Rule;
use multiversion::multiversion;

use super::{BLOCK, Block};
use crate::dense::vectors::Aligned;
use crate::memory::Full;

/// Signals 0 and 1 are those constants. The inputs follow, and then one signal for each gate.
const FIRST_INPUT: usize = 2;

#[derive(Clone, Copy, PartialEq)]
struct Gate {
    input: usize,
    /// The signals given where the input is 0, and where it is 1.
    choices: [usize; 2],
}

/// What a circuit is told about each cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Inputs {
    /// Whether it lives, and then the four binary digits of the live cells among all nine.
    Count,
    /// Each of the nine, numbered as the bits of [`Rule::next`].
    Cells,
}

#[derive(Clone)]
pub(super) struct Circuit {
    pub(super) inputs: Inputs,
    gates: Vec<Gate>,
    output: usize,
    /// A block for each signal.
    signals: Aligned<u8>,
}

impl Circuit {
    pub(super) fn new(rule: Rule) -> Result<Circuit, Full> {
        let (inputs, table): (_, Vec<_>) = match rule.counts() {
            Some((birth, survival)) => {
                let answer = |index: u32| {
                    let neighbors = (index / 2)
                        .checked_sub(index % 2)
                        .filter(|count| *count <= 8)?;
                    Some([&birth, &survival][index as usize % 2].contains(&neighbors))
                };
                (Inputs::Count, (0..32).map(answer).collect())
            }
            None => (
                Inputs::Cells,
                (0..512).map(|block| Some(rule.next(block))).collect(),
            ),
        };
        let first_gate = FIRST_INPUT + table.len().ilog2() as usize;
        let mut gates = Vec::new();
        let output = build(&table, first_gate, &mut gates);
        let mut signals = Aligned::zeros((first_gate + gates.len()) * BLOCK)?;
        signals[BLOCK..2 * BLOCK].fill(u8::MAX);
        Ok(Circuit {
            inputs,
            gates,
            output,
            signals,
        })
    }

    /// Where the caller puts the inputs.
    pub(super) fn inputs_mut(&mut self) -> &mut [Block] {
        &mut self.signals.as_chunks_mut().0[FIRST_INPUT..]
    }

    /// Which cells the rule makes alive.
    pub(super) fn run(&mut self) -> &Block {
        let (signals, _) = self.signals.as_chunks_mut();
        let first_gate = signals.len() - self.gates.len();
        for (index, gate) in (first_gate..).zip(&self.gates) {
            let (earlier, later) = signals.split_at_mut(index);
            run_gate(gate, earlier, &mut later[0]);
        }
        &signals[self.output]
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn run_gate(gate: &Gate, signals: &[Block], output: &mut Block) {
    let input = &signals[gate.input];
    let (zero, one) = (&signals[gate.choices[0]], &signals[gate.choices[1]]);
    // Most gates have the constant 0 as a choice, which saves a load and two operations.
    match gate.choices {
        [0, _] => {
            for x in 0..BLOCK {
                output[x] = one[x] & input[x];
            }
        }
        [_, 0] => {
            for x in 0..BLOCK {
                output[x] = zero[x] & !input[x];
            }
        }
        _ => {
            for x in 0..BLOCK {
                output[x] = zero[x] & !input[x] | one[x] & input[x];
            }
        }
    }
}

/// Adds the gates for a truth table, in which `None` is a case that cannot occur, and gives the
/// signal that has its answers.
fn build(table: &[Option<bool>], first_gate: usize, gates: &mut Vec<Gate>) -> usize {
    if let [answer] = table {
        return usize::from(*answer == Some(true));
    }
    let (low, high) = table.split_at(table.len() / 2);
    let pairs = || low.iter().zip(high);
    if pairs().all(|(low, high)| low.is_none() || high.is_none() || low == high) {
        let merged: Vec<_> = pairs().map(|(low, high)| low.or(*high)).collect();
        return build(&merged, first_gate, gates);
    }
    let gate = Gate {
        input: FIRST_INPUT + low.len().ilog2() as usize,
        choices: [low, high].map(|half| build(half, first_gate, gates)),
    };
    if gate.choices == [0, 1] {
        return gate.input;
    }
    let known = gates.iter().position(|other| *other == gate);
    first_gate
        + known.unwrap_or_else(|| {
            gates.push(gate);
            gates.len() - 1
        })
}
