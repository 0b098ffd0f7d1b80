//! Reading a file a line at a time, so that a script can ask and wait for each answer.

use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader, Read},
    path::{Path, PathBuf},
};

use encoding_rs::{Decoder, UTF_8};

use super::{FileError, byte_size, open, plain};

/// The longest line of a file that is read a line at a time.
pub const MAX_LINE_BYTES: usize = 64 << 10;

/// A line that is not blank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Its place in the file, counted from 1.
    pub number: usize,
    /// Its text, trimmed.
    pub text: String,
}

/// The lines of a file, or of standard input for `-`, each as soon as it has arrived. Blank lines are
/// counted but not given. An error ends the sequence.
pub fn stream_lines(
    path: &Path,
) -> Result<impl Iterator<Item = Result<Line, FileError>> + use<>, FileError> {
    Ok(lines_of(open(path)?, path.into()))
}

/// The same for any source, which errors call `path`.
pub(super) fn lines_of<'a>(
    source: Box<dyn Read + 'a>,
    path: PathBuf,
) -> impl Iterator<Item = Result<Line, FileError>> + 'a {
    let mut reader = Decoding {
        source: BufReader::new(source),
        decoder: Some(UTF_8.new_decoder()),
        decoded: VecDeque::new(),
    };
    let (mut number, mut after_return, mut failed) = (0, false, false);
    std::iter::from_fn(move || {
        while !failed {
            number += 1;
            let text = match read_line(&mut reader, &mut after_return) {
                Ok(None) => return None,
                Ok(Some(bytes)) if bytes.len() > MAX_LINE_BYTES => {
                    let cause = format!(
                        "longer than the limit of {} a line",
                        byte_size(MAX_LINE_BYTES)
                    );
                    Err(FileError::at(&path, number, cause))
                }
                Ok(Some(bytes)) => plain(&String::from_utf8_lossy(&bytes))
                    .map_err(|error| FileError::at(&path, number, error)),
                Err(error) => Err(FileError::io(&path, &error)),
            };
            failed = text.is_err();
            if !text.as_ref().is_ok_and(|text| text.trim().is_empty()) {
                return Some(text.map(|text| Line {
                    number,
                    text: text.trim().into(),
                }));
            }
        }
        None
    })
}

/// The bytes of a source as UTF-8. `encoding_rs_io` would wait for three bytes before it gives any,
/// and a script's first question may be shorter.
struct Decoding<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    /// Nothing once the source has ended.
    decoder: Option<Decoder>,
    decoded: VecDeque<u8>,
}

impl Decoding<'_> {
    fn peek(&mut self) -> io::Result<Option<u8>> {
        while self.decoded.is_empty()
            && let Some(decoder) = &mut self.decoder
        {
            let bytes = self.source.fill_buf()?;
            let mut text = String::with_capacity(3 * bytes.len() + 16);
            let has_ended = bytes.is_empty();
            let (_, used, _) = decoder.decode_to_string(bytes, &mut text, has_ended);
            self.source.consume(used);
            self.decoded.extend(text.as_bytes());
            self.decoder.take_if(|_| has_ended);
        }
        Ok(self.decoded.front().copied())
    }
}

/// Reads up to LF, CRLF or CR, or to one byte past the limit.
fn read_line(reader: &mut Decoding, after_return: &mut bool) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    while let Some(byte) = reader.peek()? {
        reader.decoded.pop_front();
        match (byte, std::mem::replace(after_return, byte == b'\r')) {
            (b'\n', true) => {}
            // Text that had its line endings converted twice has CR CR LF.
            (b'\r', true) if reader.peek()? == Some(b'\n') => {}
            (b'\n' | b'\r', _) => return Ok(Some(line)),
            _ => line.push(byte),
        }
        if line.len() > MAX_LINE_BYTES {
            break;
        }
    }
    Ok((!line.is_empty()).then_some(line))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines_of(bytes: &[u8]) -> Vec<Result<(usize, String), Option<usize>>> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        let lines = stream_lines(file.path()).unwrap();
        lines
            .map(|line| {
                line.map(|line| (line.number, line.text))
                    .map_err(|error| error.line)
            })
            .collect()
    }

    #[test]
    fn lines_keep_their_numbers_whatever_ends_them() {
        let expected = vec![Ok((1, "44".into())), Ok((3, "53".into()))];
        assert_eq!(lines_of(b"\xef\xbb\xbf44 \r\n\r\n53"), expected);
        assert_eq!(lines_of(b"44\r\r53\r"), expected);
        assert_eq!(lines_of(b"44\r\r\n\r\r\n53"), expected);
        assert_eq!(lines_of(b"\xff\xfe4\x004\0\n\0\n\x005\x003\0"), expected);
    }

    #[test]
    fn an_overlong_line_ends_the_file() {
        let text = format!("1\n{}\n2\n", "4".repeat(MAX_LINE_BYTES + 1));
        assert_eq!(
            lines_of(text.as_bytes()),
            vec![Ok((1, "1".into())), Err(Some(2))]
        );
    }
}
