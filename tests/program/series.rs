//! The series commands.
