//! Golly's macrocell format: a quadtree, a node a line. It is never expanded.

use std::io::{self, Write};

use life_core::{HashLife, Node, Stepper};

use super::{generation, number, with_plain_spaces};
use crate::input::{Line, Text, first_character};
use crate::metadata::{Marks, Notes};
use crate::pattern::{Cells, States, Universe};
use crate::{Error, Format, Limits, Metadata, Pattern};

const MARKS: Marks = Marks {
    line: Marks::LONG_LINE,
    ..Marks::RLE
};
/// A leaf is 2^3 cells across.
pub(crate) const LEAF_LEVEL: u8 = 3;
/// About what a node takes in a [`HashLife`] while it is being built.
const BYTES_A_NODE: usize = 64;

/// A node of the file. One below [`LEAF_LEVEL`], which only multi-state files have, is held in
/// the top left of a leaf.
struct Entry {
    node: Node,
    level: u8,
    line: u64,
}

#[derive(Default)]
struct Parser {
    entries: Vec<Entry>,
    universe: Universe,
    generation: u64,
    notes: Notes,
    states: States,
    /// Whether a state past 1 goes to `states`. If not, the rule must reduce it to dead or alive.
    keeps_states: bool,
}

pub(crate) fn read(input: &mut Text<'_>) -> Result<Pattern, Error> {
    let (mut parser, limits, mut has_begun) = (Parser::default(), input.limits, false);
    parser.notes = Notes::wrapped_at(MARKS.line);
    parser.keeps_states = input.keeps_states;
    while let Some(line) = input.next_line()? {
        let nodes_before = parser.entries.len();
        match line.text.trim_ascii() {
            [] | [b'`', b'`', b'`', ..] => {}
            [b'[', b'M' | b'm', b'2', b']', ..] if !has_begun => has_begun = true,
            text if !has_begun => return Err(line.expected("`[M2]`", text)),
            _ => parser
                .read_line(line, &limits)
                .map_err(|error| error.on_line(line.number))?,
        }
        input.count_cells(parser.entries.len() - nodes_before);
        input.skip_blank_lines()?;
    }
    check_root(&parser.entries)?;
    let cells = Cells::Tree(Box::new(build(parser.entries)?));
    Ok(Pattern {
        universe: parser.universe,
        states: parser.states,
        generation: parser.generation,
        ..Pattern::new(Format::Macrocell, cells, parser.notes.metadata)
    })
}

/// The last node is the root, so every other has a lower level, unless the file is cut short.
fn check_root(entries: &[Entry]) -> Result<(), Error> {
    let Some((root, others)) = entries.split_last() else {
        return Ok(());
    };
    match others.iter().find(|other| other.level >= root.level) {
        None => Ok(()),
        Some(outside) => Err(Error::invalid(format_args!(
            "the file is cut short: it ends here, with a node too small to hold the one on line {}",
            outside.line
        ))
        .on_line(root.line)),
    }
}

fn build(mut entries: Vec<Entry>) -> Result<HashLife, Error> {
    // A root smaller than a leaf shares the leaf's centre.
    if let Some(Entry {
        node: Node::Leaf(cells),
        level,
        ..
    }) = entries.last_mut()
    {
        *cells <<= 9 * (4 - (1 << (*level - 1)));
    }
    let mut line = 0;
    let nodes = entries
        .iter()
        .inspect(|entry| line = entry.line)
        .map(|entry| entry.node);
    HashLife::from_nodes(nodes).map_err(|error| match error {
        life_core::Error::Invalid { .. } => Error::invalid(error).on_line(line),
        other => other.into(),
    })
}

impl Parser {
    fn read_line(&mut self, line: Line<'_>, limits: &Limits) -> Result<(), Error> {
        let as_written = line.text.trim_ascii();
        let text = &with_plain_spaces(line.text)?;
        let line = Line { text, ..line };
        let text = text.trim_ascii();
        let (node, level) = match text {
            [b'#', b'R', b' ' | b'\t', ..] | b"#R" => {
                self.universe = Universe::parse(&text[2..], line.number)?;
                self.keeps_states = self.keeps_states && !self.universe.has_marked_cells();
                return Ok(());
            }
            [b'#', b'G', b' ' | b'\t', rest @ ..] => {
                return generation(rest).map(|number| self.generation = number);
            }
            _ if text.starts_with(b"#FRAME") => {
                return Err(Error::unsupported(
                    "the file holds a timeline; save one generation of it",
                ));
            }
            [] => return Ok(()),
            [b'#', ..] => return self.notes.tagged(as_written),
            [b'.' | b'*' | b'$', ..] => (Node::Leaf(read_leaf(line, text)?), LEAF_LEVEL),
            _ => self.read_branch(line, text, limits)?,
        };
        let in_tree = self.entries.len().saturating_mul(BYTES_A_NODE);
        limits.reserve(&mut self.entries, 1, in_tree)?;
        self.entries.push(Entry {
            node,
            level,
            line: line.number,
        });
        if !self.states.is_empty() && self.states.nodes.len() < self.entries.len() {
            return Err(Error::invalid(
                "the file has both states past 1 and leaves of `*` and `.`",
            ));
        }
        Ok(())
    }

    /// `level nw ne sw se`.
    fn read_branch(
        &mut self,
        line: Line<'_>,
        text: &[u8],
        limits: &Limits,
    ) -> Result<(Node, u8), Error> {
        let mut fields = text
            .split(u8::is_ascii_whitespace)
            .filter(|field| !field.is_empty());
        let mut next = || fields.next().unwrap_or(&text[text.len()..]);
        let field = next();
        let level = number(field).filter(|level| (1..=64).contains(level));
        let level: u8 = level.ok_or_else(|| {
            line.expected(
                "a leaf, or a level from 1 to 64, the size of the plane",
                field,
            )
        })?;
        let (mut children, mut quarters) = ([0; 4], [0; 4]);
        for (child, quarter) in children.iter_mut().zip(&mut quarters) {
            let field = next();
            *child = number(field).ok_or_else(|| line.expected("the number of a node", field))?;
            if level == 1 && self.keeps_states && self.states.is_record((*child).into()) {
                let place = (line.number, line.column_of(field));
                self.states.record((*child).into(), place)?;
            }
            *quarter = (self.quarter(level, *child)).map_err(|error| line.blame(field, error))?;
        }
        // A file with a leaf of `*` and `.` has two states, and needs no such list.
        if self.keeps_states && self.states.nodes.len() == self.entries.len() {
            limits.reserve(&mut self.states.nodes, 1, 0)?;
            self.states.nodes.push((level, children));
        }
        match next() {
            [] if level <= LEAF_LEVEL => Ok((Node::Leaf(joined(level, quarters)), level)),
            [] => Ok((Node::Branch { level, children }, level)),
            extra => Err(line.expected("the end of the line", extra)),
        }
    }

    /// Checks a child of a node of this level, and gives its cells if it is no more than a leaf.
    fn quarter(&self, level: u8, child: u32) -> Result<u64, Error> {
        if level == 1 && self.keeps_states {
            return Ok(u64::from(child > 0));
        } else if level == 1 {
            return self.universe.is_alive(child.into()).map(u64::from);
        }
        let Some(index) = child.checked_sub(1) else {
            return Ok(0);
        };
        let number = self.entries.len() + 1;
        match self.entries.get(index as usize) {
            None => Err(Error::invalid(format_args!(
                "node {number} refers to node {child}, which is not an earlier one"
            ))),
            Some(entry) if entry.level != level - 1 => Err(Error::invalid(format_args!(
                "node {number} has level {level}, so its children must have level {}, but node {child} has level {}",
                level - 1,
                entry.level
            ))),
            Some(Entry {
                node: Node::Leaf(cells),
                ..
            }) => Ok(*cells),
            Some(_) => Ok(0),
        }
    }
}

/// The cells of a node that is no larger than a leaf, from those of its quarters.
pub(crate) fn joined(level: u8, [nw, ne, sw, se]: [u64; 4]) -> u64 {
    let side = 1 << (level - 1);
    nw | ne << side | (sw | se << side) << (8 * side)
}

fn read_leaf(line: Line<'_>, text: &[u8]) -> Result<u64, Error> {
    let (mut cells, mut x, mut y) = (0, 0, 0);
    for (at, &symbol) in text.iter().enumerate() {
        match symbol {
            b'$' if y < 8 => (x, y) = (0, y + 1),
            b'.' | b'*' if x < 8 && y < 8 => {
                cells |= u64::from(symbol == b'*') << (8 * y + x);
                x += 1;
            }
            b'$' | b'.' | b'*' => {
                return Err(line.blame(
                    &text[at..],
                    Error::invalid("a leaf has more than 8 rows or 8 columns"),
                ));
            }
            _ => return Err(line.expected("`*`, `.` or `$`", first_character(&text[at..]))),
        }
    }
    Ok(cells)
}

pub(crate) fn write(
    board: &dyn Stepper,
    metadata: &Metadata,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let (rule, dx, dy) = Universe::describe(board)?;
    let mut copy = HashLife::new();
    let tree = match board.as_hashlife() {
        Some(tree) if (dx, dy) == (0, 0) => tree,
        _ => copy.paste(board, dx, dy).map(|()| &copy)?,
    };
    let nodes = tree.try_nodes()?;
    write_heading(&rule, board.generation(), metadata, out)?;
    for node in nodes {
        match node {
            Node::Leaf(cells) => write_leaf(cells, out)?,
            Node::Branch { level, children } => write_branch(level, children, out)?,
        }
    }
    Ok(())
}

pub(crate) fn write_heading(
    rule: &str,
    generation: u64,
    metadata: &Metadata,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "[M2] (life-io)\n#R {rule}")?;
    if generation > 0 {
        writeln!(out, "#G {generation}")?;
    }
    metadata.write(&MARKS, out)
}

pub(crate) fn write_branch(level: u8, children: [u32; 4], out: &mut dyn Write) -> io::Result<()> {
    let [nw, ne, sw, se] = children;
    writeln!(out, "{level} {nw} {ne} {sw} {se}")
}

pub(crate) fn write_leaf(cells: u64, out: &mut dyn Write) -> io::Result<()> {
    let rows = (8 - cells.leading_zeros() as usize / 8).max(1);
    let mut text = Vec::with_capacity(8 * 9 + 1);
    for row in &cells.to_le_bytes()[..rows] {
        text.extend(
            (0..8 - row.leading_zeros()).map(|x| if row >> x & 1 == 1 { b'*' } else { b'.' }),
        );
        text.push(b'$');
    }
    text.push(b'\n');
    out.write_all(&text)
}
