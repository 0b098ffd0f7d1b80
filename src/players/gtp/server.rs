//! A server that speaks the Go Text Protocol for any player.

use std::time::{Duration, Instant};

use super::{
    Served,
    clock::{Clock, Period},
    colour,
};
use crate::{
    game::{
        Action, Event, Game, Match, Outcome, Player, PlayerError, Reason, Record, Refusal,
        Resources, Side, Turn,
    },
    players::{Kind, PlayerSpec, Seat, SeatError, seat},
    stop::Stop,
    text::{printable, quoted},
};

const COMMANDS: [&str; 19] = [
    "protocol_version",
    "name",
    "version",
    "known_command",
    "list_commands",
    "quit",
    "boardsize",
    "clear_board",
    "komi",
    "play",
    "genmove",
    "reg_genmove",
    "undo",
    "showboard",
    "final_score",
    "list_games",
    "set_game",
    "time_settings",
    "time_left",
];

fn parse_colour(word: &str) -> Result<Side, String> {
    match word.to_ascii_lowercase().as_str() {
        "b" | "black" | "x" => Ok(Side::First),
        "w" | "white" | "o" => Ok(Side::Second),
        _ => Err(format!(
            "syntax error: {} is not black or white",
            quoted(word)
        )),
    }
}

/// Reads whole seconds, and the moves to be made in them.
fn parse_period(seconds: &str, moves: &str) -> Result<Period, String> {
    let number = |word: &str| match word.parse::<i32>() {
        // A controller that lets a player overstep its time may send less than none.
        Ok(number) => Ok(number.max(0).unsigned_abs()),
        Err(_) => Err(format!(
            "syntax error: {} is not a whole number",
            quoted(word)
        )),
    };
    Ok(Period {
        time: Duration::from_secs(number(seconds)?.into()),
        moves: number(moves)?,
    })
}

/// How far a game has come, as the controller sees it.
#[derive(Clone, Copy)]
struct Step {
    moves: usize,
    unsent_pass: Option<Side>,
}

/// Answers a controller's commands for one player.
pub struct Server<G: Game> {
    spec: PlayerSpec,
    seat: Seat,
    player: Box<dyn Player<G>>,
    game: Match<G>,
    /// The side for which the match has just passed. The controller may still send that pass, or ask for it.
    unsent_pass: Option<Side>,
    /// Where the game stood before each `play` and `genmove`, for `undo`.
    history: Vec<Step>,
    clock: Clock,
    has_quit: bool,
}

impl<G: Served> Server<G> {
    /// A server at the position `start`.
    pub fn new(
        spec: PlayerSpec,
        start: G,
        seed: u64,
        resources: Resources,
    ) -> Result<Self, SeatError> {
        let first_seat = Seat {
            size: start.size(),
            side: Side::First,
            seed,
            resources,
        };
        Ok(Self {
            player: seat(&spec, first_seat)?,
            spec,
            seat: first_seat,
            game: Match::new(Record::new(start), None),
            unsent_pass: None,
            history: Vec::new(),
            clock: Clock::default(),
            has_quit: false,
        })
    }

    /// Whether `quit` has been answered.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// The response to one line, without the blank line that ends it. A comment gets none.
    pub fn respond(&mut self, line: &str) -> Option<String> {
        let line = line.split('#').next().unwrap_or_default();
        let line = line.replace(|c: char| c.is_control() && c != '\t', "");
        let words: Vec<_> = line.split_whitespace().collect();
        let has_id = words.first()?.bytes().all(|byte| byte.is_ascii_digit());
        let (id, words) = words.split_at(usize::from(has_id));
        let id = id.concat();
        Some(match self.obey(words) {
            Ok(answer) => format!("={id} {answer}"),
            Err(cause) => format!("?{id} {}", printable(&cause)),
        })
    }

    fn obey(&mut self, words: &[&str]) -> Result<String, String> {
        let silent = |done: Result<(), String>| done.map(|()| String::new());
        match *words {
            ["protocol_version"] => Ok("2".into()),
            ["name"] => Ok("Plyground".into()),
            ["version"] => Ok(env!("CARGO_PKG_VERSION").into()),
            ["known_command", name] => Ok(COMMANDS.contains(&name).to_string()),
            ["list_commands"] => Ok(COMMANDS.join("\n")),
            ["quit"] => {
                self.has_quit = true;
                Ok(String::new())
            }
            ["boardsize", size] => silent(self.resize(size)),
            ["boardsize", rows, cols] => silent(self.resize(&format!("{rows}x{cols}"))),
            ["clear_board"] => silent(self.new_game(self.game.record().start().clone())),
            ["komi", points] if points.parse() == Ok(0.0) => Ok(String::new()),
            ["komi", _] => Err("this game has no komi but 0".into()),
            ["play", side, mv] => silent(self.play(parse_colour(side)?, mv)),
            ["genmove", side] => self.generate(parse_colour(side)?),
            ["reg_genmove", side] => self.choose(parse_colour(side)?).map(action_name::<G>),
            ["undo"] => silent(self.undo()),
            ["showboard"] => Ok(format!("\n{}", self.game.position().picture().trim_end())),
            ["list_games"] => Ok(G::GTP_NAMES[0].into()),
            ["set_game", _, ..] => {
                let name = words[1..].join(" ");
                if G::GTP_NAMES
                    .iter()
                    .any(|known| known.eq_ignore_ascii_case(&name))
                {
                    Ok(String::new())
                } else {
                    Err(format!("unsupported game: this server plays {}", G::TITLE))
                }
            }
            ["time_settings", main, overtime, moves] => {
                self.clock = Clock::new(
                    parse_period(main, "0")?.time,
                    parse_period(overtime, moves)?,
                );
                Ok(String::new())
            }
            ["time_left", side, seconds, moves] => {
                self.clock
                    .set_left(parse_colour(side)?, parse_period(seconds, moves)?);
                Ok(String::new())
            }
            ["final_score"] => self.final_score(),
            [name, ..] if COMMANDS.contains(&name) => Err("syntax error".into()),
            _ => Err("unknown command".into()),
        }
    }

    fn resize(&mut self, size: &str) -> Result<(), String> {
        let start = size.parse().and_then(G::start);
        self.new_game(start.map_err(|cause| format!("unacceptable size: {cause}"))?)
    }

    fn new_game(&mut self, start: G) -> Result<(), String> {
        let mut next = Seat {
            size: start.size(),
            ..self.seat
        };
        // A player that makes random choices would otherwise repeat its last game.
        let is_seeded = matches!(self.spec.kind, Kind::Random | Kind::Level(_));
        if is_seeded && !self.history.is_empty() {
            next.seed = next.seed.wrapping_add(1);
        }
        if (next.size, next.seed) != (self.seat.size, self.seat.seed) {
            self.player =
                seat(&self.spec, next).map_err(|cause| format!("unacceptable size: {cause}"))?;
        }
        (self.seat, self.unsent_pass) = (next, None);
        self.game = Match::new(Record::new(start), None);
        self.history.clear();
        self.clock.reset();
        Ok(())
    }

    /// The pass of `side`, if that is all that it has: the match has passed for it, or the game has
    /// been played out, after which some controllers let both sides pass.
    fn pass_of(&self, side: Side) -> Option<G::Move> {
        G::PASS
            .filter(|_| self.unsent_pass == Some(side) || self.game.position().outcome().is_some())
    }

    fn explain(&self, refusal: Refusal) -> String {
        match refusal {
            Refusal::OutOfTurn => {
                format!("it is {}'s turn", colour(self.game.position().to_move()))
            }
            refusal => refusal.to_string(),
        }
    }

    /// Does what the controller said, or what the player chose.
    fn act(&mut self, side: Side, action: Action<G::Move>) -> Result<(), String> {
        let before = Step {
            moves: self.game.record().moves().len(),
            unsent_pass: self.unsent_pass,
        };
        let events = if self.pass_of(side).map(Action::Move) == Some(action) {
            Vec::new()
        } else {
            let events = self.game.act(side, action, Instant::now());
            events.map_err(|refusal| self.explain(refusal))?
        };
        self.unsent_pass = events.into_iter().find_map(|event| match event {
            Event::Moved(passer, mv) if Some(mv) == G::PASS => Some(passer),
            _ => None,
        });
        self.history.push(before);
        Ok(())
    }

    fn play(&mut self, side: Side, word: &str) -> Result<(), String> {
        G::parse_move(word, self.seat.size)
            .map_err(|cause| cause.to_string())
            .and_then(|mv| self.act(side, Action::Move(mv)))
            .map_err(|cause| format!("illegal move: {cause}"))
    }

    /// What the player would do for `side`.
    fn choose(&mut self, side: Side) -> Result<Action<G::Move>, String> {
        if let Some(pass) = self.pass_of(side) {
            return Ok(Action::Move(pass));
        }
        match self.game.turn() {
            None => return Err(self.explain(Refusal::Over)),
            Some(turn) if turn != side => return Err(self.explain(Refusal::OutOfTurn)),
            Some(_) => {}
        }
        let stop = Stop::new();
        let turn = Turn {
            budget: self.clock.budget(side, self.game.position().empty_cells()),
            ..Turn::new(self.game.record(), &stop)
        };
        match self.player.choose(&turn) {
            Ok(choice) => Ok(Action::Move(choice.mv)),
            Err(PlayerError::Resigned) => Ok(Action::Resign),
            Err(error) => Err(error.to_string()),
        }
    }

    fn generate(&mut self, side: Side) -> Result<String, String> {
        let started = Instant::now();
        let action = self.choose(side)?;
        self.act(side, action)?;
        self.clock.charge(side, started.elapsed());
        Ok(action_name::<G>(action))
    }

    fn undo(&mut self) -> Result<(), String> {
        let before = self.history.pop().ok_or("cannot undo")?;
        self.game.take_back(before.moves, Instant::now());
        self.unsent_pass = before.unsent_pass;
        Ok(())
    }

    fn final_score(&self) -> Result<String, String> {
        let ending = self
            .game
            .ending()
            .ok_or("cannot score: the game is not over")?;
        let Outcome::Win(winner) = ending.outcome else {
            return Ok("0".into());
        };
        let margin = match (ending.reason, self.game.position().margin()) {
            (Reason::Resignation, _) => "R".into(),
            (_, Some(margin)) => margin.to_string(),
            (_, None) => String::new(),
        };
        Ok(format!("{}+{margin}", ["B", "W"][winner.index()]))
    }
}

/// The answer to `genmove`, for a player that moved or else resigned.
fn action_name<G: Game>(action: Action<G::Move>) -> String {
    match action {
        Action::Move(mv) => G::move_name(mv),
        _ => "resign".into(),
    }
}
