//! One row of a form: its text, and how that is read as a value.

use std::{any::Any, error::Error, marker::PhantomData};

use crate::{
    text::{printable, quoted},
    tui::Env,
};

/// A row's value, or what is wrong with its text, in words for the user.
pub type Reading<T> = Result<T, Box<dyn Error>>;

type Reader<T> = Box<dyn Fn(&str) -> Reading<T>>;

/// The handle by which a screen asks its form for a value of type `T`.
pub struct Row<T> {
    pub(super) id: &'static str,
    value: PhantomData<fn() -> T>,
}

impl<T> Row<T> {
    /// A handle. Its `id` must be unique in its form, and is never shown or stored.
    pub const fn new(id: &'static str) -> Self {
        Self {
            id,
            value: PhantomData,
        }
    }
}

/// One row of a [`Form`](super::Form).
pub struct Field {
    pub(super) id: &'static str,
    pub(super) label: &'static str,
    pub(super) text: String,
    pub(super) presets: Vec<String>,
    pub(super) can_be_typed: bool,
    pub(super) takes_pastes: bool,
    pub(super) hint: &'static str,
    pub(super) setting: Option<String>,
    /// Puts the text in a person's words.
    words: fn(&str) -> String,
    /// The [`Reader`] of the type that the field's [`Row`] names.
    reader: Box<dyn Any>,
}

impl Field {
    /// A row of any text, which `read` makes a value of. It opens with the first of its `presets`.
    pub fn typed<T: 'static>(
        row: Row<T>,
        label: &'static str,
        presets: &[impl AsRef<str>],
        read: impl Fn(&str) -> Reading<T> + 'static,
    ) -> Self {
        let presets: Vec<String> = presets.iter().map(|text| text.as_ref().into()).collect();
        let reader: Reader<T> = Box::new(read);
        Self {
            id: row.id,
            label,
            text: presets.first().cloned().unwrap_or_default(),
            presets,
            can_be_typed: true,
            takes_pastes: false,
            hint: "",
            setting: None,
            words: str::to_owned,
            reader: Box::new(reader),
        }
    }

    /// As [`Field::typed`], where no text or the first preset, such as "none", stands for no value.
    pub fn optional<T: 'static>(
        row: Row<Option<T>>,
        label: &'static str,
        presets: &'static [&'static str],
        read: impl Fn(&str) -> Reading<T> + 'static,
    ) -> Self {
        Self::typed(row, label, presets, move |text| {
            let is_given = !text.is_empty() && presets.first().copied() != Some(text);
            is_given.then(|| read(text)).transpose()
        })
    }

    /// A row that holds one of `options`, each a value with its name. It opens with the first.
    pub fn choice<T: Clone + 'static>(
        row: Row<T>,
        label: &'static str,
        options: impl IntoIterator<Item = (T, impl Into<String>)>,
    ) -> Self {
        let (values, names): (Vec<T>, Vec<String>) = options
            .into_iter()
            .map(|(value, name)| (value, name.into()))
            .unzip();
        let presets = names.clone();
        let read = move |text: &str| match names.iter().position(|name| name == text) {
            Some(index) => Ok(values[index].clone()),
            None => Err(format!("{label}: {} is not a choice", quoted(text)).into()),
        };
        Self {
            can_be_typed: false,
            ..Self::typed(row, label, &presets, read)
        }
    }

    /// Opens with `text` in place of the first preset.
    pub fn opening_with(self, text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            ..self
        }
    }

    /// A sentence that shows below the form while this row is chosen.
    pub fn hint(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    /// Takes whatever is pasted on its form, whole and with its lines, as a file would hold it.
    pub fn taking_pastes(self) -> Self {
        Self {
            takes_pastes: true,
            ..self
        }
    }

    /// Shows as `words` puts its text. What is typed and stored stays as it is.
    pub fn shown_as(self, words: fn(&str) -> String) -> Self {
        Self { words, ..self }
    }

    /// Is stored in the setting `name` by [`Form::remember`](super::Form::remember).
    pub fn stored_as(self, name: impl Into<String>) -> Self {
        Self {
            setting: Some(name.into()),
            ..self
        }
    }

    /// As [`Field::stored_as`], and opens with what that setting holds.
    pub fn remembered(mut self, name: impl Into<String>, env: &Env) -> Self {
        let name = name.into();
        if let Some(text) = env.recall(&name) {
            let preset = self
                .presets
                .iter()
                .find(|preset| preset.eq_ignore_ascii_case(text));
            let typed = self.can_be_typed.then(|| printable(text));
            self.text = typed.or(preset.cloned()).unwrap_or(self.text);
        }
        self.stored_as(name)
    }

    /// Its text as it is shown.
    pub(super) fn shown(&self) -> String {
        printable(&(self.words)(&self.text))
    }

    /// Its value, if that is of type `T`.
    pub(super) fn read<T: 'static>(&self) -> Option<Reading<T>> {
        Some(self.reader.downcast_ref::<Reader<T>>()?(&self.text))
    }

    /// Goes to the next preset or the one before, and says whether there is one.
    pub(super) fn step(&mut self, forward: bool) -> bool {
        let count = self.presets.len();
        let next = match self.presets.iter().position(|preset| *preset == self.text) {
            Some(index) => (index + if forward { 1 } else { count - 1 }) % count,
            None => 0,
        };
        self.presets
            .get(next)
            .map(|preset| self.text.clone_from(preset))
            .is_some()
    }
}
