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

enum Word {
    Stage(Stage),
    Note(String),
}

/// The screen's end of a run. Dropping it stops the run.
pub struct Host {
    job: Job<Word>,
    file: PathBuf,
    /// How far it has come.
    pub stage: Stage,
    /// What the runner had to say.
    pub notes: Vec<String>,
    /// Holds the file of a tournament that is not kept.
    _scratch: Option<Arc<TempDir>>,
}

impl Host {
    /// Runs `request`, whose file may lie in `scratch`.
    pub fn start(request: Request, scratch: Option<Arc<TempDir>>, env: &Env) -> Self {
        let file = request.out.clone();
        let job = env.spawn(move |link| {
            let ended = tournament::run(&request, link.stop(), &mut |news| match news {
                News::Preparing { done, total } => {
                    link.send(Word::Stage(Stage::Preparing(done, total)))
                }
                News::Begun { .. } => link.send(Word::Stage(Stage::Playing)),
                News::Note(note) => link.send(Word::Note(note)),
                // The file tells of these.
                News::LeftOut(_) | News::Game(_) => {}
            });
            link.send(Word::Stage(Stage::Ended(ended)));
        });
        Self {
            job,
            file,
            stage: Stage::Preparing(0, 0),
            notes: Vec::new(),
            _scratch: scratch,
        }
    }

    /// Takes in the runner's news, and says whether the stage has changed.
    pub fn update(&mut self) -> bool {
        let before = self.stage.clone();
        for word in self.job.news() {
            match word {
                Word::Stage(stage) => self.stage = stage,
                Word::Note(note) => self.notes.push(note),
            }
        }
        self.stage != before
    }

    /// Whether leaving would stop anything.
    pub fn is_at_work(&self) -> bool {
        !matches!(self.stage, Stage::Ended(_))
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        if self.stage == Stage::Playing {
            live::withdraw(&self.file);
        }
    }
}
