//! The series against the exercise's table, against plain definitions and against bad input.

mod answers;
mod figures;
mod typing;

use super::Number;

fn number(text: &str) -> Number {
    text.parse().unwrap()
}
