//! The series of ln(1+x).
