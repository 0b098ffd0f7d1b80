//! From the bytes of a text file to a string.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The bytes are not text in any encoding that we read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a text file (it holds zero bytes)")]
pub struct NotText;

/// Decodes UTF-8, UTF-16 or Windows-1252, drops byte order marks, ends every line with `\n` alone,
/// and makes no-break spaces plain.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    let text = match utf16_encoding(bytes) {
        Some(encoding) => encoding.decode_without_bom_handling(bytes).0,
        None => match std::str::from_utf8(bytes) {
            Ok(text) => text.into(),
            Err(_) => {
                WINDOWS_1252
                    .decode_without_bom_handling(
                        bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes),
                    )
                    .0
            }
        },
    };
    if text.contains('\0') {
        return Err(NotText);
    }
    // DOS programs end a file with Ctrl-Z, and a second conversion to CRLF doubles the CR.
    let text = text
        .trim_end_matches('\x1a')
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n");
    Ok(text
        .chars()
        .filter_map(|c| match c {
            '\u{feff}' | '\u{200b}' => None,
            '\r' => Some('\n'),
            '\u{a0}' | '\u{202f}' => Some(' '),
            c => Some(c),
        })
        .collect())
}

/// The kind of UTF-16 that `head` opens with, by its byte order mark or its zero bytes.
pub(super) fn utf16_encoding(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => Some(UTF_16BE),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        for bytes in [
            "aé\nb\n".into(),
            "\u{feff}aé\r\nb\r\n\x1a".into(),
            b"a\xe9\rb\r".to_vec(),
            utf16("\u{feff}aé\r\nb\r\n", u16::to_le_bytes),
            utf16("\u{feff}aé\nb\n", u16::to_be_bytes),
            utf16("aé\nb\n", u16::to_le_bytes),
        ] {
            assert_eq!(decode(&bytes).as_deref(), Ok("aé\nb\n"));
        }
        assert_eq!(decode(b"ab\0\0"), Err(NotText));
    }
}
