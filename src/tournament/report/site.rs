//! A folder of web pages: one for each name, and an index.

use std::{collections::HashSet, path::Path};

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::{
    store::{keep_apart, write_atomically},
    text::FileError,
};

/// Pages that have not been written yet.
pub struct Site {
    /// The name of each file, and its text.
    pages: Vec<(String, String)>,
    taken: HashSet<String>,
}

impl Default for Site {
    fn default() -> Self {
        Self {
            pages: Vec::new(),
            taken: HashSet::from(["index".to_owned()]),
        }
    }
}

impl Site {
    /// The name of the page that leads to the others.
    pub const INDEX: &str = "index.html";

    /// Adds the page of `name`, with a `lead` sentence below its title, and gives its file's name.
    pub fn add(&mut self, name: &str, lead: &str, body: Markup) -> String {
        let file = file_name(name, &mut self.taken);
        self.pages.push((file.clone(), page(name, lead, body)));
        file
    }

    /// Adds the index.
    pub fn add_index(&mut self, title: &str, lead: &str, body: Markup) {
        self.pages
            .push((Self::INDEX.into(), page(title, lead, body)));
    }

    /// Writes the pages into `folder`, which is made if need be. If one would replace a file of `spared`,
    /// none is written.
    pub fn write(self, folder: &Path, spared: &[&Path]) -> Result<(), FileError> {
        let pages = self.pages;
        let files: Vec<_> = pages.iter().map(|(name, _)| folder.join(name)).collect();
        // The names differ, so two pages can be one file only if one of them is a link.
        let (links, plain): (Vec<_>, Vec<_>) = files
            .iter()
            .map(|file| file.as_path())
            .partition(|file| file.is_symlink());
        keep_apart(spared, &links)?;
        let spared = [spared, &links].concat();
        plain
            .into_iter()
            .try_for_each(|file| keep_apart(&spared, &[file]))?;
        std::fs::create_dir_all(folder).map_err(|error| FileError::io(folder, &error))?;
        files
            .iter()
            .zip(pages)
            .try_for_each(|(file, (_, text))| write_atomically(file, text.as_bytes()))
    }
}

fn page(title: &str, lead: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width";
            title { (title) }
            style { (PreEscaped(include_str!("page.css"))) }
            h1 { (title) }
            p { (lead) }
            (body)
        }
    };
    page.into_string()
}

/// A name that is safe on every file system, and is not `taken` in either case.
fn file_name(name: &str, taken: &mut HashSet<String>) -> String {
    let words = name
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty());
    let mut stem: String = words
        .collect::<Vec<_>>()
        .join("-")
        .chars()
        .take(50)
        .collect();
    let device = stem
        .trim_end_matches(|c: char| c.is_ascii_digit())
        .to_lowercase();
    if stem.is_empty() || ["con", "prn", "aux", "nul", "com", "lpt"].contains(&device.as_str()) {
        stem.push('_');
    }
    let (mut file, mut copy) = (stem.clone(), 1);
    while !taken.insert(file.to_lowercase()) {
        copy += 1;
        file = format!("{stem}-{copy}");
    }
    file + ".html"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_gets_a_file_of_its_own_inside_the_folder() {
        let mut taken = HashSet::from(["index".to_owned()]);
        let files =
            ["../../a b", "A:B", "Index", "<>", "COM1"].map(|name| file_name(name, &mut taken));
        assert_eq!(
            files,
            [
                "a-b.html",
                "A-B-2.html",
                "Index-2.html",
                "_.html",
                "COM1_.html"
            ]
        );
    }
}
