//! Lines above a board that set its rule or a side: `Rule: B36/S23`, `B36/S23`, `Width: 5`.
//!
//! A line is a list of fields, as in `Generation: 4, Rule: B36/S23`, and each is judged by itself.
//! A field is a setting only if its value could be one, so `Rules: see the manual` is a title.
//! After a comment mark, a rule must be recognised as one. After plaintext's `!`, where any comment
//! may have been saved, such a rule is the only setting.

use life_core::Rule;

use crate::input::Line;
use crate::pattern::Universe;
use crate::{Error, Hint, Pattern, parse_rule};

/// A longer line is a title. The longest rule that can be run is a MAP of 91 characters.
const LONGEST_LINE: usize = 512;

/// Words after `Rules:` that name no rule, and only say that nothing is special.
const AS_USUAL: [&str; 6] = ["classic", "default", "none", "normal", "standard", "usual"];

enum Setting<'a> {
    Rule(&'a str),
    Width(u64),
    Height(u64),
}

/// What one line holds.
#[derive(Default)]
struct Fields<'a> {
    settings: Vec<Setting<'a>>,
    /// Whether it also has a field that sets nothing, such as `Generation: 4`.
    has_others: bool,
}

/// What the lines above a board set, each with the number of its line.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    rule: Option<(String, u64)>,
    width: Option<(u64, u64)>,
    height: Option<(u64, u64)>,
}

impl Settings {
    /// Takes the settings in a line, and tells whether that uses the line up. One with other fields
    /// is left to be a comment too. So is one that only repeats a setting, so that the limit on
    /// comments stops an endless run of them.
    pub(super) fn take(&mut self, line: Line<'_>) -> Result<bool, Error> {
        let fields = str::from_utf8(line.text).map(parse).unwrap_or_default();
        let given = |it: &Settings| [it.rule.is_some(), it.width.is_some(), it.height.is_some()];
        let given_before = given(self);
        let is_same_side =
            |first: &mut Option<_>, side| first.get_or_insert((side, line.number)).0 == side;
        for setting in fields.settings {
            let (name, agrees) = match setting {
                Setting::Rule(rule) => {
                    let (first, _) = self.rule.get_or_insert((rule.into(), line.number));
                    ("rule", is_same_rule(first, rule))
                }
                Setting::Width(side) => ("width", is_same_side(&mut self.width, side)),
                Setting::Height(side) => ("height", is_same_side(&mut self.height, side)),
            };
            if !agrees {
                let message = format!("this {name} differs from the one above it");
                return Err(Error::invalid(message).on_line(line.number));
            }
        }
        Ok(given(self) != given_before && !fields.has_others)
    }

    pub(super) fn has_size(&self) -> bool {
        self.width.is_some() || self.height.is_some()
    }

    pub(super) fn check_width(&self, found: usize) -> Result<(), Error> {
        check_side("width", self.width, found as u64)
    }

    pub(super) fn check_height(&self, found: u64) -> Result<(), Error> {
        check_side("height", self.height, found)
    }

    /// Checks that a later file of the same board sets no other rule.
    pub(crate) fn check_later_file(&self, later: &Settings) -> Result<(), Error> {
        let first = self.rule.as_ref().map_or("B3/S23", |(rule, _)| rule);
        match &later.rule {
            Some((rule, line)) if !is_same_rule(first, rule) => {
                Err(Error::invalid("this rule differs from the first file's").on_line(*line))
            }
            _ => Ok(()),
        }
    }

    /// The rule for a row reader, which cannot put its rows on the grid that a suffix gives.
    pub(crate) fn rule_of_rows(&self) -> Result<Rule, Error> {
        match &self.rule {
            None => Ok(Rule::LIFE),
            Some((rule, line)) if rule.contains(':') => {
                let error = Error::unsupported("a rule with a suffix cannot be read row by row");
                Err(error.on_line(*line).with_hint(Hint::ReadWhole))
            }
            Some((rule, line)) => Universe::parse(rule.as_bytes(), *line)?.rule(),
        }
    }

    /// Gives `pattern` the rule. If that has a suffix, the rows lie in the middle of its grid.
    pub(crate) fn apply(&self, mut pattern: Pattern) -> Result<Pattern, Error> {
        let Some((rule, line)) = &self.rule else {
            return Ok(pattern);
        };
        pattern.universe = Universe::parse(rule.as_bytes(), *line)?;
        // A surface that life-core lacks is an error only when a board is made.
        pattern.topology = pattern.universe.topology().unwrap_or(None);
        Ok(pattern)
    }
}

fn check_side(name: &str, set: Option<(u64, u64)>, found: u64) -> Result<(), Error> {
    match set {
        Some((side, line)) if side != found => Err(Error::invalid(format_args!(
            "this line gives a {name} of {side}, but the board below has a {name} of {found}"
        ))
        .on_line(line)),
        _ => Ok(()),
    }
}

fn is_same_rule(a: &str, b: &str) -> bool {
    a == b || matches!((parse_rule(a), parse_rule(b)), (Ok(a), Ok(b)) if a == b)
}

pub(crate) fn is_setting(line: &str) -> bool {
    !parse(line).settings.is_empty()
}

/// Whether a line gives a width or a height.
pub(super) fn gives_size(line: &str) -> bool {
    let is_side = |setting: &Setting<'_>| !matches!(setting, Setting::Rule(_));
    parse(line).settings.iter().any(is_side)
}

/// The rule that a line gives.
pub(crate) fn rule_in(line: &[u8]) -> Option<&str> {
    let mut settings = parse(str::from_utf8(line).ok()?).settings.into_iter();
    settings.find_map(|setting| match setting {
        Setting::Rule(rule) => Some(rule),
        _ => None,
    })
}

/// Finds the settings in a line. `Width: 5, Height: 4, Generation: 0` has two.
fn parse(line: &str) -> Fields<'_> {
    let mut fields = Fields::default();
    let line = trimmed(line);
    // The tab marks the rest of a long comment.
    if line.len() > LONGEST_LINE || line.starts_with("!\t") {
        return fields;
    }
    let marks = ["#C ", "#", "//", "%", "!"];
    let after_mark = marks.iter().find_map(|mark| line.strip_prefix(mark));
    let is_comment = after_mark.is_some();
    let text = trimmed(after_mark.unwrap_or(line));
    // Plaintext's name, its author and a comment that the writer escaped may hold any words.
    let is_free_text = ["Name:", "Author:", "\\"].map(|start| text.starts_with(start));
    if line.starts_with('!') && is_free_text.contains(&true) {
        return fields;
    }
    if let Some(rule) = unlabelled_rule(text) {
        fields.settings.push(Setting::Rule(rule));
        return fields;
    }
    // Prose may mention rules that are not the board's: `Works in B3/S23, B36/S23`.
    let needs_label = is_comment || rules_mentioned(text).count() > 1;
    let mut rest = text;
    while !rest.is_empty() {
        let key = key_of(rest);
        let start = key.map_or(rest, |(_, _, after)| trimmed(after));
        let (value, after) = start.split_at(field_end(start, key.is_some()));
        rest = trimmed(after);
        let setting = match key {
            Some((Key::Rule, sign, _)) => match known_rule(value) {
                None if is_comment => None,
                // `Rules: birth, survival and death` is prose, though its first field is one word.
                None => faulty_rule(value, sign == ':' && (rest.is_empty() || has_label(rest))),
                known => known,
            }
            .map(Setting::Rule),
            // In a program, `width = 800` or `{width: 800}` may well be that of the window.
            Some((_, sign, _)) if sign == '=' || line.contains('{') => None,
            Some(_) if line.starts_with('!') => None,
            Some((Key::Width, ..)) => side_of(value).map(Setting::Width),
            Some((Key::Height, ..)) => side_of(value).map(Setting::Height),
            None if needs_label => None,
            None => unlabelled_rule(value).map(Setting::Rule),
        };
        fields.has_others |= setting.is_none();
        fields.settings.extend(setting);
    }
    fields
}

#[derive(Clone, Copy)]
enum Key {
    Rule,
    Width,
    Height,
}

/// The key that a field starts with, the sign after it, and the text after that. In a sheet, the
/// sign is the separator.
fn key_of(field: &str) -> Option<(Key, char, &str)> {
    let (word, after) = first_word(field);
    let key = match &*word.to_ascii_lowercase() {
        "rule" | "rules" => Key::Rule,
        "width" => Key::Width,
        "height" => Key::Height,
        _ => return None,
    };
    let sign = after.chars().next().filter(|&c| ":=,;\t".contains(c))?;
    Some((key, sign, &after[1..]))
}

/// The letters that `text` starts with, and what follows them and any spaces or closing quote.
fn first_word(text: &str) -> (&str, &str) {
    let after = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let word = &text[..text.len() - after.len()];
    (word, after.trim_start_matches([' ', '\u{a0}', '"']))
}

/// Whether it starts as `Name: glider`, `t = 4` or `gen 4` do.
fn has_label(text: &str) -> bool {
    let (word, after) = first_word(text);
    let is_generation = ["gen", "generation"].contains(&&*word.to_ascii_lowercase());
    let is_suffix = key_of(text).is_none() && starts_with_suffix(after);
    is_generation || !word.is_empty() && after.starts_with([':', '=']) && !is_suffix
}

/// Whether it starts as `:T80,60` does.
fn starts_with_suffix(text: &str) -> bool {
    matches!(text.as_bytes(), [b':', b'A'..=b'Z', b'0'..=b'9', ..])
}

/// Where the field that `text` starts with ends: at a separator, or before the next label.
/// `follows_key` tells that `text` starts with the value of a [`Key`].
fn field_end(text: &str, follows_key: bool) -> usize {
    let is_end = |&at: &usize| {
        let (before, after) = text.split_at(at);
        let mut separators = [",", ";", "\t", "|", " - "].into_iter();
        if let Some(next) = separators.find_map(|separator| after.strip_prefix(separator)) {
            return !continues_rule(before, next);
        }
        // In `Cell width: 9`, but not in `Name: glider Width: 9`, the label has two words.
        let last_word = before.strip_suffix(char::is_whitespace);
        let is_within_label = last_word.is_some_and(|word| word.ends_with(char::is_alphabetic))
            && !follows_key
            && !(before.contains(':') && after.starts_with(char::is_uppercase));
        before.ends_with(|c: char| c.is_whitespace() || "([{\"".contains(c))
            && has_label(after)
            && !is_within_label
    };
    let mut places = text.char_indices().skip(1).map(|(at, _)| at);
    places.find(is_end).unwrap_or(text.len())
}

/// Whether the separator between these texts lies within a rule, as in `B3/S23:T80,60` and
/// `R2,C0,S6-9,B7-8,NM`, or within a mistyped one such as `B3, S23`. Its first part may be a rule
/// too, but another one.
fn continues_rule(before: &str, next: &str) -> bool {
    let is_half_a_rule =
        starts_with_counts(before) && !before.contains('/') && !is_birth_and_survival(before);
    let field = trimmed(next.split([',', ';', '\t', '|']).next().unwrap_or_default());
    let mut words = field.split(|c: char| !c.is_alphabetic());
    let is_own_field =
        has_label(field) || is_birth_and_survival(field) || words.any(|word| word.len() > 2);
    let follows_count = before.ends_with(|c: char| c.is_ascii_digit() || c == '*');
    let is_in_suffix = before.contains(':') && next.starts_with(|c: char| c.is_ascii_digit());
    is_half_a_rule || follows_count && (is_in_suffix || !is_own_field)
}

fn side_of(value: &str) -> Option<u64> {
    let number = bare(value).trim_end_matches("cells");
    number.trim_end().parse().ok()
}

/// The rule of `B36/S23` or `Rule B36/S23`. With no sign, `Rules of Life` and `Seeds` are titles.
fn unlabelled_rule(field: &str) -> Option<&str> {
    let (word, after) = first_word(field);
    let is_key = ["rule", "rules"].contains(&&*word.to_ascii_lowercase());
    let text = bare(if is_key { after } else { field });
    // All that follows a colon passes for a suffix, so it could hide further fields.
    let is_one_field = field_end(field, false) == field.len();
    (is_one_field && is_birth_and_survival(text)).then_some(text)
}

/// The rule that a value is, or that it mentions, as `my own (B36/S23)` does.
fn known_rule(value: &str) -> Option<&str> {
    let whole = Some(bare(value)).filter(|text| is_known_rule(text));
    whole.or_else(|| rules_mentioned(value).next())
}

fn rules_mentioned(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split([' ', '(', ')']).map(bare);
    words.filter(|word| is_birth_and_survival(word))
}

/// A value that is meant as a rule: a mistyped one, or an unknown name if `may_be_name`. To make a
/// board of it is an error, which is better than to run it under Conway's rule.
fn faulty_rule(value: &str, may_be_name: bool) -> Option<&str> {
    let text = bare(value);
    let suffix = text.find(':').filter(|&at| starts_with_suffix(&text[at..]));
    let name = &text[..suffix.unwrap_or(text.len())];
    let is_name = name.starts_with(char::is_alphabetic)
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || "_-".contains(c))
        && !AS_USUAL.iter().any(|word| text.eq_ignore_ascii_case(word));
    let is_unlabelled_counts = text.starts_with(|c: char| c.is_ascii_digit() || c == '/')
        && text.contains('/')
        && !text.contains(' ');
    (may_be_name && is_name || is_unlabelled_counts || starts_with_counts(text)).then_some(text)
}

/// Spaces, and the quotes and empty fields that a spreadsheet adds.
fn is_padding(c: char) -> bool {
    c.is_whitespace() || ",;|\"'".contains(c)
}

fn trimmed(text: &str) -> &str {
    text.trim_matches(is_padding)
}

/// A value without what prose puts after it: a remark in brackets, closing punctuation, and `'s`.
fn bare(value: &str) -> &str {
    let text = trimmed(value.split('(').next().unwrap_or_default());
    let text = text.trim_end_matches(|c| is_padding(c) || ".!)]}".contains(c));
    let owner = text.strip_suffix("'s").or(text.strip_suffix("’s"));
    owner.unwrap_or(text)
}

/// Whether it starts as `B3`, `S23` or `B/` do.
fn starts_with_counts(text: &str) -> bool {
    matches!(
        text.as_bytes(),
        [b'B' | b'b' | b'S' | b's', b'0'..=b'9' | b'/', ..]
    )
}

/// Whether it is a rule with both of its lists labelled, unlike the title `B2` or the date `3/12`.
fn is_birth_and_survival(text: &str) -> bool {
    starts_with_counts(text)
        && text.contains(['B', 'b'])
        && text.contains(['S', 's'])
        && is_known_rule(text)
}

/// Whether it is a rule, even of a family that cannot be run.
fn is_known_rule(text: &str) -> bool {
    !matches!(
        text.parse::<Rule>(),
        Err(life_core::Error::InvalidRule { .. })
    )
}
