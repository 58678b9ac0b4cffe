//! Seeded soups, plain or symmetric.

use std::fmt;
use std::str::FromStr;

use life_core::Transform::{
    self, AntiTranspose, FlipX, FlipY, Identity, RotateHalf, RotateLeft, RotateRight, Transpose,
};
use life_core::{Error, Run, SparseGrid, Stepper, rows};
use sha2::{Digest, Sha256};

/// The 16 × 16 soup that apgsearch and Catagolue make from this seed, in Conway's rule.
///
/// It is the SHA-256 of the seed, two bytes to a row with the highest bit leftmost, and its
/// top-left cell is `(0, 0)`. For another rule, follow with [`SparseGrid::with_rule`].
///
/// # Panics
///
/// If the system cannot give two kilobytes of memory.
///
/// # Examples
///
/// ```
/// // The SHA-256 of "abc" starts ba78.
/// let soup = life_census::soup("abc");
/// let row: String = (0..16).map(|x| if soup.is_alive(x, 0) { '1' } else { '0' }).collect();
/// assert_eq!(row, "1011101001111000");
/// ```
pub fn soup(seed: &str) -> SparseGrid {
    Symmetry::C1.soup(seed)
}

/// One of apgsearch's 16 ways to make a symmetric soup from a plain one.
///
/// It displays as its name in Catagolue, and parses from that name in upper or lower case.
///
/// | names | the soup is the same |
/// |---|---|
/// | `C1` | only as it is: the default |
/// | `C2_1`, `C2_2`, `C2_4` | after a half turn |
/// | `C4_1`, `C4_4` | after a quarter turn |
/// | `D2_+1`, `D2_+2` | in a mirror along a row, or between two rows |
/// | `D2_x` | in a mirror along a diagonal |
/// | `D4_+1`, `D4_+2`, `D4_+4` | in a horizontal mirror and in a vertical one |
/// | `D4_x1`, `D4_x4` | in mirrors along both diagonals |
/// | `D8_1`, `D8_4` | in all four mirrors |
///
/// The last digit says where the centre is: on a cell (1), between two cells (2), or at the corner
/// of four (4).
///
/// # Examples
///
/// ```
/// use life_census::Symmetry;
/// use life_census::life_core::Transform;
///
/// let soup = "C4_1".parse::<Symmetry>()?.soup("abc");
/// assert_eq!(soup.transformed(Transform::RotateRight)?, soup);
/// # Ok::<(), life_census::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Symmetry(u8);

/// Where the copies of a plain soup go.
struct Layout {
    name: &'static str,
    /// For the triangle of cells with `x >= y`.
    upper: &'static [Transform],
    /// For the triangle with `x <= y`.
    lower: &'static [Transform],
    /// How much further a copy moves along `x`, and along `y`, if it goes the negative way. At 0 it
    /// shares column or row 0 with the plain soup.
    gap: (i64, i64),
}

impl Layout {
    const fn whole(name: &'static str, copies: &'static [Transform], gap: (i64, i64)) -> Layout {
        Layout::halves(name, copies, copies, gap)
    }

    const fn halves(
        name: &'static str,
        upper: &'static [Transform],
        lower: &'static [Transform],
        gap: (i64, i64),
    ) -> Layout {
        Layout {
            name,
            upper,
            lower,
            gap,
        }
    }

    fn place(&self, transform: Transform, x: i64, y: i64) -> (i64, i64) {
        let (x, y) = transform.apply(x, y);
        let (along_x, along_y) = transform.apply(1, 1);
        (
            x + along_x.min(0) * self.gap.0,
            y + along_y.min(0) * self.gap.1,
        )
    }
}

const TURNS: &[Transform] = &[Identity, RotateRight, RotateHalf, RotateLeft];
const PLUS: &[Transform] = &[Identity, FlipX, FlipY, RotateHalf];
const CROSS: &[Transform] = &[Identity, Transpose, RotateHalf, AntiTranspose];
const NOT_CROSS: &[Transform] = &[FlipX, FlipY, RotateRight, RotateLeft];

static LAYOUTS: [Layout; 16] = [
    Layout::whole("C1", &[Identity], (0, 0)),
    Layout::whole("C2_1", &[Identity, RotateHalf], (0, 0)),
    Layout::whole("C2_2", &[Transpose, AntiTranspose], (1, 0)),
    Layout::whole("C2_4", &[Identity, RotateHalf], (1, 1)),
    Layout::whole("C4_1", TURNS, (0, 0)),
    Layout::whole("C4_4", TURNS, (1, 1)),
    Layout::whole("D2_+1", &[Identity, FlipY], (0, 0)),
    Layout::whole("D2_+2", &[Identity, FlipY], (0, 1)),
    Layout::halves("D2_x", &[Identity, Transpose], &[], (0, 0)),
    Layout::whole("D4_+1", PLUS, (0, 0)),
    Layout::whole("D4_+2", PLUS, (1, 0)),
    Layout::whole("D4_+4", PLUS, (1, 1)),
    Layout::halves("D4_x1", CROSS, NOT_CROSS, (0, 0)),
    Layout::halves("D4_x4", CROSS, NOT_CROSS, (1, 1)),
    Layout::halves("D8_1", &Transform::ALL, &[], (0, 0)),
    Layout::halves("D8_4", &Transform::ALL, &[], (1, 1)),
];

impl Symmetry {
    /// No symmetry: the plain [`soup`].
    pub const C1: Symmetry = Symmetry(0);

    /// All 16, in the order of the table above.
    pub const ALL: [Symmetry; 16] = {
        let mut all = [Symmetry::C1; 16];
        let mut index = 0;
        while index < all.len() {
            all[index] = Symmetry(index as u8);
            index += 1;
        }
        all
    };

    /// apgsearch's soup for this seed, in Conway's rule, with left and right exchanged. That leaves
    /// the same objects.
    ///
    /// The centre of symmetry is cell `(0, 0)`, the middle of that cell's left or top side, or its
    /// top-left corner.
    ///
    /// # Panics
    ///
    /// If the system cannot give a few kilobytes of memory.
    pub fn soup(self, seed: &str) -> SparseGrid {
        let mut board = SparseGrid::new();
        self.sow(&mut board, seed).expect("a soup fits in memory");
        board
    }

    /// Makes a board hold the soup alone, at generation 0.
    pub(crate) fn sow(self, board: &mut SparseGrid, seed: &str) -> Result<(), Error> {
        let layout = self.layout();
        // Row `y` is in word `y + 16`, and column `x` in bit `x + 16`.
        let mut square = [0_u64; 32];
        for (y, bytes) in (0..).zip(Sha256::digest(seed).as_chunks().0) {
            let row = u64::from(u16::from_be_bytes(*bytes).reverse_bits());
            let upper = row >> y << y;
            let lower = row & ((2 << y) - 1);
            for (bits, copies) in [(upper, layout.upper), (lower, layout.lower)] {
                for &transform in copies {
                    if transform == Identity {
                        square[y as usize + 16] |= bits << 16;
                        continue;
                    }
                    for x in (0..16).filter(|x| bits >> x & 1 == 1) {
                        let (x, y) = layout.place(transform, x, y);
                        square[(y + 16) as usize] |= 1 << (x + 16);
                    }
                }
            }
        }
        board.clear();
        for (y, row) in (-16..).zip(square) {
            for run in rows::runs(&[row]) {
                let x = run.start as i64 - 16;
                let len = (run.end - run.start) as u64;
                board.set_run(Run { x, y, len }, true)?;
            }
        }
        board.set_generation(0)
    }

    fn layout(self) -> &'static Layout {
        &LAYOUTS[usize::from(self.0)]
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.layout().name)
    }
}

impl fmt::Debug for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Symmetry({self})")
    }
}

/// Any other name is an [`Error::Invalid`] that lists the 16.
impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(name: &str) -> Result<Symmetry, Error> {
        let is_named = |symmetry: &Symmetry| symmetry.layout().name.eq_ignore_ascii_case(name);
        Symmetry::ALL.into_iter().find(is_named).ok_or_else(|| {
            let names = LAYOUTS.each_ref().map(|layout| layout.name).join(", ");
            Error::invalid(format!(
                "unknown symmetry {name:?}: expected one of {names}"
            ))
        })
    }
}
