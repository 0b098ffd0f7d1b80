//! Short random openings, so that players who always choose alike still meet in varied games.

use std::{
    collections::HashSet,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use super::{ForcedWin, forced_win::can_force_win};
use crate::{
    game::{Game, Record, Side},
    seed::SeededRng,
    stop::Stop,
};

/// Neither side can force a win this soon after an opening.
const SAFE_PLIES: u32 = 8;
/// After this many failures in a row, a length has no more openings to give.
const MAX_ATTEMPTS: usize = 100;

/// The openings of one board, each ending in a position of its own. They are made as they are needed.
pub struct Openings<G: Game> {
    start: G,
    rng: SeededRng,
    /// The lengths still to try, the current one last.
    lengths: Vec<usize>,
    tried: HashSet<u64>,
    made: Vec<Vec<G::Move>>,
    has_run_out: bool,
}

impl<G: ForcedWin> Openings<G> {
    /// The sequence that `seed` gives on this board, when about `wanted` will be used.
    pub fn new(start: G, seed: u64, wanted: usize) -> Self {
        let usual = match wanted {
            0..=50 => 4,
            51..=2000 => 6,
            _ => 8,
        };
        Self::of_length(start, seed, usual)
    }

    /// The sequence that `seed` gives on this board, of `plies` moves each if it has room for them.
    pub fn of_length(start: G, seed: u64, plies: usize) -> Self {
        let (size, room) = (start.size(), start.empty_cells());
        let first = plies.min(room / 4);
        let longer = first..=(first + 8).min(room / 2);
        Self {
            rng: SeededRng::stream(seed, (size.rows * 1000 + size.cols) as u64),
            start,
            lengths: (0..first).chain(longer.rev()).collect(),
            tried: HashSet::new(),
            made: Vec::new(),
            has_run_out: false,
        }
    }

    /// Only the openings of `list`, in the order that `seed` gives them.
    pub fn listed(start: G, seed: u64, list: &[String]) -> Self {
        let records = list
            .iter()
            .flat_map(|text| Record::parse(start.clone(), text));
        let mut made: Vec<_> = records.map(|record| record.moves().to_vec()).collect();
        let mut openings = Self::of_length(start, seed, 0);
        openings.rng.shuffle(&mut made);
        Self {
            made,
            lengths: Vec::new(),
            ..openings
        }
    }

    /// The opening at `index`, unless stopped. A board that has too few goes round them again.
    pub fn get(&mut self, index: usize, stop: &Stop) -> Option<Record<G>> {
        while self.made.len() <= index
            && let Some(&length) = self.lengths.last()
        {
            match (0..MAX_ATTEMPTS).find_map(|_| self.attempt(length, stop)) {
                _ if stop.is_requested() => return None,
                Some(moves) => self.made.push(moves),
                None => drop(self.lengths.pop()),
            }
        }
        self.has_run_out |= index >= self.made.len();
        let mut record = Record::new(self.start.clone());
        let moves = index.checked_rem(self.made.len());
        for &mv in moves.map_or(&[][..], |index| &self.made[index]) {
            record.play(mv).ok()?;
        }
        Some(record)
    }

    /// The board's start, and how many openings it has, if they have run out.
    pub fn shortage(&self) -> Option<(&G, usize)> {
        self.has_run_out.then_some((&self.start, self.made.len()))
    }

    fn attempt(&mut self, length: usize, stop: &Stop) -> Option<Vec<G::Move>> {
        let (mut position, mut moves) = (self.start.clone(), Vec::new());
        for _ in 0..length {
            let mv = self.rng.pick(&position.legal_moves());
            let mv = mv.filter(|&mv| Some(mv) != G::PASS)?;
            position.play(mv);
            moves.push(mv);
        }
        let key = BuildHasherDefault::<DefaultHasher>::default().hash_one(format!("{position:?}"));
        let is_won = |side| can_force_win(&position, side, SAFE_PLIES, stop);
        let is_open = self.tried.insert(key) && position.outcome().is_none();
        (is_open && !Side::BOTH.into_iter().any(is_won)).then_some(moves)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        connect4::Connect4,
        game::minimax::{Minimax, WIN, Window},
        reversi::Reversi,
        size::Size,
    };

    fn first<G: ForcedWin>(count: usize, size: Size) -> Vec<Record<G>> {
        let mut openings = Openings::new(G::start(size).unwrap(), 7, count);
        (0..count)
            .map(|index| openings.get(index, &Stop::new()).unwrap())
            .collect()
    }

    fn assert_fair_and_distinct<G: ForcedWin>(count: usize, size: Size) {
        let openings = first::<G>(count, size);
        let minimax = Minimax {
            ply: SAFE_PLIES,
            alpha_beta: true,
        };
        for (index, opening) in openings.iter().enumerate() {
            let position = opening.position();
            let searched = minimax
                .search(position, Window::OPEN, &Stop::new())
                .unwrap();
            assert!(searched.value.abs() < WIN, "{}", opening.text());
            assert!(
                openings[..index]
                    .iter()
                    .all(|earlier| earlier.position() != position)
            );
        }
    }

    #[test]
    fn minimax_finds_no_win_after_an_opening() {
        assert_fair_and_distinct::<Connect4>(30, Size::new(4, 6));
        assert_fair_and_distinct::<Reversi>(30, Size::square(4));
    }

    #[test]
    fn an_open_three_is_seen_coming() {
        let start = Connect4::start(Connect4::DEFAULT_SIZE).unwrap();
        let record = Record::parse(start, "4455").unwrap();
        let wins = |plies| can_force_win(record.position(), Side::First, plies, &Stop::new());
        assert_eq!((wins(2), wins(3)), (false, true));
    }

    #[test]
    fn a_seed_gives_the_same_openings_in_every_release() {
        let connect4 = first::<Connect4>(3, Connect4::DEFAULT_SIZE);
        let reversi = first::<Reversi>(2, Reversi::DEFAULT_SIZE);
        let texts = connect4
            .iter()
            .map(Record::text)
            .chain(reversi.iter().map(Record::text));
        assert_eq!(
            texts.collect::<Vec<_>>().join(" "),
            "4773 5213 4345 d3c5d6e3 d3c5b6e3"
        );
    }

    #[test]
    fn the_largest_board_has_the_openings_of_the_first_release() {
        let openings = first::<Connect4>(5, Size::square(32));
        let texts: Vec<_> = openings.iter().map(Record::text).collect();
        assert_eq!(
            texts.join(" "),
            "5,26,13,23 5,4,27,25 26,28,16,11 7,10,10,18 18,30,12,6"
        );
    }

    #[test]
    fn a_tiny_board_goes_round_its_few_openings() {
        let texts: Vec<_> = first::<Connect4>(4, Size::new(1, 2))
            .iter()
            .map(Record::text)
            .collect();
        assert_eq!(texts[0], texts[3]);
        assert_eq!(texts.iter().collect::<HashSet<_>>().len(), 3);
    }
}
