//! Writing files off the loop.

use std::{
    sync::mpsc::{self, Sender},
    thread::{self, JoinHandle},
};

type Task = Box<dyn FnOnce() + Send>;

/// One thread that does tasks in the order given. Dropping it waits for the last, so quitting loses none.
pub struct Writer(Option<(Sender<Task>, JoinHandle<()>)>);

impl Writer {
    pub fn start() -> Self {
        let (sender, tasks) = mpsc::channel::<Task>();
        let thread = thread::spawn(move || tasks.into_iter().for_each(|task| task()));
        Self(Some((sender, thread)))
    }

    pub fn queue(&self, task: Task) {
        if let Some((sender, _)) = &self.0 {
            // The thread ends early only by a panic, which has been reported.
            let _ = sender.send(task);
        }
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}
