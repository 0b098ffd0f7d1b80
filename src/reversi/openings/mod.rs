//! Reversi's symmetries, and the customary names of its openings.

use std::{collections::HashMap, sync::LazyLock};

use super::{Move, Reversi, Square, bits::Bits, records::usual_start};
use crate::{
    game::{
        Evenness, Game, HasOpenings, Limits, NamedLine, Record,
        symmetry::{Canonical, Symmetric, Symmetry, least_key, mix},
    },
    size::Size,
};

/// No named opening is longer.
const LONGEST_NAMED: usize = 21;

/// Every position on a named line, by its canonical key.
static NAMES: LazyLock<HashMap<u64, NamedLine>> = LazyLock::new(|| {
    let mut lines = named_lines();
    // The shortest come last, so that a position keeps the nearest name.
    lines.sort_by_key(|(_, record)| std::cmp::Reverse(record.moves().len()));
    let mut names = HashMap::new();
    for (name, record) in lines {
        for (place, (key, _)) in Reversi::canonical_keys(&record).into_iter().enumerate() {
            let is_reached = place == record.moves().len();
            names.insert(key, NamedLine { name, is_reached });
        }
    }
    names
});

fn named_lines() -> Vec<(&'static str, Record<Reversi>)> {
    let (mut lines, mut parents) = (Vec::new(), vec![Record::new(usual_start())]);
    for line in include_str!("names.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
    {
        let (name, moves) = line.trim().split_once(": ").expect("a name, then moves");
        let depth = (line.len() - line.trim_start().len()) / 2;
        parents.truncate(depth + 1);
        let mut record = parents[depth].clone();
        record
            .extend_from_text(moves)
            .expect("the named lines are legal");
        parents.push(record.clone());
        lines.push((name, record));
    }
    lines
}

/// The canonical keys of a game on 8×8, from its start on.
fn quick_keys(start: Bits, moves: &[Move]) -> impl Iterator<Item = Canonical> {
    let mut moves = moves.iter();
    std::iter::successors(Some(start), move |bits| bits.after(*moves.next()?))
        .map(|bits| least_key(Reversi::SYMMETRIES, |symmetry| bits.key(symmetry)))
}

impl Symmetric for Reversi {
    const SYMMETRIES: u8 = 8;

    fn key(&self, symmetry: Symmetry) -> u64 {
        if let Some(bits) = Bits::of(self) {
            return bits.key(symmetry);
        }
        let (board, size, back) = (self.board(), self.size(), symmetry.inverse());
        board
            .squares()
            .fold(mix(0, self.mover() as u64), |key, square| {
                let (row, col) = back.apply((square.row(), square.col()), size);
                mix(
                    key,
                    board
                        .at(Square::new(row, col))
                        .map_or(2, |disk| disk as u64),
                )
            })
    }

    fn turned(mv: Move, symmetry: Symmetry, size: Size) -> Move {
        let Move::Place(square) = mv else {
            return mv;
        };
        let (row, col) = symmetry.apply((square.row(), square.col()), size);
        Move::Place(Square::new(row, col))
    }

    fn canonical_keys(record: &Record<Self>) -> Vec<Canonical> {
        match Bits::of(record.start()) {
            Some(start) => quick_keys(start, record.moves()).collect(),
            None => record.positions().iter().map(Self::canonical).collect(),
        }
    }
}

impl HasOpenings for Reversi {
    /// As in XOT: eight moves, after which neither side leads by more than two disks.
    fn evenness(&self) -> Evenness {
        let depth = if self.size() == Self::DEFAULT_SIZE {
            8
        } else {
            4
        };
        Evenness {
            plies: 8,
            limits: Limits::depth(depth),
            margin: 2.0,
        }
    }

    fn named_line(&self) -> Option<NamedLine> {
        NAMES.get(&self.canonical().0).copied()
    }

    fn openings_of(record: &Record<Self>) -> Vec<&'static str> {
        let keys = Bits::of(record.start())
            .into_iter()
            .flat_map(|start| quick_keys(start, record.moves()));
        keys.take(LONGEST_NAMED + 1)
            .filter_map(|(key, _)| NAMES.get(&key)?.reached())
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(moves: &str) -> Option<&'static str> {
        Record::parse(usual_start(), moves).unwrap().opening_name()
    }

    #[test]
    fn an_opening_is_known_in_any_orientation() {
        for tiger in ["f5d6c3d3c4", "c4e3f6e6f5", "d3c5f6f5e6", "e6f4c3c4d3"] {
            assert_eq!(name(tiger), Some("Tiger"));
        }
        assert_eq!([name("start"), name("f5")], [None, None]);
    }

    #[test]
    fn an_opening_is_known_in_any_order() {
        let position = |moves| {
            Record::parse(usual_start(), moves)
                .unwrap()
                .position()
                .clone()
        };
        assert_eq!(position("f5d6c4d3c3"), position("f5d6c3d3c4"));
        assert_eq!(name("f5d6c4d3c3"), Some("Tiger"));
    }

    #[test]
    fn a_game_keeps_the_last_name_that_it_had() {
        assert_eq!(name("f5d6c3"), Some("Perpendicular Opening"));
        assert_eq!(name("f5d6c3d3c4b5"), Some("Tiger"));
    }

    #[test]
    fn every_line_has_its_own_name() {
        let lines = named_lines();
        assert_eq!(lines.len(), 76);
        for (name, record) in lines {
            assert_eq!(record.opening_name(), Some(name), "{}", record.text());
        }
    }
}
