//! Reads and writes Game of Life boards.
