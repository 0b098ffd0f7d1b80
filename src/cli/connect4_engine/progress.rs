//! How far `connect4 solve` has come in its file, and how fast it goes.

use std::{
    cell::RefCell,
    io::{self, IsTerminal},
    path::Path,
    time::{Duration, Instant},
};

use indicatif::ProgressBar;

use crate::{
    cli::output::progress_bar,
    text::{count, duration, grouped, is_standard_input, stream_lines},
};

/// Progress is shown after this long, and renewed at this interval.
pub const INTERVAL: Duration = Duration::from_millis(250);

/// A bar that appears once the work has taken a moment.
pub struct Progress<'a> {
    file: &'a Path,
    started: Instant,
    bar: RefCell<Option<ProgressBar>>,
}

impl<'a> Progress<'a> {
    /// Starts the clock for `file`.
    pub fn new(file: &'a Path) -> Self {
        Self {
            file,
            started: Instant::now(),
            bar: RefCell::new(None),
        }
    }

    /// Shows that the work has reached `line` after `solved` positions, with any `news` of its search.
    pub fn show(&self, line: usize, solved: u64, news: &str) {
        if self.started.elapsed() >= INTERVAL && io::stderr().is_terminal() {
            let mut bar = self.bar.borrow_mut();
            let bar =
                bar.get_or_insert_with(|| progress_bar(self.last_line(), "{prefix}\n{wide_msg}"));
            bar.set_position(line as u64 - 1);
            if solved > 0 {
                bar.set_prefix(self.rate(solved));
            }
            bar.set_message(news.to_owned());
        }
    }

    /// Shows the rate once `solved` positions are done, the last of them on `line`.
    pub fn advance(&self, line: usize, solved: u64) {
        if is_standard_input(self.file) && io::stdin().is_terminal() {
            // A bar would be in the way of the next line that is typed.
            self.bar.take();
        } else {
            self.show(line + 1, solved, "");
        }
    }

    /// Runs `print` with the bar out of its way.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        match &*self.bar.borrow() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    /// `1,000 positions in 2.5 s, 400 a second`.
    pub fn summary(&self, solved: u64) -> String {
        let (positions, time) = (count(solved, "position"), duration(self.started.elapsed()));
        format!("{positions} in {time}, {}", self.rate(solved))
    }

    fn rate(&self, solved: u64) -> String {
        match solved as f64 / self.started.elapsed().as_secs_f64() {
            rate @ ..100.0 => format!("{rate:.1} a second"),
            rate => format!("{} a second", grouped(rate as u64)),
        }
    }

    /// Only a plain file can be read a second time, to count its lines.
    fn last_line(&self) -> Option<u64> {
        let is_plain = !is_standard_input(self.file) && self.file.is_file();
        let lines = is_plain.then(|| stream_lines(self.file))?.ok()?;
        Some(lines.flatten().last()?.number as u64)
    }
}
