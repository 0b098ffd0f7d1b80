//! The full-screen program.
//!
//! A [`Screen`] holds its state, takes [`Input`] and draws itself. It reaches everything else through
//! [`Env`]: the time, the theme, settings, and [`Job`]s for anything slow.

mod app;
mod env;
mod event;
pub mod games;
mod job;
mod keys;
mod look;
#[cfg(target_os = "linux")]
mod priority;
mod screen;
pub mod screens;
mod shared;
mod terminal;
#[cfg(test)]
pub mod testing;
mod theme;
mod widgets;

pub use app::{SaveAs, main_loop::run};
pub use env::{Access, Env};
pub use event::{Input, Key};
pub use job::{Job, Link};
pub use keys::{Command, Controls, Keys};
pub use look::{ColorDepth, Glyphs, Motion, Options, Switch, ThemeName};
pub use screen::{Flow, Opened, Screen};
use shared::Shared;
pub use theme::Theme;
