//! The searches that the protocol asks for, and the lines that report them.

use std::time::{Duration, Instant};

use crate::{
    game::{Engine, Game, Limits, Record, Score},
    reversi::{Move, Reversi},
    stop::Stop,
};

/// The end of a game is solved this many plies beyond the midgame depth, which takes about as long.
const ENDGAME_LEAD: u32 = 10;
/// Beyond this, the end is solved only at a depth that reaches it.
const MOST_EMPTIES_SOLVED: u32 = 24;

/// One command's search.
pub struct Search<'a> {
    /// The engine.
    pub engine: &'a mut dyn Engine<Reversi>,
    /// The midgame depth.
    pub depth: u32,
    /// Raised when the controller has moved on.
    pub stop: &'a Stop,
    /// Sends a line to the controller.
    pub say: &'a dyn Fn(String),
}

impl Search<'_> {
    fn limits(&self, position: &Reversi, time: Option<Duration>) -> Limits {
        let empties = position.empty_cells() as u32;
        let is_ending = empties <= (self.depth + ENDGAME_LEAD).min(MOST_EMPTIES_SOLVED);
        Limits {
            depth: Some(if is_ending { empties } else { self.depth }),
            time,
        }
    }

    /// `go`: thinks aloud, and then names its move.
    pub fn go(&mut self, position: &Reversi, time: Option<Duration>) {
        let (started, limits, say) = (Instant::now(), self.limits(position, time), self.say);
        let choice = self
            .engine
            .search(position, limits, self.stop, &mut |best| {
                say(node_count(best.nodes, started));
                if let Some(score) = best.score {
                    say(hint(&best.line, score, best.depth));
                }
            });
        let mv = name(choice.as_ref().map_or(Move::Pass, |choice| choice.mv));
        let score = choice.and_then(|choice| choice.score).map(disks);
        let seconds = started.elapsed().as_secs_f64();
        say(format!(
            "=== {mv}/{}/{seconds:.2}",
            score.unwrap_or_default()
        ));
    }

    /// `hint`: scores the best `count` moves, ever deeper.
    pub fn hint(&mut self, position: &Reversi, count: usize) {
        let (started, limits, say) = (Instant::now(), self.limits(position, None), self.say);
        say("status Analysing".into());
        self.engine
            .analyse(position, limits, self.stop, &mut |found| {
                say(node_count(found.nodes, started));
                for &(mv, score) in found.scores.iter().take(count) {
                    let has_line = found.line.first() == Some(&mv);
                    let line = if has_line { &found.line[..] } else { &[mv] };
                    say(hint(line, score, found.depth));
                }
            });
        say("status".into());
    }

    /// `analyze`: scores every position, from the last to the first, so that each search profits from the
    /// one before. The scores are Black's, as NBoard's graph has them.
    pub fn analyse_game(&mut self, record: &Record<Reversi>) {
        (self.say)("status Analysing the game".into());
        for (moves_made, position) in record.positions().iter().enumerate().rev() {
            let limits = self.limits(position, None);
            let choice = self.engine.search(position, limits, self.stop, &mut |_| {});
            if self.stop.is_requested() {
                break;
            }
            let score = choice.and_then(|choice| choice.score);
            let score = score.unwrap_or(Score::Exact(position.final_score()));
            // Adding zero turns -0 into 0.
            let for_black = score.value() * [1.0, -1.0][position.to_move().index()] + 0.0;
            (self.say)(format!("analysis {moves_made} {for_black:.2}"));
        }
        (self.say)("status".into());
    }
}

fn name(mv: Move) -> String {
    match mv {
        Move::Pass => "PA".into(),
        mv => Reversi::move_name(mv).to_uppercase(),
    }
}

fn disks(score: Score) -> String {
    format!("{:.2}", score.value())
}

fn node_count(nodes: u64, started: Instant) -> String {
    format!("nodestats {nodes} {:.2}", started.elapsed().as_secs_f64())
}

fn hint(line: &[Move], score: Score, depth: u32) -> String {
    let line: Vec<_> = line.iter().copied().map(name).collect();
    let depth = match score.is_exact() {
        true => "100%".into(),
        false => depth.to_string(),
    };
    format!("search {} {} 0 {depth}", line.join("-"), disks(score))
}
