//! What lies past the edges of a rectangle of cells.

/// One of the two directions of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Axis {
    X,
    Y,
}

/// How a rectangle's edges are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Joins {
    /// Whether `x` wraps round, and whether `y` does.
    Straight([bool; 2]),
    /// A torus, in which the two edges that lie along `axis` are joined `shift` cells apart.
    Shifted { axis: Axis, shift: i64 },
    /// A Klein bottle: the same, but one of those edges is reversed. `shift` is 0 or 1.
    Twisted { axis: Axis, shift: i64 },
    /// Both pairs of edges are joined with one edge reversed.
    Cross,
    /// The top is joined to the left, and the bottom to the right.
    Sphere,
}

impl Joins {
    pub(crate) const NONE: Joins = Joins::Straight([false; 2]);
    pub(crate) const TORUS: Joins = Joins::Straight([true; 2]);

    /// Whether a cell can leave past an end of `x`, which is axis 0, or of `y`, and come back.
    pub(crate) fn is_joined(self, axis: usize) -> bool {
        !matches!(self, Joins::Straight(wraps) if !wraps[axis])
    }
}

/// A rectangle of cells whose top-left one is `(0, 0)`, and its joins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Frame {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) joins: Joins,
}

impl Frame {
    /// The cell that a position stands for, or `None` past an edge that is joined to none.
    ///
    /// Unless the joins are straight, the position is at most one step outside.
    pub(crate) fn locate(self, x: i64, y: i64) -> Option<(usize, usize)> {
        let (width, height) = (self.width as i64, self.height as i64);
        // Each is -1 before the first cell, 1 after the last, and otherwise 0.
        let past_x = i64::from(x >= width) - i64::from(x < 0);
        let past_y = i64::from(y >= height) - i64::from(y < 0);
        let nearest = (x.clamp(0, width - 1), y.clamp(0, height - 1));
        let (x, y) = match self.joins {
            Joins::Straight([false, _]) if past_x != 0 => return None,
            Joins::Straight([_, false]) if past_y != 0 => return None,
            Joins::Shifted { axis, shift } => match axis {
                Axis::X => (x + past_y * shift, y),
                Axis::Y => (x, y + past_x * shift),
            },
            Joins::Twisted { axis, shift } => match axis {
                Axis::X if past_y != 0 => (width - 1 - shift - x, y),
                Axis::Y if past_x != 0 => (x, height - 1 - shift - y),
                _ => (x, y),
            },
            Joins::Cross | Joins::Sphere if past_x != 0 && past_y != 0 => nearest,
            Joins::Cross if past_y != 0 => (width - 1 - x, y),
            Joins::Cross if past_x != 0 => (x, height - 1 - y),
            Joins::Sphere if past_x != 0 || past_y != 0 => (nearest.1, nearest.0),
            _ => (x, y),
        };
        Some((wrap(x, width), wrap(y, height)))
    }

    /// Copies row `y`, which may lie outside, into the middle of `line`, and fills the rest of
    /// `line` with what lies past the row's ends.
    pub(crate) fn pad_row<'a, T: Copy + 'a>(
        self,
        row: impl Fn(usize) -> &'a [T],
        outside: T,
        y: i64,
        line: &mut [T],
    ) {
        let margin = (line.len() - self.width) / 2;
        let end = margin + self.width;
        let cell = |index: usize| {
            let found = self.locate(index as i64 - margin as i64, y);
            found.map_or(outside, |(x, y)| row(y)[x])
        };
        if let Joins::Straight(_) = self.joins {
            let Some((_, y)) = self.locate(0, y) else {
                return line.fill(outside);
            };
            line[margin..end].copy_from_slice(row(y));
            return self.pad_ends(outside, line);
        }
        let mut one_by_one = [0..end, end..line.len()];
        if (0..self.height as i64).contains(&y) {
            line[margin..end].copy_from_slice(row(y as usize));
            one_by_one[0].end = margin;
        }
        for index in one_by_one.into_iter().flatten() {
            line[index] = cell(index);
        }
    }

    /// Fills the ends of `line` with what lies past the row in its middle. The joins are straight.
    pub(crate) fn pad_ends<T: Copy>(self, outside: T, line: &mut [T]) {
        let margin = (line.len() - self.width) / 2;
        let end = margin + self.width;
        if !self.joins.is_joined(0) {
            line[..margin].fill(outside);
            return line[end..].fill(outside);
        }
        // A margin that is wider than the row goes round it more than once.
        let mut done = 0;
        while done < margin {
            let len = self.width.min(margin - done);
            line.copy_within(end - len..end, margin - done - len);
            line.copy_within(margin..margin + len, end + done);
            done += len;
        }
    }
}

/// `at` modulo `size`, with no division if it is within one turn.
fn wrap(at: i64, size: i64) -> usize {
    (match at {
        -1 => size - 1,
        _ if at == size => 0,
        _ if (0..size).contains(&at) => at,
        _ => at.rem_euclid(size),
    }) as usize
}
