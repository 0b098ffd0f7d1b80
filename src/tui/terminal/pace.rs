//! When the next frame may be sent.
//!
//! SSH buffers megabytes, so on a slow link frames would queue unseen. Each frame therefore asks for a
//! receipt, and while too many are missing, frames are dropped. A terminal that gives no receipts gets
//! a fixed allowance of bytes instead.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

const MIN_FRAME_GAP: Duration = Duration::from_millis(16);
/// A receipt counts as lost this long after its frame would have crossed the slowest link.
pub const RECEIPT_TIMEOUT: Duration = Duration::from_secs(10);
const SLOWEST_BYTES_A_SECOND: u32 = 200;
/// On leaving, a receipt is waited for this long, and for a few of the link's round trips.
const PARTING_WAIT: Duration = Duration::from_millis(50);
/// Without receipts: the bytes a second for each cell of the window, about 5,400 at 80×24.
const ALLOWANCE_PER_CELL: f64 = 2.8;
/// The first frame waits this long for the answer to a question. A later answer costs a second frame.
const ANSWER_WAIT: Duration = Duration::from_millis(5);
/// How far ahead of the allowance a short animation may run.
const BURST: Duration = Duration::from_millis(400);

/// A request for a receipt.
#[derive(Clone, Copy)]
struct Request {
    sent: Instant,
    lost: Instant,
}

/// What has been sent, and what is known to have arrived.
pub struct Pace {
    last_frame: Option<Instant>,
    /// The requests that still lack their receipts.
    unconfirmed: VecDeque<Request>,
    longest_round_trip: Duration,
    gives_receipts: bool,
    /// When the allowance will have paid for all that was sent.
    paid_until: Instant,
}

impl Pace {
    /// A link on which nothing has been sent.
    pub fn new(now: Instant) -> Self {
        Self {
            last_frame: None,
            unconfirmed: VecDeque::new(),
            longest_round_trip: Duration::ZERO,
            gives_receipts: false,
            paid_until: now,
        }
    }

    /// The earliest time for a frame. One that the user `is_awaited` by goes ahead of an animation's.
    pub fn next_frame(&self, is_awaited: bool) -> Instant {
        let Some(last_frame) = self.last_frame else {
            return self.paid_until;
        };
        let soonest = if is_awaited {
            last_frame
        } else {
            last_frame + MIN_FRAME_GAP
        };
        match self.unconfirmed.front() {
            Some(&oldest)
                if self.gives_receipts && self.unconfirmed.len() > usize::from(is_awaited) =>
            {
                soonest.max(oldest.lost)
            }
            _ if self.gives_receipts || is_awaited => soonest,
            _ => soonest.max(self.paid_until.checked_sub(BURST).unwrap_or(soonest)),
        }
    }

    /// Notes a frame of `bytes` for a window of `cells`, and says whether to ask for its receipt.
    pub fn note_frame(&mut self, bytes: usize, cells: usize, now: Instant) -> bool {
        let is_first = self.last_frame.replace(now).is_none();
        let cost = Duration::from_secs_f64(
            bytes as f64 / (ALLOWANCE_PER_CELL * cells.max(80 * 24) as f64),
        );
        // Whole repaints and frames for keys must not stall an animation for long afterwards.
        self.paid_until = (self.paid_until.max(now) + cost).min(now + 5 * BURST);
        if self
            .unconfirmed
            .front()
            .is_some_and(|&oldest| oldest.lost <= now)
        {
            self.unconfirmed.clear();
            self.gives_receipts = false;
        }
        let asks = is_first || self.gives_receipts;
        if asks {
            self.note_request(bytes, now);
        }
        asks
    }

    /// Says whether to ask for a receipt ahead of the first frame, and notes that. Its answer shows that
    /// the terminal gives receipts long before a whole window has crossed a slow link.
    pub fn note_greeting(&mut self, now: Instant) -> bool {
        let is_first = self.last_frame.is_none();
        if is_first {
            self.note_request(0, now);
        }
        is_first
    }

    /// Notes a question that was asked before the first frame, which waits briefly for its answer.
    pub fn note_question(&mut self, now: Instant) {
        self.note_request(0, now);
        self.paid_until = now + ANSWER_WAIT;
    }

    fn note_request(&mut self, bytes: usize, sent: Instant) {
        let earliest = sent + RECEIPT_TIMEOUT;
        let queued = self
            .unconfirmed
            .back()
            .map_or(earliest, |last| last.lost.max(earliest));
        let lost = queued + Duration::from_secs(bytes as u64) / SLOWEST_BYTES_A_SECOND;
        self.unconfirmed.push_back(Request { sent, lost });
    }

    /// Notes a frame that needed no bytes.
    pub fn note_unchanged_frame(&mut self, now: Instant) {
        self.last_frame = self.last_frame.and(Some(now));
    }

    /// Notes that the oldest unconfirmed frame has arrived.
    pub fn note_receipt(&mut self, now: Instant) {
        if let Some(request) = self.unconfirmed.pop_front() {
            self.longest_round_trip = self.longest_round_trip.max(now - request.sent);
        }
        if self.last_frame.is_none() {
            self.paid_until = now;
        }
        self.gives_receipts = true;
    }

    /// Stops waiting for the missing receipts, which a shell has read while we were stopped.
    pub fn forget_requests(&mut self) {
        self.unconfirmed.clear();
    }

    /// How long missing receipts are worth waiting for before leaving, if any are missing.
    pub fn receipts_due_by(&self) -> Option<Instant> {
        let patience = PARTING_WAIT + (3 * self.longest_round_trip).min(RECEIPT_TIMEOUT);
        self.unconfirmed.back().map(|newest| newest.sent + patience)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WINDOW: usize = 80 * 24;

    #[test]
    fn an_animation_waits_for_its_receipt_but_a_key_does_not() {
        let start = Instant::now();
        let mut pace = Pace::new(start);
        assert!(pace.note_frame(1000, WINDOW, start));
        pace.note_receipt(start);
        assert!(pace.note_frame(1000, WINDOW, start));
        assert_eq!(
            (pace.next_frame(false), pace.next_frame(true)),
            (start + RECEIPT_TIMEOUT + Duration::from_secs(5), start)
        );
        pace.note_receipt(start);
        assert_eq!(pace.next_frame(false), start + MIN_FRAME_GAP);
    }

    #[test]
    fn nothing_queues_behind_a_first_frame_that_takes_half_a_minute() {
        let start = Instant::now();
        let mut pace = Pace::new(start);
        assert!(pace.note_greeting(start) && pace.note_frame(12_000, WINDOW, start));
        assert!(!pace.note_greeting(start));
        pace.note_receipt(start + Duration::from_millis(100));
        assert!(pace.next_frame(false) > start + Duration::from_secs(30));
    }

    #[test]
    fn leaving_waits_for_receipts_as_long_as_the_link_has_needed() {
        let start = Instant::now();
        for round_trip in [1, 2000].map(Duration::from_millis) {
            let mut pace = Pace::new(start);
            pace.note_frame(1000, WINDOW, start);
            pace.note_receipt(start + round_trip);
            assert_eq!(pace.receipts_due_by(), None);
            pace.note_frame(1000, WINDOW, start);
            assert_eq!(
                pace.receipts_due_by(),
                Some(start + PARTING_WAIT + 3 * round_trip)
            );
        }
    }

    #[test]
    fn without_receipts_an_animation_keeps_to_its_allowance() {
        let start = Instant::now();
        let mut pace = Pace::new(start);
        let mut bytes = 0;
        while pace.next_frame(false) < start + Duration::from_secs(10) {
            assert_eq!(
                pace.note_frame(1500, WINDOW, pace.next_frame(false)),
                bytes == 0
            );
            bytes += 1500;
        }
        assert!((50_000..60_000).contains(&bytes), "{bytes}");
    }
}
