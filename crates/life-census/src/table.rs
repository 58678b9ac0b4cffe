//! The shapes that are known to repeat, so that each is stepped, split and named only once.

use std::ops::Index;

use hashbrown::HashMap;
use life_core::{Error, SparseGrid, Stepper};

use crate::apgcode;
use crate::cells::{self, Cell};
use crate::orbit::Orbit;
use crate::split::split;
use crate::watch::{Patience, watch};

/// A shape that repeats when it is alone, in one phase and one orientation.
struct Form {
    orbit: Orbit,
    /// The largest population of any phase.
    peak: u64,
    /// It costs the most to work out, so it waits until a board has settled.
    content: Option<Content>,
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

pub(crate) struct Table {
    forms: Vec<Form>,
    by_shape: HashMap<Vec<Cell>, usize>,
    /// The cells that all forms hold.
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
    ///
    /// What repeats beyond the patience is not found, even if the table has it, so that no answer
    /// depends on the questions before it.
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
        cells::draw(&mut self.board, self.shape.iter().copied())?;
        let course = watch(&mut self.board, &self.shape, patience)?;
        let Some((motion, peak)) = course.and_then(|it| Some((it.motion?, it.peak()))) else {
            return Ok(None);
        };
        let orbit = Orbit::record(&mut self.board, motion)?;
        self.size += orbit.size();
        cells::check_list(&self.board, self.size as u64, "cells", 32)?;
        self.by_shape.insert(self.shape.clone(), self.forms.len());
        self.forms.push(Form {
            orbit,
            peak,
            content: None,
        });
        Ok(Some(self.forms.len() - 1))
    }

    /// Splits a form into its objects and gives them their codes, unless that has been done.
    #[inline]
    pub(crate) fn name(&mut self, placed: Placed) -> Result<(), Error> {
        if self.forms[placed.form].content.is_none() {
            self.forms[placed.form].content = Some(self.content(placed.form)?);
        }
        Ok(())
    }

    #[cold]
    fn content(&mut self, form: usize) -> Result<Content, Error> {
        let Form { orbit, peak, .. } = &self.forms[form];
        let patience = Patience {
            generations: orbit.motion.period,
            population: *peak,
        };
        cells::draw(&mut self.board, orbit.start().iter().copied())?;
        let pieces = split(&mut self.board, orbit.motion.period)?;
        if pieces.iter().count() == 1 {
            // The board is in some phase of it, and any gives the same code.
            return apgcode::repeating(&mut self.board, orbit.motion).map(Content::Object);
        }
        let mut parts = Vec::new();
        for piece in pieces.iter() {
            let part = (self.find(piece, patience)?)
                .expect("a part evolves as it does in the whole, so it repeats with it");
            self.name(part)?;
            parts.push(part);
        }
        Ok(Content::Parts(parts))
    }

    /// Visits the objects that a form is made of, each with its apgcode. It must have been
    /// [named](Self::name).
    pub(crate) fn for_each_object<'a>(
        &'a self,
        placed: Placed,
        visit: &mut impl FnMut(Placed, &'a str),
    ) {
        let content = self.forms[placed.form].content.as_ref();
        match content.expect("the form has been named") {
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
