//! Rules: what each 3 × 3 block of cells becomes.

mod counts;
mod display;
mod family;
pub(crate) mod hensel;
mod hexagonal;
mod map;
mod parse;

use alloc::vec::Vec;

pub(crate) use self::counts::{Counts, Neighbours};
use crate::Error;

// Each cell's bit in a block.
const NW: u16 = 1 << 8;
const N: u16 = 1 << 7;
const NE: u16 = 1 << 6;
const W: u16 = 1 << 5;
pub(crate) const CENTRE: u16 = 1 << 4;
const E: u16 = 1 << 3;
const SW: u16 = 1 << 2;
const S: u16 = 1 << 1;
const SE: u16 = 1;

/// The number of different blocks.
const BLOCKS: u16 = 512;

/// Which cells live in the next generation: any two-state rule on the 3 × 3 block.
///
/// A cell and its eight neighbours can be alive or dead in 512 ways. A rule is a table that gives the
/// cell's next state for each of them, and two rules are equal when their tables are. Make one with
/// [`Rule::new`] or [`Rule::from_fn`], or by parsing:
///
/// | notation | examples | meaning |
/// |---|---|---|
/// | B/S | `B3/S23`, `b3s23`, `S23/B3`, `B2` | a dead cell is born if its number of live neighbours is listed after `B`, and a live one survives if it is listed after `S` |
/// | S/B | `23/3` | with no letters, survival comes first |
/// | von Neumann | `B12/S1V` | counts only the four neighbours that share a side |
/// | hexagonal | `B2/S34H` | counts all but the upper right and lower left |
/// | hexagonal, with letters | `B2o/S2m34H` | after 2, 3 or 4, `o` keeps neighbours that are all in a row, `p` those that are evenly spread, and `m` the rest; `-` is as in Hensel's |
/// | Hensel | `B2-a/S12`, `B3/S2-i34q` | each letter names one arrangement of that many neighbours. `2a` means only arrangement `a` of two, and `2-a` all but that one |
/// | MAP | `MAPAAD//w` | the table in base64: 86 characters, or 22 if hexagonal, or 6 if von Neumann |
/// | Wolfram | `W22` | a one-dimensional rule with an even number. Each of its generations appears as a row under the last |
/// | a name | `Life`, `Conway` | |
///
/// The other names are `HighLife`, `Seeds`, `Day and Night`, `Life without Death`, `3-4 Life`,
/// `Diamoeba`, `LongLife`, `Morley`, `Replicator`, `Fredkin`, `Persian Rug`, `Plow World`,
/// `AntiLife`, `2x2`, `Maze`, `Mazectric`, `Coral`, `Anneal`, `DryLife`, `Pedestrian Life`,
/// `EightLife`, `HoneyLife`, `Flock`, `Amoeba`, `Gnarl`, `tlife`, `Just Friends` and `Snowflakes`.
/// Case and spaces do not matter, except in MAP's data and in a Wolfram rule.
///
/// `Display` uses the first of these notations that can express the rule: B/S, von Neumann,
/// hexagonal, Hensel, and MAP in its shortest form. It spells them as Golly does. With the `serde`
/// feature, a rule is stored as that text.
///
/// # Cost
///
/// Every backend runs every rule with vector instructions. Conway's is the fastest. On a
/// [`Grid`](crate::Grid), other rules that only count neighbours run at about half of its
/// speed. Hensel rules, and all others, run at a quarter to a tenth.
///
/// # Errors
///
/// Parsing gives [`Error::UnsupportedRule`] for a rule of another family, such as
/// Generations, and [`Error::InvalidRule`], with the place at fault, for any other text.
/// The `life-automata` crate runs rules with more states or a wider range, and
/// `life_io::parse_rule` reads a rule with a board's size after it, such as `B3/S23:T20,20`.
///
/// # Examples
///
/// ```
/// use life_core::Rule;
///
/// let high_life: Rule = "HighLife".parse()?;
/// assert_eq!(high_life.to_string(), "B36/S23");
/// assert_eq!("23/3".parse::<Rule>()?, Rule::LIFE);
/// assert_eq!("b2ceikn/s12".parse::<Rule>()?.to_string(), "B2-a/S12");
///
/// let error = "23/3/4".parse::<Rule>().unwrap_err();
/// assert!(error.to_string().contains("Generations"));
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[doc(alias = "rulestring", alias = "ruleset")]
pub struct Rule {
    /// Bit `block % 64` of word `block / 64` is [`Rule::next`] of that block.
    table: [u64; 8],
}

impl Rule {
    /// Conway's Game of Life, B3/S23.
    pub const LIFE: Rule = Rule::from_masks(1 << 3, 1 << 2 | 1 << 3);

    /// A B/S rule, which counts a cell's live neighbours among all eight. A dead cell is born if
    /// the count is in `birth`, and a live one survives if it is in `survival`.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] for a count above 8.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::Rule;
    ///
    /// assert_eq!(Rule::new([3], [2, 3])?, Rule::LIFE);
    /// assert_eq!(Rule::new([2], [])?.to_string(), "B2/S");
    /// assert!(Rule::new([9], []).is_err());
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn new(birth: impl AsRef<[u32]>, survival: impl AsRef<[u32]>) -> Result<Rule, Error> {
        let mask = |list: &str, counts: &[u32]| {
            counts.iter().try_fold(0, |mask, count| match count {
                0..=8 => Ok(mask | 1 << count),
                _ => Err(Error::invalid(alloc::format!(
                    "{list} count {count} is more than a cell's 8 neighbours"
                ))),
            })
        };
        Ok(Rule::from_masks(
            mask("birth", birth.as_ref())?,
            mask("survival", survival.as_ref())?,
        ))
    }

    /// Any rule, from a function that gives a cell's next state. `next` is called once for each of
    /// the 512 possible 3 × 3 blocks. It gets the block as a number from 0 to 511, in the form that
    /// [`Rule::next`] takes.
    ///
    /// # Examples
    ///
    /// Each cell copies its left neighbour, so everything drifts to the right:
    ///
    /// ```
    /// use life_core::{Grid, Rule};
    ///
    /// let drift = Rule::from_fn(|block| block & 0b000_100_000 != 0);
    /// let mut grid = Grid::from_rows([[1, 0, 1, 0]])?.with_rule(drift);
    /// grid.step();
    /// assert_eq!(grid.to_string(), ".#.#\n");
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn from_fn(mut next: impl FnMut(u16) -> bool) -> Rule {
        let mut table = [0; 8];
        for block in 0..BLOCKS {
            table[usize::from(block / 64)] |= u64::from(next(block)) << (block % 64);
        }
        Rule { table }
    }

    /// Whether the middle cell of a 3 × 3 block lives in the next generation.
    ///
    /// Each of the low nine bits is one cell, and higher bits are ignored. Written in binary, the
    /// number reads as the block does: `0b111_000_000` is a full top row.
    ///
    /// ```text
    /// bit 8   bit 7   bit 6
    /// bit 5   bit 4   bit 3      bit 4 is the cell itself
    /// bit 2   bit 1   bit 0
    /// ```
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::Rule;
    ///
    /// assert!(Rule::LIFE.next(0b111_000_000)); // born
    /// assert!(!Rule::LIFE.next(0b100_010_000)); // dies alone
    /// ```
    #[inline]
    pub fn next(self, neighbourhood: u16) -> bool {
        self.table[usize::from(neighbourhood / 64 % 8)] >> (neighbourhood % 64) & 1 == 1
    }

    /// The birth and survival counts, in rising order, if this is a B/S rule on eight neighbours.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::Rule;
    ///
    /// assert_eq!(Rule::LIFE.counts(), Some((vec![3], vec![2, 3])));
    /// assert_eq!("B2/S34H".parse::<Rule>()?.counts(), None);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn counts(self) -> Option<(Vec<u32>, Vec<u32>)> {
        let list = |mask: u16| (0..=8).filter(|count| mask >> count & 1 == 1).collect();
        let (birth, survival) = self.masks()?;
        Some((list(birth), list(survival)))
    }

    /// Whether the rule treats all directions alike. If so, rotating or reflecting a pattern never
    /// changes how it evolves.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::Rule;
    ///
    /// assert!("B2-a/S12".parse::<Rule>()?.is_isotropic());
    /// assert!(!"B2/S34H".parse::<Rule>()?.is_isotropic());
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn is_isotropic(self) -> bool {
        // These two reflections make all eight transforms.
        (0..BLOCKS).all(|block| {
            [transposed(block), upside_down(block)].map(|image| self.next(image))
                == [self.next(block); 2]
        })
    }

    /// The B/S rule in which bit `n` of each mask stands for `n` live neighbours.
    pub(crate) const fn from_masks(birth: u16, survival: u16) -> Rule {
        Counts {
            neighbours: Neighbours::Moore,
            masks: [birth, survival],
        }
        .rule()
    }

    /// The arguments of [`Rule::from_masks`], if this is a B/S rule.
    pub(crate) fn masks(self) -> Option<(u16, u16)> {
        Some(Counts::among(Neighbours::Moore, self)?.masks.into())
    }

    /// Bit `block % 64` of word `block / 64` is [`Rule::next`] of that block.
    pub(crate) const fn to_words(self) -> [u64; 8] {
        self.table
    }

    /// The rule that does the same to a board stored with `x` and `y` exchanged.
    pub(crate) fn transposed(self) -> Rule {
        Rule::from_fn(|block| self.next(transposed(block)))
    }

    /// Fails if the rule would fill an unbounded board.
    pub(crate) fn check_unbounded(self) -> Result<(), Error> {
        if self.next(0) {
            Err(Error::BirthOnZero { rule: self })
        } else {
            Ok(())
        }
    }
}

/// A block with `x` and `y` exchanged.
const fn transposed(block: u16) -> u16 {
    block & (NW | CENTRE | SE)
        | (block & (N | E)) >> 2
        | (block & (W | S)) << 2
        | (block & NE) >> 4
        | (block & SW) << 4
}

const fn upside_down(block: u16) -> u16 {
    block >> 6 | block & (W | CENTRE | E) | (block & (SW | S | SE)) << 6
}

/// [`Rule::LIFE`].
impl Default for Rule {
    fn default() -> Rule {
        Rule::LIFE
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Rule {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Rule {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Rule, D::Error> {
        alloc::string::String::deserialize(deserializer)?
            .parse()
            .map_err(serde::de::Error::custom)
    }
}
