//! From the keyboard's bytes to events, however the link cuts them up.

use std::time::Duration;

use crate::tui::{Input, Key, event::Event};

const ESC: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
const MAX_SEQUENCE_BYTES: usize = 32;
/// A longer paste is cut to one byte more than this, for its reader to refuse.
const MAX_PASTE_BYTES: usize = crate::text::MAX_LINE_BYTES;

/// Holds the bytes of a sequence that is not yet whole.
pub struct Decoder {
    pending: Vec<u8>,
    is_remote: bool,
}

impl Decoder {
    /// A decoder that waits longer for the rest of a key if the link `is_remote`.
    pub fn new(is_remote: bool) -> Self {
        Self {
            pending: Vec::new(),
            is_remote,
        }
    }

    /// How long to wait for more bytes before [`Decoder::give_up`].
    pub fn patience(&self) -> Duration {
        match self.pending[..] {
            [] => Duration::MAX,
            [ESC] => Duration::from_millis(if self.is_remote { 150 } else { 15 }),
            _ => Duration::from_secs(2),
        }
    }

    /// Drops an unfinished sequence. A lone escape byte was the Esc key.
    pub fn give_up(&mut self) -> Option<Event> {
        (std::mem::take(&mut self.pending) == [ESC]).then_some(Event::Input(Input::Key(Key::Esc)))
    }

    /// The events that `bytes` complete.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Event> {
        let mut events = Vec::new();
        for &byte in bytes {
            if self.pending.starts_with(PASTE_START) {
                events.extend(self.feed_paste(byte));
                continue;
            }
            // We have no use for Alt, so Esc and a quick key are two keys.
            if byte == ESC || byte == 3 || (self.pending == [ESC] && !b"[O".contains(&byte)) {
                events.extend(self.give_up());
            }
            self.pending.push(byte);
            if self.is_whole() {
                events.extend(decode(&std::mem::take(&mut self.pending)));
            }
        }
        events
    }

    fn feed_paste(&mut self, byte: u8) -> Option<Event> {
        self.pending.push(byte);
        if let Some(text) = self.pending[PASTE_START.len()..].strip_suffix(PASTE_END) {
            let text = String::from_utf8_lossy(text).into_owned();
            self.pending = Vec::new();
            return Some(Event::Input(Input::Paste(text)));
        }
        let kept = PASTE_START.len() + MAX_PASTE_BYTES + 1;
        if self.pending.len() >= kept + PASTE_END.len() {
            self.pending.remove(kept);
        }
        None
    }

    fn is_whole(&self) -> bool {
        match &self.pending[..] {
            [ESC] | [ESC, _] | [ESC, b'[', b'['] | PASTE_START => false,
            // The oldest mouse report has three raw bytes after its letter.
            [ESC, b'[', b'M', report @ ..] => report.len() == 3,
            [ESC, b'[', .., last] => {
                (0x40..=0x7e).contains(last) || self.pending.len() >= MAX_SEQUENCE_BYTES
            }
            text => !str::from_utf8(text).is_err_and(|error| error.error_len().is_none()),
        }
    }
}

fn decode(sequence: &[u8]) -> Option<Event> {
    match sequence {
        [ESC, b'[', report @ .., b'R'] if !report.starts_with(b"M") => {
            let column = String::from_utf8_lossy(report).rsplit(';').next()?.parse();
            return Some(Event::Receipt(column.unwrap_or(0)));
        }
        // The parser subtracts 1 from a mouse report's coordinates without looking at them.
        [ESC, b'[', b'M', report @ ..] if report.iter().any(|&byte| byte <= 32) => return None,
        [ESC, b'[', fields @ .., b'M' | b'm']
            if fields
                .split(|&byte| byte == b';')
                .skip(1)
                .any(|field| !matches!(field, [b'1'..=b'9', ..])) =>
        {
            return None;
        }
        _ => {}
    }
    let event = terminput::Event::parse_from(sequence).ok()??;
    Event::from_terminal(terminput_crossterm::to_crossterm(event).ok()?)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use ratatui::layout::Position;

    use super::*;

    fn key(key: Key) -> Event {
        Event::Input(Input::Key(key))
    }

    #[test]
    fn events_are_the_same_wherever_the_bytes_are_cut() {
        let bytes =
            "\x1b[A\x1bOCé\x1b[24;80R\x1bq\x1b[<0;3;2M\x1b[200~f5\rq\x1b[201~\x1b[Z\x03".as_bytes();
        let expected = [
            key(Key::Up),
            key(Key::Right),
            key(Key::Char('é')),
            Event::Receipt(80),
            key(Key::Esc),
            key(Key::Char('q')),
            Event::Input(Input::Click(Position::new(2, 1))),
            Event::Input(Input::Paste("f5\rq".into())),
            key(Key::BackTab),
            Event::Quit,
        ];
        for length in 1..=bytes.len() {
            let mut decoder = Decoder::new(true);
            assert_eq!(
                bytes
                    .chunks(length)
                    .flat_map(|chunk| decoder.feed(chunk))
                    .collect::<Vec<_>>(),
                expected
            );
        }
    }

    #[test]
    fn a_huge_paste_is_cut_and_still_ends() {
        let bytes = [PASTE_START, &vec![b'4'; 3 * MAX_PASTE_BYTES], PASTE_END].concat();
        assert_eq!(
            Decoder::new(false).feed(&bytes),
            [Event::Input(Input::Paste("4".repeat(MAX_PASTE_BYTES + 1)))]
        );
    }

    proptest! {
        #![proptest_config(crate::game::testing::cases(5000))]

        #[test]
        fn ctrl_c_gets_through_after_any_noise(noise in proptest::string::bytes_regex("(?-u)(\x1b\\[[<?M]?|[0-9;;:]{1,3}|[MmR~uAO \x00\x7f\\xc3\\xff]){0,12}").unwrap()) {
            let mut decoder = Decoder::new(false);
            decoder.feed(&noise);
            prop_assert_eq!(decoder.feed(b"\x03").pop(), Some(Event::Quit));
        }
    }
}
