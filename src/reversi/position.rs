//! A board with a side to move: Reversi as a [`Game`].

use super::{Board, Color, Square, evaluation, notation};
use crate::{
    game::{Choice, Game, Limits, MoveError, Outcome, Score, Side},
    size::{Size, SizeError},
};

/// The time that a review shares among the moves of a game.
const REVIEW_MILLIS: u64 = 16_000;
/// From this many empty squares on, a review takes the time to be exact.
const EXACT_REVIEW_SQUARES: usize = 16;

/// One turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A disk on that square.
    Place(Square),
    /// No disk, for want of a legal square.
    Pass,
}

/// A Reversi position of any size.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reversi {
    board: Board,
    mover: Color,
}

impl Reversi {
    /// `board` with `mover` to play.
    pub fn new(board: Board, mover: Color) -> Self {
        Self { board, mover }
    }

    /// The disks.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The colour to move.
    pub fn mover(&self) -> Color {
        self.mover
    }

    /// The mover's lead if the game ended now, with the empty squares going to the winner.
    pub fn final_score(&self) -> i32 {
        let lead = self.board.count(self.mover) as i32 - self.board.count(!self.mover) as i32;
        lead + lead.signum() * self.empty_cells() as i32
    }

    /// The positions `depth` plies ahead. A pass is a ply, and a finished game is one leaf.
    pub fn perft(&self, depth: u32) -> u64 {
        let moves = if depth == 0 {
            Vec::new()
        } else {
            self.legal_moves()
        };
        if depth <= 1 || moves.is_empty() {
            return moves.len().max(1) as u64;
        }
        moves
            .into_iter()
            .map(|mv| self.after(mv).perft(depth - 1))
            .sum()
    }

    fn can_place(&self, color: Color) -> bool {
        self.board.legal_squares(color).next().is_some()
    }
}

impl Game for Reversi {
    type Move = Move;

    const ID: &'static str = "reversi";
    const TITLE: &'static str = "Reversi";
    const SIDE_NAMES: [&'static str; 2] = ["Black", "White"];
    const DEFAULT_SIZE: Size = Size::square(8);
    const PASS: Option<Move> = Some(Move::Pass);

    fn start(size: Size) -> Result<Self, SizeError> {
        match Board::standard(size.rows) {
            Ok(board) if size.rows == size.cols => Ok(Self::new(board, Color::Black)),
            _ => Err(SizeError::NotAllowed {
                size,
                allowed: "a Reversi board is square, with an even size from 4 to 26",
            }),
        }
    }

    fn size(&self) -> Size {
        Size::square(self.board.size())
    }

    fn to_move(&self) -> Side {
        self.mover.side()
    }

    fn empty_cells(&self) -> usize {
        self.size().cells() - self.board.count(Color::Black) - self.board.count(Color::White)
    }

    fn legal_moves(&self) -> Vec<Move> {
        let moves: Vec<_> = self
            .board
            .legal_squares(self.mover)
            .map(Move::Place)
            .collect();
        if moves.is_empty() && self.can_place(!self.mover) {
            vec![Move::Pass]
        } else {
            moves
        }
    }

    fn check(&self, mv: Move) -> Result<(), MoveError> {
        let size = self.board.size();
        let cause = match mv {
            Move::Pass if self.forced_pass().is_some() => return Ok(()),
            Move::Pass => format!("{} may not pass", self.mover.name()),
            Move::Place(square) if square.row() >= size || square.col() >= size => {
                format!("{square} is off the board")
            }
            Move::Place(square) if self.board.is_legal(square, self.mover) => return Ok(()),
            Move::Place(square) if self.board.at(square).is_some() => format!("{square} is taken"),
            Move::Place(square) => format!("{square} reverses no disk for {}", self.mover.name()),
        };
        Err(MoveError::illegal(self, cause))
    }

    fn forced_pass(&self) -> Option<Move> {
        (!self.can_place(self.mover) && self.can_place(!self.mover)).then_some(Move::Pass)
    }

    fn play(&mut self, mv: Move) {
        if let Move::Place(square) = mv {
            self.board.place(square, self.mover);
        }
        self.mover = !self.mover;
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.can_place(self.mover) || self.can_place(!self.mover) {
            return None;
        }
        Some(match self.final_score() {
            0 => Outcome::Draw,
            1.. => Outcome::Win(self.to_move()),
            _ => Outcome::Win(!self.to_move()),
        })
    }

    fn evaluate(&self) -> i32 {
        evaluation::evaluate(self)
    }

    fn minimax_score(&self, value: i32, plies: u32) -> Score {
        // With a pass before every disk, the game lasts two plies a square.
        if plies as usize >= 2 * self.empty_cells() {
            Score::Exact(Score::beyond_win(value).unwrap_or(0))
        } else {
            Score::Textbook(value)
        }
    }

    fn greedy(&self) -> Option<Choice<Move>> {
        let (mv, reversed) = match self.board.greediest(self.mover) {
            Some((square, reversed)) => (Move::Place(square), reversed),
            None => (self.forced_pass()?, 0),
        };
        let nodes = 1 + self.legal_moves().len() as u64;
        Some(Choice {
            score: Some(Score::Textbook(reversed as i32)),
            nodes,
            depth: 1,
            ..Choice::bare(mv)
        })
    }

    fn describe(&self, score: Score) -> String {
        match score {
            Score::Exact(0) => "draw".into(),
            Score::Exact(lead @ 1..) => format!("win by {lead}"),
            Score::Exact(lead) => format!("loss by {}", -lead),
            Score::Estimate(lead) => format!("~{:+.1}", (lead * 10.0).round() / 10.0 + 0.0),
            Score::Textbook(value) | Score::TextbookProof(value) => {
                match Score::beyond_win(value) {
                    Some(1..) => "sure win".into(),
                    Some(_) => "sure loss".into(),
                    None => format!("{value:+}"),
                }
            }
        }
    }

    fn review_limits(&self, plies: usize) -> Limits {
        let share = REVIEW_MILLIS / plies.max(48) as u64;
        if self.empty_cells() <= EXACT_REVIEW_SQUARES {
            Limits::default()
        } else {
            Limits::millis(share)
        }
    }

    fn write_setup(&self) -> Option<String> {
        Some(notation::write_obf(self))
    }

    fn read_setup(line: &str) -> Option<Self> {
        notation::parse_obf(line).ok()
    }

    fn move_name(mv: Move) -> String {
        match mv {
            Move::Place(square) => square.to_string(),
            Move::Pass => "pass".into(),
        }
    }

    fn parse_move(word: &str, size: Size) -> Result<Move, MoveError> {
        notation::parse_move(word, size.rows)
    }

    fn split_moves(text: &str, _: Size) -> Vec<&str> {
        notation::split_moves(text)
    }

    fn move_separator(_: Size) -> &'static str {
        ""
    }
}
