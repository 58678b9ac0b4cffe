//! A file's rule text: the rule, its states, and Golly's suffix for a bounded grid.

use life_core::{Edges, Rect, Rule, Stepper, Topology};

use super::RuleFile;
use crate::error::quoted;
use crate::{Error, Hint, memory};

/// The longest side that Golly allows a grid.
const LONGEST_SIDE: u64 = 2_000_000_000;

/// The most bytes in a number, or in a two-state rule, less its spaces. Golly allows a rule 2,000.
pub(crate) const LONGEST_VALUE: usize = 4096;

/// The rule and surface that a file names. The default is Conway's rule on the plane.
#[derive(Clone, Debug, Default)]
pub(crate) struct Universe {
    /// As written, and its line.
    text: Option<(String, u64)>,
    surface: Option<Surface>,
    /// The last state, if it is a `History` or `Super` rule.
    last_state: Option<u64>,
    /// The caller's rule, which stands in for the text's.
    pub(crate) replacement: Option<Rule>,
    pub(crate) rule_file: Option<RuleFile>,
}

/// A bounded grid. A side of 0 has no end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Surface {
    pub(crate) width: u64,
    pub(crate) height: u64,
    /// How it is joined, or its name if no board is joined that way.
    edges: Result<Edges, &'static str>,
}

/// The rectangle that Golly gives a size: centred on the origin.
pub(crate) fn centred(width: u64, height: u64) -> Rect {
    Rect::new(-((width / 2) as i64), -((height / 2) as i64), width, height)
}

/// Reads a rule as a file spells it, such as `B3/S23` or `B3/S23:T30,20`. If the text has a suffix,
/// it also gives the topology that the suffix means: `:P30,20` is 30 × 20 cells with dead edges,
/// `:T30,20` is a torus, and `:T0,0` is the unbounded plane.
///
/// # Errors
///
/// `Invalid` if the rule or the suffix is malformed, and `Unsupported` for a rule or a surface that
/// life-core's boards cannot run.
///
/// # Examples
///
/// ```
/// use life_io::life_core::{Edges, Rule, Topology};
///
/// let torus = Topology::Bounded { width: 30, height: 20, edges: Edges::Wrap };
/// assert_eq!(life_io::parse_rule("B3/S23:T30,20")?, (Rule::LIFE, Some(torus)));
/// assert_eq!(life_io::parse_rule("LifeHistory")?, (Rule::LIFE, None));
/// # Ok::<(), life_io::Error>(())
/// ```
pub fn parse_rule(text: &str) -> Result<(Rule, Option<Topology>), Error> {
    let parse = || {
        let universe = Universe::parse(text.as_bytes(), 1)?;
        let topology = universe.topology()?;
        Ok((universe.rule()?, topology))
    };
    parse().map_err(Error::unplaced)
}

impl Universe {
    /// Checks the suffix. The rule itself is judged when a board is asked for.
    pub(crate) fn parse(text: &[u8], line: u64) -> Result<Universe, Error> {
        let text = text.trim_ascii();
        if text.is_empty() {
            return Err(Error::expected("a rule such as B3/S23", text).on_line(line));
        }
        let (borrowed, mut text) = (memory::lossy(text)?, String::new());
        text.try_reserve_exact(borrowed.len())
            .map_err(memory::refused)?;
        text.push_str(&borrowed);
        let surface = match text.split_once(':') {
            Some((_, suffix)) => surface(suffix).ok_or_else(|| {
                Error::expected(
                    "a bounded grid such as `T30,20` or `P30,20` after the rule's `:`",
                    suffix,
                )
                .on_line(line)
            })?,
            None => None,
        };
        Ok(Universe {
            last_state: base(&text).1,
            text: Some((text, line)),
            surface,
            ..Universe::default()
        })
    }

    /// The text for a board's rule and edges, and the move that takes its cells to Golly's coordinates.
    pub(crate) fn describe(board: &dyn Stepper) -> Result<(String, i64, i64), Error> {
        let rule = board.rule();
        let (letter, width, height) = match board.topology() {
            Topology::Unbounded => return Ok((rule.to_string(), 0, 0)),
            // No suffix stands for live edges, which `Format::losses` reports.
            Topology::Bounded {
                width,
                height,
                edges: Edges::Dead | Edges::Alive,
            } => ('P', width, height),
            Topology::Bounded {
                width,
                height,
                edges: Edges::Wrap,
            } => ('T', width, height),
            other => {
                return Err(Error::unsupported(format_args!(
                    "no rule suffix stands for {other:?}"
                )));
            }
        };
        if ![width, height]
            .iter()
            .all(|side| (1..=LONGEST_SIDE).contains(side))
        {
            return Err(Error::unsupported(format_args!(
                "a rule suffix cannot hold a board of {width} × {height} cells; use JSON or PBM"
            )));
        }
        let area = centred(width, height);
        Ok((
            format!("{rule}:{letter}{width},{height}"),
            area.left(),
            area.top(),
        ))
    }

    /// Keeps the rule file that follows a pattern. If the pattern names no rule, it means this one.
    pub(crate) fn attach(&mut self, file: RuleFile) {
        if self.text.is_none()
            && file.has_transitions()
            && let Ok(named) = Universe::parse(file.name(), file.first_line)
        {
            *self = named;
        }
        self.rule_file = Some(file);
    }

    pub(crate) fn text(&self) -> Option<&str> {
        self.text.as_ref().map(|(text, _)| &**text)
    }

    pub(crate) fn surface(&self) -> Option<Surface> {
        self.surface
    }

    pub(crate) fn rule(&self) -> Result<Rule, Error> {
        if self.replacement.is_some() || self.text.is_none() {
            return Ok(self.replacement.unwrap_or_default());
        }
        let (base, _) = base(self.text().unwrap_or_default());
        let too_long = || self.blame(Error::expected("a rule such as B3/S23", base));
        let short = match base.len() {
            ..=LONGEST_VALUE => base,
            _ => &unspaced(base).ok_or_else(too_long)?,
        };
        short.parse().map_err(|error| {
            // Golly looks any other name up as a rule table.
            let is_name = base.chars().filter(|c| c.is_alphabetic()).count() > 2
                && !base.contains('/')
                && !base.starts_with("MAP");
            self.blame(match error {
                life_core::Error::InvalidRule { .. } if is_name => {
                    Error::unsupported(format_args!(
                        "unsupported rule {}: it names no two-state rule, and may name a rule table",
                        quoted(base)
                    ))
                    .with_hint(Hint::UseAutomata)
                }
                life_core::Error::UnsupportedRule { .. } => {
                    Error::from(error).with_hint(Hint::UseAutomata)
                }
                other => other.into(),
            })
        })
    }

    /// The topology that the suffix gives, if there is one.
    pub(crate) fn topology(&self) -> Result<Option<Topology>, Error> {
        let has_suffix = self.text().is_some_and(|text| text.contains(':'));
        Ok(match self.grid()? {
            Some((area, edges)) => Some(Topology::Bounded {
                width: area.width(),
                height: area.height(),
                edges,
            }),
            None => has_suffix.then_some(Topology::Unbounded),
        })
    }

    /// The bounded grid, in the file's coordinates, if there is one.
    pub(crate) fn grid(&self) -> Result<Option<(Rect, Edges)>, Error> {
        let Some(Surface {
            width,
            height,
            edges,
        }) = self.surface
        else {
            return Ok(None);
        };
        let edges = edges.map_err(|name| {
            let text = quoted(self.text().unwrap_or_default());
            let error = Error::unsupported(format_args!(
                "unsupported surface in {text}: it is {name}, and this board is a plane or a torus"
            ));
            self.blame(error.with_hint(Hint::UseAutomata))
        })?;
        Ok(Some((centred(width, height), edges)))
    }

    /// Whether it is a two-state rule with `History` or `Super`, whose other states are only marks.
    pub(crate) fn has_marked_cells(&self) -> bool {
        self.last_state.is_some() && self.rule().is_ok()
    }

    /// Whether a cell in this state lives.
    pub(crate) fn is_alive(&self, state: u64) -> Result<bool, Error> {
        let text = || quoted(self.text().unwrap_or("B3/S23"));
        match (state, self.last_state) {
            (0 | 1, _) => Ok(state == 1),
            (6, Some(_)) => Err(Error::unsupported(format_args!(
                "state 6 of rule {} is unsupported: it changes how cells evolve, so two states cannot stand for it",
                text()
            ))),
            (_, Some(last)) if state <= last => Ok(state % 2 == 1),
            (_, Some(last)) => Err(Error::unsupported(format_args!(
                "a cell has state {state}, but the last of rule {} is {last}",
                text()
            ))),
            _ => Err(match self.rule() {
                Ok(_) => Error::invalid(format_args!(
                    "a cell has state {state}, but rule {} has two states",
                    text()
                )),
                Err(error) => error.adding(&format!("a cell has state {state}")),
            }),
        }
    }

    /// Places `error` on the rule's line.
    pub(crate) fn blame(&self, error: Error) -> Error {
        match self.text {
            Some((_, line)) => error.on_line(line),
            None => error,
        }
    }
}

/// A rule without its suffixes, and its last state if one of them is `History` or `Super`.
fn base(text: &str) -> (&str, Option<u64>) {
    let text = text.split(':').next().unwrap_or_default().trim();
    // A whole table may end in those letters by chance.
    let is_table = text.starts_with("MAP") && matches!(text.len() - 3, 6 | 22 | 86);
    let without = |(suffix, last_state): (&str, u64)| {
        let (base, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
        let has_suffix = !is_table && !base.is_empty() && end.eq_ignore_ascii_case(suffix);
        has_suffix.then_some((base, Some(last_state)))
    };
    let suffixes = [("History", 6), ("Super", 25)];
    suffixes
        .into_iter()
        .find_map(without)
        .unwrap_or((text, None))
}

/// A text without its spaces, if that is short enough to mean anything.
fn unspaced(text: &str) -> Option<String> {
    let marks = text.chars().filter(|&c| c != ' ');
    (marks.clone().count() <= LONGEST_VALUE).then(|| marks.collect())
}

/// `Some(None)` for a suffix that means the unbounded plane.
fn surface(suffix: &str) -> Option<Option<Surface>> {
    let suffix = unspaced(suffix)?.to_ascii_uppercase();
    let Some((letter, sides)) = suffix.split_at_checked(1) else {
        return suffix.is_empty().then_some(None);
    };
    let (across, down) = match sides.split_once(',') {
        Some(_) if letter == "S" => return None,
        Some(pair) => pair,
        None => (sides, sides),
    };
    // The length, and whether it has a shift that moves anything.
    let side = |text: &str| {
        let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let length = length
            .strip_suffix('*')
            .filter(|_| letter == "K")
            .unwrap_or(length);
        let length = length
            .parse()
            .ok()
            .filter(|&length: &u64| length <= LONGEST_SIDE)?;
        let shift: i64 = if shift.is_empty() {
            0
        } else {
            shift.parse().ok()?
        };
        Some((
            length,
            shift.checked_rem(length as i64).unwrap_or(shift) != 0,
        ))
    };
    let ((width, shifts_across), (height, shifts_down)) = (side(across)?, side(down)?);
    let (is_shifted, is_endless) = (shifts_across || shifts_down, width == 0 || height == 0);
    let edges = match (letter, is_shifted, is_endless) {
        ("P" | "T", false, _) if width == 0 && height == 0 => return Some(None),
        ("P", false, false) => Ok(Edges::Dead),
        ("P", false, true) => Err("an endless strip"),
        ("T", false, false) => Ok(Edges::Wrap),
        ("T", false, true) => Err("a cylinder"),
        ("T", true, false) => Err("a shifted torus"),
        ("K", _, false) => Err("a Klein bottle"),
        ("C", false, false) => Err("a cross-surface"),
        ("S", false, false) => Err("a sphere"),
        _ => return None,
    };
    Some(Some(Surface {
        width,
        height,
        edges,
    }))
}
