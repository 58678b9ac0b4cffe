//! Lines above a board that set its rule or a side: `Rule: B36/S23`, `B36/S23`, `Width: 5`.
//!
//! A line is a setting only if its value could be one, so `Rules: see the manual` is a title.
//! A setting may follow a comment mark. After plaintext's `!`, where any comment may have been
//! saved, the only setting is a rule that is recognised as one.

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

/// What the lines above a board set, each with the number of its line.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    rule: Option<(String, u64)>,
    width: Option<(u64, u64)>,
    height: Option<(u64, u64)>,
}

impl Settings {
    /// Takes the settings in a line, and tells whether any was new. A line that only repeats one is
    /// left to be a comment, so that the limit on comments stops an endless run of them.
    pub(super) fn take(&mut self, line: Line<'_>) -> Result<bool, Error> {
        let Some(settings) = str::from_utf8(line.text).ok().and_then(parse) else {
            return Ok(false);
        };
        let given = |it: &Settings| [it.rule.is_some(), it.width.is_some(), it.height.is_some()];
        let given_before = given(self);
        let is_same_side =
            |first: &mut Option<_>, side| first.get_or_insert((side, line.number)).0 == side;
        for setting in settings {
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
        Ok(given(self) != given_before)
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
    parse(line).is_some()
}

/// Whether a line gives a width or a height.
pub(super) fn gives_size(line: &str) -> bool {
    let is_side = |setting: &Setting<'_>| !matches!(setting, Setting::Rule(_));
    parse(line).is_some_and(|settings| settings.iter().any(is_side))
}

/// The rule that a line gives.
pub(crate) fn rule_in(line: &[u8]) -> Option<&str> {
    let mut settings = parse(str::from_utf8(line).ok()?)?.into_iter();
    settings.find_map(|setting| match setting {
        Setting::Rule(rule) => Some(rule),
        _ => None,
    })
}

/// The settings in a line, if it holds nothing else. `Width: 5, Height: 4` has two.
fn parse(line: &str) -> Option<Vec<Setting<'_>>> {
    let line = trimmed(line);
    // The tab marks the rest of a long comment.
    if line.len() > LONGEST_LINE || line.starts_with("!\t") {
        return None;
    }
    let is_plaintext_comment = line.starts_with('!');
    let marks = ["#C ", "#", "//", "%", "!"];
    let after_mark = marks.iter().find_map(|mark| line.strip_prefix(mark));
    let mut rest = trimmed(after_mark.unwrap_or(line));
    if is_birth_and_survival(without_remark(rest)) {
        return Some(vec![Setting::Rule(without_remark(rest))]);
    }
    let mut settings = Vec::new();
    loop {
        let (key, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic())?);
        let is_key = |name: &str| key.eq_ignore_ascii_case(name);
        if !["rule", "rules", "width", "height"].into_iter().any(is_key) {
            return None;
        }
        let after = after.trim_start_matches([' ', '\u{a0}', '"']);
        let sign = after.chars().next().filter(|&c| ":=,;\t".contains(c));
        let after = &after[usize::from(sign.is_some())..];
        let value;
        (value, rest) = after.split_at(next_key(after).unwrap_or(after.len()));
        settings.push(match sign {
            _ if is_key("rule") || is_key("rules") => {
                let may_be_any_name = sign == Some(':') && !is_plaintext_comment;
                Setting::Rule(rule_of(value, sign.is_some(), may_be_any_name)?)
            }
            // In a program, `width = 800` may well be that of the window.
            None | Some('=') => return None,
            _ if is_plaintext_comment => return None,
            _ if is_key("width") => Setting::Width(side_of(value)?),
            _ => Setting::Height(side_of(value)?),
        });
        if rest.is_empty() {
            return Some(settings);
        }
    }
}

fn side_of(value: &str) -> Option<u64> {
    let number = without_remark(value).trim_end_matches("cells");
    number.trim_end().parse().ok()
}

/// The rule in the text after `Rule`. With no sign between them, the line may be a title such as
/// `Rules of Life`, so only `Rule B36/S23` is taken.
///
/// A mistyped rule is taken too, and so is one unknown word if `may_be_any_name`. To make a board
/// of them is an error, which is better than to run it under Conway's rule.
fn rule_of(value: &str, has_sign: bool, may_be_any_name: bool) -> Option<&str> {
    let text = without_remark(value);
    if !has_sign {
        return is_birth_and_survival(text).then_some(text);
    }
    if is_known_rule(text) {
        return Some(text);
    }
    // As in `Rule: my own (B36/S23)`.
    let mut words = value.split([' ', '(', ')']).map(trimmed);
    if let Some(word) = words.find(|word| is_birth_and_survival(word)) {
        return Some(word);
    }
    let is_name = may_be_any_name
        && text.split_whitespace().count() == 1
        && !AS_USUAL.iter().any(|word| text.eq_ignore_ascii_case(word));
    (is_name || starts_with_counts(text)).then_some(text)
}

/// Where the first word that may be a key starts.
fn next_key(text: &str) -> Option<usize> {
    let text = text.to_ascii_lowercase();
    let keys = ["rule", "width", "height"].into_iter();
    let starts = keys.filter_map(|key| {
        let (before, after) = text.split_once(key)?;
        let after = after.trim_start_matches(['s', ' ', '"']);
        let is_key = before.ends_with(is_padding) && after.starts_with([':', '=', ',', ';', '\t']);
        is_key.then_some(before.len())
    });
    starts.min()
}

/// Spaces, and the quotes and empty fields that a spreadsheet adds.
fn is_padding(c: char) -> bool {
    c.is_whitespace() || ",;\"'".contains(c)
}

fn trimmed(text: &str) -> &str {
    text.trim_matches(is_padding)
}

/// `B36/S23`, of `B36/S23 (HighLife)`.
fn without_remark(text: &str) -> &str {
    trimmed(text.split('(').next().unwrap_or_default())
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
