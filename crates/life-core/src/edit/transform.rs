//! The eight symmetries of a square.

/// A turn or a reflection, as seen on a screen, where `y` grows downward.
///
/// Only the cells move. The rule is not turned with them, so under a rule that is not
/// [isotropic](crate::Rule::is_isotropic), a turned pattern may evolve differently.
///
/// # Examples
///
/// ```
/// use life_core::Transform;
///
/// assert_eq!(Transform::RotateRight.apply(1, 0), (0, 1)); // east becomes south
/// assert_eq!(Transform::FlipX.then(Transform::FlipY), Transform::RotateHalf);
/// assert_eq!(Transform::RotateRight.inverse(), Transform::RotateLeft);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Transform {
    /// No change.
    #[default]
    Identity,
    /// A quarter turn clockwise: `(x, y)` goes to `(-y, x)`.
    RotateRight,
    /// A half turn: `(x, y)` goes to `(-x, -y)`.
    RotateHalf,
    /// A quarter turn anticlockwise: `(x, y)` goes to `(y, -x)`.
    RotateLeft,
    /// Left and right change places: `(x, y)` goes to `(-x, y)`.
    FlipX,
    /// Top and bottom change places: `(x, y)` goes to `(x, -y)`.
    FlipY,
    /// Rows become columns: `(x, y)` goes to `(y, x)`.
    Transpose,
    /// The reflection in the other diagonal: `(x, y)` goes to `(-y, -x)`.
    AntiTranspose,
}

impl Transform {
    /// All eight, in the order of their declaration.
    pub const ALL: [Transform; 8] = [
        Transform::Identity,
        Transform::RotateRight,
        Transform::RotateHalf,
        Transform::RotateLeft,
        Transform::FlipX,
        Transform::FlipY,
        Transform::Transpose,
        Transform::AntiTranspose,
    ];

    /// Where the cell `(x, y)` goes, with cell `(0, 0)` held still. Negating `i64::MIN` wraps round
    /// to `i64::MIN`, and does not panic.
    pub const fn apply(self, x: i64, y: i64) -> (i64, i64) {
        let (x, y) = if self.swaps_axes() { (y, x) } else { (x, y) };
        (
            if self.flips_x() { x.wrapping_neg() } else { x },
            if self.flips_y() { y.wrapping_neg() } else { y },
        )
    }

    /// The one transform that does this and then `next`.
    #[must_use]
    pub const fn then(self, next: Transform) -> Transform {
        let (x, y) = self.apply(1, 2);
        match next.apply(x, y) {
            (1, 2) => Transform::Identity,
            (-2, 1) => Transform::RotateRight,
            (-1, -2) => Transform::RotateHalf,
            (2, -1) => Transform::RotateLeft,
            (-1, 2) => Transform::FlipX,
            (1, -2) => Transform::FlipY,
            (2, 1) => Transform::Transpose,
            _ => Transform::AntiTranspose,
        }
    }

    /// The transform that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Transform {
        match self {
            Transform::RotateRight => Transform::RotateLeft,
            Transform::RotateLeft => Transform::RotateRight,
            own_inverse => own_inverse,
        }
    }

    /// A square of 16 or 32 cells across, transformed within its own frame. Cell `x` of a row is
    /// bit `x`.
    #[inline]
    pub(crate) fn square<const SIDE: usize>(self, mut rows: [u32; SIDE]) -> [u32; SIDE] {
        if self.swaps_axes() {
            // The top-right and bottom-left quarters change places, then those of each quarter.
            for half in [16, 8, 4, 2, 1].into_iter().filter(|half| *half < SIDE) {
                let left = u32::MAX / ((1 << half) + 1);
                for y in (0..SIDE).filter(|y| y & half == 0) {
                    let changes = (rows[y] >> half ^ rows[y + half]) & left;
                    rows[y] ^= changes << half;
                    rows[y + half] ^= changes;
                }
            }
        }
        if self.flips_x() {
            rows = rows.map(|row| row.reverse_bits() >> (32 - SIDE));
        }
        if self.flips_y() {
            rows.reverse();
        }
        rows
    }

    /// Whether rows become columns. The flips come after that.
    pub(crate) const fn swaps_axes(self) -> bool {
        use Transform::*;
        matches!(self, RotateRight | RotateLeft | Transpose | AntiTranspose)
    }

    /// Whether the result's `x` is negated.
    pub(crate) const fn flips_x(self) -> bool {
        use Transform::*;
        matches!(self, RotateRight | RotateHalf | FlipX | AntiTranspose)
    }

    /// Whether the result's `y` is negated.
    pub(crate) const fn flips_y(self) -> bool {
        use Transform::*;
        matches!(self, RotateLeft | RotateHalf | FlipY | AntiTranspose)
    }
}
