//! Saving a game to a file that the user names.

use crate::{
    game::Record,
    store::write_atomically,
    tui::{Access, Flow, SaveAs, games::Playable, widgets::Prompt},
};

/// Asks where to save a game between players of those `names`.
pub fn save_game<G: Playable>(access: Access, record: Record<G>, names: [String; 2]) -> Flow {
    let (ending, hint) = G::FILE_FORMAT;
    let today = jiff::Timestamp::now().to_zoned_datetime(jiff::tz::TimeZone::system());
    let name = format!("{}-{}.{ending}", G::ID, today.strftime("%Y-%m-%d-%H%M"));
    let dialog = SaveAs::new(
        access,
        Prompt::new("Save the game as", hint, &name),
        move |path| {
            let text = format!("{}\n", G::file_text(&record, &names, path).trim_end());
            Ok(write_atomically(path, text.as_bytes())?)
        },
    );
    Flow::Save(Box::new(dialog))
}
