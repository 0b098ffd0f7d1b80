//! The state: a stack of screens, and what input does to it.

use std::time::Instant;

use ratatui::{buffer::Buffer, layout::Rect, style::Style};

use super::{Env, Flow, Input, Key, Screen, chrome, screens::menu::Menu};

/// The whole program, without its terminal.
pub struct App {
    /// What the screens share.
    pub env: Env,
    /// The menu, and the screens opened from it. Only the last is shown and updated.
    screens: Vec<Box<dyn Screen>>,
    window: Rect,
    /// How far the help is scrolled, while it is open.
    help: Option<usize>,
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
            help: None,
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
        let is_typing = self.screen().is_typing();
        match (&input, self.help) {
            (Input::Key(Key::Char('q')), _) if !is_typing => self.is_done = true,
            (Input::Key(Key::Up), Some(line)) => self.help = Some(line.saturating_sub(1)),
            (Input::Key(Key::Down), Some(line)) => {
                self.help = Some((line + 1).min(chrome::help_overflow(self.screen(), &self.env)))
            }
            (_, Some(_)) => self.help = None,
            (Input::Key(Key::Char('?')), _) if !is_typing => self.help = Some(0),
            (Input::Click(_), _) if !self.has_room() => {}
            _ => {
                let is_escape = input == Input::Key(Key::Esc);
                let flow = self.with_screen(|screen, env| screen.handle(input, env));
                self.follow(if is_escape && matches!(flow, Flow::Ignored) {
                    Flow::Back
                } else {
                    flow
                });
            }
        }
        self.update();
    }

    /// Lets the screen take in news and the passing of time.
    pub fn update(&mut self) {
        loop {
            let flow = self.with_screen(|screen, env| screen.update(env));
            if !self.follow(flow) {
                return;
            }
        }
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
            chrome::draw_frame(screen, self.screens.len() > 1, &mut buf, env);
            if let Some(line) = self.help {
                chrome::draw_help(screen, line, &mut buf, env);
            }
        } else {
            chrome::draw_too_small(screen.min_size(), &mut buf, env);
        }
        env.theme.fit(&mut buf);
        buf
    }

    fn screen(&self) -> &dyn Screen {
        self.screens[self.screens.len() - 1].as_ref()
    }

    fn with_screen(&mut self, act: impl FnOnce(&mut dyn Screen, &mut Env) -> Flow) -> Flow {
        let top = self.screens.len() - 1;
        act(self.screens[top].as_mut(), &mut self.env)
    }

    fn has_room(&self) -> bool {
        let needed = self.screen().min_size();
        self.env.area.width >= needed.width && self.env.area.height >= needed.height
    }

    /// Turns `hjkl` into arrows, and a click on the key bar into its key.
    fn translated(&self, input: Input) -> Input {
        let key = match input {
            Input::Click(at) => chrome::key_at(
                at,
                self.screen(),
                self.screens.len() > 1,
                self.window,
                &self.env,
            ),
            _ if self.screen().is_typing() => None,
            Input::Key(Key::Char('h')) => Some(Key::Left),
            Input::Key(Key::Char('j')) => Some(Key::Down),
            Input::Key(Key::Char('k')) => Some(Key::Up),
            Input::Key(Key::Char('l')) => Some(Key::Right),
            _ => None,
        };
        key.map_or(input, Input::Key)
    }

    /// Changes the stack as `flow` asks, and says whether it did.
    fn follow(&mut self, flow: Flow) -> bool {
        let is_menu = self.screens.len() == 1;
        match flow {
            Flow::Stay | Flow::Ignored => return false,
            Flow::Back if is_menu => return false,
            Flow::Back => drop(self.screens.pop()),
            Flow::Open(screen) => self.screens.push(screen),
            Flow::Replace(screen) => {
                self.screens.pop_if(|_| !is_menu);
                self.screens.push(screen);
            }
        }
        self.help = None;
        true
    }
}
