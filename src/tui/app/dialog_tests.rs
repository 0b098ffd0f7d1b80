//! The dialogs, asked for by a screen that does nothing else.

use std::{fs, path::Path};

use ratatui::prelude::*;

use crate::tui::{
    Access, Controls, Env, Flow, Keys, SaveAs, Screen,
    testing::{Harness, confine, monkey},
    widgets::Prompt,
};

#[derive(Default)]
struct Counter(u32);

enum Action {
    Count,
    Save(Access),
}

impl Controls for Counter {
    type Action = Action;

    fn keys(&self, env: &Env) -> Keys<Action> {
        Keys::new()
            .key('c', Action::Count, "count", "Count")
            .confirmed("Count on?")
            .given(env.access(), |keys, access| {
                keys.key('s', Action::Save(access), "save", "Save")
            })
    }

    fn act(&mut self, action: Action, _: &mut Env) -> Flow {
        let Action::Save(access) = action else {
            self.0 += 1;
            return Flow::Stay;
        };
        let prompt = Prompt::new("Name the file", "", "out.txt");
        let dialog = SaveAs::new(access, prompt, |path| {
            fs::write(path, "new").map_err(|_| "Not written.".into())
        });
        Flow::Save(Box::new(dialog))
    }
}

impl Screen for Counter {
    fn title(&self) -> String {
        format!("Counted {}", self.0)
    }

    fn about(&self) -> &'static str {
        ""
    }

    fn draw(&self, _: Rect, _: &mut Buffer, _: &Env) {}
}

fn open_in(folder: &Path) -> Harness {
    Harness::open(|env| {
        confine(env, folder);
        Box::new(Counter::default())
    })
}

#[test]
fn a_new_file_is_written_at_once_and_escape_writes_none() {
    let folder = tempfile::tempdir().unwrap();
    let (mut harness, file) = (open_in(folder.path()), folder.path().join("out.txt"));
    let text = harness.keys("s\x1b").settle().text();
    assert!(text.contains("Counted") && !text.contains("Name the file") && !file.exists());
    let text = harness.keys("s\n").settle().text();
    assert!(text.contains("Saved as") && !text.contains("Name the file"));
    assert_eq!(fs::read_to_string(file).unwrap(), "new");
}

#[test]
fn only_a_second_enter_on_the_same_name_replaces_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let (mut harness, file) = (open_in(folder.path()), folder.path().join("out.txt"));
    fs::write(&file, "old").unwrap();
    for keys in ["s\n", "\x1bs\n", "out.txt\n"] {
        assert!(harness.keys(keys).settle().text().contains("exists."));
        assert_eq!(fs::read_to_string(&file).unwrap(), "old");
    }
    assert!(harness.keys("\n").settle().text().contains("Saved as"));
    assert_eq!(fs::read_to_string(file).unwrap(), "new");
}

#[test]
fn a_failure_keeps_the_dialog_open_for_another_try() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = open_in(folder.path());
    let text = harness.keys("smissing/q\n").settle().text();
    assert!(text.contains("Not written.") && text.contains("missing/q"));
    fs::create_dir(folder.path().join("missing")).unwrap();
    assert!(harness.keys("\n").settle().text().contains("Saved as"));
}

#[test]
fn a_confirmed_key_acts_on_a_yes_alone() {
    let mut harness = Harness::open(|_| Box::new(Counter::default()));
    for answer in ["n", "\n", "\x1b", "c"] {
        assert!(harness.keys("c").text().contains("Count on?"));
        let text = harness.keys(answer).text();
        assert!(text.contains("Counted 0") && !text.contains("Count on?"));
    }
    assert!(harness.keys("cy").text().contains("Counted 1"));
}

#[test]
fn random_input_breaks_nothing() {
    monkey(80, "scy/.", |_| Box::new(Counter::default()));
}
