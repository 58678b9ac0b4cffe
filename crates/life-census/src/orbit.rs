//! Patterns that come back to their own start, and when two of them meet.

use life_core::{Error, SparseGrid};

use crate::cells::{self, Cell, NEAR};
use crate::envelope::Envelope;

/// An orbit keeps its phases only if they have at most this many cells in all.
const MOST_KEPT_CELLS: u64 = 1 << 17;

/// After `period` generations a pattern is itself again, moved by `shift`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Motion {
    pub(crate) period: u64,
    pub(crate) shift: Cell,
}

impl Motion {
    /// The motion of `start`, if it is what the board shows after `period` generations.
    pub(crate) fn of(start: &[Cell], board: &SparseGrid, period: u64) -> Option<Motion> {
        let mut cells = cells::of(board).peekable();
        let shift = *cells.peek()? - *start.first()?;
        let is_same = cells.eq(start
            .iter()
            .map(|cell| Cell::new(cell.x.wrapping_add(shift.x), cell.y.wrapping_add(shift.y))));
        is_same.then_some(Motion { period, shift })
    }

    pub(crate) fn is_moving(self) -> bool {
        self.shift != Cell::ORIGIN
    }

    /// How far `other` draws ahead on each axis in the product of the two periods.
    fn drift(self, other: Motion) -> [i64; 2] {
        let (ours, theirs) = (self.period as i64, other.period as i64);
        [
            other.shift.x * ours - self.shift.x * theirs,
            other.shift.y * ours - self.shift.y * theirs,
        ]
    }

    pub(crate) fn keeps_pace_with(self, other: Motion) -> bool {
        self.drift(other) == [0, 0]
    }
}

/// Where such a pattern goes. The first cell of the first phase is the origin.
pub(crate) struct Orbit {
    pub(crate) motion: Motion,
    /// Every phase, or only the first if they are too large to keep.
    phases: Vec<Vec<Cell>>,
    /// The cells that live in any phase. A ship has none.
    envelope: Vec<Cell>,
    /// The corners of a box that holds every generation if it glides at the pattern's velocity.
    pub(crate) least: Cell,
    pub(crate) most: Cell,
}

impl Orbit {
    /// Steps through one period from the board's present generation.
    pub(crate) fn record(board: &mut SparseGrid, motion: Motion) -> Result<Orbit, Error> {
        let origin = cells::of(board).next().unwrap_or_default();
        let (mut phases, mut count) = (Vec::new(), 0);
        let mut envelope = Envelope::default();
        let (mut least, mut most) = (Cell::ORIGIN, Cell::ORIGIN);
        let period = motion.period as i64;
        for age in 0..period {
            if age > 0 {
                board.step()?;
            }
            count += cells::population(board);
            if age == 0 || count <= MOST_KEPT_CELLS {
                cells::check_room(board, count)?;
                phases.push(cells::of(board).map(|cell| cell - origin).collect());
            } else {
                phases.truncate(1);
            }
            if !motion.is_moving() {
                envelope.add(board)?;
            }
            let bounds = board.bounds().unwrap_or_default();
            let first = Cell::new(bounds.left(), bounds.top()) - origin;
            let last = Cell::new(bounds.right() - 1, bounds.bottom() - 1) - origin;
            let back = |shift: i64| (-shift * age).div_euclid(period);
            let forth = |shift: i64| (shift * age).div_euclid(period);
            let Cell { x, y } = motion.shift;
            least = least.min_each(first + Cell::new(back(x), back(y)));
            most = most.max_each(last - Cell::new(forth(x), forth(y)));
        }
        let mut envelope = envelope.into_cells(board)?;
        envelope.iter_mut().for_each(|cell| *cell = *cell - origin);
        Ok(Orbit {
            motion,
            phases,
            envelope,
            least,
            most,
        })
    }

    /// The first phase.
    pub(crate) fn start(&self) -> &[Cell] {
        &self.phases[0]
    }

    pub(crate) fn has_every_phase(&self) -> bool {
        self.phases.len() as u64 == self.motion.period
    }

    /// The cells that it holds.
    pub(crate) fn size(&self) -> usize {
        self.envelope.len() + self.phases.iter().map(Vec::len).sum::<usize>()
    }

    /// The phase at some age, and how far it has been carried by then.
    fn at(&self, age: u64) -> (&[Cell], [i128; 2]) {
        let Motion { period, shift } = self.motion;
        let carried = [shift.x, shift.y].map(|shift| i128::from(age / period) * i128::from(shift));
        (&self.phases[(age % period) as usize], carried)
    }

    /// The cells at an age that a board has been stepped to, had it started at `origin`. It must
    /// have kept that phase.
    pub(crate) fn cells_at(&self, origin: Cell, age: u64) -> impl Iterator<Item = Cell> {
        let (phase, [x, y]) = self.at(age);
        (phase.iter()).map(move |cell| origin + *cell + Cell::new(x as i64, y as i64))
    }

    /// For each axis, how far the box of `other` at `offset` must move up it, and how far down
    /// it, to come near this one's box.
    fn gaps(&self, other: &Orbit, offset: Cell) -> [[i64; 2]; 2] {
        let (up, down) = (self.least - other.most, other.least - self.most);
        [(up.x, down.x, offset.x), (up.y, down.y, offset.y)].map(|(up, down, offset)| {
            [
                (up - NEAR).saturating_sub(offset),
                (down - NEAR).saturating_add(offset),
            ]
        })
    }

    /// Whether this and `other`, which keeps pace with it at `offset`, must be judged as one.
    pub(crate) fn adjoins(&self, other: &Orbit, offset: Cell) -> bool {
        (self.gaps(other, offset).as_flattened().iter()).all(|gap| *gap <= 0)
            && (self.motion.is_moving() || cells::any_near(&self.envelope, &other.envelope, offset))
    }

    /// The first age at which a cell of this is near a cell of `other`, which starts at `offset`
    /// and has another velocity. It is `u64::MAX` if it would be more.
    ///
    /// Each of the four gaps between the two boxes closes or opens at a steady rate, so the boxes
    /// are near during one stretch of time at most. Only there are the cells compared. An orbit
    /// that has not kept its phases counts as filling its box.
    pub(crate) fn meets(&self, other: &Orbit, offset: Cell) -> Option<u64> {
        let [[left, right], [top, bottom]] = self.gaps(other, offset);
        let [x, y] = self.motion.drift(other.motion);
        let sides = [(left, x), (right, -x), (top, y), (bottom, -y)];
        if sides.iter().any(|&(gap, rate)| gap > 0 && rate <= 0) {
            return None;
        }
        let periods = i128::from(self.motion.period * other.motion.period);
        let (mut first, mut last) = (0, i128::MAX);
        for (gap, rate) in sides {
            let (gap, rate) = (i128::from(gap) * periods, i128::from(rate));
            match rate.signum() {
                1 => first = first.max(-(-gap).div_euclid(rate)),
                -1 => last = last.min((-gap).div_euclid(-rate)),
                _ => {}
            }
        }
        let meets_at = |age: u64| {
            if !self.has_every_phase() || !other.has_every_phase() {
                return true;
            }
            let ((ours, from), (theirs, to)) = (self.at(age), other.at(age));
            let apart =
                |axis: usize, offset: i64| (i128::from(offset) + to[axis] - from[axis]) as i64;
            cells::any_near(
                ours,
                theirs,
                Cell::new(apart(0, offset.x), apart(1, offset.y)),
            )
        };
        (first..=last).find_map(|age| match u64::try_from(age) {
            Ok(age) => meets_at(age).then_some(age),
            Err(_) => Some(u64::MAX),
        })
    }
}
