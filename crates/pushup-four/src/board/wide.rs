//! A board of any size, in words by the column.

use alloc::boxed::Box;
use alloc::vec;

use super::{Discs, Key};
use crate::lines::{DIRECTIONS, Direction};
use crate::{Player, Rules};

/// The most columns for which a mirror image's fingerprint is worth working out.
const MOST_MIRRORED: usize = 16;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct WideBoard {
    /// Red's word and Yellow's for each 64 rows, from the bottom, one column after another.
    words: Box<[[u64; 2]]>,
    heights: Box<[u16]>,
    rows: usize,
    empty_cells: usize,
    /// The sum of every word pair's [`digest`], less that of the empty board.
    fingerprint: u128,
}

impl WideBoard {
    pub(super) fn new(rows: usize, columns: usize) -> WideBoard {
        WideBoard {
            words: vec![[0; 2]; rows.div_ceil(64) * columns].into(),
            heights: vec![0; columns].into(),
            rows,
            empty_cells: rows * columns,
            fingerprint: 0,
        }
    }

    /// Where a column starts in `words`.
    fn base(&self, column: usize) -> usize {
        column * self.rows.div_ceil(64)
    }

    fn store(&mut self, index: usize, pair: [u64; 2]) {
        let change = digest(index, pair).wrapping_sub(digest(index, self.words[index]));
        self.fingerprint = self.fingerprint.wrapping_add(change);
        self.words[index] = pair;
    }

    /// The discs in the 64 rows from `row` up: Red's in the low half, Yellow's in the high.
    /// Cells off the board are empty.
    #[inline(always)]
    fn window(&self, row: isize, column: isize) -> u128 {
        if column as usize >= self.columns() {
            return 0;
        }
        let words = &self.words[self.base(column as usize)..][..self.rows.div_ceil(64)];
        let pair = |index: isize| words.get(index as usize).copied().unwrap_or_default();
        let (below, above) = (pair(row >> 6), pair((row >> 6) + 1));
        let half = |side: usize| below[side] >> (row & 63) | above[side] << 1 << (!row & 63);
        u128::from(half(1)) << 64 | u128::from(half(0))
    }

    /// Which of the cells in a [`window`](Self::window) lie on a line in one direction.
    ///
    /// All are followed backward at once, and `behind[k]` keeps those with `k` discs of their own
    /// colour behind them. Then they are followed forward: a cell with `n` ahead of it is on a line
    /// if it has the other `length - 1 - n` behind. `behind` is scratch space, `length` long.
    #[inline(always)]
    fn on_lines(&self, row: isize, column: isize, way: Direction, behind: &mut [u128]) -> u128 {
        let at = |steps: isize| self.window(row + steps * way.up, column + steps * way.right);
        let mut cells = u128::MAX;
        let mut reached = 0;
        while reached < behind.len() && cells != 0 {
            cells &= at(-(reached as isize));
            behind[reached] = cells;
            reached += 1;
        }
        let (mut cells, mut found) = (behind[0], 0);
        for (ahead, rest) in (1..).zip((0..behind.len()).rev()) {
            if rest < reached {
                found |= cells & behind[rest];
            }
            cells &= at(ahead);
            if cells == 0 {
                break;
            }
        }
        found
    }
}

#[inline]
fn key(fingerprint: u128, turn: Player) -> Key {
    Key {
        low: fingerprint as u64 ^ turn.index() as u64,
        high: (fingerprint >> 64) as u64,
    }
}

/// 128 well-mixed bits for a pair of words at one place on the board.
fn digest(index: usize, [red, yellow]: [u64; 2]) -> u128 {
    // SplitMix64's finaliser, a permutation in which every bit affects every other.
    fn mix(mut bits: u64) -> u64 {
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    }
    // Three Feistel rounds, keyed by the place: no two pairs at one place share a digest.
    let place = mix(index as u64 + 1);
    let low = red ^ mix(yellow ^ place);
    let high = yellow ^ mix(low.wrapping_add(place));
    u128::from(high) << 64 | u128::from(low ^ mix(high ^ !place))
}

impl Discs for WideBoard {
    type Saved = ();

    #[inline]
    fn rows(&self) -> usize {
        self.rows
    }

    #[inline]
    fn columns(&self) -> usize {
        self.heights.len()
    }

    fn get(&self, row: usize, column: usize) -> Option<Player> {
        Player::owning(self.words[self.base(column) + row / 64], 1 << (row % 64))
    }

    fn height(&self, column: usize) -> usize {
        self.heights[column].into()
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.empty_cells == 0
    }

    fn push(&mut self, player: Player, column: usize) -> Option<Player> {
        let ejected = self.get(self.rows - 1, column);
        if ejected.is_none() {
            self.heights[column] += 1;
            self.empty_cells -= 1;
        }
        let height = self.height(column);
        let mut carry = Player::BOTH.map(|owner| u64::from(owner == player));
        for word in 0..height.div_ceil(64) {
            let index = self.base(column) + word;
            let old = self.words[index];
            let kept = u64::MAX >> (64 - (height - word * 64).min(64));
            self.store(
                index,
                [0, 1].map(|side| (old[side] << 1 | carry[side]) & kept),
            );
            carry = old.map(|discs| discs >> 63);
        }
        ejected
    }

    fn pull(&mut self, column: usize, ejected: Option<Player>) {
        let top = self.height(column) - 1;
        let mut carry = Player::BOTH.map(|owner| u64::from(Some(owner) == ejected) << (top % 64));
        for word in (0..=top / 64).rev() {
            let index = self.base(column) + word;
            let old = self.words[index];
            self.store(index, [0, 1].map(|side| old[side] >> 1 | carry[side]));
            carry = old.map(|discs| discs << 63);
        }
        if ejected.is_none() {
            self.heights[column] -= 1;
            self.empty_cells += 1;
        }
    }

    fn save(&self) {}

    fn restore(&mut self, (): (), column: usize, ejected: Option<Player>) {
        self.pull(column, ejected);
    }

    fn lines_through(&self, column: usize, length: usize) -> [bool; 2] {
        let behind = &mut [0; Rules::MAX_LINE_LENGTH][..length];
        let mut found = 0;
        for row in (0..self.height(column)).step_by(64) {
            for way in DIRECTIONS {
                found |= self.on_lines(row as isize, column as isize, way, behind);
            }
        }
        [found as u64 != 0, found >> 64 != 0]
    }

    fn lines(&self, length: usize) -> [bool; 2] {
        (0..self.columns()).fold([false; 2], |found, column| {
            let here = self.lines_through(column, length);
            [found[0] | here[0], found[1] | here[1]]
        })
    }

    #[inline]
    fn key(&self, turn: Player) -> Key {
        key(self.fingerprint, turn)
    }

    /// Of the two images, the one whose words sort first stands for both.
    fn key_up_to_mirror(&self, turn: Player) -> Key {
        let mirrored = self.words.iter().rev();
        if self.rows > 64 || self.columns() > MOST_MIRRORED || mirrored.clone().ge(&self.words) {
            return self.key(turn);
        }
        let terms = (mirrored.enumerate())
            .map(|(index, &pair)| digest(index, pair).wrapping_sub(digest(index, [0; 2])));
        key(terms.fold(0, u128::wrapping_add), turn)
    }
}
