//! Game of Life.
