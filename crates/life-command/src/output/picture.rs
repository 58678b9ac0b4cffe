//! What a PNG or a GIF shows.

use life_io::image::View;

use crate::options::flags::{Flags, Scale};

/// Without `--scale`, a picture fits this many pixels a side, and a cell takes at most that many.
const SIDE: u64 = 800;
const LARGEST_CELL: u64 = 16;

/// `--window`, or else `all`, at `--scale`.
pub(crate) fn view(all: View, flags: &Flags) -> View {
    let view = flags.window.map_or(all, View::new);
    match flags.scale {
        Some(Scale::PixelsACell(pixels)) => view.cell_size(pixels),
        Some(Scale::ZoomedOut(zoom)) => view.zoom_out(zoom),
        None => {
            let cells = view.area().width().max(view.area().height());
            let side = cells.saturating_mul(LARGEST_CELL).min(SIDE) as u32;
            view.fit(side, side)
        }
    }
}
