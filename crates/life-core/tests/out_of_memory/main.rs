//! A call that returns `Result` reports a refused allocation, and loses nothing. This is a
//! program of its own because it replaces the allocator.

mod allocator;
mod dense;
mod hashlife;
mod sparse;
#[cfg(feature = "std")]
mod stream;

use allocator::at_every_refusal;
use life_core::{Error, rows};

#[test]
fn a_blank_row_is_refused_by_its_boards_size() {
    let refusals = at_every_refusal(
        || (),
        |()| rows::blank(1 << 20, 3),
        |(), row| match row {
            Ok(row) => assert_eq!(row, vec![0; 1 << 14]),
            Err(error) => assert!(matches!(error, Error::TooLarge { height: 3, .. })),
        },
    );
    assert_eq!(refusals, 1);
}
