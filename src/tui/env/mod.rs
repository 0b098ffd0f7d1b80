//! All that a screen may know of, and ask of, the world around it.

mod access;
mod club;
mod settings;
mod writer;

use std::{
    cell::OnceCell,
    fmt::Display,
    sync::mpsc::Sender,
    time::{Duration, Instant},
};

use ratatui::layout::Rect;

use super::{
    Job, Link, Motion, Options, Theme,
    event::Event,
    job::Workers,
    look::{Detected, Look},
};
use crate::{
    game::{HasEngine, Player, Resources},
    players::{self, PlayerSpec, Seat, SeatError},
    seed::SeededRng,
    store::{Archive, Folders, History, Kept, SavedPacking, Settings},
    text::{FileError, printable},
    training::progress::Progress,
};
pub use access::Access;
use writer::Writer;

/// The time between two frames of an animation.
const FRAME: Duration = Duration::from_millis(40);

/// A whole class may be visiting at once.
const GUEST_RESOURCES: Resources = Resources::one_thread(16);

/// A message that stays above the key bar until the next key.
pub(super) struct Notice {
    pub(super) text: String,
    pub(super) is_warning: bool,
}

/// The screens' world. Time and randomness come from here, so that a test can supply them.
pub struct Env {
    /// The time of the event that is being handled.
    pub now: Instant,
    /// The content area, as [`Screen::draw`](super::Screen::draw) is given it, for placing clicks.
    pub area: Rect,
    /// Every colour, by role, and what the terminal can show.
    pub theme: Theme,
    /// What a search may use.
    pub resources: Resources,
    /// The saved games.
    pub history: History,
    /// The saved packing games.
    pub packings: Archive<SavedPacking>,
    pub(super) look: Look,
    pub(super) options: Options,
    pub(super) workers: Workers,
    pub(super) notice: Option<Notice>,
    pub(super) clipboard: Option<String>,
    pub(super) access: Option<Access>,
    /// Whether the bell is to ring with the next frame.
    pub(super) rings: bool,
    club: Option<club::ClubLine>,
    writer: Writer,
    /// The writes that are under way, each with what is lost if it fails.
    writes: Vec<(&'static str, Job<Result<(), FileError>>)>,
    folders: Option<Folders>,
    /// Read when it is first needed, which most runs never do.
    progress: OnceCell<Kept<Progress>>,
    detected: Detected,
    settings: Settings,
    seeds: SeededRng,
}

impl Env {
    /// A world that keeps its files in `folders`, or nowhere.
    pub(super) fn new(
        options: Options,
        detected: Detected,
        folders: Option<&Folders>,
        seed: u64,
        events: Sender<Event>,
    ) -> Self {
        let opened = folders.map(Settings::open).transpose();
        let fault = opened.as_ref().err().cloned();
        let settings = opened.ok().flatten().unwrap_or_default();
        let look = Look::resolve(&options, &settings, detected);
        let mut env = Self {
            now: Instant::now(),
            area: Rect::default(),
            theme: Theme::new(look),
            resources: if options.guest {
                GUEST_RESOURCES
            } else {
                Resources::default()
            },
            history: folders.map(History::open).unwrap_or_default(),
            packings: folders.map(Archive::open).unwrap_or_default(),
            access: (!options.guest).then_some(Access::FULL),
            look,
            workers: Workers::new(events),
            options,
            rings: false,
            club: None,
            notice: None,
            clipboard: None,
            writer: Writer::start(),
            writes: Vec::new(),
            folders: folders.cloned(),
            progress: OnceCell::new(),
            detected,
            settings,
            seeds: SeededRng::new(seed),
        };
        if let Some(fault) = fault {
            env.warn(format!(
                "{fault}. The file is left as it is, and settings will not be saved."
            ));
        } else if let Some(warning) = settings::warning(&env.settings) {
            env.warn(warning);
        }
        env
    }

    /// The right to name files and start programs, unless a guest is at the keys.
    pub fn access(&self) -> Option<Access> {
        self.access
    }

    /// Where this user's own files are kept, if anywhere.
    pub fn folders(&self) -> Option<&Folders> {
        self.folders.as_ref()
    }

    /// The person's progress at puzzles, and their reviewed games.
    pub fn progress(&self) -> &Progress {
        let path = || {
            self.folders()
                .map(|folders| folders.data.join("progress.json"))
        };
        self.progress.get_or_init(|| Kept::open(path())).get()
    }

    /// Says so if the progress could not be read.
    pub fn warn_of_unread_progress(&mut self) {
        self.progress();
        if let Some(fault) = self.progress.get().and_then(Kept::fault).cloned() {
            self.warn(format!(
                "{fault}. The file is left as it is, and progress will not be saved."
            ));
        }
    }

    /// Changes the progress, and saves it off the loop.
    pub fn change_progress(&mut self, change: impl Fn(&mut Progress) + Send + 'static) {
        self.progress();
        if let Some(write) = self
            .progress
            .get_mut()
            .map(|kept| kept.change(Box::new(change)))
        {
            self.write_or_warn("Your progress is not saved", write);
        }
    }

    /// Makes the player of a spec. For a guest it makes only our own.
    pub fn seat<G: HasEngine>(
        &self,
        spec: &PlayerSpec,
        seat: Seat,
    ) -> Result<Box<dyn Player<G>>, SeatError> {
        if spec.is_outside() && !self.access.is_some_and(Access::starts_programs) {
            return Err(SeatError::Outside(
                "Guests cannot start other programs.".into(),
            ));
        }
        players::seat(spec, seat)
    }

    /// Sets what a search may use, unless a guest's smaller share applies.
    pub fn allow(&mut self, resources: Resources) {
        if !self.options.guest {
            self.resources = resources;
        }
    }

    /// Whether animations that only decorate should play.
    pub fn animates(&self) -> bool {
        self.look.motion == Motion::Full
    }

    /// When an animation's next frame is due.
    pub fn next_frame(&self) -> Instant {
        self.now + FRAME
    }

    /// A new seed, short enough to show.
    pub fn fresh_seed(&mut self) -> u64 {
        1 + self.seeds.below(999_999) as u64
    }

    /// Runs `work` on a thread of its own.
    pub fn spawn<News: Send + 'static>(
        &self,
        work: impl FnOnce(&Link<News>) + Send + 'static,
    ) -> Job<News> {
        self.workers.spawn(work)
    }

    /// Runs `work` off the loop, after all that was given here before. It is done even if its job is
    /// dropped or the user quits.
    pub fn write<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        let (job, link) = self.workers.connect();
        self.writer.queue(Box::new(move || link.send(work())));
        job
    }

    /// As [`Env::write`]. If it fails, the user is warned with `loss` and the cause, on whatever screen.
    pub fn write_or_warn(
        &mut self,
        loss: &'static str,
        work: impl FnOnce() -> Result<(), FileError> + Send + 'static,
    ) {
        let job = self.write(work);
        self.writes.push((loss, job));
    }

    /// Warns of the writes that have failed.
    pub(super) fn take_write_faults(&mut self) {
        for (loss, job) in std::mem::take(&mut self.writes) {
            match job.news().pop() {
                None => self.writes.push((loss, job)),
                Some(Ok(())) => {}
                Some(Err(fault)) => self.warn(format!("{loss}: {fault}")),
            }
        }
    }

    /// Shows a message until the next key.
    pub fn tell(&mut self, message: impl Display) {
        self.notice = Some(Notice {
            text: printable(&message.to_string()),
            is_warning: false,
        });
    }

    /// Shows what a reader had to say, if anything.
    pub fn tell_notes<T>(&mut self, read: &crate::text::Noted<T>) {
        if let Some(summary) = read.summary() {
            self.tell(summary);
        }
    }

    /// Shows a fault until the next key.
    pub fn warn(&mut self, message: impl Display) {
        self.notice = Some(Notice {
            text: printable(&message.to_string()),
            is_warning: true,
        });
    }

    /// Puts `text` on the clipboard of the user's own machine, if the terminal allows it.
    pub fn copy(&mut self, text: String) {
        self.clipboard = Some(text);
    }

    /// Takes the terminal's own word for the characters that it shows.
    pub(super) fn detect(&mut self, glyphs: super::Glyphs) {
        self.detected.glyphs = glyphs;
        self.look = Look::resolve(&self.options, &self.settings, self.detected);
        self.theme = Theme::new(self.look);
    }

    /// A remembered setting.
    pub fn recall(&self, name: &str) -> Option<&str> {
        self.settings.get(name)
    }

    /// Remembers settings, as (name, value), and warns if they cannot be saved.
    pub fn remember(&mut self, changes: &[(&str, &str)]) {
        for (name, value) in changes {
            let is_known = settings::check(name, value) != Err(settings::Unclear::Name);
            debug_assert!(is_known, "add {name} to tui/env/settings.rs");
        }
        if let Some(save) = self.settings.set(changes) {
            self.write_or_warn("Settings are not saved", save);
        }
        self.look = Look::resolve(&self.options, &self.settings, self.detected);
        self.theme = Theme::new(self.look);
    }
}
