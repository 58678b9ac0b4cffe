//! Reading a rule from its counts or its name.

use alloc::string::String;
use core::str::FromStr;

use super::{Rule, family};
use crate::Error;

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
];

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Rule, Error> {
        let name = plain_name(text);
        let named = NAMES.iter().find(|(known, _)| *known == name);
        counts(named.map_or(text, |(_, counts)| counts)).map_err(|(column, expected)| {
            match family::of(text.trim(), &name) {
                Some(family) => Error::UnsupportedRule {
                    text: text.into(),
                    family,
                },
                None => Error::InvalidRule {
                    text: text.into(),
                    column,
                    expected,
                },
            }
        })
    }
}

/// Lower case, without the spaces and marks that vary between spellings of a name.
pub(super) fn plain_name(text: &str) -> String {
    let kept = text
        .chars()
        .filter(|c| !c.is_whitespace() && !"-_'’".contains(*c));
    kept.map(|c| c.to_ascii_lowercase()).collect()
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
    mask: u16,
}

/// Reads a B/S spelling, or gives the column at fault and what was expected there.
fn counts(text: &str) -> Result<Rule, (usize, &'static str)> {
    const ANY: &str = "counts such as B3/S23, or a name such as HighLife";
    let mut lists = [List::default(); 2];
    let mut at = 0;
    for (column, c) in (1..).zip(text.chars()).filter(|(_, c)| !c.is_whitespace()) {
        let begun = lists[at].label.is_some() || lists[at].mask != 0;
        match c.to_ascii_lowercase() {
            digit @ '0'..='8' => lists[at].mask |= 1 << (digit as u8 - b'0'),
            '9' => return Err((column, "a count from 0 to 8")),
            '/' if at == 0 => at = 1,
            letter @ ('b' | 's') => {
                let label = Some(if letter == 'b' {
                    Label::Birth
                } else {
                    Label::Survival
                });
                // Without a slash, only a labelled list can be followed by another.
                if lists[0].label == label || begun && (at == 1 || lists[0].label.is_none()) {
                    return Err((
                        column,
                        "one list of birth counts and one of survival counts",
                    ));
                }
                at += usize::from(begun);
                lists[at].label = label;
            }
            _ => return Err((column, ANY)),
        }
    }
    let [first, second] = lists;
    if at == 0 && first.label.is_none() {
        return Err((1, ANY));
    }
    Ok(
        if first.label == Some(Label::Birth) || second.label == Some(Label::Survival) {
            Rule::from_masks(first.mask, second.mask)
        } else {
            Rule::from_masks(second.mask, first.mask)
        },
    )
}
