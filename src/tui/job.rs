//! Slow work on a thread of its own.

use std::sync::{
    Arc, Mutex, PoisonError,
    atomic::{AtomicBool, AtomicUsize, Ordering},
    mpsc::Sender,
};

use super::event::Event;
use crate::stop::Stop;

/// Deep searches recurse further than a thread's usual stack allows.
const STACK_BYTES: usize = 16 << 20;

/// A channel would do, but each type of news would compile all of its code again.
type Queue<News> = Arc<Mutex<Vec<News>>>;

/// The screen's end of some work. Dropping it stops the work, so a late answer reaches nobody.
pub struct Job<News> {
    news: Queue<News>,
    stop: Stop,
}

impl<News> Job<News> {
    /// What the work has sent since the last call, oldest first.
    pub fn news(&self) -> Vec<News> {
        std::mem::take(&mut self.news.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Asks the work to end, and goes on listening for its last word.
    pub fn stop(&self) {
        self.stop.request();
    }
}

impl<News> Drop for Job<News> {
    fn drop(&mut self) {
        self.stop();
    }
}

/// The work's end of a [`Job`].
pub struct Link<News> {
    news: Queue<News>,
    stop: Stop,
    workers: Workers,
}

impl<News> Link<News> {
    /// Sends news to the screen and wakes the loop. It queues, so send some tens a second at most.
    pub fn send(&self, news: News) {
        let is_heard = Arc::strong_count(&self.news) > 1;
        self.news
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(news);
        if is_heard && !self.workers.has_news.swap(true, Ordering::SeqCst) {
            let _ = self.workers.events.send(Event::News);
        }
    }

    /// Raised once the job is no longer wanted.
    pub fn stop(&self) -> &Stop {
        &self.stop
    }
}

impl<News> Drop for Link<News> {
    fn drop(&mut self) {
        self.workers.running.fetch_sub(1, Ordering::SeqCst);
    }
}

/// Starts jobs, and lets them wake the loop.
#[derive(Clone)]
pub(super) struct Workers {
    events: Sender<Event>,
    has_news: Arc<AtomicBool>,
    running: Arc<AtomicUsize>,
    /// Whether the work is a visitor's, on a machine that others share.
    pub(super) is_guest: bool,
}

impl Workers {
    pub(super) fn new(events: Sender<Event>) -> Self {
        Self {
            events,
            has_news: Arc::default(),
            running: Arc::default(),
            is_guest: false,
        }
    }

    pub(super) fn spawn<News: Send + 'static>(
        &self,
        work: impl FnOnce(&Link<News>) + Send + 'static,
    ) -> Job<News> {
        let (job, link) = self.connect();
        start_thread(Box::new(move || work(&link)), self.is_guest);
        job
    }

    /// The two ends of a new job, which counts as running until its link is dropped.
    pub(super) fn connect<News>(&self) -> (Job<News>, Link<News>) {
        let news = Queue::default();
        let stop = Stop::new();
        let link = Link {
            news: Arc::clone(&news),
            stop: stop.clone(),
            workers: self.clone(),
        };
        self.running.fetch_add(1, Ordering::SeqCst);
        (Job { news, stop }, link)
    }

    /// Whether any job has sent news since the last call. The next news wakes the loop again.
    pub(super) fn take_news(&self) -> bool {
        self.has_news.swap(false, Ordering::SeqCst)
    }

    #[cfg(test)]
    pub(super) fn are_idle(&self) -> bool {
        self.running.load(Ordering::SeqCst) == 0
    }
}

#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
fn start_thread(work: Box<dyn FnOnce() + Send>, is_guest: bool) {
    let thread = std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || {
            #[cfg(target_os = "linux")]
            super::priority::give_way(is_guest, work);
            #[cfg(not(target_os = "linux"))]
            work();
        });
    thread.expect("the system refused a thread");
}
