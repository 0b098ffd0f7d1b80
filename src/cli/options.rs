//! Options that many commands share.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use crate::{
    game::Resources,
    seed,
    text::{OutOfRange, whole_number},
};

const MAX_THREADS: usize = 1024;
const MAX_MEMORY_MB: usize = 1 << 20;

/// A parser of whole numbers whose error names the range. Use it with `allow_negative_numbers`.
pub fn within<T>(
    range: RangeInclusive<T>,
) -> impl Fn(&str) -> Result<T, OutOfRange> + Clone + Send + Sync + 'static
where
    T: FromStr + PartialOrd + Display + Clone + Send + Sync + 'static,
{
    move |text| whole_number(text, range.clone())
}

/// `--threads`.
#[derive(clap::Args, Clone, Copy)]
pub struct ThreadsOption {
    /// Threads to search with [default: every core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(1..=MAX_THREADS))]
    threads: Option<usize>,
}

impl ThreadsOption {
    /// The number of threads to use.
    pub fn get(self) -> usize {
        self.threads.unwrap_or_else(|| Resources::default().threads)
    }
}

/// `--threads` and `--memory`.
#[derive(clap::Args, Clone, Copy)]
pub struct ResourceOptions {
    #[command(flatten)]
    threads: ThreadsOption,
    /// The most megabytes for a search's table
    #[arg(long, value_name = "MB", default_value_t = Resources::DEFAULT_MEMORY_MB, allow_negative_numbers = true, value_parser = within(1..=MAX_MEMORY_MB))]
    memory: usize,
}

impl ResourceOptions {
    /// What a search may use.
    pub fn get(self) -> Resources {
        Resources {
            threads: self.threads.get(),
            ..Resources::one_thread(self.memory)
        }
    }
}

/// `--no-book`.
#[derive(clap::Args, Clone, Copy)]
pub struct BookOption {
    /// Search without the opening book
    #[arg(long)]
    no_book: bool,
}

impl BookOption {
    /// Whether a search may use the book.
    pub fn get(self) -> bool {
        !self.no_book
    }
}

/// `--threads`, `--memory` and `--no-book`.
#[derive(clap::Args, Clone, Copy)]
pub struct EngineOptions {
    #[command(flatten)]
    resources: ResourceOptions,
    #[command(flatten)]
    book: BookOption,
}

impl EngineOptions {
    /// What a search may use.
    pub fn get(self) -> Resources {
        Resources {
            book: self.book.get(),
            ..self.resources.get()
        }
    }
}

/// `--seed`.
#[derive(clap::Args, Clone, Copy)]
pub struct SeedOption {
    /// Repeat the same random choices [default: a new seed]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(0..=u64::MAX))]
    seed: Option<u64>,
}

impl SeedOption {
    /// The seed, if one was given.
    pub fn given(self) -> Option<u64> {
        self.seed
    }

    /// The seed given, or a new one.
    pub fn get(self) -> u64 {
        self.seed.unwrap_or_else(seed::fresh)
    }
}
