//! What a stamp means, whatever the backend.

mod piece;
mod placement;
mod transform;

pub use piece::frame;
pub(crate) use piece::{Piece, pasted, pieces};
pub use placement::{Blend, Placement};
pub use transform::Transform;
