//! The shapes of boards, and Golly's suffixes for them.

use std::fmt;
use std::str::FromStr;

use life_core::{Edges, Rect, Topology};

use crate::Error;
use crate::cursor::Cursor;
use crate::frame::{Axis, Joins};

/// The longest bounded side, which is Golly's.
const LONGEST_SIDE: u32 = 2_000_000_000;

/// A board's shape: its size, and how its edges are joined.
///
/// It parses from the suffix that Golly puts after a rule, with or without the colon, and displays
/// without it. The plane's suffix is empty.
///
/// | suffix | surface |
/// |---|---|
/// | `P80,60` | a box, with dead cells past its edges |
/// | `T80,60` | a torus |
/// | `T80+5,60`, `T80,60-5` | a torus whose top and bottom, or whose sides, are joined five cells apart |
/// | `K80*,60`, `K80,60*` | a Klein bottle, whose top and bottom, or whose sides, are joined with a twist |
/// | `K80*+1,60` | the same, one cell apart. The shift is dropped if that size is odd |
/// | `C80,60` | a cross-surface, with both twists |
/// | `S80` | a sphere: the top is joined to the left, and the bottom to the right |
/// | `T0,60`, `T80,0` | a tube, which is endless where the size is 0 |
/// | `P0,60`, `P80,0` | a strip, likewise |
///
/// One number means a square. A bounded side has at most 2,000,000,000 cells, and they run from 0,
/// where Golly centres them. An endless one is `-2^62..2^62`.
///
/// # Errors
///
/// Parsing gives [`Error::InvalidRule`], with the place at fault.
///
/// # Examples
///
/// ```
/// use life_automata::Surface;
///
/// assert_eq!(":T80,60".parse::<Surface>()?, Surface::torus(80, 60)?);
///
/// let tube: Surface = "t0,68".parse()?;
/// assert_eq!((tube.width(), tube.height()), (None, Some(68)));
/// assert_eq!(tube.to_string(), "T0,68");
/// # Ok::<(), life_automata::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Surface {
    /// The width and the height, with 0 for an endless one.
    pub(crate) sides: [u32; 2],
    pub(crate) joins: Joins,
}

impl Surface {
    /// The plane, `-2^62..2^62` in both directions.
    pub const PLANE: Surface = Surface {
        sides: [0; 2],
        joins: Joins::NONE,
    };

    /// A box, with cells of state 0 past its edges.
    ///
    /// # Errors
    ///
    /// Unless both sides are from 1 to 2,000,000,000.
    pub fn bounded(width: u64, height: u64) -> Result<Surface, Error> {
        Surface::sized(width, height, Joins::NONE)
    }

    /// A board in which each edge is joined to the opposite one. On a very small one, a cell
    /// counts once for each neighbour position that it fills.
    ///
    /// # Errors
    ///
    /// Unless both sides are from 1 to 2,000,000,000.
    pub fn torus(width: u64, height: u64) -> Result<Surface, Error> {
        Surface::sized(width, height, Joins::TORUS)
    }

    fn sized(width: u64, height: u64, joins: Joins) -> Result<Surface, Error> {
        if width.min(height) == 0 || width.max(height) > LONGEST_SIDE.into() {
            return Err(Error::invalid(format!(
                "a surface of {width} × {height} cells must have sides from 1 to {LONGEST_SIDE}"
            )));
        }
        let sides = [width as u32, height as u32];
        Ok(Surface { sides, joins })
    }

    /// The number of columns, or `None` if they are endless.
    pub fn width(self) -> Option<u64> {
        (self.sides[0] != 0).then_some(self.sides[0].into())
    }

    /// The number of rows, or `None` if they are endless.
    pub fn height(self) -> Option<u64> {
        (self.sides[1] != 0).then_some(self.sides[1].into())
    }

    /// Every cell that the surface has.
    pub fn area(self) -> Rect {
        let span = |side: Option<u64>| side.map_or((Rect::ALL.left(), u64::MAX), |side| (0, side));
        let ((left, width), (top, height)) = (span(self.width()), span(self.height()));
        Rect::new(left, top, width, height)
    }

    /// The same shape in life-core's terms, which have only the plane, the box and the torus.
    pub fn topology(self) -> Option<Topology> {
        if self == Surface::PLANE {
            return Some(Topology::Unbounded);
        }
        let edges = match self.joins {
            Joins::NONE => Edges::Dead,
            Joins::TORUS => Edges::Wrap,
            _ => return None,
        };
        Some(Topology::Bounded {
            width: self.width()?,
            height: self.height()?,
            edges,
        })
    }
}

/// [`Surface::PLANE`].
impl Default for Surface {
    fn default() -> Surface {
        Surface::PLANE
    }
}

/// Fails for a side of 0, and for edges that are neither dead nor wrapped.
impl TryFrom<Topology> for Surface {
    type Error = Error;

    fn try_from(topology: Topology) -> Result<Surface, Error> {
        let area = topology.area();
        match topology {
            Topology::Unbounded => Ok(Surface::PLANE),
            Topology::Bounded {
                edges: Edges::Dead, ..
            } => Surface::bounded(area.width(), area.height()),
            Topology::Bounded {
                edges: Edges::Wrap, ..
            } => Surface::torus(area.width(), area.height()),
            _ => Err(Error::invalid(
                "a surface's edges are dead or joined, and cannot be alive",
            )),
        }
    }
}

/// One of a suffix's two sizes, and the marks after it.
#[derive(Clone, Copy, Default)]
struct Side {
    cells: u32,
    is_twisted: bool,
    shift: i64,
}

impl Side {
    /// `letter` is the surface's, and `other` the side before this one.
    fn read(text: &mut Cursor, letter: &str, other: Side) -> Result<Side, Error> {
        let least = u32::from(!matches!(letter, "P" | "T"));
        let cells = text.number("a size", least..=LONGEST_SIDE)?;
        let is_twisted = letter == "K" && !other.is_twisted && text.accept("*");
        let mut shift = 0;
        if letter == "T" && other.shift == 0 || is_twisted {
            for (mark, sign) in [("+", 1), ("-", -1)] {
                if shift == 0 && text.accept(mark) {
                    shift = sign * i64::from(text.number("a shift", 0..=LONGEST_SIDE)?);
                }
            }
        }
        Ok(Side {
            cells,
            is_twisted,
            shift,
        })
    }
}

impl FromStr for Surface {
    type Err = Error;

    fn from_str(text: &str) -> Result<Surface, Error> {
        let mut text = Cursor::new(text, 1);
        text.accept(":");
        if text.is_at_end() {
            return Ok(Surface::PLANE);
        }
        let start = text;
        let letter = (["P", "T", "K", "C", "S"].into_iter())
            .find(|letter| text.accept(letter))
            .ok_or_else(|| start.expected("a surface's letter: P, T, K, C or S"))?;
        let x = Side::read(&mut text, letter, Side::default())?;
        let y = match letter != "S" && text.accept(",") {
            true => Side::read(&mut text, letter, x)?,
            false => Side {
                cells: x.cells,
                ..Side::default()
            },
        };
        text.expect_end()?;

        let sides = [x.cells, y.cells];
        let (axis, marked) = match x.is_twisted || x.shift != 0 {
            true => (Axis::X, x),
            false => (Axis::Y, y),
        };
        if marked.shift != 0 && sides.contains(&0) {
            return Err(start.fault("a tube cannot have a shift"));
        }
        let joins = match letter {
            "P" => Joins::NONE,
            "T" => match marked.shift % i64::from(marked.cells.max(1)) {
                0 => Joins::Straight(sides.map(|side| side != 0)),
                shift => Joins::Shifted { axis, shift },
            },
            "K" => Joins::Twisted {
                axis,
                shift: (marked.shift % i64::from(marked.cells) != 0 && marked.cells % 2 == 0)
                    .into(),
            },
            "C" => Joins::Cross,
            _ => Joins::Sphere,
        };
        Ok(Surface { sides, joins })
    }
}

impl fmt::Display for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = self.sides;
        let marked = |letter: char, axis: Axis, marks: &str| match axis {
            Axis::X => format!("{letter}{width}{marks},{height}"),
            Axis::Y => format!("{letter}{width},{height}{marks}"),
        };
        f.pad(&match self.joins {
            _ if *self == Surface::PLANE => String::new(),
            Joins::NONE => format!("P{width},{height}"),
            Joins::Straight(_) => format!("T{width},{height}"),
            Joins::Shifted { axis, shift } => marked('T', axis, &format!("{shift:+}")),
            Joins::Twisted { axis, shift: 0 } => marked('K', axis, "*"),
            Joins::Twisted { axis, .. } => marked('K', axis, "*+1"),
            Joins::Cross => format!("C{width},{height}"),
            Joins::Sphere => format!("S{width}"),
        })
    }
}
