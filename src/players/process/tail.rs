//! The end of a program's output, in bounded memory.

use std::{
    collections::VecDeque,
    io::Read,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use crate::text::printable;

const KEPT_BYTES: usize = 4096;
const KEPT_LINES: usize = 40;

/// The last few kilobytes written. Clones share them.
#[derive(Clone, Default)]
pub struct Tail(Arc<Mutex<VecDeque<u8>>>);

impl Tail {
    fn bytes(&self) -> MutexGuard<'_, VecDeque<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds `more`, and forgets what no longer fits.
    pub fn push(&self, more: &[u8]) {
        let mut bytes = self.bytes();
        bytes.extend(&more[more.len().saturating_sub(KEPT_BYTES)..]);
        let excess = bytes.len().saturating_sub(KEPT_BYTES);
        bytes.drain(..excess);
    }

    /// Reads `source` to its end.
    pub fn drain(&self, mut source: impl Read) {
        let mut chunk = vec![0; 64 << 10];
        while let Some(length) = read_some(&mut source, &mut chunk) {
            self.push(&chunk[..length]);
        }
    }

    /// Forgets everything.
    pub fn clear(&self) {
        self.bytes().clear();
    }

    /// The last lines, made printable.
    pub fn text(&self) -> String {
        let text = harmless_lines(self.bytes().make_contiguous());
        text[text.len().saturating_sub(KEPT_LINES)..].join("\n")
    }
}

/// The lines of `bytes` that are not blank, made printable.
pub fn harmless_lines(bytes: &[u8]) -> Vec<String> {
    String::from_utf8_lossy(bytes)
        .lines()
        .filter(|line| !line.trim().is_empty())
        .map(|line| printable(&line.trim_end().replace('\t', "    ")))
        .collect()
}

/// Reads at least a byte into `chunk`, unless `source` has ended.
pub fn read_some(source: &mut impl Read, chunk: &mut [u8]) -> Option<usize> {
    loop {
        match source.read(chunk) {
            Err(error) if error.kind() == std::io::ErrorKind::Interrupted => {}
            result => return result.ok().filter(|&length| length > 0),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn only_the_last_lines_are_kept() {
        let tail = Tail::default();
        let lines: String = (1..=5000).map(|n| format!("line {n}\r\n")).collect();
        tail.drain(lines.as_bytes());
        let text = tail.text();
        assert!(text.starts_with("line 4961\n") && text.ends_with("\nline 5000"));
    }

    proptest! {
        #![proptest_config(crate::game::testing::cases(50))]

        #[test]
        fn any_bytes_become_bounded_plain_text(bytes in prop::collection::vec(any::<u8>(), 0..6000)) {
            let tail = Tail::default();
            bytes.chunks(5000).for_each(|chunk| tail.push(chunk));
            prop_assert!(tail.bytes().len() <= KEPT_BYTES);
            prop_assert!(tail.text().chars().all(|c| c == '\n' || !c.is_control()));
        }
    }
}
