//! Recognising the rule families that this crate does not run, so that an error can name them.

use super::{hensel, hexagonal};

/// The family of a text that is no rule of ours. `name` is the text in lower case, without
/// spaces, hyphens and underscores.
pub(super) fn of(name: &str) -> Option<&'static str> {
    let name = name.split(':').next()?;
    let is_based = |suffix| {
        name.strip_suffix(suffix)
            .is_some_and(|base| !base.is_empty())
    };

    Some(if is_based("history") {
        "History"
    } else if is_based("super") {
        "Super"
    } else if after_number(name, "r").is_some_and(|rest| rest.starts_with([',', 'b']))
        || ["bosco", "boscosrule", "bugs", "majority"].contains(&name)
    {
        "Larger than Life"
    } else if has_states(name) || ["briansbrain", "starwars", "frogs"].contains(&name) {
        "Generations"
    } else if name == "wireworld" {
        "rule-table"
    } else {
        return None;
    })
}

/// What follows `prefix` and one or more digits.
fn after_number<'a>(name: &'a str, prefix: &str) -> Option<&'a str> {
    let number = name.strip_prefix(prefix)?;
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    (rest.len() < number.len()).then_some(rest)
}

/// Counts and a number of states: `g3b2s`, `b2sg3`, `/2/3` or `b2/s/c3`.
fn has_states(name: &str) -> bool {
    const NEIGHBOURHOODS: [char; 2] = ['v', 'h'];
    let name = name.trim_end_matches(NEIGHBOURHOODS);
    let before_states = || {
        let rest = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let as_third_field = rest
            .trim_end_matches(['c', 'g'])
            .strip_suffix('/')
            .filter(|counts| counts.contains('/'));
        as_third_field
            .or(rest.strip_suffix('g'))
            .filter(|_| rest.len() < name.len())
    };
    after_number(name, "g")
        .or_else(before_states)
        .is_some_and(|counts| is_counts(counts.trim_end_matches(NEIGHBOURHOODS)))
}

/// Whether `name` is lists of counts, each count perhaps followed by its letters.
fn is_counts(name: &str) -> bool {
    let is_list = |list: &str| {
        let mut count = 0;
        list.chars().all(|c| match c.to_digit(9) {
            Some(digit) => {
                count = digit;
                true
            }
            None => {
                hensel::letters(count).any(|(letter, _)| letter == c)
                    || hexagonal::letters(count).contains(c)
            }
        })
    };
    let is_labelled = name.contains(['b', 's']) && name.contains(|c: char| c.is_ascii_digit());
    (is_labelled || name.contains('/')) && name.split(['b', 's', '/']).all(is_list)
}
