//! Files with an item on each line, or on a few lines, under any titles.

use std::path::{Path, PathBuf};

use super::{
    FileError, Line, LineError, MAX_TITLE_LINES, Note, UNDECODED, is_blank, is_standard_input,
    lines::lines_of, stream_lines,
};

/// The items of a file, each as soon as it has arrived.
pub struct Listing<'a> {
    path: PathBuf,
    lines: Box<dyn Iterator<Item = Result<Line, FileError>> + 'a>,
    /// Lines that were read too early, the next one last.
    returned: Vec<Result<Line, FileError>>,
    tell: Box<dyn FnMut(Note) + 'a>,
    is_live: bool,
    takes_titles: bool,
    has_items: bool,
    /// The titles since the last item, each with what would be wrong with it as an item.
    titles: Vec<(Note, LineError)>,
}

impl<'a> Listing<'a> {
    /// Reads a file, or standard input for `-`, and gives its notes to `tell`.
    pub fn open(path: &Path, tell: impl FnMut(Note) + 'a) -> Result<Self, FileError> {
        Ok(Self {
            is_live: is_standard_input(path),
            ..Self::new(path, Box::new(stream_lines(path)?), Box::new(tell))
        })
    }

    /// Reads text in the same way, such as a paste. Messages call it `path`.
    pub fn of_text(text: &'a str, path: &Path, tell: impl FnMut(Note) + 'a) -> Self {
        let lines = lines_of(Box::new(text.as_bytes()), path.into());
        Self::new(path, Box::new(lines), Box::new(tell))
    }

    fn new(
        path: &Path,
        lines: Box<dyn Iterator<Item = Result<Line, FileError>> + 'a>,
        tell: Box<dyn FnMut(Note) + 'a>,
    ) -> Self {
        Self {
            path: path.into(),
            lines,
            returned: Vec::new(),
            tell,
            is_live: false,
            takes_titles: true,
            has_items: false,
            titles: Vec::new(),
        }
    }

    /// The next item and its line. `read` is given the item's first line, may take more, and gives
    /// nothing for a line that it passes over.
    ///
    /// Above the first item, a line that cannot be read and `is_title` is passed over with a note. A
    /// file of nothing but titles is an error.
    pub fn next_item<T>(
        &mut self,
        read: impl Fn(&Line, &mut Self) -> Result<Option<T>, LineError>,
        is_title: impl Fn(&str) -> bool,
    ) -> Option<Result<(usize, T), FileError>> {
        while let Some(line) = self.next_line() {
            let line = match line {
                Ok(line) if is_blank(&line.text) => {
                    let note = Note::doubtful_comment(line.number, &line.text);
                    note.into_iter().for_each(|note| self.note(note));
                    continue;
                }
                Ok(line) => line,
                Err(error) => return Some(Err(error)),
            };
            let may_be_title = std::mem::take(&mut self.takes_titles);
            match read(&line, self).transpose() {
                None => {}
                Some(Err(error))
                    if may_be_title
                        && self.titles.len() < MAX_TITLE_LINES
                        && is_title(&line.text) =>
                {
                    let note = Note::title(line.number, &line.text);
                    self.titles.push((note, error));
                }
                Some(item) => {
                    self.has_items = true;
                    self.tell_titles();
                    let item = item.map_err(|error| error.in_file(&self.path));
                    return Some(item.map(|item| (line.number, item)));
                }
            }
            self.takes_titles = may_be_title;
        }
        if std::mem::replace(&mut self.has_items, true) {
            self.tell_titles();
        } else if self.titles.is_empty() {
            self.note(Note {
                line: None,
                message: "there is nothing in it to read".into(),
            });
        }
        let (_, error) = self.titles.drain(..).next()?;
        Some(Err(error.in_file(&self.path)))
    }

    /// The next line that is not empty, if it is `wanted`.
    pub fn next_line_if(&mut self, wanted: impl FnOnce(&Line) -> bool) -> Option<Line> {
        match self.next_line()? {
            Ok(line) if wanted(&line) => Some(line),
            other => {
                self.returned.push(other);
                None
            }
        }
    }

    /// Whether the writer may be waiting for an answer before it sends the next line.
    pub fn is_live(&self) -> bool {
        self.is_live
    }

    /// Makes `line` the next one again.
    pub fn give_back(&mut self, line: Line) {
        self.returned.push(Ok(line));
    }

    /// Lets titles stand before the next item too, as captions do between drawings.
    pub fn expect_titles(&mut self) {
        self.takes_titles = true;
    }

    /// Tells the user something about the file.
    pub fn note(&mut self, note: Note) {
        (self.tell)(note);
    }

    fn tell_titles(&mut self) {
        for (note, _) in std::mem::take(&mut self.titles) {
            self.note(note);
        }
    }

    fn next_line(&mut self) -> Option<Result<Line, FileError>> {
        if let Some(line) = self.returned.pop() {
            return Some(line);
        }
        let mut line = self.lines.next()?;
        if let Ok(Line { number, text }) = &mut line
            && let Some(note) = Note::undecoded(text)
        {
            self.note(Note::at(*number, note.message));
            *text = text.replace(UNDECODED, " ").trim().into();
        }
        Some(line)
    }
}
