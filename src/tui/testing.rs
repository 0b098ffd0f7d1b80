//! Driving the whole app in a test, event by event, with no terminal and no real time.

use std::{path::Path, sync::mpsc, time::Duration};

use ratatui::{buffer::Buffer, layout::Position};

use super::{
    Access, ColorDepth, Env, Glyphs, Input, Key, Options, Screen, app::App, look::Detected,
};
use crate::{game::Resources, seed::SeededRng, store::Folders};

/// The app in a window of 80×24.
pub struct Harness {
    pub app: App,
}

impl Harness {
    /// A screen in Unicode with no colour, in which a snapshot's text tells the most.
    pub fn open(first: impl FnOnce(&mut Env) -> Box<dyn Screen>) -> Self {
        Self::with(
            Options {
                colors: Some(ColorDepth::None),
                ..Options::default()
            },
            None,
            first,
        )
    }

    /// A screen with a guest at the keys.
    pub fn guest(first: impl FnOnce(&mut Env) -> Box<dyn Screen>) -> Self {
        let options = Options {
            colors: Some(ColorDepth::None),
            guest: true,
            ..Options::default()
        };
        Self::with(options, None, first)
    }

    /// A screen in true colour and Unicode, unless `options` say otherwise, with its files in `folders`.
    pub fn with(
        options: Options,
        folders: Option<&Folders>,
        first: impl FnOnce(&mut Env) -> Box<dyn Screen>,
    ) -> Self {
        let detected = Detected {
            colors: ColorDepth::True,
            glyphs: Glyphs::Unicode,
        };
        let mut env = Env::new(options, detected, folders, 1, mpsc::channel().0);
        env.resources = Resources::one_thread(16);
        let first = first(&mut env);
        let mut harness = Self {
            app: App::new(env, Some(first)),
        };
        harness.resize(80, 24);
        harness
    }

    /// Gives the window a new size.
    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.app.resize(width, height);
        self.app.update();
        self
    }

    /// Sends any input.
    pub fn input(&mut self, input: Input) -> &mut Self {
        self.app.input(input);
        self
    }

    /// Presses a key.
    pub fn press(&mut self, key: Key) -> &mut Self {
        self.input(Input::Key(key))
    }

    /// Presses a key for each character: `\n` is Enter, `\t` Tab, `\x1b` Esc and `\x08` Backspace.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for c in keys.chars() {
            self.press(match c {
                '\n' => Key::Enter,
                '\t' => Key::Tab,
                '\x1b' => Key::Esc,
                '\x08' => Key::Backspace,
                c => Key::Char(c),
            });
        }
        self
    }

    /// Clicks on a cell of the window.
    pub fn click(&mut self, x: u16, y: u16) -> &mut Self {
        self.input(Input::Click(Position::new(x, y)))
    }

    /// Waits until every job has ended and its news is taken in. The app's clock stands still.
    pub fn settle(&mut self) -> &mut Self {
        loop {
            let were_idle = self.app.env.workers.are_idle();
            if self.app.env.workers.take_news() {
                self.app.update();
            } else if were_idle {
                return self;
            } else {
                std::thread::sleep(Duration::from_millis(1));
            }
        }
    }

    /// Waits until every job has ended, and gives the screen no turn in which to start another.
    pub fn wait_until_idle(&mut self) -> &mut Self {
        while !self.app.env.workers.are_idle() {
            std::thread::sleep(Duration::from_millis(1));
        }
        self
    }

    /// Moves the app's clock on, waking it whenever it asked to be, and settling each time.
    pub fn advance(&mut self, millis: u64) -> &mut Self {
        let end = self.app.env.now + Duration::from_millis(millis);
        while self.settle().app.env.now < end {
            let soonest = self.app.env.now + Duration::from_millis(1);
            self.app.env.now = self.app.wake_at().unwrap_or(end).clamp(soonest, end);
            self.app.update();
        }
        self
    }

    /// Waits for jobs' news until the window shows `text`, for work that would never settle.
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        for _ in 0..12_000 {
            if self.text().contains(text) {
                return self;
            }
            std::thread::sleep(Duration::from_millis(10));
            self.app.update();
        }
        panic!("{text:?} never appeared in\n{}", self.text());
    }

    /// The frame.
    pub fn frame(&self) -> Buffer {
        self.app.draw()
    }

    /// The frame's characters, a line for each row.
    pub fn text(&self) -> String {
        let frame = self.frame();
        let row = |y| {
            (0..frame.area.width)
                .map(|x| frame[(x, y)].symbol())
                .collect::<String>()
        };
        (0..frame.area.height)
            .map(|y| row(y).trim_end().to_owned() + "\n")
            .collect()
    }
}

/// Checks the key table of the state that `open` reaches. No key is listed twice or belongs to the app,
/// and each changes what the user sees, either at once or after one other key, as Up does after Down.
pub fn assert_keys_work(open: impl Fn() -> Harness) {
    let keys_of = |harness: &Harness| -> Vec<Key> {
        let commands = harness.app.commands().into_iter();
        commands.flat_map(|command| command.keys).collect()
    };
    let keys = keys_of(&open());
    assert!(!keys.is_empty(), "the screen lists no keys");
    for (index, &key) in keys.iter().enumerate() {
        assert!(!keys[..index].contains(&key), "{key} is listed twice");
        let is_the_apps = matches!(key, Key::Char('q' | '?' | 'j' | 'k' | 'l'));
        assert!(!is_the_apps, "{key} never reaches a screen");
        let works_after = |first: Option<Key>| {
            let mut harness = open();
            if let Some(first) = first {
                harness.press(first).app.env.notice = None;
            }
            let (is_listed, before) = (keys_of(&harness).contains(&key), harness.frame());
            is_listed && harness.press(key).frame() != before
        };
        let mut firsts = [None].into_iter().chain(keys.iter().copied().map(Some));
        assert!(
            firsts.any(works_after),
            "{key} does nothing in\n{}",
            open().text()
        );
    }
}

/// `text` with the rest of each line that reports a search's time blanked, as no snapshot can hold that.
pub fn untimed(text: &str) -> String {
    let blanked = |line: &str| match line.find(" nodes, ").or_else(|| line.find(" node, ")) {
        Some(at) => format!("{} nodes, [time]\n", &line[..at]),
        None => format!("{line}\n"),
    };
    text.lines().map(blanked).collect()
}

/// Lets the screens name files, but keeps every one inside `folder`, and lets them start no program.
pub fn confine(env: &mut Env, folder: &Path) {
    let root = Box::leak(folder.canonicalize().unwrap().into_boxed_path());
    env.access = Some(Access::confined_to(root));
}

/// Drives a screen with seeded random keys, clicks, pastes, resizes and waits, in each colour mode,
/// and checks every frame. `keys` are pressed more often than the rest. Half of the rounds are a
/// guest's, and the others may name files, which [`confine`] keeps in a temporary folder.
pub fn monkey(steps: usize, keys: &str, first: impl Fn(&mut Env) -> Box<dyn Screen>) {
    use Key::*;
    let rounds = std::env::var("MONKEY_ROUNDS")
        .ok()
        .and_then(|rounds| rounds.parse().ok())
        .unwrap_or(1);
    let looks = [
        (ColorDepth::True, Glyphs::Unicode),
        (ColorDepth::Basic, Glyphs::Unicode),
        (ColorDepth::Indexed, Glyphs::Ascii),
        (ColorDepth::None, Glyphs::Unicode),
    ];
    let favourites: Vec<char> = keys.chars().chain(['\n']).collect();
    let specials = [
        Up,
        Down,
        Left,
        Right,
        Enter,
        Tab,
        BackTab,
        Backspace,
        Delete,
        Home,
        End,
        PageUp,
        PageDown,
        Char('é'),
    ];
    for (seed, (colors, glyphs)) in (0..).zip(looks.into_iter().cycle().take(4 * rounds)) {
        let options = Options {
            colors: Some(colors),
            glyphs: Some(glyphs),
            guest: true,
            ..Options::default()
        };
        // A screen may add an ending to the folder's own name, so that too must be temporary.
        let temporary = tempfile::tempdir().unwrap();
        let folder = temporary.path().join("files");
        std::fs::create_dir(&folder).unwrap();
        // With more rounds, each colour mode meets both kinds of user.
        let names_files = (seed + seed / 4) % 2 == 0;
        let open = || {
            Harness::with(options.clone(), None, |env| {
                if names_files {
                    confine(env, &folder);
                }
                first(env)
            })
        };
        let mut harness = open();
        let mut rng = SeededRng::new(seed);
        for _ in 0..steps {
            let [x, y] = [130, 50].map(|bound| rng.below(bound) as u16);
            match rng.below(40) {
                0 => harness.keys("\x1b"),
                1 => harness.resize(x + 1, y + 1),
                2 => harness.resize(38 + x % 6, 12 + y % 6),
                3 => harness.resize(80, 24),
                4 => harness.input(Input::Paste(
                    rng.pick(&["f5d6", "4453", "\x1b[2J棋\n", "1e-9", ""])
                        .unwrap()
                        .into(),
                )),
                5..9 => harness.click(x % 84, y % 26),
                9..14 => harness.press(Char(char::from(32 + rng.below(95) as u8))),
                14..25 => harness.press(rng.pick(&specials).unwrap()),
                _ => harness.keys(&rng.pick(&favourites).unwrap().to_string()),
            };
            harness.app.env.now += Duration::from_millis(rng.below(300) as u64);
            harness.app.update();
            let frame = harness.frame();
            if harness.app.env.theme.is_ascii() {
                let is_ascii = frame.content.iter().all(|cell| cell.symbol().is_ascii());
                assert!(is_ascii, "{}", harness.text());
            }
            if harness.app.is_done() || rng.below(150) == 0 {
                harness = open();
            }
        }
    }
}
