//! An engine that outlives the jobs that use it, and so keeps its table from one to the next.

use std::sync::{Arc, Mutex, PoisonError};

use super::{Env, Job, Link};
use crate::stop::Stop;

/// Something that a screen's jobs take turns with. A job that was dropped may still be winding down,
/// so the next one waits for it on its own thread, and never on the loop.
pub struct Shared<T: ?Sized>(Arc<Mutex<Box<T>>>);

impl<T: ?Sized> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T: ?Sized + Send + 'static> Shared<T> {
    /// Takes `engine` into its keeping.
    pub fn new(engine: Box<T>) -> Self {
        Self(Arc::new(Mutex::new(engine)))
    }

    /// Runs `work` once the engine is free.
    pub fn spawn<News: Send + 'static>(
        &self,
        env: &Env,
        work: impl FnOnce(&mut T, &Link<News>) + Send + 'static,
    ) -> Job<News> {
        let engine = Arc::clone(&self.0);
        env.spawn(move |link| {
            let mut engine = engine.lock().unwrap_or_else(PoisonError::into_inner);
            work(&mut engine, link);
        })
    }

    /// As [`Shared::spawn`], for work whose only news is its answer, if it has one.
    pub fn ask<Answer: Send + 'static>(
        &self,
        env: &Env,
        work: impl FnOnce(&mut T, &Stop) -> Option<Answer> + Send + 'static,
    ) -> Job<Answer> {
        self.spawn(env, move |engine, link| {
            if let Some(answer) = work(engine, link.stop()) {
                link.send(answer);
            }
        })
    }
}
