//! Putting outside text and numbers into messages.

/// `text` on one line, with `?` for everything that a terminal would obey rather than show.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|c| match c {
            '\t' | '\n' | '\r' => ' ',
            // These reorder the text around them, or break the line.
            '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '?',
            c if c.is_control() => '?',
            c => c,
        })
        .collect()
}

/// The start of `text`, made [`printable`] and put in quotes.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("'{}...'", printable(&text[..cut])),
        None => format!("'{}'", printable(text)),
    }
}

/// A number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// A number with a regular noun: `1 disk`, `2,048 nodes`.
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(0);
    format!(
        "{} {noun}{}",
        grouped(number),
        if number == 1 { "" } else { "s" }
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_never_pass() {
        assert_eq!(printable("a\x1b[2J\u{9b}\u{202e}\tb"), "a?[2J?? b");
        assert_eq!(quoted(&"é".repeat(50)), format!("'{}...'", "é".repeat(40)));
    }
}
