//! Choosing the part of a surface that the dense form holds.

use crate::Surface;
use crate::area::{Area, Span};
use crate::frame::{Frame, Joins};

/// A rectangle of a surface, outside which every cell is in the background's state.
///
/// A window that comes to a joined edge takes in the whole way round, and then has that join too.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Window {
    pub(crate) area: Area,
    pub(super) joins: Joins,
}

impl Window {
    /// The window that holds `cells` and, on each side, a margin of `least` cells plus this
    /// fraction of their width or height.
    pub(crate) fn around(surface: Surface, cells: Area, least: usize, divisor: u128) -> Window {
        let whole = Area::from(surface.area());
        let mut area = cells;
        let mut is_crossed = [false; 2];
        for (axis, span) in area.0.iter_mut().enumerate() {
            let margin = (least as u128 + span.len() / divisor) as i128;
            *span = Span::new(span.start - margin, span.len() as i128 + 2 * margin);
            if surface.sides[axis] != 0 {
                is_crossed[axis] = !whole.0[axis].includes(*span);
                *span = span.intersection(whole.0[axis]);
            }
        }
        let joins = match surface.joins {
            Joins::Straight(wraps) => {
                Joins::Straight([0, 1].map(|axis| wraps[axis] && is_crossed[axis]))
            }
            joins if is_crossed.contains(&true) => joins,
            _ => Joins::NONE,
        };
        for axis in (0..2).filter(|axis| joins.is_joined(*axis)) {
            area.0[axis] = whole.0[axis];
        }
        Window { area, joins }
    }

    /// The fewest cells between `cells` and a side of the window that the surface goes on past, or
    /// `None` if there is no such side.
    pub(crate) fn gap(self, surface: Surface, cells: Area) -> Option<u128> {
        let open_axes = (0..2).filter(|axis| !self.joins.is_joined(*axis));
        let gaps = open_axes.flat_map(|axis| {
            let (window, cells) = (self.area.0[axis], cells.0[axis]);
            let side = surface.sides[axis];
            let has_walls = side != 0 && !surface.joins.is_joined(axis);
            [
                (!has_walls || window.start > 0).then_some(cells.start - window.start),
                (!has_walls || window.end < side.into()).then_some(window.end - cells.end),
            ]
        });
        gaps.flatten().min().map(|gap| gap as u128)
    }

    /// For a window that fits in memory.
    pub(super) fn frame(self) -> Frame {
        Frame {
            width: self.area.0[0].len() as usize,
            height: self.area.0[1].len() as usize,
            joins: self.joins,
        }
    }
}
