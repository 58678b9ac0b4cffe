//! Cells that are held alive or dead. A board's pins are a slice in reading order.

use core::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pin {
    pub(super) x: u64,
    pub(super) y: u64,
    pub(super) alive: bool,
}

/// The pins in these rows.
pub(super) fn within(pins: &[Pin], rows: Range<u64>) -> impl Iterator<Item = &Pin> {
    let from = pins.partition_point(|pin| pin.y < rows.start);
    pins[from..].iter().take_while(move |pin| pin.y < rows.end)
}
