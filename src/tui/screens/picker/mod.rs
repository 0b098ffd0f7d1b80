//! Choosing a file or a folder, by browsing or by typing its path.

mod folder;
mod screen;
#[cfg(test)]
mod tests;
mod view;

use std::{
    error::Error,
    path::{Path, PathBuf, is_separator},
};

use crate::{
    text::FileError,
    tui::{
        Access, Env, Flow, Input, Job, Opened,
        widgets::{ListCursor, Prompt, PromptEvent},
    },
};
use folder::{Entry, Sort};

/// What is to be chosen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A file. Those with these endings are listed, and any other on request.
    Files(&'static [&'static str]),
    /// A folder.
    Folder,
}

/// Opens a screen on what was chosen.
type OpenPath = dyn Fn(&Path, &mut Env) -> Opened;

/// Opens a screen on what a file would hold.
type OpenText = fn(&str, &mut Env) -> Opened;

/// What a picker asks for, and what becomes of the answer.
pub struct Wanted {
    /// The screen's title.
    pub title: &'static str,
    /// The sentences that open the help.
    pub about: &'static str,
    /// What can be chosen.
    pub kind: Kind,
    /// Makes the screen that opens on the choice.
    pub open: Box<OpenPath>,
}

/// The screen that asks for a file or a folder.
pub struct Picker {
    wanted: Wanted,
    paste: Option<OpenText>,
    access: Access,
    folder: PathBuf,
    entries: Vec<Entry>,
    shows_all: bool,
    listing: Option<Job<Result<Vec<Entry>, FileError>>>,
    /// The folder that was just left, which the cursor starts on.
    came_from: Option<PathBuf>,
    cursor: ListCursor,
    glimpse: Glimpse,
    prompt: Option<Prompt>,
}

/// The start of what is chosen.
#[derive(Default)]
struct Glimpse {
    of: PathBuf,
    reading: Option<Job<Vec<String>>>,
    lines: Vec<String>,
}

/// Opens a picker in the folder that the program was started in.
pub fn open(wanted: Wanted, access: Access, env: &mut Env) -> Opened {
    let folder = access.current_folder()?;
    Ok(Box::new(Picker::new(wanted, access, folder, env)))
}

impl Picker {
    /// Lists `folder`.
    pub fn new(wanted: Wanted, access: Access, folder: PathBuf, env: &Env) -> Self {
        let mut picker = Self {
            wanted,
            paste: None,
            access,
            folder: PathBuf::new(),
            entries: Vec::new(),
            shows_all: false,
            listing: None,
            came_from: None,
            cursor: ListCursor::default(),
            glimpse: Glimpse::default(),
            prompt: None,
        };
        picker.show(folder, env);
        picker
    }

    /// Gives a paste that is not a path to `paste`.
    pub fn taking_pastes(self, paste: OpenText) -> Self {
        let paste = Some(paste);
        Self { paste, ..self }
    }

    fn endings(&self) -> &'static [&'static str] {
        match self.wanted.kind {
            Kind::Files(endings) => endings,
            Kind::Folder => &[],
        }
    }

    fn show(&mut self, folder: PathBuf, env: &Env) {
        let entry = |sort, name: &str, path: &Path| Entry {
            sort,
            name: name.into(),
            path: path.into(),
            bytes: 0,
        };
        let here = (self.wanted.kind == Kind::Folder)
            .then(|| entry(Sort::Here, "Use this folder", &folder));
        let parent = folder.parent().filter(|path| self.access.reaches(path));
        let parent = parent.map(|path| entry(Sort::Parent, "../", path));
        self.entries = here.into_iter().chain(parent).collect();
        self.cursor.select(0);
        let (path, endings) = (folder.clone(), self.endings());
        self.listing = Some(env.spawn(move |link| link.send(folder::list(&path, "", endings))));
        self.came_from = Some(std::mem::replace(&mut self.folder, folder));
    }

    /// The entries in the list. The files that are left out come last.
    fn shown(&self) -> &[Entry] {
        let is_shown = |entry: &Entry| self.shows_all || entry.sort != Sort::Other;
        &self.entries[..self.entries.partition_point(is_shown)]
    }

    fn chosen(&self) -> Option<&Entry> {
        self.shown().get(self.cursor.index())
    }

    /// Where `path` leads from the folder that is shown, if the user may go there.
    fn resolve(&self, path: &Path) -> Result<PathBuf, FileError> {
        let fault = |error| FileError::io(path, &error);
        let whole = self.folder.join(path).canonicalize().map_err(fault)?;
        if !self.access.reaches(&whole) {
            return Err(FileError::new(path, "outside the folder that may be used"));
        }
        Ok(whole)
    }

    /// Goes into a folder, or opens a file.
    fn enter(&mut self, path: &Path, env: &mut Env) -> Result<Flow, Box<dyn Error>> {
        let path = self.resolve(path)?;
        match self.wanted.kind {
            _ if path.is_dir() => self.show(path, env),
            Kind::Folder => return Err(FileError::new(&path, "not a folder").into()),
            _ if path.is_file() => return Ok(Flow::Open((self.wanted.open)(&path, env)?)),
            // A terminal or a pipe would take the user's keys, or never end.
            _ => return Err(FileError::new(&path, "not an ordinary file").into()),
        }
        Ok(Flow::Stay)
    }

    fn enter_or_warn(&mut self, path: &Path, env: &mut Env) -> Flow {
        self.enter(path, env).unwrap_or_else(|error| {
            env.warn(error);
            Flow::Stay
        })
    }

    fn open_chosen(&mut self, env: &mut Env) -> Flow {
        match self.chosen().map(|entry| (entry.sort, entry.path.clone())) {
            Some((Sort::Here, path)) => Flow::open_or_warn((self.wanted.open)(&path, env), env),
            Some((_, path)) => self.enter_or_warn(&path, env),
            None => Flow::Stay,
        }
    }

    /// Opens the prompt, and types `first` into it.
    fn ask_for_path(&mut self, first: &Input, env: &mut Env) -> Flow {
        let hint = "Tab completes a name, and ~ is your home folder.";
        self.type_path(Prompt::new("Path", hint, ""), first, env)
    }

    fn type_path(&mut self, mut prompt: Prompt, input: &Input, env: &mut Env) -> Flow {
        match prompt.handle(input) {
            PromptEvent::Cancelled => return Flow::Stay,
            PromptEvent::Typing => {}
            PromptEvent::Entered(text) => match self.enter(&self.access.path(&text), env) {
                Ok(flow) => return flow,
                Err(error) => prompt.refuse(error),
            },
        }
        self.prompt = Some(prompt);
        Flow::Stay
    }

    /// Types as much of a name as all that begin like it share, and lists them if there are several.
    fn complete(&self, prompt: &mut Prompt) -> Result<(), Box<dyn Error>> {
        let typed = match prompt.text() {
            whole @ ("~" | "..") => format!("{whole}/"),
            typed => typed.into(),
        };
        let (within, start) = typed.split_at(typed.rfind(is_separator).map_or(0, |at| at + 1));
        let folder = self.resolve(&self.access.path(within))?;
        let mut entries = folder::list(&folder, start, self.endings())?;
        let is_usual = |entry: &Entry| entry.sort != Sort::Other;
        if self.wanted.kind == Kind::Folder || !self.shows_all && entries.iter().any(is_usual) {
            entries.retain(is_usual);
        }
        let names: Vec<&str> = entries.iter().map(|entry| &*entry.name).collect();
        if names.is_empty() {
            return Err("Nothing there begins like that.".into());
        }
        prompt.set_text(&format!("{within}{}", folder::shared_start(&names)));
        if names.len() > 1 {
            prompt.advise(names[..names.len().min(40)].join(", "));
        }
        Ok(())
    }

    fn take_in(&mut self, listed: Vec<Entry>) {
        self.entries.extend(listed);
        let shown = self.shown();
        let left = shown.iter().position(|entry| {
            entry.sort == Sort::Folder && Some(&entry.path) == self.came_from.as_ref()
        });
        let first = shown.iter().position(|entry| entry.sort != Sort::Parent);
        self.cursor.select(left.or(first).unwrap_or(0));
    }
}
