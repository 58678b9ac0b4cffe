//! Finding cycles.
