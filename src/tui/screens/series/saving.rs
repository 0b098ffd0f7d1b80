//! Writes the figure on the screen to a file that the user names.

use std::path::PathBuf;

use crate::{
    series::{
        export::{self, Format},
        figure::{Figure, Kind, Scale},
    },
    store::write_atomically,
    text::{FileError, name_of},
    tui::{Env, Job, screens::game_files::typed_path, widgets::Prompt},
};

/// The files being written.
#[derive(Default)]
pub struct Saving {
    jobs: Vec<Job<Result<PathBuf, FileError>>>,
    /// A file that exists, and that a second Enter replaces.
    warned_of: Option<PathBuf>,
}

impl Saving {
    /// Asks for a file's name.
    pub fn prompt(&mut self, kind: Kind) -> Prompt {
        self.warned_of = None;
        let name = format!("series-{}.svg", kind.name());
        Prompt::new(
            "Save the figure",
            "A name that ends in .svg, .png or .csv.",
            &name,
        )
    }

    /// Begins to write `figure`, or says why not.
    pub fn start(
        &mut self,
        name: &str,
        figure: Figure,
        scale: Scale,
        env: &Env,
    ) -> Result<(), String> {
        let path = typed_path(name);
        let format = Format::of(&path).map_err(|error| error.to_string())?;
        if path.exists() && self.warned_of.replace(path.clone()).as_ref() != Some(&path) {
            return Err(format!(
                "{} exists. Enter again replaces it.",
                name_of(&path)
            ));
        }
        self.jobs.push(env.spawn(move |link| {
            let bytes = export::render(&figure, scale, format)
                .map_err(|error| FileError::io(&path, &error));
            link.send(
                bytes
                    .and_then(|bytes| write_atomically(&path, &bytes))
                    .map(|()| path),
            );
        }));
        Ok(())
    }

    /// Tells the user of each file that is done.
    pub fn update(&mut self, env: &mut Env) {
        self.jobs.retain(|job| {
            match job.news().pop() {
                None => return true,
                Some(Ok(path)) => env.tell(format_args!(
                    "Saved {}",
                    name_of(&std::path::absolute(&path).unwrap_or(path))
                )),
                Some(Err(error)) => env.warn(format_args!("Not saved: {error}")),
            }
            false
        });
    }
}
