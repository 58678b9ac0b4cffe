//! The hashlife backend, through its public methods.
