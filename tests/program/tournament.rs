//! The tournament commands.
