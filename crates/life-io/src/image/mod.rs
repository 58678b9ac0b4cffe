//! Pictures of boards: PNG and animated GIF.
