//! The distinct squares of a quadtree, each held once.

use hashbrown::{HashMap, HashTable};

use crate::memory::Full;

/// A square of `2^level` cells across, among those of its level.
///
/// At level 0 it is a state, and at level 1 it is four states, one a byte. Above that it is an index.
pub(super) type Id = u32;

/// The north-west, north-east, south-west and south-east quarters of a square.
pub(super) type Quarters = [Id; 4];

/// In [`Square::result`], that it is not known. At level 2 that is also a true result, four cells of
/// state 255, which is then only worked out again.
pub(super) const UNKNOWN: Id = Id::MAX;

/// A root of level 64 holds the plane, and a jump puts two levels round it.
const LEVELS: usize = 67;

#[derive(Clone, Copy)]
pub(super) struct Square {
    pub(super) quarters: Quarters,
    /// Its centre, of the level below, after `2^(level - 2)` generations.
    pub(super) result: Id,
}

#[derive(Clone, Default)]
pub(super) struct Level {
    pub(super) squares: Vec<Square>,
    index: HashTable<Id>,
}

#[derive(Clone)]
pub(super) struct Store {
    pub(super) levels: Vec<Level>,
    /// The centres of squares after short jumps. The key is the square's level, the square, and the
    /// level whose full jump is as long.
    pub(super) short_results: HashMap<(u8, Id, u8), Id>,
    /// In bytes.
    pub(super) limit: usize,
}

#[inline(always)]
fn hash([a, b, c, d]: Quarters) -> u64 {
    let north = (u64::from(a) << 32 | u64::from(b)) ^ 0x243f_6a88_85a3_08d3;
    let south = (u64::from(c) << 32 | u64::from(d)) ^ 0x9e37_79b9_7f4a_7c15;
    let product = u128::from(north) * u128::from(south);
    (product as u64 ^ (product >> 64) as u64)
        .wrapping_mul(0xbf58_476d_1ce4_e5b9)
        .rotate_left(26)
}

impl Level {
    fn memory(&self) -> usize {
        self.squares.capacity() * size_of::<Square>() + self.index.allocation_size()
    }

    /// Fills the index, which is empty and has room.
    fn reindex(&mut self) {
        let hash_of = |id: &Id| hash(self.squares[*id as usize].quarters);
        for id in 0..self.squares.len() as Id {
            self.index.insert_unique(hash_of(&id), id, hash_of);
        }
    }

    /// Makes room for at least this many squares, which are no fewer than it has.
    fn resize(&mut self, capacity: usize) -> Result<(), Full> {
        let mut index = HashTable::new();
        index.try_reserve(capacity, |_| 0)?;
        let mut squares = Vec::new();
        if index.capacity() < self.squares.capacity() {
            squares.try_reserve_exact(index.capacity())?;
            squares.extend_from_slice(&self.squares);
            self.squares = squares;
        } else {
            (self.squares).try_reserve_exact(index.capacity() - self.squares.len())?;
        }
        self.index = index;
        self.reindex();
        Ok(())
    }
}

impl Store {
    pub(super) fn new() -> Store {
        Store {
            levels: vec![Level::default(); LEVELS],
            short_results: HashMap::new(),
            limit: usize::MAX,
        }
    }

    /// In bytes.
    pub(super) fn memory(&self) -> usize {
        self.levels.iter().map(Level::memory).sum::<usize>() + self.short_results.allocation_size()
    }

    /// The number of squares.
    pub(super) fn len(&self) -> usize {
        self.levels.iter().map(|level| level.squares.len()).sum()
    }

    #[inline(always)]
    pub(super) fn quarters(&self, level: u8, id: Id) -> Quarters {
        match level {
            1 => id.to_le_bytes().map(Id::from),
            _ => self.levels[usize::from(level)].squares[id as usize].quarters,
        }
    }

    /// The square of this level that has these quarters.
    #[inline(always)]
    pub(super) fn join(&mut self, level: u8, quarters: Quarters) -> Result<Id, Full> {
        if level == 1 {
            let [nw, ne, sw, se] = quarters;
            return Ok(Id::from_le_bytes([nw as u8, ne as u8, sw as u8, se as u8]));
        }
        let Level { squares, index } = &self.levels[usize::from(level)];
        let hash = hash(quarters);
        match index.find(hash, |id| squares[*id as usize].quarters == quarters) {
            Some(id) => Ok(*id),
            None => self.add(level.into(), quarters, hash),
        }
    }

    #[inline(never)]
    fn add(&mut self, level: usize, quarters: Quarters, hash: u64) -> Result<Id, Full> {
        let len = self.levels[level].squares.len();
        if len == self.levels[level].index.capacity() {
            self.check_growth(self.levels[level].memory())?;
            if len > Id::MAX as usize / 4 {
                return Err(Full::System);
            }
            self.levels[level].resize((2 * len).max(7))?;
        }
        let Level { squares, index } = &mut self.levels[level];
        let result = UNKNOWN;
        squares.push(Square { quarters, result });
        index.insert_unique(hash, len as Id, |_| unreachable!("the index has room"));
        Ok(len as Id)
    }

    pub(super) fn add_short_result(&mut self, key: (u8, Id, u8), result: Id) -> Result<(), Full> {
        if self.short_results.len() == self.short_results.capacity() {
            self.check_growth(self.short_results.allocation_size())?;
            self.short_results.try_reserve(1)?;
        }
        self.short_results.insert(key, result);
        Ok(())
    }

    /// Fails unless a table of this many bytes may double.
    fn check_growth(&self, bytes: usize) -> Result<(), Full> {
        const SMALLEST_TABLE: usize = 256;
        match self.memory().saturating_add(bytes.max(SMALLEST_TABLE)) <= self.limit {
            true => Ok(()),
            false => Err(Full::Limit),
        }
    }

    /// Forgets every result, and every square that is no part of one in `kept`. Those are given
    /// with their levels, and get their new numbers.
    ///
    /// It needs no memory: [`Square::result`] first marks the squares that stay, and then holds
    /// their new numbers.
    pub(super) fn collect(&mut self, kept: &mut [(u8, &mut Id)]) {
        const MARKED: Id = 0;
        self.short_results = HashMap::new();
        for square in self.levels.iter_mut().flat_map(|level| &mut level.squares) {
            square.result = UNKNOWN;
        }
        for (level, id) in kept.iter().filter(|(level, _)| *level >= 2) {
            self.levels[usize::from(*level)].squares[**id as usize].result = MARKED;
        }
        for level in (3..LEVELS).rev() {
            let (lower, upper) = self.levels.split_at_mut(level);
            for square in upper[0]
                .squares
                .iter()
                .filter(|square| square.result == MARKED)
            {
                for quarter in square.quarters {
                    lower[level - 1].squares[quarter as usize].result = MARKED;
                }
            }
        }
        for level in 2..LEVELS {
            let (lower, upper) = self.levels.split_at_mut(level);
            let marked = upper[0]
                .squares
                .iter_mut()
                .filter(|square| square.result == MARKED);
            for (new_id, square) in (0..).zip(marked) {
                square.result = new_id;
                if level > 2 {
                    let renumbered = |id| lower[level - 1].squares[id as usize].result;
                    square.quarters = square.quarters.map(renumbered);
                }
            }
        }
        for (level, id) in kept.iter_mut().filter(|(level, _)| *level >= 2) {
            **id = self.levels[usize::from(*level)].squares[**id as usize].result;
        }
        for level in &mut self.levels {
            (level.squares)
                .retain_mut(|square| std::mem::replace(&mut square.result, UNKNOWN) != UNKNOWN);
            // If the system has no memory for smaller tables, the large ones serve.
            if level.resize(level.squares.len()).is_err() {
                level.index.clear();
                level.reindex();
            }
        }
    }
}
