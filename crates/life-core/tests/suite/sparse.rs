//! The sparse backend, through its public methods.
