//! Recognising the rule families that this crate does not run, so that an error can name them.

/// The family of a text that is not a B/S rule. `name` is the text in lower case,
/// without spaces, hyphens and underscores.
pub(super) fn of(text: &str, name: &str) -> Option<&'static str> {
    let (name, surface) = name
        .split_once(':')
        .map_or((name, None), |(rule, rest)| (rule, Some(rest)));
    let only = |text: &str, allowed: &str| {
        text.chars()
            .all(|c| c.is_ascii_digit() || allowed.contains(c))
    };
    let then_digit = |letter: char| {
        name.split(letter)
            .skip(1)
            .any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let counts_then = |suffix: char| {
        name.strip_suffix(suffix)
            .is_some_and(|rest| rest.contains(['b', 's', '/']) && is_counts(rest))
    };
    let third_field = name
        .splitn(3, '/')
        .nth(2)
        .is_some_and(|states| states.contains(|c: char| c.is_ascii_digit()));

    // MAP comes first because its data may hold slashes and any letter.
    Some(if name.starts_with("map") && text.len() >= 9 {
        "MAP"
    } else if name.ends_with("history") {
        "History"
    } else if name.ends_with("super") {
        "Super"
    } else if name.starts_with('r') && then_digit('r') && name.contains([',', 'b']) {
        "Larger than Life"
    } else if name
        .strip_prefix('w')
        .is_some_and(|number| !number.is_empty() && only(number, ""))
    {
        "one-dimensional (Wolfram)"
    } else if third_field
        || then_digit('g') && then_digit('b')
        || ["briansbrain", "starwars"].contains(&name)
    {
        "Generations"
    } else if name == "wireworld" {
        "rule-table"
    } else if counts_then('v') {
        "von Neumann neighbourhood"
    } else if counts_then('h') {
        "hexagonal"
    } else if is_counts(name) && name.contains(|c| HENSEL.contains(c)) {
        "isotropic non-totalistic (Hensel)"
    } else if surface.is_some() && text.split(':').next()?.parse::<super::Rule>().is_ok() {
        "bounded-grid (suffixed)"
    } else {
        return None;
    })
}

const HENSEL: &str = "aceijknqrtwyz";

/// Whether `name` is lists of counts, each count perhaps followed by Hensel letters.
fn is_counts(name: &str) -> bool {
    name.split(['b', 's', '/']).all(|list| {
        let is_count = |c: char| ('0'..='8').contains(&c);
        list.chars().next().is_none_or(is_count)
            && list.chars().all(|c| is_count(c) || HENSEL.contains(c))
    })
}
