//! From the bytes of a text file to a string.

use encoding_rs::{Encoding, UTF_8};

/// What stands in a text for bytes that could not be decoded.
pub const UNDECODED: char = char::REPLACEMENT_CHARACTER;

/// The bytes are not text in an encoding that we read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a text file (it holds zero bytes); if it is meant as one, save it as UTF-8")]
pub struct NotText;

/// Decodes UTF-8, or UTF-16 that has its byte order mark, and makes the text [`plain`].
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    decode_as(bytes, UTF_8)
}

/// As [`decode`], for a format that fixes or declares its encoding.
pub fn decode_as(bytes: &[u8], encoding: &'static Encoding) -> Result<String, NotText> {
    plain(&encoding.decode(bytes).0)
}

/// Ends every line with `\n` alone, drops invisible marks and makes no-break spaces plain. Pasted
/// text goes through this too, so that it reads as a file does.
pub fn plain(text: &str) -> Result<String, NotText> {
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

/// Whether `c` sets moves or cells apart. There, an undecoded byte is nearly always the no-break
/// space of an older encoding.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || c == UNDECODED
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf8_and_marked_utf16_give_the_same_text() {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        for bytes in [
            "aé\rb\r".into(),
            "\u{feff}aé\r\nb\r\n\x1a".into(),
            utf16("\u{feff}aé\r\nb\r\n", u16::to_le_bytes),
            utf16("\u{feff}aé\nb\n", u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes).as_deref(), Ok("aé\nb\n"));
        }
        assert_eq!(decode(b"ab\0\0"), Err(NotText));
    }

    #[test]
    fn a_stray_byte_spoils_only_itself() {
        assert_eq!(decode(b"No\xc3\xabl \xff").unwrap(), "Noël \u{fffd}");
        let declared = decode_as(b"No\xebl", encoding_rs::WINDOWS_1252);
        assert_eq!(declared.unwrap(), "Noël");
    }
}
