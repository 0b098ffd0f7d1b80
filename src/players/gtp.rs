//! The Go Text Protocol's words for our games, and a server that speaks them for any player.

use super::{Kind, PlayerSpec, Seat, SeatError, seat};
use crate::{
    connect4::Connect4,
    game::{Game, HasEngine, Outcome, Player, PlayerError, Record, Resources, Side, Turn},
    size::Size,
    stop::Stop,
    text::{printable, quoted},
};

const COMMANDS: [&str; 15] = [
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
];

/// The protocol's word for a side.
pub fn colour(side: Side) -> &'static str {
    ["black", "white"][side.index()]
}

/// The command that asks for a board of `size`.
pub fn boardsize<G: Game>(size: Size) -> String {
    if G::ID == Connect4::ID {
        format!("boardsize {} {}", size.rows, size.cols)
    } else {
        format!("boardsize {}", size.rows)
    }
}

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

/// A game that the server can show and score.
pub trait Served: HasEngine {
    /// The board as lines of text.
    fn picture(&self) -> String;

    /// By how much the game was won, where a game counts that.
    fn margin(&self) -> Option<u32>;
}

impl Served for Connect4 {
    fn picture(&self) -> String {
        self.to_string()
    }

    fn margin(&self) -> Option<u32> {
        None
    }
}

impl Served for crate::reversi::Reversi {
    fn picture(&self) -> String {
        self.board().to_string()
    }

    fn margin(&self) -> Option<u32> {
        Some(self.final_score().unsigned_abs())
    }
}

/// Answers a controller's commands for one player.
pub struct Server<G: Game> {
    spec: PlayerSpec,
    seat: Seat,
    player: Box<dyn Player<G>>,
    record: Record<G>,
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
            record: Record::new(start),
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
            ["clear_board"] => silent(self.new_game(self.record.start().clone())),
            ["komi", points] if points.parse() == Ok(0.0) => Ok(String::new()),
            ["komi", _] => Err("this game has no komi but 0".into()),
            ["play", side, mv] => silent(self.play(parse_colour(side)?, mv)),
            ["genmove", side] => self.generate(parse_colour(side)?),
            ["reg_genmove", side] => {
                let before = self.record.clone();
                let answer = self.generate(parse_colour(side)?);
                self.record = before;
                answer
            }
            ["undo"] => {
                let count = self.record.moves().len().checked_sub(1);
                self.record = self.record.prefix(count.ok_or("cannot undo")?);
                Ok(String::new())
            }
            ["showboard"] => Ok(format!("\n{}", self.record.position().picture().trim_end())),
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
        // A player that throws dice would otherwise repeat its last game.
        let is_seeded = matches!(self.spec.kind, Kind::Random | Kind::Level(_));
        if is_seeded && !self.record.moves().is_empty() {
            next.seed = next.seed.wrapping_add(1);
        }
        if (next.size, next.seed) != (self.seat.size, self.seat.seed) {
            self.player =
                seat(&self.spec, next).map_err(|cause| format!("unacceptable size: {cause}"))?;
        }
        (self.seat, self.record) = (next, Record::new(start));
        Ok(())
    }

    /// The game with `side` to move, after the other side's forced pass if that was left out.
    fn on_turn(&self, side: Side) -> Result<Record<G>, String> {
        let mut record = self.record.clone();
        if record.position().outcome().is_some() {
            Err("the game is over".into())
        } else if record.position().to_move() == side || record.pass_if_forced() {
            Ok(record)
        } else {
            Err(format!("it is {}'s turn", colour(!side)))
        }
    }

    /// The pass that both sides are left with once a game that has passes is over.
    fn final_pass(&self) -> Option<G::Move> {
        G::PASS.filter(|_| self.record.position().outcome().is_some())
    }

    fn play(&mut self, side: Side, word: &str) -> Result<(), String> {
        let illegal = |cause: String| format!("illegal move: {cause}");
        let mv = G::parse_move(word, self.seat.size).map_err(|cause| illegal(cause.to_string()))?;
        if self.final_pass() != Some(mv) {
            let mut record = self.on_turn(side).map_err(illegal)?;
            record
                .play(mv)
                .map_err(|cause| illegal(cause.to_string()))?;
            self.record = record;
        }
        Ok(())
    }

    fn generate(&mut self, side: Side) -> Result<String, String> {
        if let Some(pass) = self.final_pass() {
            return Ok(G::move_name(pass));
        }
        let mut record = self.on_turn(side)?;
        let mv = match record.position().forced_pass() {
            Some(pass) => pass,
            None => match self.player.choose(&Turn::new(&record, &Stop::new())) {
                Ok(choice) => choice.mv,
                Err(PlayerError::Resigned) => return Ok("resign".into()),
                Err(error) => return Err(error.to_string()),
            },
        };
        record.play(mv).map_err(|cause| cause.to_string())?;
        self.record = record;
        Ok(G::move_name(mv))
    }

    fn final_score(&self) -> Result<String, String> {
        let position = self.record.position();
        match position
            .outcome()
            .ok_or("cannot score: the game is not over")?
        {
            Outcome::Draw => Ok("0".into()),
            Outcome::Win(side) => {
                let margin = position.margin().map(|margin| margin.to_string());
                Ok(["B+", "W+"][side.index()].to_owned() + &margin.unwrap_or_default())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::reversi::Reversi;

    fn server<G: Served>() -> Server<G> {
        let start = G::start(G::DEFAULT_SIZE).unwrap();
        Server::new(Kind::Greedy.into(), start, 1, Resources::default()).unwrap()
    }

    #[test]
    fn a_pass_may_be_sent_asked_for_or_left_out() {
        // After these moves black has none.
        let moves = ["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1"];
        for (line, response) in [
            ("play black pass", "= "),
            ("genmove black", "= pass"),
            ("name", "= Plyground"),
        ] {
            let mut server = server::<Reversi>();
            for (index, mv) in moves.iter().enumerate() {
                let line = format!("play {} {mv}", colour(Side::BOTH[index % 2]));
                assert_eq!(server.respond(&line).unwrap(), "= ");
            }
            assert_eq!(server.respond(line).unwrap(), response);
            assert_eq!(server.respond("7 play W E3 # on").unwrap(), "=7 ");
        }
    }

    proptest! {
        #![proptest_config(crate::game::testing::cases(200))]

        #[test]
        fn a_refused_command_changes_nothing(lines in prop::collection::vec(
            "(1 )?(play|genmove|genmove|reg_genmove|boardsize|undo|showboard|final_score|é)( (b|w|b|w|4|6|0|99999|d3|pass|#|\u{1b})){0,2}",
            1..40,
        )) {
            fn check<G: Served>(lines: &[String]) {
                let mut server = server::<G>();
                for line in lines {
                    let before = server.record.clone();
                    let response = server.respond(line).unwrap();
                    assert!(!response.contains("\n\n") && !response.contains('\u{1b}'));
                    assert!(response.starts_with('=') || server.record == before);
                }
            }
            check::<Reversi>(&lines);
            check::<Connect4>(&lines);
        }
    }
}
