//! Vector operations for a tile.

pub(crate) trait TileOps {}
impl<T> TileOps for T {}
