//! The stream backend, through its public methods.
