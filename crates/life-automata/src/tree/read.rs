//! Reading the tree's cells without expanding it.

use std::ops::ControlFlow;

use hashbrown::HashMap;
use life_core::Run;

use super::store::Id;
use super::{Place, Root, Tree};
use crate::area::{Area, Span};
use crate::output::{Picture, Runs};

/// The highest states already found, by level, square and the part of it asked about.
type Highest = HashMap<(u8, Id, Area), Option<u8>>;

impl Tree {
    fn is_blank_at(&self, place: Place) -> bool {
        self.root.blanks[usize::from(place.level)] == place.id
    }

    pub(crate) fn get(&self, x: i64, y: i64) -> u8 {
        let mut place = self.place_of(&self.root);
        if !place.area().includes(Run { x, y, len: 1 }.into()) {
            return self.root.blanks[0] as u8;
        }
        let [x, y] = [
            i128::from(x) - place.corner[0],
            i128::from(y) - place.corner[1],
        ];
        for level in (1..=place.level).rev() {
            let index = (y >> (level - 1) & 1) * 2 + (x >> (level - 1) & 1);
            place.id = self.store.quarters(level, place.id)[index as usize];
        }
        place.id as u8
    }

    pub(crate) fn bounds(&self) -> Option<Area> {
        self.bounds_of(&self.root)
    }

    pub(super) fn bounds_of(&self, root: &Root) -> Option<Area> {
        let whole = self.place_of(root).area();
        let [columns, rows] = whole.0;
        // The quarters on each side.
        let (west, east) = ([0, 2], [1, 3]);
        let (north, south) = ([0, 1], [2, 3]);
        let trimmed = |span: Span, first, last| Span {
            start: span.start + self.margin(root, first, last),
            end: span.end - self.margin(root, last, first),
        };
        let is_blank = root.blanks.last() == Some(&root.id);
        (!is_blank).then(|| Area([trimmed(columns, west, east), trimmed(rows, north, south)]))
    }

    /// The blank columns or rows along one side of a root that is not blank. `near` are the quarters
    /// on that side. Only the distinct squares along the pattern's edge are visited.
    fn margin(&self, root: &Root, near: [usize; 2], far: [usize; 2]) -> i128 {
        let (mut margin, mut edge) = (0, vec![root.id]);
        for level in (1..=root.level()).rev() {
            let blank = root.blanks[usize::from(level) - 1];
            let filled = |side: [usize; 2]| -> Vec<Id> {
                let mut filled = Vec::new();
                for id in &edge {
                    let quarters = self.store.quarters(level, *id);
                    filled.extend([quarters[side[0]], quarters[side[1]]]);
                }
                filled.retain(|id| *id != blank);
                filled
            };
            let mut next = filled(near);
            if next.is_empty() {
                margin += 1 << (level - 1);
                next = filled(far);
            }
            next.sort_unstable();
            next.dedup();
            edge = next;
        }
        margin
    }

    /// Adds up the cells in each state but the background.
    pub(crate) fn count(&self, counts: &mut [u128]) {
        // How often each square of a level stands in the tree.
        let mut copies: HashMap<Id, u128> = [(self.root.id, 1)].into();
        for level in (1..=self.root.level()).rev() {
            let blank = self.root.blanks[usize::from(level) - 1];
            for (id, times) in std::mem::take(&mut copies) {
                for quarter in self.store.quarters(level, id) {
                    if quarter != blank {
                        *copies.entry(quarter).or_default() += times;
                    }
                }
            }
        }
        for (state, times) in copies {
            counts[state as usize] = times;
        }
    }

    pub(crate) fn for_each_run(&self, area: Area, runs: &mut Runs) -> ControlFlow<()> {
        let root = self.place_of(&self.root);
        let [columns, rows] = area.intersection(root.area()).0;
        let mut scan = RowScan {
            tree: self,
            runs,
            columns,
            y: rows.start,
            next_y: rows.end,
            pieces: 0,
        };
        while scan.y < rows.end && columns.len() > 0 {
            scan.visit(root)?;
            scan.y = std::mem::replace(&mut scan.next_y, rows.end);
        }
        ControlFlow::Continue(())
    }

    pub(crate) fn render(&self, picture: &mut Picture) {
        self.render_square(self.place_of(&self.root), picture, &mut Highest::new());
    }

    fn render_square(&self, place: Place, picture: &mut Picture, known: &mut Highest) {
        let shown = place.area().intersection(picture.area);
        if shown.is_empty() || self.is_blank_at(place) {
            return;
        }
        if u32::from(place.level) > picture.zoom {
            for quarter in place.quarters(&self.store) {
                self.render_square(quarter, picture, known);
            }
            return;
        }
        // The square is no larger than a pixel, so it touches at most four.
        let [columns, rows] = [0, 1].map(|axis| {
            picture.pixel_of(axis, shown.0[axis].start)
                ..=picture.pixel_of(axis, shown.0[axis].end - 1)
        });
        for pixel in rows.flat_map(|y| columns.clone().map(move |x| [x, y])) {
            if let Some(state) =
                self.highest(place, picture.cells_of(pixel).intersection(shown), known)
            {
                picture.show(pixel, state);
            }
        }
    }

    /// The highest state but the background in the part of a square that lies in `area`.
    fn highest(&self, place: Place, area: Area, known: &mut Highest) -> Option<u8> {
        /// A smaller square is quicker to search than to look up.
        const REMEMBERED_LEVEL: u8 = 3;
        let area = area.intersection(place.area());
        if area.is_empty() || self.is_blank_at(place) {
            return None;
        } else if place.level == 0 {
            return Some(place.id as u8);
        }
        let own_part = [0, 1].map(|axis| {
            Span::new(
                area.0[axis].start - place.corner[axis],
                area.0[axis].len() as i128,
            )
        });
        let key = (place.level, place.id, Area(own_part));
        let is_remembered = place.level >= REMEMBERED_LEVEL;
        if is_remembered && let Some(state) = known.get(&key) {
            return *state;
        }
        let quarters = place.quarters(&self.store).into_iter();
        let state = quarters
            .filter_map(|quarter| self.highest(quarter, area, known))
            .max();
        if is_remembered {
            known.insert(key, state);
        }
        state
    }
}

/// A walk along one row, which also finds the next row that may have anything.
struct RowScan<'a, 'b> {
    tree: &'a Tree,
    runs: &'a mut Runs<'b>,
    columns: Span,
    y: i128,
    next_y: i128,
    /// The pieces of runs found so far.
    pieces: u64,
}

impl RowScan<'_, '_> {
    /// Visits a square that the row passes through.
    fn visit(&mut self, place: Place) -> ControlFlow<()> {
        let own_columns = place.area().0[0];
        let shown = own_columns.intersection(self.columns);
        if shown.len() == 0 || self.tree.is_blank_at(place) {
            return ControlFlow::Continue(());
        }
        if let Some(state) = self.one_state(place)
            && state != self.tree.root.blanks[0]
        {
            self.next_y = self.y + 1;
            self.pieces += 1;
            let (x, y, len) = (shown.start as i64, self.y as i64, shown.len() as u64);
            return self.runs.push(Run { x, y, len }, state as u8);
        }

        let [nw, ne, sw, se] = place.quarters(&self.tree.store);
        let is_in_north = self.y < sw.corner[1];
        if is_in_north && !(self.tree.is_blank_at(sw) && self.tree.is_blank_at(se)) {
            self.next_y = self.next_y.min(sw.corner[1]);
        }
        let (west, east) = if is_in_north { (nw, ne) } else { (sw, se) };
        let before = self.pieces;
        self.visit(west)?;
        // If the west half has nothing in this row, neither has its copy.
        if west.id == east.id && self.pieces == before && shown == own_columns {
            return ControlFlow::Continue(());
        }
        self.visit(east)
    }

    /// The state of the row's cells in a square, if its halves are plainly the same all the way down.
    fn one_state(&self, place: Place) -> Option<Id> {
        let y = (self.y - place.corner[1]) as u64;
        (1..=place.level).rev().try_fold(place.id, |id, level| {
            let west = 2 * (y >> (level - 1) & 1) as usize;
            let quarters = self.tree.store.quarters(level, id);
            (quarters[west] == quarters[west + 1]).then_some(quarters[west])
        })
    }
}
