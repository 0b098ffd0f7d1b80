//! Lets a long search end in good order on Ctrl-C or SIGTERM.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use signal_hook::{consts, flag};

use crate::stop::Stop;

/// Turns those signals into a [`Stop`] during work. At other times they end the process as usual.
pub struct Interrupt {
    stop: Stop,
    is_idle: Arc<AtomicBool>,
}

impl Interrupt {
    /// Starts listening.
    pub fn listen() -> io::Result<Self> {
        let (stop, is_idle) = (Stop::new(), Arc::new(AtomicBool::new(true)));
        for signal in [consts::SIGINT, consts::SIGTERM] {
            flag::register_conditional_default(signal, Arc::clone(&is_idle))?;
            flag::register(signal, stop.flag())?;
        }
        Ok(Self { stop, is_idle })
    }

    /// Runs `work`, which must watch the flag. It comes back with whether a signal came.
    pub fn during<T>(&self, work: impl FnOnce(&Stop) -> T) -> (T, bool) {
        self.is_idle.store(false, Ordering::SeqCst);
        let result = work(&self.stop);
        self.is_idle.store(true, Ordering::SeqCst);
        (result, self.stop.is_requested())
    }
}
