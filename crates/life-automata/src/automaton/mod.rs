//! Rules on up to 256 states, in all their notations.

mod colors;
mod file;
mod generations;
mod lookup;
mod neighbors;
mod ranged;
mod rule_tree;
mod table;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use life_core::Rule;

pub(crate) use self::lookup::Cache;
use self::lookup::Lookup;
pub(crate) use self::ranged::Ranged;
use crate::{Error, Neighborhood};

/// Names in lower case, with only their letters and digits.
const NAMES: [(&str, &str); 7] = [
    ("briansbrain", "/2/3"),
    ("starwars", "345/2/4"),
    ("frogs", "12/34/3"),
    ("bosco", BOSCO),
    ("boscosrule", BOSCO),
    ("bugs", BOSCO),
    ("majority", "R4,C0,M1,S41..81,B41..81,NM"),
];
const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";

/// A rule on up to 256 numbered states. Clones share their data.
///
/// Make one from a [`Rule`], with [`from_rule_file`](Self::from_rule_file), or by parsing:
///
/// | family | examples | meaning |
/// |---|---|---|
/// | two states | `B36/S23`, `HighLife` | anything that [`Rule`] parses |
/// | Generations | `345/2/4`, `B2/S345/4`, `B2/S345/C4`, `g4b2s345`, `12/2/5V`, `MAP…/4` | any such rule without B0, and a number of states |
/// | Larger than Life | `R5,C0,M1,S34..58,B34..45,NM` | range, states, whether the cell counts itself, survival, birth and neighbourhood |
/// | | `R2,C2,S2-3,5,B3,N+` | the same with lists of counts, in which the cell never counts itself |
/// | | `5,34,45,34,58` | range, birth and survival, on two states and a square, with the cell counted |
/// | a name | `WireWorld`, `Brian's Brain`, `Star Wars`, `Frogs`, `Bosco`, `Bugs`, `Majority` | case, spaces and marks do not matter |
///
/// In Generations and Larger than Life only state 1 is alive, and only state 0 can be born. A cell
/// that does not survive passes through the later states, one a generation, and then becomes 0.
///
/// The range is from 1 to 500. After `N` comes the neighbourhood: `M` square, `N` diamond, `C` circle,
/// `2` smaller circle, `B` checkerboard, `D` its other colour, `+` cross, `X` saltire, `*` star,
/// `#` hash, `H` hexagon, `A` asterisk, `3` tripod, `L` triangular, or `@` and the square's cells as
/// hexadecimal bits, in reading order and without the centre.
///
/// `Display` gives a spelling that Golly reads, or a rule file's name. Two automata are equal if
/// they display alike and come from the same rule file, if any.
///
/// # Errors
///
/// Parsing gives [`Error::InvalidRule`] for a notation with a fault, [`Error::UnsupportedRule`] for
/// the JvN, History and Super rules and for weighted neighbourhoods, and [`Error::UnknownRule`] for
/// any other name. A suffix is a [`Surface`](crate::Surface), so split it off at the colon.
///
/// # Examples
///
/// ```
/// use life_automata::Automaton;
///
/// let star_wars: Automaton = "B2/S345/C4".parse()?;
/// assert_eq!(star_wars.to_string(), "345/2/4");
/// assert_eq!(star_wars, "Star Wars".parse()?);
/// assert_eq!((star_wars.states(), star_wars.range()), (4, 1));
/// # Ok::<(), life_automata::Error>(())
/// ```
#[derive(Clone)]
pub struct Automaton(Arc<Definition>);

struct Definition {
    name: String,
    kind: Kind,
    /// One for each state.
    colors: Vec<[u8; 3]>,
    file: Option<String>,
}

/// How a cell's next state is found.
pub(crate) enum Kind {
    /// A two-state rule on the 3 × 3 block, and any number of dying states.
    Generations(Rule),
    /// Larger than Life that reaches past that block.
    Ranged(Ranged),
    /// A rule file's table or tree.
    Lookup(Lookup),
}

impl Automaton {
    /// An automaton whose states after 1 are dying.
    fn fading(name: String, kind: Kind, states: usize) -> Automaton {
        Automaton(Arc::new(Definition {
            name,
            kind,
            colors: colors::fading(states),
            file: None,
        }))
    }

    /// Reads the text of one of Golly's `.rule` files: the name after `@RULE`, the first `@TABLE` or
    /// `@TREE`, and `@COLORS`. Other sections are skipped.
    ///
    /// A table's variables and symmetries are never expanded, so time and memory follow the length
    /// of the text. The first step adds a cache of one megabyte, which clones share.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidRule`], with the line, the column and the cause. That is also the error for more
    /// than 20,000 variables, or more than 500,000 lines that are neither blank nor comments.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_automata::Automaton;
    ///
    /// let fire = Automaton::from_rule_file(
    ///     "@RULE Fire
    ///      @TABLE
    ///      n_states: 3
    ///      neighborhood: vonNeumann
    ///      symmetries: rotate4
    ///      var a = {0, 1, 2}
    ///      var b = {a}
    ///      var c = {a}
    ///      var d = {a}
    ///      1, 2,a,b,c, 2  # a tree beside a flame catches
    ///      2, a,b,c,d, 0  # a flame goes out
    ///      @COLORS
    ///      1 0 160 0",
    /// )?;
    /// assert_eq!(fire.to_string(), "Fire");
    /// assert_eq!((fire.states(), fire.color(1)), (3, [0, 160, 0]));
    /// # Ok::<(), life_automata::Error>(())
    /// ```
    pub fn from_rule_file(text: &str) -> Result<Automaton, Error> {
        Ok(Automaton::from_file(file::read(text)?, Some(text.into())))
    }

    fn from_file(read: file::RuleFile, file: Option<String>) -> Automaton {
        Automaton(Arc::new(Definition {
            name: read.name,
            kind: Kind::Lookup(read.lookup),
            colors: read.colors,
            file,
        }))
    }

    /// Parses as `FromStr` does, but knows no names beyond [`Rule`]'s. It is for a program in which
    /// a rule file may take the place of a built-in name.
    ///
    /// # Errors
    ///
    /// As for parsing.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_automata::{Automaton, Error};
    ///
    /// assert_eq!(Automaton::from_notation("/2/3")?.states(), 3);
    /// assert!(matches!(Automaton::from_notation("WireWorld"), Err(Error::UnknownRule { .. })));
    /// # Ok::<(), life_automata::Error>(())
    /// ```
    pub fn from_notation(text: &str) -> Result<Automaton, Error> {
        // Only Larger than Life has a comma, apart from a surface's suffix after the colon.
        if text.bytes().find(|byte| matches!(byte, b',' | b':')) == Some(b',') {
            let (rule, states, name) = ranged::read(text)?;
            let kind = match rule.on_block() {
                Some(rule) => Kind::Generations(rule),
                None => Kind::Ranged(rule),
            };
            return Ok(Automaton::fading(name, kind, states));
        }
        let (rule, states) = generations::read(text)?;
        let name = generations::write(rule, states);
        Ok(Automaton::fading(name, Kind::Generations(rule), states))
    }

    /// The number of states, from 2 to 256. They are numbered from 0.
    pub fn states(&self) -> usize {
        self.0.colors.len()
    }

    /// How many rows away a cell's farthest neighbours can be. They are at most as many columns
    /// away, or twice as many in the triangular neighbourhood.
    pub fn range(&self) -> usize {
        match self.kind() {
            Kind::Ranged(rule) => rule.neighbors.range,
            _ => 1,
        }
    }

    /// A state's red, green and blue: the rule file's, or else one that shows well on state 0's
    /// black. A state past the last is black.
    pub fn color(&self, state: u8) -> [u8; 3] {
        *self.0.colors.get(usize::from(state)).unwrap_or(&[0; 3])
    }

    /// The same rule for life-core's boards, if it has two states, looks only at the 3 × 3 block,
    /// and is not from a rule file.
    pub fn rule(&self) -> Option<Rule> {
        match self.kind() {
            Kind::Generations(rule) if self.states() == 2 => Some(*rule),
            _ => None,
        }
    }

    /// The text that [`from_rule_file`](Self::from_rule_file) made this from.
    pub fn rule_file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The state that a plane all in `state` is in after this many generations. It takes at most
    /// about 500 steps. A state past the last stays as it is.
    ///
    /// # Examples
    ///
    /// ```
    /// let strobe: life_automata::Automaton = "B03/S23".parse()?;
    /// assert_eq!(strobe.background_after(0, 1_000_001), 1);
    /// # Ok::<(), life_automata::Error>(())
    /// ```
    pub fn background_after(&self, mut state: u8, generations: u64) -> u8 {
        if usize::from(state) >= self.states() {
            return state;
        }
        // Compares each state with the one at the last power of two, until one repeats.
        let (mut marked, mut marked_at) = (state, 0);
        for done in 1..=generations {
            state = self.next_background(state);
            if state == marked {
                let rest = (generations - done) % (done - marked_at);
                return (0..rest).fold(state, |state, _| self.next_background(state));
            }
            if done.is_power_of_two() {
                (marked, marked_at) = (state, done);
            }
        }
        state
    }

    pub(crate) fn next_background(&self, state: u8) -> u8 {
        self.next(Neighborhood::new([&[state; 3]; 3], 0))
    }

    pub(crate) fn kind(&self) -> &Kind {
        &self.0.kind
    }

    pub(crate) fn last_state(&self) -> u8 {
        (self.states() - 1) as u8
    }

    /// The most columns or rows that a change can travel in a generation.
    pub(crate) fn reach(&self) -> usize {
        match self.kind() {
            Kind::Ranged(rule) => rule.neighbors.reach(),
            _ => 1,
        }
    }

    /// A cell's next state. For a rule that reaches past the 3 × 3 block, every neighbour is taken to
    /// be in the centre's state, which is right only for the background.
    #[inline]
    pub(crate) fn next(&self, block: Neighborhood<u8>) -> u8 {
        let state = block.center();
        let lives = match self.kind() {
            Kind::Lookup(lookup) => return lookup.cache().next(block),
            Kind::Generations(rule) => rule.next(generations::live_bits(block)),
            Kind::Ranged(rule) => rule.lives(state == 1, u32::from(state == 1) * rule.size),
        };
        fade(state, lives, self.last_state())
    }
}

/// The next state of a cell under Generations or Larger than Life. `lives` is what the two-state
/// rule says, which matters only to states 0 and 1.
#[inline(always)]
pub(crate) fn fade(state: u8, lives: bool, last_state: u8) -> u8 {
    if state <= 1 && lives {
        1
    } else if state == 0 || state == last_state {
        0
    } else {
        state.wrapping_add(1)
    }
}

impl FromStr for Automaton {
    type Err = Error;

    fn from_str(text: &str) -> Result<Automaton, Error> {
        let kept = text
            .chars()
            .filter(|c| !c.is_whitespace() && !matches!(c, '-' | '_' | '\'' | '’'));
        let name: String = kept.map(|c| c.to_ascii_lowercase()).collect();
        match name.as_str() {
            "wireworld" => {
                let read = file::read(include_str!("WireWorld.rule"))?;
                Ok(Automaton::from_file(read, None))
            }
            "jvn29" | "nobili32" | "hutton32" => Err(Error::UnsupportedRule {
                name: text.into(),
                family: "JvN",
            }),
            _ => {
                let known = NAMES.iter().find(|(known, _)| *known == name);
                Automaton::from_notation(known.map_or(text, |(_, notation)| notation))
            }
        }
    }
}

impl From<Rule> for Automaton {
    fn from(rule: Rule) -> Automaton {
        Automaton::fading(rule.to_string(), Kind::Generations(rule), 2)
    }
}

/// Conway's Game of Life.
impl Default for Automaton {
    fn default() -> Automaton {
        Rule::LIFE.into()
    }
}

impl PartialEq for Automaton {
    fn eq(&self, other: &Automaton) -> bool {
        self.0.name == other.0.name && self.0.file == other.0.file
    }
}

impl Eq for Automaton {}

impl fmt::Display for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.name)
    }
}

impl fmt::Debug for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Automaton({self})")
    }
}
