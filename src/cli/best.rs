//! `best`, for either game: one player's move in one position.

use std::time::Instant;

use serde_json::{Value, json};

use super::{
    Context, Done, Failure,
    options::{EngineOptions, SeedOption},
};
use crate::{
    game::{Choice, Game, HasEngine, Record, Turn},
    players::{self, PlayerSpec, Seat},
    stop::Stop,
    text::count,
};

/// Who is asked, and with what.
#[derive(clap::Args)]
pub struct PlayerOptions {
    /// random, greedy, minimax:ply=N[,alphabeta=off], level:1 to 10, engine:ms=N, engine:depth=N, perfect, gtp:COMMAND or java:FILE
    #[arg(long, value_name = "P")]
    player: PlayerSpec,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    resources: EngineOptions,
}

/// A player's choice, and the seconds that it took.
pub struct Answer<G: Game> {
    /// What it chose.
    pub choice: Choice<G::Move>,
    /// How long it took.
    pub seconds: f64,
}

/// Asks the player for its move after `record`.
pub fn ask<G: HasEngine>(
    options: &PlayerOptions,
    record: &Record<G>,
    context: &Context,
) -> Result<Answer<G>, Failure> {
    let position = record.position();
    let seat = Seat {
        size: position.size(),
        side: position.to_move(),
        seed: options.seed.get(),
        resources: options.resources.get(),
    };
    let mut player = players::seat::<G>(&options.player, seat)?;
    let progress = context.out.progress(None);
    let started = Instant::now();
    let choice = player.choose(&Turn {
        report: &|choice| progress.set_message(summary(position, choice)),
        ..Turn::new(record, &Stop::new())
    })?;
    let seconds = started.elapsed().as_secs_f64();
    drop(progress);
    if let Some(remark) = player.remark() {
        context.out.note(format_args!("note: {remark}"));
    }
    Ok(Answer { choice, seconds })
}

/// Prints `answer`, after the JSON fields that name the move in this game.
pub fn print<G: Game>(
    position: &G,
    answer: &Answer<G>,
    mut fields: Value,
    context: &mut Context,
) -> Done {
    let choice = &answer.choice;
    fields["score"] = json!(choice.score.map_or(0, |score| score.rounded()));
    fields["exact"] = json!(choice.score.is_some_and(|score| score.is_exact()));
    fields["nodes"] = json!(choice.nodes);
    fields["depth"] = json!(choice.depth);
    fields["seconds"] = json!(answer.seconds);
    let side = G::SIDE_NAMES[position.to_move().index()];
    context.out.answer(fields, || {
        format!("{side} plays {}", summary(position, choice))
    })
}

fn summary<G: Game>(position: &G, choice: &Choice<G::Move>) -> String {
    let name = G::move_name(choice.mv);
    let Some(score) = choice.score else {
        return name;
    };
    let worth = if score.is_exact() {
        format!("{} ({})", score.rounded(), position.describe(score))
    } else {
        position.describe(score)
    };
    let line: Vec<_> = choice.line.iter().map(|&mv| G::move_name(mv)).collect();
    let line = if line.len() > 1 {
        format!(", expecting {}", line.join(" "))
    } else {
        String::new()
    };
    format!(
        "{name}: score {worth}, {}{line}",
        count(choice.nodes, "node")
    )
}
