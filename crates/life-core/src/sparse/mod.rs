//! The sparse backends.
