//! Vector operations for a leaf.

pub(crate) trait LeafOps {}
impl<T> LeafOps for T {}
