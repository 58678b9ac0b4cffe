//! Recognising the rule families that this crate does not run, so that an error can name them.

/// The family of a text that is not a B/S rule. `name` is the text in lower case,
/// without spaces, hyphens and underscores.
pub(super) fn of(text: &str, name: &str) -> Option<&'static str> {
    let (text, has_surface) = text
        .split_once(':')
        .map_or((text, false), |(rule, _)| (rule, true));
    let name = name.split(':').next()?;
    let is_based = |suffix| {
        name.strip_suffix(suffix)
            .is_some_and(|base| !base.is_empty())
    };

    // MAP comes first because its data may hold slashes and any letter.
    Some(if is_map(text) {
        "MAP"
    } else if is_based("history") {
        "History"
    } else if is_based("super") {
        "Super"
    } else if after_number(name, "r").is_some_and(|rest| rest.starts_with([',', 'b'])) {
        "Larger than Life"
    } else if after_number(name, "w") == Some("") {
        "one-dimensional (Wolfram)"
    } else if has_states(name) || ["briansbrain", "starwars"].contains(&name) {
        "Generations"
    } else if name == "wireworld" {
        "rule-table"
    } else if name.strip_suffix('v').is_some_and(is_counts) {
        "von Neumann neighbourhood"
    } else if name.strip_suffix('h').is_some_and(is_counts) {
        "hexagonal"
    } else if is_hensel(text) {
        "isotropic non-totalistic (Hensel)"
    } else if has_surface && text.parse::<super::Rule>().is_ok() {
        "bounded-grid (suffixed)"
    } else {
        return None;
    })
}

/// The letters that may follow each count, for the arrangements of that many neighbours.
const HENSEL: [&str; 9] = [
    "",
    "ce",
    "aceikn",
    "aceijknqry",
    "aceijknqrtwyz",
    "aceijknqry",
    "aceikn",
    "ce",
    "",
];

/// What follows `prefix` and one or more digits.
fn after_number<'a>(name: &'a str, prefix: &str) -> Option<&'a str> {
    let number = name.strip_prefix(prefix)?;
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    (rest.len() < number.len()).then_some(rest)
}

/// `MAP` and base64, of at least the six characters that the smallest table takes.
fn is_map(text: &str) -> bool {
    text.split_at_checked(3).is_some_and(|(mark, data)| {
        let is_base64 = |c: char| c.is_ascii_alphanumeric() || "+/=".contains(c);
        mark.eq_ignore_ascii_case("map") && data.len() >= 6 && data.chars().all(is_base64)
    })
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

/// Only in these rules may `_` stand for the slash.
fn is_hensel(text: &str) -> bool {
    let name = super::parse::plain_name(&text.replace('_', "/"));
    is_counts(&name) && name.contains(|c| HENSEL[4].contains(c))
}

/// Whether `name` is lists of counts, each count perhaps followed by its Hensel letters.
fn is_counts(name: &str) -> bool {
    let is_list = |list: &str| {
        let mut letters = "";
        list.chars().all(|c| match c.to_digit(9) {
            Some(count) => {
                letters = HENSEL[count as usize];
                true
            }
            None => letters.contains(c),
        })
    };
    let is_labelled = name.contains(['b', 's']) && name.contains(|c: char| c.is_ascii_digit());
    (is_labelled || name.contains('/')) && name.split(['b', 's', '/']).all(is_list)
}
