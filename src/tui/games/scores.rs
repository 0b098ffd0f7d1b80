//! Scores in a person's words, and their colours.

use ratatui::prelude::*;

use super::Playable;
use crate::{
    game::{Analysis, Score},
    tui::Theme,
};

/// A whole number with its sign: `+7`, `−13`, `0`.
pub fn signed(number: i32) -> String {
    match number {
        0 => "0".into(),
        1.. => format!("+{number}"),
        _ => format!("−{}", -number),
    }
}

/// A score for the side to move as a person would say it: `+7`, `draw`, `win by 12`.
pub fn score_words<G: Playable>(position: &G, score: Score) -> String {
    match score {
        Score::Estimate(_) if position.tally().is_some() => signed(score.rounded()),
        _ => position.describe(score).replace('~', "").replace('-', "−"),
    }
}

/// The colour of a score for the side that it belongs to. Only a proved one is bright.
pub fn score_color(score: Score, theme: &Theme) -> Color {
    match score.rounded() {
        _ if !score.is_exact() => theme.text,
        0 => theme.caution,
        1.. => theme.good,
        _ => theme.bad,
    }
}

/// A move's score on the board: `text` on a patch that is graded from the best move to the worst.
pub(super) fn graded<G: Playable>(
    text: String,
    score: Score,
    analysis: &Analysis<G::Move>,
    theme: &Theme,
) -> Span<'static> {
    let best = analysis.best().map_or(score, |(_, best)| best);
    let loss = f64::from(best.value() - score.value()) / G::SCORE_SCALE;
    let loses_result = score.is_exact() && score.rounded().signum() < best.rounded().signum();
    let color = match loss {
        // Where no margin counts, every proved win is as good as another.
        _ if score.is_exact() && (loses_result || G::MARGIN_UNIT.is_none()) => {
            score_color(score, theme)
        }
        ..0.02 => theme.good,
        ..0.2 => theme.caution,
        ..0.45 => theme.blend(theme.caution, theme.bad, 0.55),
        _ => theme.bad,
    };
    let label = text.fg(theme.on_accent).bg(color);
    if loss <= 0.0 {
        label.bold().underlined()
    } else {
        label
    }
}
