//! The HashLife backend.
