//! Which circuit runs a rule, and the way from a backend's loop into it.

use super::amended::Amended;
use super::polynomial::{Functions, Hexagon, Polynomial};
use super::row::RowCells;
use super::select::with_isa;
use super::table::Tables;
use super::{Circuit, Conway, Isa, Job, Kernel, Row, Vector};
use crate::Rule;
use crate::rule::{Counts, Neighbours};

/// Work to compile once for each instruction set and circuit, so it should be small.
pub(crate) trait StepJob {
    type Output;

    /// Implementations must be `#[inline(always)]`.
    fn run<I: Isa, C: Circuit>(self, isa: I, circuit: C) -> Self::Output;
}

/// A rule, with the fastest circuit that runs it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Engine {
    rule: Rule,
    pub(super) logic: Logic,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Logic {
    Conway,
    Polynomial(Polynomial),
    Hexagon(Hexagon),
    Amended(Amended),
    Tables(Tables),
}

impl Engine {
    pub(crate) fn new(rule: Rule) -> Self {
        let logic = match (rule != Rule::LIFE).then(|| Counts::of(rule)) {
            None => Logic::Conway,
            Some(Some(counts)) if counts.neighbours == Neighbours::Moore => {
                Logic::Polynomial(Polynomial::new(counts))
            }
            Some(Some(counts)) => Logic::Hexagon(Hexagon::new(counts)),
            Some(None) => {
                Amended::new(rule).map_or_else(|| Logic::Tables(Tables::new(rule)), Logic::Amended)
            }
        };
        Engine { rule, logic }
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule
    }

    /// Quicker than comparing rules, which shows in a step of a small board.
    #[inline]
    pub(crate) fn is_conway(&self) -> bool {
        matches!(self.logic, Logic::Conway)
    }

    /// Runs a job on the [chosen](Kernel::chosen) kernel, for a few predictable branches and a call.
    #[inline]
    pub(crate) fn run<J: StepJob>(&self, job: J) -> J::Output {
        with_isa!(Kernel::chosen(), |isa| self.run_on(isa, job))
    }

    #[inline]
    fn run_on<I: Isa, J: StepJob>(&self, isa: I, job: J) -> J::Output {
        if I::IS_LAST_RESORT {
            return match &self.logic {
                Logic::Conway => isa.enter(WithCircuit(job, Conway)),
                logic => isa.enter(WithCircuit(job, OutOfLine::new(logic))),
            };
        }
        match &self.logic {
            Logic::Conway => isa.enter(WithCircuit(job, Conway)),
            Logic::Polynomial(circuit) => isa.enter(WithFunctions(job, *circuit)),
            Logic::Hexagon(circuit) => isa.enter(WithFunctions(job, *circuit)),
            Logic::Amended(amended) => isa.enter(WithFunctions(job, amended.flipped())),
            Logic::Tables(tables) => isa.enter(WithCircuit(job, tables.circuit())),
        }
    }
}

struct WithCircuit<J, C>(J, C);

impl<J: StepJob, C: Circuit> Job for WithCircuit<J, C> {
    type Output = J::Output;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> J::Output {
        self.0.run(isa, self.1)
    }
}

/// The same for a circuit that has a polynomial, and so needs [`Functions`] beside it. They are made
/// inside the job, where they can be written a whole vector at a time.
struct WithFunctions<J, C>(J, C);

impl<J: StepJob, C> Job for WithFunctions<J, C>
where
    for<'a> (C, &'a Functions): Circuit,
{
    type Output = J::Output;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> J::Output {
        self.0.run(isa, (self.1, &Functions::new()))
    }
}

/// Any circuit, behind a call for each vector. That is slower to run, but each job is then compiled
/// once for all of them.
#[derive(Clone, Copy)]
struct OutOfLine<'a> {
    logic: &'a Logic,
    is_transposed: bool,
}

impl<'a> OutOfLine<'a> {
    fn new(logic: &'a Logic) -> Self {
        OutOfLine {
            logic,
            is_transposed: false,
        }
    }

    #[inline(always)]
    fn apply<V: Vector, C: Circuit>(self, circuit: C, rows: [RowCells<V>; 3]) -> V {
        let [above, row, below] = rows.map(|row| C::Row::new(row.left, row.centre, row.right));
        let circuit = if self.is_transposed {
            circuit.transposed()
        } else {
            circuit
        };
        circuit.next(above, row, below)
    }
}

impl Circuit for OutOfLine<'_> {
    const IS_SHORT: bool = false;

    type Row<V: Vector> = RowCells<V>;

    #[inline(never)]
    fn next<V: Vector>(self, above: RowCells<V>, row: RowCells<V>, below: RowCells<V>) -> V {
        let rows = [above, row, below];
        match self.logic {
            Logic::Conway => self.apply(Conway, rows),
            Logic::Polynomial(circuit) => self.apply((*circuit, &Functions::new()), rows),
            Logic::Hexagon(circuit) => self.apply((*circuit, &Functions::new()), rows),
            Logic::Amended(amended) => self.apply((amended.flipped(), &Functions::new()), rows),
            Logic::Tables(tables) => self.apply(tables.circuit(), rows),
        }
    }

    fn transposed(self) -> Self {
        OutOfLine {
            is_transposed: !self.is_transposed,
            ..self
        }
    }
}
