//! The one dialog that saves a file.

use std::{
    error::Error,
    path::{Path, PathBuf},
    sync::Arc,
};

use ratatui::prelude::*;

use crate::{
    text::name_of,
    tui::{
        Access, Env, Input, Job, Theme,
        widgets::{Prompt, PromptEvent},
    },
};

/// Why a file was not written, in words for the user.
type SaveError = Box<dyn Error + Send + Sync>;

type Write = dyn Fn(&Path) -> Result<(), SaveError> + Send + Sync;

/// Asks for a name and writes there, off the loop. What exists is replaced only by a second Enter.
pub struct SaveAs {
    access: Access,
    prompt: Prompt,
    write: Arc<Write>,
    /// The file that the user has been told is there already.
    warned_of: Option<PathBuf>,
    writing: Option<Job<Attempt>>,
}

enum Attempt {
    Saved(PathBuf),
    Exists(PathBuf),
    Failed(SaveError),
}

impl SaveAs {
    /// A dialog that opens with `prompt`, and calls `write` with the chosen path.
    pub fn new(
        access: Access,
        prompt: Prompt,
        write: impl Fn(&Path) -> Result<(), SaveError> + Send + Sync + 'static,
    ) -> Self {
        Self {
            access,
            prompt,
            write: Arc::new(write),
            warned_of: None,
            writing: None,
        }
    }

    /// Applies any input, and says whether the dialog stays open.
    pub(super) fn handle(&mut self, input: &Input, env: &Env) -> bool {
        match self.prompt.handle(input) {
            PromptEvent::Cancelled => return false,
            // An Enter that was pressed before the warning showed must not answer it.
            _ if self.writing.is_some() => {}
            PromptEvent::Typing => self.warned_of = None,
            PromptEvent::Entered(name) if name.is_empty() => self.prompt.refuse("Type a name."),
            PromptEvent::Entered(name) => self.start(self.access.path(&name), env),
        }
        true
    }

    fn start(&mut self, path: PathBuf, env: &Env) {
        let may_replace = self.warned_of.take().as_ref() == Some(&path);
        let write = Arc::clone(&self.write);
        self.writing = Some(env.write(move || {
            if !may_replace && path.exists() {
                return Attempt::Exists(path);
            }
            match write(&path) {
                Ok(()) => Attempt::Saved(std::path::absolute(&path).unwrap_or(path)),
                Err(error) => Attempt::Failed(error),
            }
        }));
    }

    /// Takes in the result of writing, and says whether the dialog stays open.
    pub(super) fn update(&mut self, env: &mut Env) -> bool {
        let Some(attempt) = self.writing.as_ref().and_then(|job| job.news().pop()) else {
            return true;
        };
        self.writing = None;
        match attempt {
            Attempt::Saved(path) => {
                env.tell(format!("Saved as {}", name_of(&path)));
                return false;
            }
            Attempt::Exists(path) => {
                let warning = format!("{} exists. Enter again replaces it.", name_of(&path));
                self.prompt.refuse(warning);
                self.warned_of = Some(path);
            }
            Attempt::Failed(error) => self.prompt.refuse(error),
        }
        true
    }

    pub(super) fn draw(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        self.prompt.draw(area, buf, theme);
    }
}
