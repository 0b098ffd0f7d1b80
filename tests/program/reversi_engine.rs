//! The reversi_engine commands.
