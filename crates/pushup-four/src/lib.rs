//! Push-up four.
