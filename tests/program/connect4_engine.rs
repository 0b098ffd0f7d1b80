//! The connect4_engine commands.
