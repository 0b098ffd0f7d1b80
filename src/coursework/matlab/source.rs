//! Reading MATLAB source just far enough to tell code from comments and strings.

use std::collections::BTreeSet;

use crate::players::octave::{Sources, is_identifier};

/// One line of a file.
pub struct Line<'a> {
    /// As it was written.
    pub text: &'a str,
    /// Without its comment, and with nothing between the quotes of its strings.
    pub code: String,
    /// Whether it has a comment that says something.
    pub has_comment: bool,
}

impl Line<'_> {
    /// Its names and keywords, each with the code before it and the code after it. Fields are left out.
    pub fn words(&self) -> impl Iterator<Item = (&str, &str, &str)> {
        let is_inside = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let mut at = 0;
        let all = std::iter::from_fn(move || {
            let start = at + self.code[at..].find(is_inside)?;
            at = self.code[start..]
                .find(|c| !is_inside(c))
                .map_or(self.code.len(), |length| start + length);
            Some((&self.code[..start], &self.code[start..at], &self.code[at..]))
        });
        let words = all.filter(|(before, word, _)| is_identifier(word) && !before.ends_with('.'));
        words.map(|(before, word, after)| (before.trim_end(), word, after.trim_start()))
    }

    /// Whether `word` is among its words.
    pub fn has(&self, word: &str) -> bool {
        self.words().any(|(_, found, _)| found == word)
    }

    /// Whether its first word is `keyword`.
    pub fn opens_with(&self, keyword: &str) -> bool {
        self.words()
            .next()
            .is_some_and(|(before, word, _)| before.is_empty() && word == keyword)
    }

    /// Whether it holds code.
    pub fn has_code(&self) -> bool {
        !self.code.trim().is_empty()
    }
}

/// The lines of a file.
pub fn lines(text: &str) -> Vec<Line<'_>> {
    let mut open_blocks = 0usize;
    let line = |text| {
        let trimmed = str::trim(text);
        open_blocks += usize::from(trimmed == "%{");
        let (code, comment) = if open_blocks > 0 {
            (String::new(), text)
        } else {
            split(text)
        };
        open_blocks = open_blocks.saturating_sub(usize::from(trimmed == "%}"));
        Line {
            text,
            code,
            has_comment: comment.contains(char::is_alphabetic),
        }
    };
    text.lines().map(line).collect()
}

/// A line's code with its strings emptied, and its comment.
fn split(line: &str) -> (String, &str) {
    let (mut code, mut quote, mut previous) = (String::new(), None, ' ');
    for (index, c) in line.char_indices() {
        match (quote, c) {
            (Some(open), _) if c != open => continue,
            // A doubled quote closes the string and opens another, which comes to the same.
            (Some(_), _) => {
                (quote, previous) = (None, ' ');
                code.push(c);
                continue;
            }
            (None, '%' | '#') => return (code, &line[index..]),
            (None, '.') if line[index..].starts_with("...") => return (code, &line[index..]),
            (None, '\'') if previous.is_alphanumeric() || "_)]}.'".contains(previous) => {}
            (None, '\'' | '"') => quote = Some(c),
            (None, _) => {}
        }
        code.push(c);
        previous = c;
    }
    (code, "")
}

/// Every name that the function `name` mentions, itself or through other files that `follows` accepts.
pub fn reached(sources: &Sources, name: &str, follows: &dyn Fn(&str) -> bool) -> BTreeSet<String> {
    let (mut seen, mut waiting) = (BTreeSet::from([name.to_owned()]), vec![name.to_owned()]);
    while let Some(name) = waiting.pop() {
        for line in lines(sources.get(&name).unwrap_or_default()) {
            for (_, word, _) in line.words() {
                if seen.insert(word.into()) && follows(word) {
                    waiting.push(word.into());
                }
            }
        }
    }
    seen
}

/// Whether a file is a script: its first code is not a function.
pub fn is_script(text: &str) -> bool {
    !lines(text)
        .iter()
        .find(|line| line.has_code())
        .is_some_and(|line| line.opens_with("function"))
}

/// The line of a syntax error that Octave puts at line `number`. It reads on past a parenthesis that
/// is left open, and stumbles only in the next line of code.
pub fn line_of_syntax_error(text: &str, number: usize) -> usize {
    let lines = lines(text);
    let before = lines
        .iter()
        .take(number.saturating_sub(1))
        .rposition(Line::has_code);
    let is_open = |&index: &usize| {
        let Line { code, text, .. } = &lines[index];
        code.matches('(').count() > code.matches(')').count() && !text.contains("...")
    };
    before.filter(is_open).map_or(number, |index| index + 1)
}

/// MATLAB lets a script end with functions, where Octave wants them first. Such a script becomes a
/// function here, with every line still at its number.
pub fn with_local_functions(name: &str, text: &str) -> Option<String> {
    let lines = lines(text);
    let first = lines
        .iter()
        .position(|line| line.opens_with("function"))
        .filter(|_| is_script(text))?;
    // A script for Octave has them first already, after a statement such as `1;`.
    if lines[..first].iter().filter(|line| line.has_code()).count() < 2 {
        return None;
    }
    // The marks of a block comment must stand alone on their lines.
    let start = lines.iter().position(Line::has_code)?;
    let changed = lines.iter().enumerate().map(|(index, line)| match index {
        _ if index == start => format!("function {name}(), {}\n", line.text),
        _ if index == first => format!("end; {}\n", line.text),
        _ => format!("{}\n", line.text),
    });
    Some(changed.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_strings_are_not_code() {
        let text = "a = b'; % break\ns = 'it''s % break'; t.break = \"break\";\n%{\nbreak\n%}\nx = [a' 'q']; break";
        let lines = lines(text);
        let with = |test: &dyn Fn(&Line) -> bool| -> Vec<usize> {
            (0..lines.len())
                .filter(|&index| test(&lines[index]))
                .collect()
        };
        assert_eq!(with(&|line| line.has("break")), [5]);
        assert_eq!(with(&|line| line.has_comment), [0, 3]);
    }
}
