//! A screen's key table. It feeds the handler, the key bar, clicks on the bar, and the help.

use ratatui::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::{Env, Flow, Key, Theme, widgets::text};

/// A row of a key table as the user reads it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    /// The keys' names: `u`, `Enter`, `+-`, `←→`.
    pub name: String,
    /// A word or two for the key bar; empty to appear in the help alone.
    pub label: &'static str,
    /// A phrase for the help.
    pub help: &'static str,
    /// What the user is asked before the action is taken.
    pub question: Option<String>,
    /// Every key of the row, aliases last.
    pub keys: Vec<Key>,
    /// The key that a click on the row presses, if it names just one.
    pub clicked: Option<Key>,
}

/// What keys do just now, the most useful first. The app adds `?`, `Esc` and `q`.
pub struct Keys<Action> {
    commands: Vec<Command>,
    actions: Vec<(Key, Action)>,
}

impl<Action> Keys<Action> {
    /// An empty table.
    pub fn new() -> Self {
        Self {
            commands: Vec::new(),
            actions: Vec::new(),
        }
    }

    /// Adds a row of one key. With an empty `label` it appears in the help alone.
    pub fn key(
        self,
        key: impl Into<Key>,
        action: Action,
        label: &'static str,
        help: &'static str,
    ) -> Self {
        self.keys([(key.into(), action)], label, help)
    }

    /// Adds a row of keys that belong together, such as the arrows.
    pub fn keys<K: Into<Key>>(
        mut self,
        bindings: impl IntoIterator<Item = (K, Action)>,
        label: &'static str,
        help: &'static str,
    ) -> Self {
        let first = self.actions.len();
        self.actions.extend(
            bindings
                .into_iter()
                .map(|(key, action)| (key.into(), action)),
        );
        let keys = self.actions[first..].iter().map(|&(key, _)| key).collect();
        self.commands.push(Command::new(keys, label, help));
        self
    }

    /// Adds a key to the last row without naming it there.
    pub fn alias(mut self, key: impl Into<Key>, action: Action) -> Self {
        let key = key.into();
        self.actions.push((key, action));
        self.change_last(|command| command.keys.push(key))
    }

    /// Gives the last row a shorter name than the list of its keys, such as `1-9`.
    pub fn named(self, name: &str) -> Self {
        self.change_last(|command| command.name = name.into())
    }

    /// Makes the last row ask `question`, and act only on a yes.
    pub fn confirmed(self, question: impl Into<String>) -> Self {
        self.change_last(|command| command.question = Some(question.into()))
    }

    /// Adds the rows of `add` if `condition` holds.
    pub fn when(self, condition: bool, add: impl FnOnce(Self) -> Self) -> Self {
        if condition { add(self) } else { self }
    }

    /// Adds the rows of `add` if there is a `value`, such as an [`Access`](super::Access).
    pub fn given<T>(self, value: Option<T>, add: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => add(self, value),
            None => self,
        }
    }

    /// Adds the table of a widget, with its actions wrapped as this table's.
    pub fn with<Inner>(mut self, inner: Keys<Inner>, wrap: impl Fn(Inner) -> Action) -> Self {
        self.commands.extend(inner.commands);
        let actions = inner.actions.into_iter();
        self.actions
            .extend(actions.map(|(key, action)| (key, wrap(action))));
        self
    }

    /// Takes out the row that has `key`, so that a screen can give its keys another meaning.
    pub fn without(mut self, key: Key) -> Self {
        if let Some(row) = self.commands.iter().position(|row| row.keys.contains(&key)) {
            let keys = self.commands.remove(row).keys;
            self.actions.retain(|(bound, _)| !keys.contains(bound));
        }
        self
    }

    /// The action of `key`, if it has one.
    pub fn action(self, key: Key) -> Option<Action> {
        let mut actions = self.actions.into_iter();
        actions.find_map(|(bound, action)| (bound == key).then_some(action))
    }

    fn change_last(mut self, change: impl FnOnce(&mut Command)) -> Self {
        self.commands.last_mut().map(change);
        self
    }
}

impl Command {
    /// The keys of each of `commands` beside its help, wrapped to `width`.
    pub(super) fn lines(commands: &[Self], width: usize, theme: &Theme) -> Vec<Line<'static>> {
        let names = commands.iter().map(|command| command.name.width());
        let keys_width = names.max().unwrap_or(0) + 2;
        let mut lines = Vec::new();
        for command in commands {
            let mut keys = command.name.as_str();
            for help in text::wrap(command.help, width.saturating_sub(keys_width)) {
                let keys = text::padded(std::mem::take(&mut keys), keys_width);
                lines.push(Line::from(vec![keys.fg(theme.accent).bold(), help.into()]));
            }
        }
        lines
    }

    /// A row for `keys`, named after them.
    pub(super) fn new(keys: Vec<Key>, label: &'static str, help: &'static str) -> Self {
        let names: Vec<String> = keys.iter().map(Key::to_string).collect();
        // Signs can stand close together, where letters and words would run into one.
        let are_signs = names
            .iter()
            .all(|name| !name.contains(char::is_alphanumeric));
        Self {
            name: names.join(if are_signs { "" } else { " " }),
            label,
            help,
            question: None,
            clicked: keys.first().copied().filter(|_| keys.len() == 1),
            keys,
        }
    }
}

/// How a screen takes keys. A key that is not in its table never reaches it.
pub trait Controls {
    /// What its keys ask for.
    type Action;

    /// Its key table.
    fn keys(&self, env: &Env) -> Keys<Self::Action>;

    /// The keys that keep a meaning while [`Screen::is_typing`](super::Screen::is_typing). All others
    /// go to [`Screen::handle`](super::Screen::handle).
    fn keys_while_typing(&self) -> Keys<Self::Action> {
        Keys::new()
    }

    /// Does what a key asked for.
    fn act(&mut self, action: Self::Action, env: &mut Env) -> Flow;
}

/// [`Controls`] without the type of its actions, so that the app can hold any screen.
pub trait AnyControls {
    /// The rows of the table.
    fn commands(&self, is_typing: bool, env: &Env) -> Vec<Command>;

    /// Acts on `key`, if it is in the table.
    fn press(&mut self, key: Key, is_typing: bool, env: &mut Env) -> Option<Flow>;
}

impl<T: Controls> AnyControls for T {
    fn commands(&self, is_typing: bool, env: &Env) -> Vec<Command> {
        table(self, is_typing, env).commands
    }

    fn press(&mut self, key: Key, is_typing: bool, env: &mut Env) -> Option<Flow> {
        let action = table(self, is_typing, env).action(key)?;
        Some(self.act(action, env))
    }
}

fn table<T: Controls>(controls: &T, is_typing: bool, env: &Env) -> Keys<T::Action> {
    if is_typing {
        controls.keys_while_typing()
    } else {
        controls.keys(env)
    }
}
