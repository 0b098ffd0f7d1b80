//! A game so far: where it began and what was played.

use super::Game;

/// Why one move cannot be read or played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    /// The word names no move on this board.
    #[error("{word} is not a move: {allowed}")]
    Unreadable {
        /// The word, quoted.
        word: String,
        /// How moves are written, as a clause.
        allowed: String,
    },
    /// The move breaks the rules here.
    #[error("{cause}; the legal moves are {legal}")]
    Illegal {
        /// What is wrong, naming the move.
        cause: String,
        /// The moves that are allowed.
        legal: String,
    },
    /// No move can follow the end.
    #[error("the game is already over")]
    GameOver,
}

impl MoveError {
    /// An illegal move in `position`, with the legal ones listed.
    pub fn illegal<G: Game>(position: &G, cause: String) -> Self {
        let mut legal: Vec<_> = position
            .legal_moves()
            .into_iter()
            .map(G::move_name)
            .collect();
        legal.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        if legal.is_empty() {
            Self::GameOver
        } else {
            Self::Illegal {
                cause,
                legal: legal.join(" "),
            }
        }
    }
}

/// The first wrong move of a list.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}: {cause}")]
pub struct MoveListError {
    /// Its place in the list as written, counted from 1.
    pub number: usize,
    /// What is wrong with it.
    pub cause: MoveError,
}

/// A start position and legal moves from it, passes among them.
#[derive(Clone, Debug, PartialEq)]
pub struct Record<G: Game> {
    start: G,
    moves: Vec<G::Move>,
    position: G,
}

impl<G: Game> Record<G> {
    /// A game with no moves yet.
    pub fn new(start: G) -> Self {
        Self {
            position: start.clone(),
            start,
            moves: Vec::new(),
        }
    }

    /// Replays a move list. Passes may be left out, the one after the last move too.
    pub fn parse(start: G, text: &str) -> Result<Self, MoveListError> {
        let mut record = Self::new(start);
        record.extend_from_text(text)?;
        Ok(record)
    }

    /// Plays the moves of a list, as [`Record::parse`] reads it, up to the first wrong one.
    pub fn extend_from_text(&mut self, text: &str) -> Result<(), MoveListError> {
        let text = text.trim();
        if !text.eq_ignore_ascii_case("start") {
            let size = self.start.size();
            let mut words = G::split_moves(text, size);
            // Text of nothing but numbers and separators was not meant as the start.
            if words.is_empty() && !text.is_empty() {
                words.push(text);
            }
            for (index, word) in words.into_iter().enumerate() {
                G::parse_move(word, size)
                    .and_then(|mv| self.play_implying_pass(mv))
                    .map_err(|cause| MoveListError {
                        number: index + 1,
                        cause,
                    })?;
            }
        }
        self.pass_if_forced();
        Ok(())
    }

    /// Where the game began.
    pub fn start(&self) -> &G {
        &self.start
    }

    /// Every move, with the passes.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// The position after the last move.
    pub fn position(&self) -> &G {
        &self.position
    }

    /// Plays `mv` if it is legal.
    pub fn play(&mut self, mv: G::Move) -> Result<(), MoveError> {
        self.position.check(mv)?;
        self.position.play(mv);
        self.moves.push(mv);
        Ok(())
    }

    /// Plays `mv` if it is legal, after a forced pass that was left out.
    pub fn play_implying_pass(&mut self, mv: G::Move) -> Result<(), MoveError> {
        // Looking for a forced pass takes far longer than trying the move.
        match self.play(mv) {
            Err(_) if Some(mv) != G::PASS && self.pass_if_forced() => self.play(mv),
            played => played,
        }
    }

    /// Adds `moves` that the caller has found legal, and that lead to `position`.
    pub fn extend_checked(&mut self, moves: &[G::Move], position: G) {
        self.moves.extend_from_slice(moves);
        self.position = position;
    }

    /// Passes if the side to move has to, and says whether it did.
    pub fn pass_if_forced(&mut self) -> bool {
        G::PASS.is_some_and(|pass| self.position.forced_pass().is_some() && self.play(pass).is_ok())
    }

    /// The same game up to its first `count` moves.
    pub fn prefix(&self, count: usize) -> Self {
        let moves = self.moves[..count.min(self.moves.len())].to_vec();
        let mut position = self.start.clone();
        moves.iter().for_each(|&mv| position.play(mv));
        Self {
            start: self.start.clone(),
            moves,
            position,
        }
    }

    /// The position before each move, and then the last one.
    pub fn positions(&self) -> Vec<G> {
        let mut positions = vec![self.start.clone()];
        for (index, &mv) in self.moves.iter().enumerate() {
            positions.push(positions[index].after(mv));
        }
        positions
    }

    /// The start as one line, unless it is the standard one.
    pub fn setup(&self) -> Option<String> {
        let is_standard = G::start(self.start.size()).as_ref() == Ok(&self.start);
        self.start.write_setup().filter(|_| !is_standard)
    }

    /// The moves, after the start if that is not the standard one.
    pub fn one_line(&self) -> String {
        let parts: Vec<_> = self.setup().into_iter().chain([self.text()]).collect();
        parts.join(" ")
    }

    /// The moves as we write them: without passes, and `start` for none.
    pub fn text(&self) -> String {
        let placed = self.moves.iter().filter(|&&mv| Some(mv) != G::PASS);
        let names: Vec<_> = placed.map(|&mv| G::move_name(mv)).collect();
        if names.is_empty() {
            "start".into()
        } else {
            names.join(G::move_separator(self.start.size()))
        }
    }
}
