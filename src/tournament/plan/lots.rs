//! Openings that are drawn by lot: even ones that the engine picks out, or those of a list.

use std::{ops::ControlFlow, path::Path, sync::Arc};

use super::{ForcedWin, Openings, Request, RunError};
use crate::{
    catalog::Listed,
    game::{Evenness, HasFiles, ReadGame, Record, Resources, symmetry::mix},
    seed::SeededRng,
    stop::Stop,
    text::{FileError, Noted, count, grouped},
};

/// After so many uneven openings the least uneven will do, as some boards have no even one.
const MAX_CANDIDATES: usize = 40;
/// The most moves in a list, which a tournament's file keeps whole. XOT's large list has 86,272.
const MAX_LISTED_MOVES: usize = 1_000_000;
/// A list with a doubt on every line is not told of in full.
const MAX_NOTES: usize = 10;
/// On one thread the search gives the same score every time.
const RESOURCES: Resources = Resources::one_thread(16);

/// Where the openings of a game come from.
#[derive(Clone)]
pub enum OpeningSource<G: Listed> {
    /// Random moves from this start, after which the engine finds the game even.
    Even(G),
    /// A list, which is not empty.
    Listed(Arc<[Record<G>]>),
}

impl<G: Listed + ForcedWin> OpeningSource<G> {
    /// The opening that `seed` gives, unless stopped.
    pub fn draw(&self, seed: u64, stop: &Stop) -> Option<Record<G>> {
        match self {
            Self::Even(start) => even_opening(start, seed, stop),
            Self::Listed(list) => Some(list[SeededRng::new(seed).below(list.len())].clone()),
        }
    }
}

fn even_opening<G: Listed + ForcedWin>(start: &G, seed: u64, stop: &Stop) -> Option<Record<G>> {
    let Evenness {
        plies,
        limits,
        margin,
    } = start.evenness();
    let (mut openings, mut engine) = (
        Openings::of_length(start.clone(), seed, plies),
        G::engine(RESOURCES),
    );
    let mut best: Option<(f32, Record<G>)> = None;
    for index in 0..MAX_CANDIDATES {
        let record = openings.get(index, stop)?;
        let analysis = engine.analyse(record.position(), limits, stop, &mut |_| {});
        let lead = analysis
            .best()
            .map_or(f32::INFINITY, |(_, score)| score.value().abs());
        if best.as_ref().is_none_or(|(least, _)| lead < *least) {
            best = Some((lead, record));
        }
        if lead <= margin {
            break;
        }
    }
    Some(best?.1).filter(|_| !stop.is_requested())
}

/// Reads a list of openings, in any format that files of games have. All must be played from `start`,
/// and leave the game open.
pub fn read_openings<G: HasFiles>(
    path: &Path,
    start: &G,
) -> Result<Noted<Vec<Record<G>>>, FileError> {
    let (mut value, mut moves, mut fault) = (Vec::new(), 0, None);
    let mut check = |ReadGame { record, line, .. }: ReadGame<G>| {
        moves += record.moves().len().max(1);
        let cause = match () {
            () if record.start() != start => {
                format!(
                    "an opening must be moves from the standard start on {}",
                    start.size()
                )
            }
            () if record.position().outcome().is_some() => {
                "this game is over, so it is no opening".into()
            }
            () if moves > MAX_LISTED_MOVES => {
                format!(
                    "more than the limit of {} moves",
                    grouped(MAX_LISTED_MOVES as u64)
                )
            }
            () => return Ok(record),
        };
        Err(FileError::at(path, line, cause))
    };
    let notes = G::read_file(path, start, &mut |game| match game.and_then(&mut check) {
        Ok(record) => {
            value.push(record);
            ControlFlow::Continue(())
        }
        Err(error) => {
            fault = Some(error);
            ControlFlow::Break(())
        }
    })?;
    match fault {
        Some(fault) => Err(fault),
        None if value.is_empty() => Err(FileError::new(path, "there are no openings in it")),
        None => Ok(Noted { value, notes }),
    }
}

impl Request {
    /// The openings of its list as a plan keeps them, if it has one. `tell` gets each note on the file.
    pub fn listed_openings<G: HasFiles>(
        &self,
        mut tell: impl FnMut(String),
    ) -> Result<Vec<String>, RunError> {
        let Some(path) = &self.openings else {
            return Ok(Vec::new());
        };
        let [start] = &self.starts::<G>()?[..] else {
            return Err(RunError::Refused(
                "a list of openings is for one size, so give only one".into(),
            ));
        };
        let list = read_openings(path, start)?;
        list.notes
            .iter()
            .take(MAX_NOTES)
            .for_each(|note| tell(note.in_file(path)));
        Ok(list.value.iter().map(Record::text).collect())
    }
}

/// A plan's list as the option that gives it. Two lists have the same words only if they are the same.
pub(super) fn as_option(openings: &[String]) -> String {
    if openings.is_empty() {
        return "no --openings".into();
    }
    let checksum = openings.join(" ").bytes().map(u64::from).fold(0, mix);
    format!(
        "--openings with {} (checksum {checksum:x})",
        count(openings.len(), "opening")
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        connect4::Connect4,
        game::{Game, HasEngine, Limits, Score},
        reversi::Reversi,
        size::Size,
    };

    fn even<G: Listed + ForcedWin>(size: Size, seed: u64) -> Record<G> {
        OpeningSource::Even(G::start(size).unwrap())
            .draw(seed, &Stop::new())
            .unwrap()
    }

    fn score<G: HasEngine>(record: &Record<G>, limits: Limits) -> Score {
        let choice =
            G::engine(RESOURCES).search(record.position(), limits, &Stop::new(), &mut |_| {});
        choice.unwrap().score.unwrap()
    }

    #[test]
    fn an_even_opening_is_even_and_its_seed_repeats_it() {
        let (reversi, four) = (
            even::<Reversi>(Reversi::DEFAULT_SIZE, 1),
            even::<Connect4>(Connect4::DEFAULT_SIZE, 1),
        );
        assert!(score(&reversi, Limits::depth(10)).value().abs() < 4.0);
        assert_eq!(score(&four, Limits::default()), Score::Exact(0));
        assert_eq!([reversi.text(), four.text()], ["f5f6e6d6d7f4g4e7", "5444"]);
    }

    #[test]
    fn a_board_with_no_even_opening_still_gets_one() {
        for size in [Size::new(1, 1), Size::new(1, 2), Size::new(3, 3)] {
            assert!(even::<Connect4>(size, 1).position().outcome().is_none());
        }
        assert!(
            even::<Reversi>(Size::square(4), 1)
                .position()
                .outcome()
                .is_none()
        );
    }

    #[test]
    fn a_list_is_read_as_people_save_it_and_refused_by_line() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let read = |text: &str| {
            std::fs::write(&file, text).unwrap();
            let read = read_openings(file.path(), &Reversi::start(Reversi::DEFAULT_SIZE).unwrap());
            read.map(|list| {
                list.value
                    .iter()
                    .map(Record::text)
                    .collect::<Vec<_>>()
                    .join(" ")
            })
        };
        assert_eq!(
            read("Our openings\r\nF5D6\r\n\r\nf5 f6\r\n").unwrap(),
            "f5d6 f5f6"
        );
        for (bad, cause) in [
            ("f5a1", "a1"),
            ("e6f4e3f6g5d6e7f5c5", "is over"),
            ("-----OX--XO----- X", "standard start"),
        ] {
            let fault = read(&format!("f5d6\n{bad}\n")).unwrap_err();
            assert!(
                fault.line == Some(2) && fault.cause.contains(cause),
                "{fault}"
            );
        }
    }
}
