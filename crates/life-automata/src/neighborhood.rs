//! A cell and the eight around it.

/// A cell and its eight neighbours, as [`Field::step`](crate::Field::step) gives them.
///
/// North is the row above, and east the column to the right.
///
/// # Examples
///
/// ```
/// use life_automata::Field;
///
/// let mut field = Field::from_text("abc\ndef\nghi", '.', Some)?;
/// field.step(|cell| {
///     if cell.position() == (1, 0) {
///         assert_eq!((cell.center(), cell.south_west()), ('b', 'd'));
///         assert_eq!(String::from_iter(cell.neighbors()), "..cfeda.");
///         assert_eq!(cell.count('.'), 3);
///     }
///     cell.center()
/// });
/// # Ok::<(), life_automata::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Neighborhood<T> {
    // Separate fields stay in registers, where the compiler would load an array as one integer and
    // then fail to use vectors.
    center: T,
    north: T,
    north_east: T,
    east: T,
    south_east: T,
    south: T,
    south_west: T,
    west: T,
    north_west: T,
    position: (usize, usize),
}

macro_rules! getters {
    ($($name:ident: $doc:literal,)*) => {$(
        #[doc = $doc]
        #[inline(always)]
        pub fn $name(&self) -> T {
            self.$name
        }
    )*};
}

impl<T: Copy> Neighborhood<T> {
    /// The 3 × 3 block that starts at index `x` of three rows.
    #[inline(always)]
    pub(crate) fn new([above, row, below]: [&[T]; 3], x: usize) -> Neighborhood<T> {
        Neighborhood {
            center: row[x + 1],
            north: above[x + 1],
            north_east: above[x + 2],
            east: row[x + 2],
            south_east: below[x + 2],
            south: below[x + 1],
            south_west: below[x],
            west: row[x],
            north_west: above[x],
            position: (0, 0),
        }
    }

    /// The same cells, with their centre at `(x, y)`.
    #[inline(always)]
    pub(crate) fn at(mut self, x: usize, y: usize) -> Neighborhood<T> {
        self.position = (x, y);
        self
    }

    getters! {
        center: "The cell itself.",
        north: "The cell at `(x, y - 1)`.",
        north_east: "The cell at `(x + 1, y - 1)`.",
        east: "The cell at `(x + 1, y)`.",
        south_east: "The cell at `(x + 1, y + 1)`.",
        south: "The cell at `(x, y + 1)`.",
        south_west: "The cell at `(x - 1, y + 1)`.",
        west: "The cell at `(x - 1, y)`.",
        north_west: "The cell at `(x - 1, y - 1)`.",
    }

    /// The eight neighbours, clockwise from north.
    #[inline(always)]
    pub fn neighbors(&self) -> [T; 8] {
        [
            self.north,
            self.north_east,
            self.east,
            self.south_east,
            self.south,
            self.south_west,
            self.west,
            self.north_west,
        ]
    }

    /// How many of the eight neighbours are in this state.
    #[inline(always)]
    pub fn count(&self, state: T) -> u8
    where
        T: PartialEq,
    {
        let one = |cell: T| u8::from(cell == state);
        one(self.north)
            + one(self.north_east)
            + one(self.east)
            + one(self.south_east)
            + one(self.south)
            + one(self.south_west)
            + one(self.west)
            + one(self.north_west)
    }

    /// The cell's `(x, y)`.
    #[inline(always)]
    pub fn position(&self) -> (usize, usize) {
        self.position
    }
}
