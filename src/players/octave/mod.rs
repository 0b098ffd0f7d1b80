//! A student's MATLAB functions, run in GNU Octave.

mod packer;
mod player;
mod session;
mod sources;
mod value;
mod workspace;

pub use packer::Packer;
pub use player::GreedyPlayer;
pub use session::{Halt, Handles, Raised, Session, Stage};
pub use sources::{Sources, folder_of, is_identifier};
pub use value::{Class, Value};
