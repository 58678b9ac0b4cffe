//! [`SparseGridNd`] in two dimensions, as a [`Stepper`]. Cells are `[y, x]` here, as it keeps them.
//!
//! Every function is `#[inline]`, so that like the generic rest of the type it is compiled only in a
//! program that uses it.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::{NdRule, SparseGridNd};
use crate::edit::{self, Piece};
use crate::rows::try_for_each_run;
use crate::{Blend, Error, Placement, Progress, Rect, Rule, Run, Stepper, Topology};

impl SparseGridNd<2> {
    /// The first run of `area` from the cell `at` on. It moves `at` past that run.
    #[inline]
    fn next_run(&self, area: Rect, at: &mut [i64; 2]) -> Option<Run> {
        loop {
            let mut cells = self.live.iter_from(*at);
            let [y, x] = cells.next().filter(|[y, _]| *y < area.bottom())?;
            if area.contains(x, y) {
                let rest = (x + 1..area.right()).take_while(|x| cells.next() == Some([y, *x]));
                let len = 1 + rest.count() as u64;
                *at = [y, x + len as i64];
                return Some(Run { x, y, len });
            }
            *at = [y + i64::from(x >= area.left()), area.left()];
        }
    }

    /// Kills the cells of `area`, but for those that are `spared`.
    #[inline]
    fn erase(&mut self, area: Rect, spared: &[[i64; 2]]) {
        let mut at = [area.top(), area.left()];
        while let Some(run) = self.next_run(area, &mut at) {
            for cell in cells_of(run.area()).filter(|cell| spared.binary_search(cell).is_err()) {
                self.live.remove(cell);
            }
        }
    }

    /// Makes `cells` alive, or fails and changes nothing. It gives those that were dead.
    #[inline]
    fn add(
        &mut self,
        cells: impl Iterator<Item = [i64; 2]>,
        count: u128,
    ) -> Result<Vec<[i64; 2]>, Error> {
        let most = count + self.population();
        let mut born = Vec::new();
        Self::make_room(most, || born.try_reserve_exact(count as usize))?;
        born.extend(cells.filter(|cell| !self.live.contains(*cell)));
        Self::make_room(most, || {
            born.iter().try_for_each(|cell| self.live.insert(*cell))
        })
        .inspect_err(|_| born.iter().for_each(|cell| self.live.remove(*cell)))?;
        Ok(born)
    }

    #[inline]
    fn apply(&mut self, source: &dyn Stepper, piece: &Piece) -> Result<(), Error> {
        let mut cells = Vec::new();
        if piece.blend == Blend::Erase {
            // Only what lands on a live cell matters, so an eraser may be of any size.
            try_for_each_run(self, piece.to, |own| {
                let list = |run: Run| Self::list(&mut cells, piece.landing(run.area()));
                try_for_each_run(source, piece.origin(own.area()), list)
            })?;
            cells.into_iter().for_each(|cell| self.live.remove(cell));
            return Ok(());
        }
        if source
            .bounds()
            .is_some_and(|all| all.intersection(piece.from) == all)
        {
            let count = source.population();
            Self::make_room(count, || cells.try_reserve_exact(count as usize))?;
        }
        try_for_each_run(source, piece.from, |run| {
            Self::list(&mut cells, piece.landing(run.area()))
        })?;
        cells.sort_unstable();
        let born = self.add(cells.iter().copied(), cells.len() as u128)?;
        if piece.blend == Blend::Replace {
            self.erase(piece.to, &cells);
        } else if piece.blend == Blend::Xor {
            cells.retain(|cell| born.binary_search(cell).is_err());
            cells.into_iter().for_each(|cell| self.live.remove(cell));
        }
        Ok(())
    }

    /// Appends the cells of `area` to a list.
    #[inline]
    fn list(cells: &mut Vec<[i64; 2]>, area: Rect) -> Result<(), Error> {
        let more = size_of_area(area);
        Self::make_room(cells.len() as u128 + more, || {
            cells.try_reserve(more as usize)
        })?;
        cells.extend(cells_of(area));
        Ok(())
    }
}

#[inline]
fn size_of_area(area: Rect) -> u128 {
    u128::from(area.width()) * u128::from(area.height())
}

#[inline]
fn cells_of(area: Rect) -> impl Iterator<Item = [i64; 2]> {
    (area.top()..area.bottom()).flat_map(move |y| (area.left()..area.right()).map(move |x| [y, x]))
}

impl Stepper for SparseGridNd<2> {
    #[inline]
    fn advance(&mut self, generations: u64) -> Result<(), Error> {
        SparseGridNd::advance(self, generations)
    }

    #[inline]
    fn rule(&self) -> Rule {
        let mask = |counts: &BTreeSet<u32>| counts.iter().map(|count| 1 << count).sum();
        match &self.rule {
            NdRule::Counts { birth, survival } => Rule::from_masks(mask(birth), mask(survival)),
            NdRule::Table(rule) => *rule,
        }
    }

    #[inline]
    fn topology(&self) -> Topology {
        Topology::Unbounded
    }

    #[inline]
    fn generation(&self) -> u64 {
        self.generation
    }

    #[inline]
    fn population(&self) -> u128 {
        SparseGridNd::population(self)
    }

    #[inline]
    fn bounds(&self) -> Option<Rect> {
        let cells = self.live.iter().map(|[y, x]| Rect::new(x, y, 1, 1));
        cells.reduce(Rect::union)
    }

    #[inline]
    fn for_each_run(
        &self,
        area: Rect,
        visit: &mut dyn FnMut(Run) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let mut at = [area.top(), area.left()];
        let _ = core::iter::from_fn(|| self.next_run(area, &mut at)).try_for_each(visit);
        Ok(())
    }

    #[inline]
    fn set_cell(&mut self, x: i64, y: i64, alive: bool) -> Result<(), Error> {
        self.topology().check_cell(x, y)?;
        self.set([x, y], alive)
    }

    #[inline]
    fn set_rule(&mut self, rule: Rule) -> Result<(), Error> {
        rule.check_unbounded()?;
        self.rule = NdRule::Table(rule);
        Ok(())
    }

    #[inline]
    fn set_generation(&mut self, generation: u64) -> Result<(), Error> {
        self.generation = generation;
        Ok(())
    }

    #[inline]
    fn advance_with(
        &mut self,
        generations: u64,
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<u64, Error> {
        self.run(generations, progress)
    }

    #[inline]
    fn cell(&self, x: i64, y: i64) -> Result<bool, Error> {
        Ok(self.is_alive([x, y]))
    }

    #[inline]
    fn set_run(&mut self, run: Run, alive: bool) -> Result<(), Error> {
        self.topology().check_run(run)?;
        self.set_area(run.area(), alive)
    }

    #[inline]
    fn paste(&mut self, source: &dyn Stepper, dx: i64, dy: i64) -> Result<(), Error> {
        let piece = edit::pasted(Topology::Unbounded, source, dx, dy)?;
        piece.map_or(Ok(()), |piece| self.apply(source, &piece))
    }

    #[inline]
    fn stamp(&mut self, source: &dyn Stepper, placement: Placement) -> Result<(), Error> {
        // The plane does not wrap, so there is one piece at most.
        let piece = edit::pieces(Topology::Unbounded, source, placement)?.pop();
        piece.map_or(Ok(()), |piece| self.apply(source, &piece))
    }

    #[inline]
    fn set_area(&mut self, area: Rect, alive: bool) -> Result<(), Error> {
        match alive {
            _ if area.is_empty() => {}
            true => drop(self.add(cells_of(area), size_of_area(area))?),
            false => self.erase(area, &[]),
        }
        Ok(())
    }
}
