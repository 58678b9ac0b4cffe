//! The libraries in a browser, and a model of an interactive program on them.
//!
//! The state and every decision are here. The scripts in `site` pass events in, and put what
//! comes back on the page. A [`Life`] lives in a worker, and runs in slices of time. Work that
//! cannot be sliced ([`census`], [`choose`] and [`review`]) gets a worker that the page can end.
//!
//! Each view describes its controls as JSON: for an element's id, the properties that it must have.
//! The page applies that after every event, so no control can show a setting that is not in force.

mod error;
mod four;
mod life;

pub use error::Error;
pub use four::{Four, choose, review};
pub use life::{Life, census, example_menu, is_life_key};

type Result<T = ()> = std::result::Result<T, Error>;

/// A number with commas between its thousands.
fn grouped(number: impl Into<u128>) -> String {
    let mut text = number.into().to_string();
    for place in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(place, ',');
    }
    text
}

/// A number and a noun, such as "1 cell" or "2,000 cells".
fn counted(number: impl Into<u128>, noun: &str) -> String {
    match number.into() {
        1 => format!("1 {noun}"),
        number => format!("{} {noun}s", grouped(number)),
    }
}
