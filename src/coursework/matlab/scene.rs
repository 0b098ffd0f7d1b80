//! What a function drew, as the stand-ins for plotting recorded it.

use super::trial::{Failed, Runner};
use crate::{
    coursework::Case,
    players::octave::{Class, Halt, Handles, Stage, Value},
};

/// A figure, axes, a line, a rectangle, a title or the like.
pub struct Thing {
    /// The number that the student's code knows it by.
    pub handle: f64,
    /// The handle of what holds it.
    pub parent: f64,
    /// Its type, in MATLAB's word.
    pub kind: String,
    properties: Vec<(String, Value)>,
}

/// A colour, in a form in which two spellings of it are equal.
pub type Colour = Vec<i32>;

impl Thing {
    /// A property that is not empty, by its name in lower case.
    pub fn get(&self, name: &str) -> Option<&Value> {
        let found = self.properties.iter().find(|(known, _)| known == name);
        found
            .map(|(_, value)| value)
            .filter(|value| !value.cells.is_empty())
    }

    /// The numbers of a property, or none.
    pub fn numbers(&self, name: &str) -> &[f64] {
        let value = self.get(name).filter(|value| value.class == Class::Number);
        value.map_or(&[], |value| &value.cells)
    }

    /// Whether a property is this word.
    pub fn is(&self, name: &str, word: &str) -> bool {
        self.get(name)
            .is_some_and(|value| value.to_text().eq_ignore_ascii_case(word))
    }

    /// The colour in a property, unless it has none of its own.
    pub fn colour(&self, name: &str) -> Option<Colour> {
        let value = self.get(name)?;
        if value.class != Class::Text {
            return Some(
                value
                    .cells
                    .iter()
                    .map(|part| (part * 255.0).round() as i32)
                    .collect(),
            );
        }
        let word = value.to_text().to_lowercase();
        let rgb = match word.as_str() {
            "none" | "auto" | "flat" => return None,
            "r" | "red" => 0xff0000,
            "g" | "green" => 0x00ff00,
            "b" | "blue" => 0x0000ff,
            "c" | "cyan" => 0x00ffff,
            "m" | "magenta" => 0xff00ff,
            "y" | "yellow" => 0xffff00,
            "k" | "black" => 0,
            "w" | "white" => 0xffffff,
            _ => match i32::from_str_radix(word.trim_start_matches('#'), 16) {
                Ok(rgb) => rgb,
                Err(_) => return Some(word.bytes().map(i32::from).collect()),
            },
        };
        Some(vec![rgb >> 16, rgb >> 8 & 255, rgb & 255])
    }
}

/// All that is left after a call.
pub struct Scene {
    /// The function's results.
    pub results: Vec<Value>,
    things: Vec<Thing>,
}

impl Scene {
    /// Calls the function that is judged, with so many `figures` open. Handles are objects, as in
    /// MATLAB today; code that keeps them in a plain matrix gets a second try with numbers.
    pub fn draw(runner: &mut Runner, arguments: &[Value], figures: usize) -> Result<Self, Halt> {
        let mut draw =
            |handles| runner.call(runner.function, arguments, Some(Stage { handles, figures }));
        let values = match draw(Handles::Objects) {
            Err(Halt::Raised(first)) => match draw(Handles::Numbers) {
                // The try that got further met the error that matters.
                Err(Halt::Raised(second)) if second.place < first.place => Err(Halt::Raised(first)),
                Err(Halt::Raised(second)) if second.place == first.place && second.in_plotting => {
                    Err(Halt::Raised(first))
                }
                second => second,
            },
            first => first,
        }?;
        Self::read(values).ok_or(Halt::Ended("gave a drawing that cannot be read".into()))
    }

    fn read(values: Vec<Value>) -> Option<Self> {
        let mut values = values.into_iter();
        let count = values.next()?.whole()?;
        let (results, mut things) = (values.by_ref().take(count).collect(), Vec::new());
        while let Some(head) = values.next() {
            let &[handle, parent, count] = &head.cells[..] else {
                return None;
            };
            let kind = values.next()?.to_text();
            let properties =
                (0..count as usize).map(|_| Some((values.next()?.to_text(), values.next()?)));
            things.push(Thing {
                handle,
                parent,
                kind,
                properties: properties.collect::<Option<_>>()?,
            });
        }
        Some(Self { results, things })
    }

    /// Everything of one type, in the order in which it was made.
    pub fn all<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Thing> {
        self.things.iter().filter(move |thing| thing.kind == kind)
    }

    /// Everything of one type that `parent` holds.
    pub fn within<'a>(&'a self, parent: f64, kind: &'a str) -> impl Iterator<Item = &'a Thing> {
        self.all(kind).filter(move |thing| thing.parent == parent)
    }
}

/// The report of a drawing that `code` shows to be wrong.
pub fn failure(summary: impl ToString, code: &str, yours: String, right: &str) -> Box<Failed> {
    let mut remarks = vec![("Yours", yours), ("Right", right.into())];
    remarks.retain(|(_, text)| !text.is_empty());
    Box::new(Failed {
        summary: summary.to_string(),
        halt: None,
        case: Case {
            code: code.into(),
            remarks,
            pictures: Vec::new(),
        },
    })
}

/// The report of `code` that drew nothing, because of `halt`.
pub fn halted(halt: Halt, code: &str) -> Box<Failed> {
    let mut failed = failure(&halt, code, String::new(), "");
    failed.halt = Some(halt);
    failed
}
