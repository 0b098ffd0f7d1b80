//! Just enough reading of Java to learn what a file declares and what it mentions.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use encoding_rs::{UTF_8, WINDOWS_1252};

use crate::text::{FileError, decode_as, printable, read_bytes};

/// The interface that entries implement.
pub const INTERFACE: &str = "Connect4Interface";
const CHOOSE: &str = "getComputerMove";
/// The largest source file.
pub const MAX_SOURCE_BYTES: usize = 4 << 20;

/// A class, interface, enum or record at the top level of a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Declaration {
    name: String,
    /// Where its `public` stands in the text.
    public_at: Option<usize>,
    is_concrete_class: bool,
    implements_interface: bool,
    mentions_choosing: bool,
    declares_choosing: bool,
}

/// A Java source file.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// Where it is.
    pub path: PathBuf,
    /// Its name as it was handed in.
    pub name: String,
    /// Its text.
    pub text: String,
    /// The parts of its package's name; none for the default package.
    pub package: Vec<String>,
    /// The parts of each name that it imports, without any `*`.
    pub imports: Vec<Vec<String>>,
    /// Every word outside its comments and literals.
    pub words: HashSet<String>,
    declarations: Vec<Declaration>,
}

impl Source {
    /// Reads a file in UTF-8, UTF-16 with its byte order mark, or Windows-1252.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        // A pipe of that name would be waited on for ever.
        let metadata = path
            .metadata()
            .map_err(|error| FileError::io(path, &error))?;
        if metadata.is_dir() {
            return Err(FileError::new(
                path,
                "a folder, and not an entry's Java source",
            ));
        }
        if !metadata.is_file() {
            return Err(FileError::new(path, "not a Java source file"));
        }
        let bytes = read_bytes(path, MAX_SOURCE_BYTES)?;
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        // Tournament files of version 1 fix this choice: their fingerprints are taken of this text.
        let encoding = str::from_utf8(bytes).map_or(WINDOWS_1252, |_| UTF_8);
        let text = decode_as(bytes, encoding).map_err(|error| FileError::new(path, error))?;
        Ok(Self::parse(path, text))
    }

    /// Takes any text: what is wrong with it is for the compiler to say.
    pub fn parse(path: &Path, text: String) -> Self {
        let mut source = Self {
            path: path.to_owned(),
            name: printable(&path.file_name().unwrap_or_default().to_string_lossy()),
            ..Self::default()
        };
        let (mut depth, mut parentheses) = (0usize, 0usize);
        let (mut heading, mut previous) = (Vec::new(), "");
        for (at, token) in tokens(&text) {
            match token {
                "(" => parentheses += 1,
                ")" => parentheses = parentheses.saturating_sub(1),
                "{" | "}" | ";" if depth == 0 && parentheses > 0 => {}
                "{" | ";" if depth == 0 => {
                    source.take_heading(&std::mem::take(&mut heading));
                    depth += usize::from(token == "{");
                }
                "{" => depth += 1,
                "}" => depth = depth.saturating_sub(1),
                ";" => {}
                word => {
                    source.words.insert(word.into());
                    if depth == 0 && parentheses == 0 {
                        heading.push((at, word));
                    } else if let Some(declaration) = source.declarations.last_mut() {
                        declaration.mentions_choosing |= word == CHOOSE;
                        declaration.declares_choosing |= (previous, word) == ("int", CHOOSE);
                    }
                }
            }
            previous = token;
        }
        source.text = text;
        source
    }

    /// Takes the words before a top-level `;` or `{`.
    fn take_heading(&mut self, heading: &[(usize, &str)]) {
        let words: Vec<_> = heading.iter().map(|&(_, word)| word).collect();
        let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
        let is_keyword = |word: &&str| ["class", "interface", "enum", "record"].contains(word);
        match words.as_slice() {
            ["package", name @ ..] => self.package = owned(name),
            ["import", "static", name @ ..] | ["import", name @ ..] => {
                self.imports.push(owned(name))
            }
            _ => {
                let Some(keyword) = words.iter().position(is_keyword) else {
                    return;
                };
                let Some(name) = words.get(keyword + 1) else {
                    return;
                };
                let public = heading.iter().find(|&&(_, word)| word == "public");
                self.declarations.push(Declaration {
                    name: (*name).into(),
                    public_at: public.map(|&(at, _)| at),
                    is_concrete_class: words[keyword] == "class" && !words.contains(&"abstract"),
                    implements_interface: words[keyword + 2..].contains(&INTERFACE),
                    mentions_choosing: false,
                    declares_choosing: false,
                });
            }
        }
    }

    /// The folder that it is in.
    pub fn folder(&self) -> &Path {
        let folder = self.path.parent();
        folder
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."))
    }

    /// The names that it declares at the top level.
    pub fn declared(&self) -> impl Iterator<Item = &str> {
        self.declarations.iter().map(|found| found.name.as_str())
    }

    /// Whether a class in it implements the interface.
    pub fn implements_interface(&self) -> bool {
        let mut declarations = self.declarations.iter();
        declarations.any(|found| found.is_concrete_class && found.implements_interface)
    }

    /// Whether a class in it implements the interface, or chooses moves as if it did.
    pub fn plays(&self) -> bool {
        let mut classes = self
            .declarations
            .iter()
            .filter(|found| found.is_concrete_class);
        classes.any(|found| found.implements_interface || found.declares_choosing)
    }

    /// The methods of its top-level types that have no comment above them.
    pub fn uncommented_methods(&self) -> Vec<&str> {
        let (mut found, mut depth, mut parentheses) = (Vec::new(), 0usize, 0usize);
        // Where the member before this one ended, the last word, and the last word before a `(`.
        let (mut ended, mut word, mut method) = (0, (0, ""), None);
        for (at, token) in tokens(&self.text) {
            match token {
                "(" if parentheses == 0 => (method, parentheses) = (Some(word), 1),
                "(" => parentheses += 1,
                ")" => parentheses = parentheses.saturating_sub(1),
                "{" | "}" | ";" if parentheses > 0 => {}
                "{" | "}" | ";" => {
                    if let (Some((name_at, name)), "{", 1) = (method.take(), token, depth) {
                        let above = self.text.get(ended..name_at).unwrap_or_default();
                        // A comment at the end of the last member's line is that member's.
                        let above = above.split_once('\n').map_or(above, |(_, rest)| rest);
                        if !["//", "/*", "*/", "="]
                            .iter()
                            .any(|mark| above.contains(mark))
                        {
                            found.push(name);
                        }
                    }
                    depth = (depth + usize::from(token == "{"))
                        .saturating_sub(usize::from(token == "}"));
                    ended = at;
                }
                _ => word = (at, token),
            }
        }
        found
    }

    /// The declaration that the file is about.
    fn principal(&self) -> Option<&Declaration> {
        self.declarations.iter().rev().max_by_key(|found| {
            let is_public = found.public_at.is_some();
            (
                found.is_concrete_class && found.name.starts_with("Connect4Group") && is_public,
                found.is_concrete_class && found.implements_interface,
                found.is_concrete_class && found.mentions_choosing,
                is_public,
                found.is_concrete_class,
            )
        })
    }

    /// The full name of the class that plays.
    pub fn entry_class(&self) -> Option<String> {
        let class = self.principal().filter(|found| found.is_concrete_class)?;
        let mut parts = self.package.clone();
        parts.push(class.name.clone());
        Some(parts.join("."))
    }

    /// A name and a text that the compiler accepts: one public type at most, in a file named after it.
    /// Lines and columns stay where they are.
    pub fn for_compiler(&self) -> (String, String) {
        let name = self.principal().map_or("Unnamed", |found| &found.name);
        let mut text = self.text.clone();
        for found in self.declarations.iter().filter(|found| found.name != name) {
            if let Some(at) = found.public_at {
                text.replace_range(at..at + "public".len(), "      ");
            }
        }
        (format!("{name}.java"), text)
    }
}

/// Words and the marks `{}();`, with their places, outside comments and literals.
fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let (start, rest) = (at, &text[at..]);
            let first = rest.chars().next()?;
            at += if rest.starts_with("//") {
                rest.find('\n').unwrap_or(rest.len())
            } else if let Some(comment) = rest.strip_prefix("/*") {
                comment.find("*/").map_or(rest.len(), |end| end + 4)
            } else if rest.starts_with("\"\"\"") {
                literal_length(rest, 3)
            } else if first == '"' || first == '\'' {
                literal_length(rest, 1)
            } else if is_word(first) {
                rest.find(|c| !is_word(c)).unwrap_or(rest.len())
            } else {
                first.len_utf8()
            };
            if is_word(first) || "{}();".contains(first) {
                return Some((start, &text[start..at]));
            }
        }
    })
}

/// The length of the literal that opens `text` with `quotes` quotation marks.
fn literal_length(text: &str, quotes: usize) -> usize {
    let mut characters = text.char_indices().skip(quotes);
    while let Some((at, c)) = characters.next() {
        if c == '\\' {
            characters.next();
        } else if text[at..].starts_with(&text[..quotes]) {
            return at + quotes;
        } else if c == '\n' && quotes == 1 {
            return at;
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn parse(text: &str) -> Source {
        Source::parse(Path::new("c4Group1.java"), text.into())
    }

    #[test]
    fn the_entry_is_found_among_comments_literals_and_helpers() {
        let source = parse(
            r#"/* public class Old { */ package cs.hw1; // class Older {
            import static util.Tools.*;
            public interface Connect4Interface { int getComputerMove(); }
            class Helper { char brace = '{'; String text = "\" } class Fake {"; class Inner {} }
            @SuppressWarnings({"unused"}) public final class Mine implements Connect4Interface {}"#,
        );
        assert_eq!(source.entry_class().unwrap(), "cs.hw1.Mine");
        assert_eq!(source.imports, [["util", "Tools"]]);
        assert!(source.declared().eq([INTERFACE, "Helper", "Mine"]));
        let (name, text) = source.for_compiler();
        assert_eq!(name, "Mine.java");
        assert_eq!(
            text,
            source.text.replace("public interface", "       interface")
        );
    }

    #[test]
    fn methods_without_a_comment_above_them_are_found() {
        let source = parse(
            "class A {
                int rows; // how many
                void bare() { if (true) { run(() -> { }); } }
                /** Said. */
                @Override @SuppressWarnings({\"all\"})
                public int told() throws Error { return 0; }
                Object field = new Object() { };
                @Override
                public String toString() { return \"//\"; }
                // Said.
                void last() { }
            }",
        );
        assert_eq!(source.uncommented_methods(), ["bare", "toString"]);
    }

    #[test]
    fn the_interface_alone_is_no_entry() {
        let source = parse(include_str!("Connect4Interface.java"));
        assert_eq!(source.entry_class(), None);
    }

    proptest! {
        #![proptest_config(crate::game::testing::cases(1000))]

        #[test]
        fn any_text_keeps_its_length_and_gets_a_harmless_name(
            text in r#"(public |class |package |é|A|[{}();'"\\/*\n. ]|""")*"#
        ) {
            let (name, staged) = parse(&text).for_compiler();
            prop_assert_eq!(staged.len(), text.len());
            prop_assert!(name.trim_end_matches(".java").chars().all(char::is_alphanumeric));
        }
    }
}
