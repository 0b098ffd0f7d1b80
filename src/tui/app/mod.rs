//! The stack of screens, the loop, and the dialogs that any screen can ask for.

mod chrome;
mod dialog;
#[cfg(test)]
mod dialog_tests;
pub mod main_loop;
mod save;

use std::time::Instant;

use ratatui::{buffer::Buffer, layout::Rect, style::Style};

use super::{Command, Env, Flow, Input, Key, Screen, screens::menu::Menu};
use dialog::Dialog;
pub use save::SaveAs;

/// The whole program, without its terminal.
pub struct App {
    /// What the screens share.
    pub env: Env,
    /// The menu, and the screens opened from it. Only the last is shown and updated.
    screens: Vec<Box<dyn Screen>>,
    window: Rect,
    dialog: Option<Dialog>,
    is_done: bool,
}

impl App {
    /// The menu, with `first` opened on top of it.
    pub fn new(env: Env, first: Option<Box<dyn Screen>>) -> Self {
        let menu: Box<dyn Screen> = Box::new(Menu::new());
        Self {
            env,
            screens: [menu].into_iter().chain(first).collect(),
            window: Rect::default(),
            dialog: None,
            is_done: false,
        }
    }

    /// Whether the user has quit.
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// When [`App::update`] is next due without an event.
    pub fn wake_at(&self) -> Option<Instant> {
        self.screen().wake_at(&self.env)
    }

    /// Takes a new window size.
    pub fn resize(&mut self, width: u16, height: u16) {
        self.window = Rect::new(0, 0, width, height);
        self.env.area = chrome::content_area(self.window);
    }

    /// Applies what the user did.
    pub fn input(&mut self, input: Input) {
        self.env.notice = None;
        let input = self.translated(input);
        if input == Input::Key(Key::Char('q')) && !self.is_typing() {
            self.is_done = true;
        } else if let Some(dialog) = self.dialog.take() {
            self.answer(dialog, &input);
        } else {
            match input {
                Input::Key(key) => self.press(key),
                Input::Click(_) if !self.has_room() => {}
                input => {
                    let flow = self.with_screen(|screen, env| screen.handle(input, env));
                    self.follow(flow);
                }
            }
        }
        self.update();
    }

    /// Lets the screen take in news and the passing of time.
    pub fn update(&mut self) {
        self.env.take_write_faults();
        self.env.take_club_news();
        loop {
            let flow = self.with_screen(|screen, env| screen.update(env));
            if !self.follow(flow) {
                break;
            }
        }
        self.update_dialog();
    }

    /// Gives the screen a turn before the program ends or is suspended.
    pub fn leave(&mut self) {
        let top = self.screens.len() - 1;
        self.screens[top].leave(&mut self.env);
    }

    /// The frame to show.
    pub fn draw(&self) -> Buffer {
        let (screen, env) = (self.screen(), &self.env);
        let mut buf = Buffer::empty(self.window);
        buf.set_style(
            self.window,
            Style::new().fg(env.theme.text).bg(env.theme.background),
        );
        if self.has_room() {
            screen.draw(env.area, &mut buf, env);
            self.draw_dialog(&mut buf);
            chrome::draw_frame(screen, &self.key_bar(), &mut buf, env);
        } else {
            chrome::draw_too_small(screen.min_size(), &mut buf, env);
        }
        env.theme.fit(&mut buf);
        buf
    }

    /// The rows of the screen's key table.
    pub fn commands(&self) -> Vec<Command> {
        let screen = self.screen();
        screen.commands(screen.is_typing(), &self.env)
    }

    fn screen(&self) -> &dyn Screen {
        self.screens[self.screens.len() - 1].as_ref()
    }

    fn with_screen<T>(&mut self, act: impl FnOnce(&mut dyn Screen, &mut Env) -> T) -> T {
        let top = self.screens.len() - 1;
        act(self.screens[top].as_mut(), &mut self.env)
    }

    fn is_typing(&self) -> bool {
        match &self.dialog {
            Some(dialog) => matches!(dialog, Dialog::Save(_)),
            None => self.screen().is_typing(),
        }
    }

    fn has_room(&self) -> bool {
        let needed = self.screen().min_size();
        self.env.area.width >= needed.width && self.env.area.height >= needed.height
    }

    /// The commands that fit in the bottom line, each with its column.
    fn key_bar(&self) -> Vec<(u16, Command)> {
        let (own, common) = match &self.dialog {
            Some(Dialog::Save(_)) => (Vec::new(), chrome::typing_commands()),
            Some(Dialog::Confirm { .. }) => (dialog::answers(), Vec::new()),
            None if self.screen().caption(&self.env).is_some() => return Vec::new(),
            _ if self.is_typing() => (self.commands(), chrome::typing_commands()),
            _ => {
                let can_go_back = self.screens.len() > 1;
                // On a narrow window the way back counts for more than the way out.
                let shows_quit = !can_go_back || self.window.width >= 60;
                let common = chrome::common_commands(can_go_back, shows_quit);
                (self.commands(), common)
            }
        };
        chrome::key_bar(own, common, self.window.width)
    }

    /// Turns `hjkl` into arrows, and a click on the key bar into its key.
    fn translated(&self, input: Input) -> Input {
        let key = match input {
            Input::Click(at) if at.y + 1 == self.window.bottom() => {
                chrome::key_at(at.x, &self.key_bar())
            }
            _ if self.is_typing() => None,
            // A board with a column h takes that key itself.
            Input::Key(key) if self.dialog.is_none() && self.command_of(key).is_some() => None,
            Input::Key(Key::Char('h')) => Some(Key::Left),
            Input::Key(Key::Char('j')) => Some(Key::Down),
            Input::Key(Key::Char('k')) => Some(Key::Up),
            Input::Key(Key::Char('l')) => Some(Key::Right),
            _ => None,
        };
        key.map_or(input, Input::Key)
    }

    fn press(&mut self, key: Key) {
        if key == Key::Char('?') && !self.is_typing() {
            self.dialog = Some(Dialog::Help { scroll: 0 });
        } else if let Some(question) = self.question_of(key) {
            self.dialog = Some(Dialog::Confirm { key, question });
        } else {
            self.act_on(key);
        }
    }

    fn command_of(&self, key: Key) -> Option<Command> {
        let mut commands = self.commands().into_iter();
        commands.find(|command| command.keys.contains(&key))
    }

    fn question_of(&self, key: Key) -> Option<String> {
        self.command_of(key)?.question
    }

    fn act_on(&mut self, key: Key) {
        let flow = self.with_screen(|screen, env| {
            let is_typing = screen.is_typing();
            // No command has a key outside ASCII, so such a character can only be meant as text.
            let is_text = is_typing || matches!(key, Key::Char(c) if !c.is_ascii());
            screen
                .press(key, is_typing, env)
                .or_else(|| is_text.then(|| screen.handle(Input::Key(key), env)))
        });
        self.follow(match flow.unwrap_or(Flow::Ignored) {
            Flow::Ignored if key == Key::Esc => Flow::Back,
            flow => flow,
        });
    }

    /// Does what `flow` asks, and says whether another screen is now on top.
    fn follow(&mut self, flow: Flow) -> bool {
        let is_menu = self.screens.len() == 1;
        let (closes, opens) = match flow {
            Flow::Stay | Flow::Ignored => return false,
            Flow::Back if is_menu => return false,
            Flow::Save(dialog) => {
                self.dialog = Some(Dialog::Save(dialog));
                return false;
            }
            Flow::Back => (true, None),
            Flow::Open(screen) => (false, Some(screen)),
            Flow::Replace(screen) => (!is_menu, Some(screen)),
        };
        self.leave();
        self.screens.pop_if(|_| closes);
        self.screens.extend(opens);
        self.dialog = None;
        true
    }
}
