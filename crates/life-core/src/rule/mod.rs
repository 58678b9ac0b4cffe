//! Birth and survival rules.

mod family;
mod parse;

use core::fmt;

use crate::Error;

/// Which cells live in the next generation: a two-state rule on eight neighbours.
///
/// A rule is made by parsing. Case does not matter, and these are all Conway's:
///
/// | spelling | examples |
/// |---|---|
/// | birth and survival counts, in either order | `B3/S23`, `b3s23`, `S23/B3`, `B3/23`, `S23/3` |
/// | no letters: survival comes first | `23/3` |
/// | a name | `Life`, `Conway` |
///
/// Either list may be empty or absent, as in `B2/S` or `B2`. The other names are
/// `HighLife`, `Seeds`, `Day and Night`, `Life without Death`, `3-4 Life`, `Diamoeba`,
/// `LongLife`, `Morley`, `Replicator`, `Fredkin`, `Persian Rug`, `Plow World`, `AntiLife`,
/// `2x2`, `Maze`, `Mazectric`, `Coral`, `Anneal` and `DryLife`, with or without their spaces.
///
/// With the `serde` feature a rule is stored as the text that it displays.
///
/// # Errors
///
/// Parsing gives [`Error::UnsupportedRule`] for a rule of another family, such as
/// Generations, and [`Error::InvalidRule`] for any other text.
///
/// # Examples
///
/// ```
/// use life_core::Rule;
///
/// let high_life: Rule = "HighLife".parse()?;
/// assert_eq!(high_life.to_string(), "B36/S23");
/// assert_eq!("23/3".parse::<Rule>()?, Rule::LIFE);
///
/// let error = "23/3/4".parse::<Rule>().unwrap_err();
/// assert!(error.to_string().contains("Generations"));
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Bit `n`: a dead cell with `n` live neighbours is born.
    birth: u16,
    /// Bit `n`: a live cell with `n` live neighbours survives.
    survival: u16,
}

impl Rule {
    /// Conway's Game of Life, B3/S23.
    pub const LIFE: Rule = Rule::from_masks(1 << 3, 1 << 2 | 1 << 3);

    /// Bit `n` of each mask stands for `n` live neighbours.
    pub(crate) const fn from_masks(birth: u16, survival: u16) -> Rule {
        Rule {
            birth: birth & 0x1ff,
            survival: survival & 0x1ff,
        }
    }

    /// Whether the middle cell of a 3 × 3 block lives in the next generation.
    ///
    /// The block is in reading order from bit 8 down to bit 0, so bit 4 is the cell.
    /// Higher bits are ignored.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::Rule;
    ///
    /// assert!(Rule::LIFE.next(0b111_000_000)); // born
    /// assert!(!Rule::LIFE.next(0b100_010_000)); // dies alone
    /// ```
    pub fn next(self, neighbourhood: u16) -> bool {
        self.outcome(
            neighbourhood & 0b000_010_000 != 0,
            (neighbourhood & 0b111_101_111).count_ones(),
        )
    }

    /// The next state of a cell with `neighbours` live neighbours, at most 8.
    pub(crate) fn outcome(self, alive: bool, neighbours: u32) -> bool {
        (if alive { self.survival } else { self.birth }) >> neighbours & 1 == 1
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

/// [`Rule::LIFE`].
impl Default for Rule {
    fn default() -> Rule {
        Rule::LIFE
    }
}

/// `B3/S23`, with the counts in rising order.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |mask: u16| {
            (0..9)
                .filter(move |n| mask >> n & 1 == 1)
                .map(|n| char::from(b'0' + n))
        };
        let text = "B"
            .chars()
            .chain(digits(self.birth))
            .chain("/S".chars())
            .chain(digits(self.survival));
        f.pad(&text.collect::<alloc::string::String>())
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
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
