//! A tournament that this process runs.

use std::{path::PathBuf, sync::Arc};

use tempfile::TempDir;

use crate::{
    tournament::{self, Finish, News, Request, RunError, live},
    tui::{Env, Job},
};

/// How far a run has come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stage {
    /// So many of so many players are ready.
    Preparing(usize, usize),
    /// Games are being played.
    Playing,
    /// The run is over.
    Ended(Result<Finish, RunError>),
}

enum Message {
    Stage(Stage),
    Note(String),
}

/// The screen's end of a run. Dropping it stops the run.
pub struct Run {
    job: Job<Message>,
    file: PathBuf,
    /// How far it has come.
    pub stage: Stage,
    /// What the runner had to say.
    pub notes: Vec<String>,
    /// Holds the file of a tournament that is not kept.
    scratch: Option<Arc<TempDir>>,
}

impl Run {
    /// Runs `request`, whose file may lie in `scratch`.
    pub fn start(request: Request, scratch: Option<Arc<TempDir>>, env: &Env) -> Self {
        let file = request.out.clone();
        let job = env.spawn(move |link| {
            let ended = tournament::run(&request, link.stop(), &mut |news| match news {
                News::Preparing { done, total } => {
                    link.send(Message::Stage(Stage::Preparing(done, total)))
                }
                News::Begun { .. } => link.send(Message::Stage(Stage::Playing)),
                News::Note(note) => link.send(Message::Note(note)),
                // The screen learns everything else from the file.
                _ => {}
            });
            link.send(Message::Stage(Stage::Ended(ended)));
        });
        Self {
            job,
            file,
            stage: Stage::Preparing(0, 0),
            notes: Vec::new(),
            scratch,
        }
    }

    /// Takes in the runner's news, and says whether the stage has changed.
    pub fn update(&mut self) -> bool {
        let before = self.stage.clone();
        for message in self.job.news() {
            match message {
                Message::Stage(stage) => self.stage = stage,
                Message::Note(note) => self.notes.push(note),
            }
        }
        self.stage != before
    }

    /// Whether its file outlasts the screen.
    pub fn is_kept(&self) -> bool {
        self.scratch.is_none()
    }

    /// Whether leaving would stop anything.
    pub fn is_at_work(&self) -> bool {
        !matches!(self.stage, Stage::Ended(_))
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        if self.stage == Stage::Playing {
            live::withdraw(&self.file);
        }
    }
}
