//! Packing tetrominoes.
