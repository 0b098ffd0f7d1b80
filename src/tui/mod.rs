//! The full-screen program.
//!
//! A [`Screen`] holds its state, takes [`Input`] and draws itself. It reaches everything else through
//! [`Env`]: the time, the theme, settings, and [`Job`]s for anything slow.

mod app;
mod chrome;
mod env;
mod event;
pub mod games;
mod job;
mod look;
mod main_loop;
mod screen;
pub mod screens;
mod terminal;
#[cfg(test)]
pub mod testing;
mod theme;
mod widgets;

pub use env::Env;
pub use event::{Input, Key};
pub use job::{Job, Link};
pub use look::{ColorDepth, Glyphs, Motion, Options, Switch, ThemeName};
pub use main_loop::run;
pub use screen::{Command, Flow, Opened, Screen};
pub use theme::Theme;
