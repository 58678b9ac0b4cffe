//! The shapes that are known to repeat, so that each is stepped, split and named only once.

use std::ops::Index;

use hashbrown::HashMap;
use life_core::{Error, SparseGrid, Stepper};

use crate::apgcode::Encoder;
use crate::cells::{self, Cell};
use crate::orbit::{Motion, Orbit};
use crate::split::split;

/// A shape that repeats when it is alone, in one phase and one orientation.
pub(crate) struct Form {
    pub(crate) orbit: Orbit,
    /// The largest population of any phase.
    peak: u64,
    content: Content,
}

enum Content {
    /// One object, with its apgcode.
    Object(String),
    /// Parts that evolve alone as they do together.
    Parts(Vec<Placed>),
}

/// A form of the table, with the first of its cells at `origin`.
#[derive(Clone, Copy)]
pub(crate) struct Placed {
    form: usize,
    pub(crate) origin: Cell,
}

/// How far a shape is followed. What repeats beyond this is not found, even if the table has it,
/// so that no answer depends on the questions before it.
#[derive(Clone, Copy)]
pub(crate) struct Patience {
    pub(crate) generations: u64,
    pub(crate) population: u64,
}

pub(crate) struct Table {
    forms: Vec<Form>,
    by_shape: HashMap<Vec<Cell>, usize>,
    /// The cells of all phases of all forms.
    size: usize,
    shape: Vec<Cell>,
    /// Where a shape is stepped alone.
    board: SparseGrid,
}

impl Table {
    /// For the rule and the memory limit of this board.
    pub(crate) fn new(like: &SparseGrid) -> Result<Table, Error> {
        let mut board = cells::blank(like)?;
        board.set_generation(0)?;
        Ok(Table {
            forms: Vec::new(),
            by_shape: HashMap::new(),
            size: 0,
            shape: Vec::new(),
            board,
        })
    }

    /// Forgets everything if it has grown large. Nothing placed before may be used afterwards.
    pub(crate) fn trim(&mut self) {
        const MOST_CELLS: usize = 1 << 19;

        if self.size > MOST_CELLS {
            self.forms.clear();
            self.by_shape.clear();
            self.size = 0;
        }
    }

    /// The form of some cells, if they repeat when alone. There is at least one.
    pub(crate) fn find(
        &mut self,
        cells: &[Cell],
        patience: Patience,
    ) -> Result<Option<Placed>, Error> {
        let origin = cells[0];
        self.shape.clear();
        self.shape.extend(cells.iter().map(|cell| *cell - origin));
        let form = match self.by_shape.get(&self.shape) {
            Some(&form) => Some(form),
            None => self.learn(patience)?,
        };
        let is_in_reach = |form: &usize| {
            let form = &self.forms[*form];
            form.orbit.motion.period <= patience.generations && form.peak <= patience.population
        };
        Ok(form.filter(is_in_reach).map(|form| Placed { form, origin }))
    }

    #[cold]
    fn learn(&mut self, patience: Patience) -> Result<Option<usize>, Error> {
        let Some((motion, peak)) = self.follow(patience)? else {
            return Ok(None);
        };
        let orbit = Orbit::record(&mut self.board, motion)?;
        let shape = orbit.phases[0].clone();
        let pieces = split(&orbit, self.board.rule());
        let content = if pieces.iter().count() == 1 {
            let mut encoder = Encoder::default();
            orbit
                .phases
                .iter()
                .for_each(|phase| encoder.add_phase(phase));
            Content::Object(encoder.finish(motion))
        } else {
            let parts = pieces.iter().map(|piece| self.find(piece, patience));
            match parts.collect::<Result<_, _>>()? {
                Some(parts) => Content::Parts(parts),
                None => return Ok(None),
            }
        };
        self.size += orbit.phases.iter().map(Vec::len).sum::<usize>();
        self.by_shape.insert(shape, self.forms.len());
        self.forms.push(Form {
            orbit,
            peak,
            content,
        });
        Ok(Some(self.forms.len() - 1))
    }

    /// Steps the shape until it is back, and gives its largest population too.
    fn follow(&mut self, patience: Patience) -> Result<Option<(Motion, u64)>, Error> {
        cells::draw(&mut self.board, self.shape.iter().copied())?;
        let mut peak = 0;
        for age in 1..=patience.generations {
            self.board.step()?;
            let population = cells::population(&self.board);
            peak = peak.max(population);
            if population == 0 || population > patience.population {
                break;
            } else if population == self.shape.len() as u64
                && let Some(motion) = Motion::of(&self.shape, &self.board, age)
            {
                return Ok(Some((motion, peak)));
            }
        }
        Ok(None)
    }

    /// Visits the objects that a form is made of, each with its apgcode.
    pub(crate) fn for_each_object<'a>(
        &'a self,
        placed: Placed,
        visit: &mut impl FnMut(Placed, &'a str),
    ) {
        match &self.forms[placed.form].content {
            Content::Object(apgcode) => visit(placed, apgcode),
            Content::Parts(parts) => {
                for part in parts {
                    let origin = placed.origin + part.origin;
                    self.for_each_object(Placed { origin, ..*part }, visit);
                }
            }
        }
    }

    /// Where the cells of a form are after `age` generations.
    pub(crate) fn cells_at(&self, placed: Placed, age: u64) -> impl Iterator<Item = Cell> {
        self[placed].cells_at(placed.origin, age)
    }
}

impl Index<Placed> for Table {
    type Output = Orbit;

    fn index(&self, placed: Placed) -> &Orbit {
        &self.forms[placed.form].orbit
    }
}
