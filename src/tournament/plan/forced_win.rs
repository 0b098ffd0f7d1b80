//! Whether a side can force a win within a few plies, which makes an opening unfair.

use crate::{
    connect4::Connect4,
    game::{Game, Outcome, Side},
    reversi::Reversi,
    stop::Stop,
};

/// A game that can be searched for quick wins.
pub trait ForcedWin: Game {
    /// The legal moves, less any after which the mover cannot win with `own_moves` moves in all, whatever
    /// both sides play.
    fn attacking_moves(&self, _own_moves: u32) -> Vec<Self::Move> {
        self.legal_moves()
    }

    /// The legal moves, with those first that are likeliest to stop the opponent from winning.
    fn defending_moves(&self) -> Vec<Self::Move> {
        self.legal_moves()
    }
}

/// Its openings have few moves on any board, so it needs no pruning.
impl ForcedWin for Reversi {}

impl ForcedWin for Connect4 {
    /// A win fills a line of four cells that holds no coin of the opponent's. If every such line lacks at
    /// least as many coins as there are moves, then each move must go into one of them.
    fn attacking_moves(&self, own_moves: u32) -> Vec<Self::Move> {
        let (fewest, by_column) = coins_lacking(self, self.to_move());
        let mut moves = self.legal_moves();
        moves.retain(|column| fewest < own_moves || by_column[column.index()] <= own_moves);
        moves.sort_by_key(|column| by_column[column.index()]);
        moves
    }

    fn defending_moves(&self) -> Vec<Self::Move> {
        let (_, by_column) = coins_lacking(self, !self.to_move());
        let mut moves = self.legal_moves();
        moves.sort_by_key(|column| by_column[column.index()]);
        moves
    }
}

/// The fewest coins that `side` lacks in any line that is open to it, and the same for the lines through
/// the next cell of each column.
fn coins_lacking(game: &Connect4, side: Side) -> (u32, Vec<u32>) {
    let cols = game.size().cols;
    let (mut fewest, mut by_column) = (4, vec![4; cols]);
    let cells = (0..cols).flat_map(|col| (0..game.height(col)).map(move |level| (col, level)));
    let own_coins = cells.filter(|&(col, level)| game.at(col, level) == Some(side));
    for line in own_coins.flat_map(|coin| lines_through(game, coin)) {
        let coins = line.map(|(col, level)| game.at(col, level));
        if coins.contains(&Some(!side)) {
            continue;
        }
        let lacking = coins.iter().filter(|coin| coin.is_none()).count() as u32;
        fewest = fewest.min(lacking);
        for (col, level) in line {
            if level == game.height(col) {
                by_column[col] = by_column[col].min(lacking);
            }
        }
    }
    (fewest, by_column)
}

/// Every line of four cells through one, each cell as its column and its level.
fn lines_through(
    game: &Connect4,
    (col, level): (usize, usize),
) -> impl Iterator<Item = [(usize, usize); 4]> + use<> {
    let size = game.size();
    let from = move |(across, up): (isize, isize), first: isize| {
        [0, 1, 2, 3].map(|step| {
            let steps = first + step;
            (
                col.wrapping_add_signed(across * steps),
                level.wrapping_add_signed(up * steps),
            )
        })
    };
    [(1, 0), (0, 1), (1, 1), (1, -1)]
        .into_iter()
        .flat_map(move |direction| (-3..=0).map(move |first| from(direction, first)))
        .filter(move |line| {
            line.iter()
                .all(|&(col, level)| col < size.cols && level < size.rows)
        })
}

/// Whether `side` wins within `plies` against any defence. After `stop` the answer means nothing.
pub fn can_force_win<G: ForcedWin>(position: &G, side: Side, plies: u32, stop: &Stop) -> bool {
    if let Some(outcome) = position.outcome() {
        return outcome == Outcome::Win(side);
    }
    if plies == 0 || stop.is_requested() {
        return false;
    }
    let wins_after = |mv| can_force_win(&position.after(mv), side, plies - 1, stop);
    if position.to_move() == side {
        position
            .attacking_moves(plies.div_ceil(2))
            .into_iter()
            .any(wins_after)
    } else {
        position.defending_moves().into_iter().all(wins_after)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{
        game::testing::{cases, random_game},
        size::Size,
    };

    fn wins_plainly(position: &Connect4, side: Side, plies: u32) -> bool {
        let mut moves = position.legal_moves().into_iter();
        let wins_after = |mv| wins_plainly(&position.after(mv), side, plies - 1);
        match position.outcome() {
            Some(outcome) => outcome == Outcome::Win(side),
            None if plies == 0 => false,
            None if position.to_move() == side => moves.any(wins_after),
            None => moves.all(wins_after),
        }
    }

    proptest! {
        #![proptest_config(cases(300))]

        #[test]
        fn pruning_changes_no_answer(rows in 1..7usize, cols in 1..8usize, seed: u64, played in 0..20usize, plies in 0..9u32) {
            let record = random_game::<Connect4>(Size::new(rows, cols), seed, played);
            for side in Side::BOTH {
                let pruned = can_force_win(record.position(), side, plies, &Stop::new());
                prop_assert_eq!(pruned, wins_plainly(record.position(), side, plies));
            }
        }
    }
}
