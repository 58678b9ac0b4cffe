//! Reading a rule from any of its notations, or from its name.

use alloc::string::String;
use core::iter::Peekable;
use core::str::FromStr;

use super::{CENTRE, Counts, Neighbours, Rule, family, hensel, hexagonal, map};
use crate::Error;
use crate::error::SUFFIXED;

/// Names in the form that [`plain_name`] gives.
const NAMES: &[(&str, &str)] = &[
    ("life", "B3/S23"),
    ("conway", "B3/S23"),
    ("conwayslife", "B3/S23"),
    ("gameoflife", "B3/S23"),
    ("conwaysgameoflife", "B3/S23"),
    ("highlife", "B36/S23"),
    ("34life", "B34/S34"),
    ("dayandnight", "B3678/S34678"),
    ("day&night", "B3678/S34678"),
    ("seeds", "B2/S"),
    ("lifewithoutdeath", "B3/S012345678"),
    ("diamoeba", "B35678/S5678"),
    ("longlife", "B345/S5"),
    ("morley", "B368/S245"),
    ("replicator", "B1357/S1357"),
    ("fredkin", "B1357/S02468"),
    ("persianrug", "B234/S"),
    ("plowworld", "B378/S012345678"),
    ("antilife", "B0123478/S01234678"),
    ("2x2", "B36/S125"),
    ("maze", "B3/S12345"),
    ("mazectric", "B3/S1234"),
    ("coral", "B3/S45678"),
    ("anneal", "B4678/S35678"),
    ("drylife", "B37/S23"),
    ("pedestrianlife", "B38/S23"),
    ("eightlife", "B3/S238"),
    ("honeylife", "B38/S238"),
    ("flock", "B3/S12"),
    ("amoeba", "B357/S1358"),
    ("gnarl", "B1/S1"),
    ("tlife", "B3/S2-i34q"),
    ("justfriends", "B2-a/S12"),
    ("snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"),
];

/// The column at fault, in characters from 1, and what was expected there.
type Fault = (usize, &'static str);

const ANY: &str = "counts such as B3/S23, or a name such as HighLife";

/// What may follow each count from 0 to 4, and from 8 down to 4.
const AFTER_COUNT: [&str; 5] = [
    "a count, as 0 and 8 take no letters",
    "a count, or a letter that 1 and 7 take: c or e",
    "a count, or a letter that 2 and 6 take: one of aceikn",
    "a count, or a letter that 3 and 5 take: one of aceijknqry",
    "a count, or a letter that 4 takes: one of aceijknqrtwyz",
];

const AFTER_HEXAGONAL_COUNT: &str = "a count, or after 2, 3 or 4 in an H rule one of o, m and p";

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Rule, Error> {
        read(text).map_err(|(column, expected)| {
            let before_suffix = text.split_once(':').map(|(rule, _)| read(rule));
            let family = match before_suffix {
                Some(Ok(_)) => Some(SUFFIXED),
                _ => family::of(&plain_name(text)),
            };
            let text = text.into();
            match family {
                Some(family) => Error::UnsupportedRule { text, family },
                None => Error::InvalidRule {
                    text,
                    column,
                    expected,
                },
            }
        })
    }
}

/// Lower case, without the spaces and marks that vary between spellings of a name.
fn plain_name(text: &str) -> String {
    let kept = text
        .chars()
        .filter(|c| !c.is_whitespace() && !"-_'’".contains(*c));
    kept.map(|c| c.to_ascii_lowercase()).collect()
}

fn read(text: &str) -> Result<Rule, Fault> {
    let name = plain_name(text);
    if let Some((_, counts)) = NAMES.iter().find(|(known, _)| *known == name) {
        return lists(counts);
    }
    let indent = text.chars().take_while(|c| c.is_whitespace()).count();
    let text_within = text.trim();
    let is_word = !text.contains(|c: char| c.is_ascii_digit() || c == '/');
    match text_within.as_bytes() {
        [b'M' | b'm', b'A' | b'a', b'P' | b'p', ..] => map::read(&text_within[3..])
            .map_err(|at| (indent + 4 + at, "6, 22 or 86 characters of base64")),
        [b'W' | b'w', b'0'..=b'9', ..] => {
            wolfram(&text_within[1..]).map_err(|at| (indent + 2 + at, "an even number up to 254"))
        }
        // A word is an unknown name, even if it starts as `B3/S23` does.
        _ if is_word => lists(text).map_err(|_| (1, ANY)),
        _ => lists(text),
    }
}

/// Reads what follows `W`, or gives the number of characters before the fault.
fn wolfram(digits: &str) -> Result<Rule, usize> {
    if let Some(at) = digits.find(|c: char| !c.is_ascii_digit()) {
        return Err(at);
    }
    match digits.parse::<u8>() {
        Ok(number) if number.is_multiple_of(2) => Ok(Rule::from_fn(|block| {
            block & CENTRE != 0 || number >> (block >> 6) & 1 == 1
        })),
        _ => Err(0),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Label {
    Birth,
    Survival,
}

/// One of a rule's two lists of counts.
#[derive(Clone, Copy, Default)]
struct List {
    label: Option<Label>,
    /// Bit `n`: the count `n` is listed.
    counts: u16,
    /// Bit `n`: it has a `-`.
    negated: u16,
    /// For each count, a bit for each letter that follows it.
    letters: [u16; 9],
}

impl List {
    fn is_begun(&self) -> bool {
        self.label.is_some() || self.counts != 0
    }

    /// Whether the letters, if any, of a block's count keep that block.
    fn keeps(&self, block: u16, neighbours: Neighbours) -> bool {
        let count = (block & neighbours.cells()).count_ones();
        let letters = self.letters[count as usize];
        let index = || match neighbours {
            Neighbours::Hexagonal => hexagonal::index_of(block),
            _ => hensel::index_of(block),
        };
        letters == 0 || letters >> index() & 1 != self.negated >> count & 1
    }

    /// Takes the `-` and the letters that follow a count from `rest`.
    fn take_letters(
        &mut self,
        count: u32,
        neighbours: Neighbours,
        rest: &mut Peekable<impl Iterator<Item = (usize, char)>>,
    ) -> Result<(), Fault> {
        let minus = rest.next_if(|(_, c)| *c == '-');
        let mut named = 0;
        let is_letter = |c: char| c.is_ascii_alphabetic() && !"bshv".contains(c);
        while let Some((column, c)) = rest.next_if(|(_, c)| is_letter(*c)) {
            let (index, expected) = match neighbours {
                Neighbours::Hexagonal => (hexagonal::letters(count).find(c), AFTER_HEXAGONAL_COUNT),
                _ => (
                    hensel::letters(count).position(|(letter, _)| letter == c),
                    AFTER_COUNT[count.min(8 - count) as usize],
                ),
            };
            named |= 1 << index.ok_or((column, expected))?;
        }
        self.letters[count as usize] |= named;
        self.negated |= u16::from(minus.is_some()) << count;
        match minus {
            Some((column, _)) if named == 0 => Err((column + 1, "a letter after the `-`")),
            _ => Ok(()),
        }
    }
}

/// Reads the notations that list counts: B/S, Hensel, `V` and `H`.
fn lists(text: &str) -> Result<Rule, Fault> {
    let (text, neighbours, in_range) = match text.trim_end() {
        text if text.ends_with(['V', 'v']) => (
            &text[..text.len() - 1],
            Neighbours::VonNeumann,
            "a count from 0 to 4, with no letters, in a V rule",
        ),
        text if text.ends_with(['H', 'h']) => (
            &text[..text.len() - 1],
            Neighbours::Hexagonal,
            "a count from 0 to 6 in an H rule",
        ),
        text => (text, Neighbours::Moore, "a count from 0 to 8"),
    };
    let chars = (1..).zip(text.chars().map(|c| c.to_ascii_lowercase()));
    let mut chars = chars.filter(|(_, c)| !c.is_whitespace()).peekable();
    let (mut lists, mut at, mut underscore) = ([List::default(); 2], 0, None);
    while let Some((column, c)) = chars.next() {
        match c {
            '0'..='9' => {
                let count = c as u32 - '0' as u32;
                if count > neighbours.cells().count_ones() {
                    return Err((column, in_range));
                }
                let list = &mut lists[at];
                if neighbours != Neighbours::VonNeumann {
                    list.take_letters(count, neighbours, &mut chars)?;
                }
                // Golly runs `22a` as `2` but writes it as `2a`, so it has no one meaning.
                if list.counts >> count & 1 == 1 && list.letters[count as usize] != 0 {
                    return Err((column, "a count that has letters to be listed only once"));
                }
                list.counts |= 1 << count;
            }
            '/' if at == 0 => at = 1,
            '_' if at == 0 => (at, underscore) = (1, Some(column)),
            'b' | 's' => {
                let label = Some([Label::Birth, Label::Survival][usize::from(c == 's')]);
                let is_begun = lists[at].is_begun();
                // Without a slash, only a labelled list can be followed by another.
                if lists[0].label == label || is_begun && (at == 1 || lists[0].label.is_none()) {
                    let expected = "one list of birth counts and one of survival counts";
                    return Err((column, expected));
                }
                at += usize::from(is_begun);
                lists[at].label = label;
            }
            _ if neighbours != Neighbours::Moore && lists[at].counts != 0 => {
                return Err((column, in_range));
            }
            _ => return Err((column, ANY)),
        }
    }
    if at == 0 && lists[0].label.is_none() {
        return Err((1, ANY));
    }
    if lists[0].label != Some(Label::Birth) && lists[1].label != Some(Label::Survival) {
        lists.reverse();
    }
    let masks = lists.map(|list| list.counts);
    let whole = Counts { neighbours, masks }.rule();
    if lists.iter().any(|list| list.letters != [0; 9]) {
        let list = |block: u16| &lists[usize::from(block & CENTRE != 0)];
        return Ok(Rule::from_fn(|block| {
            whole.next(block) && list(block).keeps(block, neighbours)
        }));
    }
    match underscore {
        Some(column) => Err((column, "`/`, as only a rule with letters may have `_`")),
        None => Ok(whole),
    }
}
