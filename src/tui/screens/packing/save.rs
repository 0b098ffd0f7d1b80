//! Saving or copying the board that a screen shows.

use super::board::Tiling;
use crate::{
    packing::export,
    store::write_atomically,
    tui::{Access, Env, Flow, Keys, SaveAs, widgets::Prompt},
};

/// The most cells that are copied: terminals refuse a larger clipboard.
const MAX_COPIED_CELLS: usize = 50_000;

/// A way to take the board out of the program.
#[derive(Clone, Copy)]
pub enum Export {
    /// To a file.
    Save(Access),
    /// To the clipboard.
    Copy,
}

impl Export {
    /// The keys for those ways that this user has.
    pub fn keys(env: &Env) -> Keys<Self> {
        Keys::new()
            .given(env.access(), |keys, access| {
                keys.key(
                    's',
                    Self::Save(access),
                    "save",
                    "Save the board as text or SVG",
                )
            })
            .key('y', Self::Copy, "", "Copy the board as text")
            .alias('c', Self::Copy)
    }

    /// Saves or copies `tiling` as it stands now.
    pub fn act(self, tiling: &Tiling, env: &mut Env) -> Flow {
        let board = tiling.board();
        match self {
            Self::Save(access) => {
                let hint = "A name that ends in .svg gives a picture, and any other gives text.";
                let prompt = Prompt::new("Save the board as", hint, "packing.svg");
                let run = tiling.to_run();
                return Flow::Save(Box::new(SaveAs::new(access, prompt, move |path| {
                    Ok(write_atomically(
                        path,
                        export::content(&run, path).as_bytes(),
                    )?)
                })));
            }
            Self::Copy if board.rows() * board.cols() > MAX_COPIED_CELLS => {
                env.warn("This board is too large for the clipboard.");
            }
            Self::Copy => {
                env.copy(format!("{board}\n"));
                env.tell("The board is copied, if this terminal allows it.");
            }
        }
        Flow::Stay
    }
}
