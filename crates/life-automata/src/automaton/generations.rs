//! The notations of Generations: a two-state rule, which life-core reads, and a number of states.

use std::ops::Range;

use life_core::Rule;

use crate::cursor::Cursor;
use crate::{Error, Neighborhood};

/// Reads a two-state rule or a Generations rule, and gives its number of states too.
pub(super) fn read(text: &str) -> Result<(Rule, usize), Error> {
    let place = |byte: usize| {
        let mut cursor = Cursor::new(text, 1);
        cursor.take(byte.saturating_sub(text.len() - cursor.rest().len()));
        cursor
    };
    if let Some(colon) = text.find(':') {
        return Err(
            place(colon).fault("what follows the colon is a surface, and no part of a rule")
        );
    }
    let whole = match text.parse() {
        Ok(rule) => return Ok((rule, 2)),
        Err(error) => error,
    };
    let Some((field, digits)) = states_field(text) else {
        return Err(explain(text, whole));
    };
    // Spaces in the field's place keep the columns of errors true.
    let mut two_state = text.to_string();
    two_state.replace_range(field.clone(), &" ".repeat(field.len()));
    let rule: Rule = two_state.parse().map_err(|error| explain(text, error))?;
    let states = place(digits).number("a number of states", 2..=256)?;
    if states > 2 && rule.next(0) {
        return Err(place(0).fault("a Generations rule cannot have B0"));
    }
    Ok((rule, states as usize))
}

/// Finds the number of states: the `g4` of `g4b2s345`, the `/C4` of `B2/S345/C4`, or the `/4` of
/// `345/2/4H`. Gives that field's bytes, and the byte at which its digits start.
fn states_field(text: &str) -> Option<(Range<usize>, usize)> {
    let is_digit = |c: char| c.is_ascii_digit();
    let start = text.len() - text.trim_start().len();
    if let Some(rest) = text[start..].strip_prefix(['g', 'G'])
        && rest.starts_with(is_digit)
    {
        let rest = rest.trim_start_matches(is_digit);
        let rest = rest
            .strip_prefix('/')
            .filter(|rest| rest.contains(['/']))
            .unwrap_or(rest);
        return Some((start..text.len() - rest.len(), start + 1));
    }
    let up_to_end = text.trim_end().trim_end_matches(['v', 'V', 'h', 'H']);
    let before = up_to_end.trim_end_matches(is_digit);
    let unmarked = before.strip_suffix(['c', 'C', 'g', 'G']).unwrap_or(before);
    let is_map = Cursor::new(text, 1).accept("MAP");
    // Otherwise the digits are a list of counts, as in `23/3` and `S/3`.
    let has_both_lists =
        |rule: &str| rule.contains(['/']) || rule.len() > 1 && rule.contains(['s', 'S']);
    let rule = match unmarked.trim_end().strip_suffix('/') {
        Some(rule) if is_map || has_both_lists(rule) => rule,
        None if before.ends_with(['g', 'G']) && !is_map => unmarked,
        _ => return None,
    };
    (before.len() < up_to_end.len()).then_some((rule.len()..up_to_end.len(), before.len()))
}

/// Turns life-core's complaint about `text` into this crate's.
fn explain(text: &str, error: life_core::Error) -> Error {
    let mut start = Cursor::new(text, 1);
    let is_notation = text.contains(['/'])
        || ["B", "S", "W", "G"].iter().any(|label| start.accept(label)) && start.is_at_digit();
    let name = text.into();
    match error {
        life_core::Error::UnsupportedRule { family, .. }
            if ["History", "Super"].contains(&family) =>
        {
            Error::UnsupportedRule { name, family }
        }
        life_core::Error::InvalidRule {
            column, expected, ..
        } if is_notation => Error::InvalidRule {
            line: 1,
            column,
            reason: format!("expected {expected}"),
        },
        _ if is_notation => Cursor::new(text, 1).expected("a rule such as B3/S23 or 345/2/4"),
        _ => Error::UnknownRule { name },
    }
}

/// Golly's spelling: survival, birth, the number of states, and then `V` or `H`.
pub(super) fn write(rule: Rule, states: usize) -> String {
    let text = rule.to_string();
    let lists = text.trim_end_matches(['V', 'H']);
    match lists
        .strip_prefix('B')
        .and_then(|lists| lists.split_once("/S"))
    {
        _ if states == 2 => text,
        Some((birth, survival)) => format!("{survival}/{birth}/{states}{}", &text[lists.len()..]),
        None => format!("{text}/{states}"),
    }
}

/// The cells in state 1, as [`Rule::next`] takes them.
#[inline]
pub(super) fn live_bits(block: Neighborhood<u8>) -> u16 {
    let [n, ne, e, se, s, sw, w, nw] = block.neighbors();
    let in_reading_order = [nw, n, ne, w, block.center(), e, sw, s, se];
    (in_reading_order.iter()).fold(0, |bits, state| bits << 1 | u16::from(*state == 1))
}
