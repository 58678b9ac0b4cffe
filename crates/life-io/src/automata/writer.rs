//! Writing a [`World`].

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;

use life_automata::{Automaton, Node, Surface, World};
use life_core::Rect;

use super::{background, rules};
use crate::error::quoted;
use crate::formats::macrocell;
use crate::formats::rle::{Heading, RunWriter};
use crate::{Error, Format, Hint, Limits, Metadata, memory, output};

/// Saves a world as `.rle` or `.mc`, with gzip if `.gz` follows that.
///
/// It replaces a file as [`life_io::save`](crate::save) does: whole or not at all.
///
/// # Errors
///
/// As [`Writer::write`], with the path.
///
/// # Examples
///
/// ```
/// use life_io::automata;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("wire.mc");
/// let wire = automata::parse("x = 5, y = 1, rule = WireWorld\nBA3C!")?;
/// automata::save(&path, &wire)?;
/// assert_eq!(automata::open(&path)?.counts(), wire.counts());
/// # Ok::<(), life_io::Error>(())
/// ```
pub fn save(path: impl AsRef<Path>, world: &World) -> Result<(), Error> {
    let path = path.as_ref();
    let unknown = || Error::unsupported("the extension names no format; use .rle or .mc");
    let format = Format::from_path(path).ok_or_else(|| unknown().in_file(path))?;
    Writer::new(format).save(path, world)
}

/// A world as [`Format::Rle`] or [`Format::Macrocell`]. The [module](super) has an example.
///
/// # Errors
///
/// As [`Writer::write`].
pub fn to_string(world: &World, format: Format) -> Result<String, Error> {
    Writer::new(format).to_string(world)
}

/// Writes worlds as RLE or macrocell, with a name and comments.
///
/// Both formats keep the rule, the surface, the position and the generation. If the rule came from
/// a rule file, RLE holds that file's whole text after its `!`, but macrocell holds only the name.
/// So beside a macrocell file, save [`Automaton::rule_file`] as `NAME.rule`.
///
/// RLE takes time in proportion to the runs, and macrocell to [`World::nodes`].
///
/// # Examples
///
/// ```
/// use life_io::automata::{self, Writer};
/// use life_io::{Format, Metadata};
///
/// let mut metadata = Metadata::default();
/// metadata.name = Some("Ship".into());
/// let ship = automata::parse("x = 2, y = 2, rule = /2/3\n2A$2B!")?;
/// let text = Writer::new(Format::Rle).metadata(&metadata).to_string(&ship)?;
/// assert_eq!(text, "#N Ship\nx = 2, y = 2, rule = /2/3\n2A$2B!\n");
/// # Ok::<(), life_io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Writer {
    format: Format,
    metadata: Metadata,
    limits: Limits,
}

impl Writer {
    /// A writer of this format, with no metadata and the default [`Limits`].
    pub fn new(format: Format) -> Writer {
        Writer {
            format,
            metadata: Metadata::default(),
            limits: Limits::default(),
        }
    }

    /// Adds a name, an author and comments.
    #[must_use]
    pub fn metadata(self, metadata: &Metadata) -> Writer {
        let metadata = metadata.clone();
        Writer { metadata, ..self }
    }

    /// Sets the limits. A world with more cells than [`Limits::cells`] is not written as RLE.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Writer {
        Writer { limits, ..self }
    }

    /// Writes to any stream, which needs no buffering, and flushes it.
    ///
    /// # Errors
    ///
    /// By [`kind`](Error::kind): `Limit`, `Io`, or `Unsupported` if the world would not be read
    /// back as it is. That happens in three cases:
    ///
    /// - The format is neither RLE nor macrocell.
    /// - The background is not the one that follows from the rule and the generation.
    /// - The rule came from a rule file whose name would be misread, because it is itself a
    ///   notation such as `B3/S23`, or has any of the characters `=!$,`.
    pub fn write(&self, mut out: impl Write, world: &World) -> Result<(), Error> {
        self.write_to(&mut out, world)
    }

    /// Writes a file, whatever its extension, with gzip if its name ends in `.gz`.
    ///
    /// # Errors
    ///
    /// As [`write`](Self::write), with the path.
    pub fn save(&self, path: impl AsRef<Path>, world: &World) -> Result<(), Error> {
        output::save_with(path.as_ref(), |out| self.write_to(out, world))
    }

    /// Writes to a string.
    ///
    /// # Errors
    ///
    /// As [`write`](Self::write).
    pub fn to_string(&self, world: &World) -> Result<String, Error> {
        let mut text = output::Memory::default();
        self.write_to(&mut text, world)?;
        String::from_utf8(text.0).map_err(Error::invalid)
    }

    fn write_to(&self, out: &mut dyn Write, world: &World) -> Result<(), Error> {
        let rule = rule_text(world)?;
        let mut out = output::Buffered(Default::default(), out);
        match self.format {
            Format::Rle => {
                let fits = self.limits.check_cells(world.population());
                fits.map_err(|error| error.with_hint(Hint::WriteMacrocell))?;
                write_rle(world, rule, &self.metadata, &mut out)?;
                write_rule_file(world.automaton(), &mut out)?;
            }
            Format::Macrocell => {
                let nodes = world.nodes()?;
                macrocell::write_heading(&rule, world.generation(), &self.metadata, &mut out)?;
                match world.automaton().rule() {
                    Some(_) => write_large_leaves(&nodes, &mut out)?,
                    None => write_small_leaves(&nodes, &mut out)?,
                }
            }
            other => {
                let message = format!("a world is written as RLE or macrocell, not as {other}");
                return Err(Error::unsupported(message));
            }
        }
        Ok(out.flush()?)
    }
}

/// The rule with its suffix, if a file that says so means this world.
fn rule_text(world: &World) -> Result<String, Error> {
    let (automaton, surface) = (world.automaton(), world.surface());
    let name = automaton.to_string();
    if automaton.rule_file().is_some()
        && (name.contains(['=', '!', '$', ',']) || rules::of_notation(&name).is_some())
    {
        return Err(Error::unsupported(format_args!(
            "a pattern file cannot name the rule file {}, as it would be read as something else; \
             change the name after its @RULE",
            quoted(name)
        )));
    }
    let generation = world.generation();
    let implied = background::of_file(automaton, surface, generation);
    if world.background() != implied {
        return Err(Error::unsupported(format_args!(
            "the background is in state {}, but a file of rule {} at generation {generation} \
             means state {implied}",
            world.background(),
            quoted(name)
        )));
    }
    Ok(match surface {
        Surface::PLANE => name,
        _ => format!("{name}:{surface}"),
    })
}

fn write_rle(
    world: &World,
    rule: String,
    metadata: &Metadata,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (surface, live) = (world.surface(), world.bounds().unwrap_or_default());
    let (left, width) = (surface.width()).map_or((live.left(), live.width()), |side| (0, side));
    let (top, height) = (surface.height()).map_or((live.top(), live.height()), |side| (0, side));
    let centring = |side: Option<u64>| -(side.unwrap_or(0) as i64 / 2);
    // With no position, a reader centres the endless side of a tube or a strip.
    let is_tube = surface.width().is_some() != surface.height().is_some();
    let heading = Heading {
        rule,
        generation: world.generation(),
        area: Rect::new(left, top, width, height),
        shift: (centring(surface.width()), centring(surface.height())),
        needs_position: is_tube,
    };
    let mut runs = RunWriter::begin(&heading, metadata, out)?;
    let has_two_states = world.automaton().states() == 2;
    let mut outcome = Ok(());
    world.for_each_run(Rect::ALL, &mut |run, state| {
        let index = background::exchanged(state, world.background()) - 1;
        let letter = b'A' + index % 24;
        outcome = match index / 24 {
            _ if has_two_states => runs.add(run, b'b', [b'o']),
            0 => runs.add(run, b'.', [letter]),
            prefix => runs.add(run, b'.', [b'o' + prefix, letter]),
        };
        match outcome {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    });
    outcome.and_then(|()| runs.finish())
}

fn write_rule_file(automaton: &Automaton, out: &mut dyn Write) -> io::Result<()> {
    let Some(text) = automaton.rule_file() else {
        return Ok(());
    };
    let text = text.trim_start_matches('\u{feff}');
    // A reader takes what comes before this line for the pattern's comments.
    if !text.starts_with("@RULE ") {
        writeln!(out, "@RULE {automaton}")?;
    }
    for line in text.lines().flat_map(|line| line.split('\r')) {
        writeln!(
            out,
            "{}",
            line.replace(|c: char| c.is_control() && c != '\t', " ")
        )?;
    }
    Ok(())
}

fn write_small_leaves(nodes: &[Node], out: &mut dyn Write) -> io::Result<()> {
    nodes.iter().try_for_each(|&node| match node {
        Node::Leaf(states) => macrocell::write_branch(1, states.map(u32::from), out),
        Node::Branch { level, children } => macrocell::write_branch(level, children, out),
    })
}

/// Golly's two-state algorithms need leaves of 8 × 8 cells, so smaller nodes get no line.
fn write_large_leaves(nodes: &[Node], out: &mut dyn Write) -> Result<(), Error> {
    // By a node's number: its cells if it is smaller than a leaf, and else the number of its line.
    let mut known = Vec::new();
    memory::reserve(&mut known, nodes.len() + 1)?;
    known.push(0);
    let mut lines = 0;
    for &node in nodes {
        let (level, quarters) = match node {
            Node::Leaf(states) => (1, states.map(u64::from)),
            Node::Branch { level, children } => (level, children.map(|it| known[it as usize])),
        };
        if level < macrocell::LEAF_LEVEL {
            known.push(macrocell::joined(level, quarters));
            continue;
        } else if level == macrocell::LEAF_LEVEL {
            macrocell::write_leaf(macrocell::joined(level, quarters), out)?;
        } else {
            macrocell::write_branch(level, quarters.map(|line| line as u32), out)?;
        }
        lines += 1;
        known.push(lines);
    }
    Ok(())
}
