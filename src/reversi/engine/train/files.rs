//! A training folder: the samples of each round, the checkpoint, and the newest weights.
//!
//! Every file begins with a tag that ends in its version, and numbers are little-endian.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::super::search::DISK;
use super::super::standard::board::Board;
use super::model::Model;
use super::selfplay::Sample;
use crate::text::{FileError, write_atomically};

const SAMPLES_TAG: &[u8] = b"plyground-samples 1\n";
const CHECKPOINT_TAG: &[u8] = b"plyground-checkpoint 2\n";
const NARROW_CHECKPOINT_TAG: &[u8] = b"plyground-checkpoint 1\n";

/// Two bitboards and a score.
const SAMPLE_BYTES: usize = 18;

/// The folder of one training run.
pub struct Folder(PathBuf);

impl Folder {
    /// Opens the folder, and makes it if need be.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        fs::create_dir_all(path).map_err(|error| FileError::io(path, &error))?;
        Ok(Self(path.to_owned()))
    }

    /// Where the newest weights are.
    pub fn weights_path(&self) -> PathBuf {
        self.0.join("weights.bin")
    }

    fn samples_path(&self, round: u32) -> PathBuf {
        self.0.join(format!("round-{round}.samples"))
    }

    /// Fills `model` from the checkpoint and gives the rounds done, which is 0 if there is none.
    pub fn load_checkpoint(&self, model: &mut Model) -> Result<u32, FileError> {
        let path = self.0.join("checkpoint");
        let Some(bytes) = read(&path)? else {
            return Ok(0);
        };
        let narrow = bytes.strip_prefix(NARROW_CHECKPOINT_TAG);
        let body = narrow.or(bytes.strip_prefix(CHECKPOINT_TAG));
        let Some(([rounds, words @ ..], [])) = body.map(<[u8]>::as_chunks::<4>) else {
            return Err(damaged(&path));
        };
        let numbers: Vec<f32> = words.iter().copied().map(f32::from_le_bytes).collect();
        if !numbers.iter().all(|number| number.is_finite()) {
            return Err(damaged(&path));
        }
        if narrow.is_some() {
            *model = Model::widened(&numbers).ok_or_else(|| damaged(&path))?;
        } else if numbers.len() == model.numbers().count() {
            let pairs = model.numbers().zip(numbers);
            pairs.for_each(|(weight, number)| *weight = number);
        } else {
            return Err(damaged(&path));
        }
        Ok(u32::from_le_bytes(*rounds))
    }

    /// Writes the weights and then the checkpoint, which is what makes a round count as done.
    pub fn save_checkpoint(&self, model: &mut Model, rounds: u32) -> Result<(), FileError> {
        write(&self.weights_path(), &[], &model.export())?;
        let mut bytes = rounds.to_le_bytes().to_vec();
        bytes.extend(model.numbers().flat_map(|weight| weight.to_le_bytes()));
        write(&self.0.join("checkpoint"), CHECKPOINT_TAG, &bytes)
    }

    /// The samples of a round, if they are there.
    pub fn load_samples(&self, round: u32) -> Result<Option<Vec<Sample>>, FileError> {
        let path = self.samples_path(round);
        let Some(bytes) = read(&path)? else {
            return Ok(None);
        };
        let body = bytes.strip_prefix(SAMPLES_TAG);
        let Some((records, [])) = body.map(<[u8]>::as_chunks::<SAMPLE_BYTES>) else {
            return Err(damaged(&path));
        };
        let samples: Option<_> = records.iter().map(decode).collect();
        samples.map(Some).ok_or_else(|| damaged(&path))
    }

    /// Keeps the samples of a round.
    pub fn save_samples(&self, round: u32, samples: &[Sample]) -> Result<(), FileError> {
        let mut bytes = Vec::with_capacity(samples.len() * SAMPLE_BYTES);
        for &Sample { board, score } in samples {
            bytes.extend(board.mine.to_le_bytes());
            bytes.extend(board.theirs.to_le_bytes());
            bytes.extend(score.to_le_bytes());
        }
        write(&self.samples_path(round), SAMPLES_TAG, &bytes)
    }
}

fn decode(record: &[u8; SAMPLE_BYTES]) -> Option<Sample> {
    let (&[mine, theirs], &[low, high]) = record.as_chunks::<8>() else {
        return None;
    };
    let board = Board {
        mine: u64::from_le_bytes(mine),
        theirs: u64::from_le_bytes(theirs),
    };
    let score = i16::from_le_bytes([low, high]);
    (board.mine & board.theirs == 0 && i32::from(score).abs() <= 64 * DISK)
        .then_some(Sample { board, score })
}

fn damaged(path: &Path) -> FileError {
    FileError::new(
        path,
        "damaged, or written by another version; move it away or train in a new folder",
    )
}

/// The bytes of a file, or `None` if there is no such file.
fn read(path: &Path) -> Result<Option<Vec<u8>>, FileError> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Ok(found) if !found.is_file() => Err(damaged(path)),
        _ => Ok(Some(
            fs::read(path).map_err(|error| FileError::io(path, &error))?,
        )),
    }
}

/// Replaces a file in one step, so that an interrupted run leaves the old one or the new one.
fn write(path: &Path, tag: &[u8], body: &[u8]) -> Result<(), FileError> {
    write_atomically(path, &[tag, body].concat())
}

#[cfg(test)]
mod tests {
    use super::super::super::standard::network::{HALF, PHASES, WIDTH};
    use super::super::super::standard::patterns::{self, ROWS};
    use super::*;
    use crate::seed::SeededRng;

    #[test]
    fn a_version_1_checkpoint_keeps_its_rounds_and_weights() {
        let home = tempfile::tempdir().unwrap();
        let groups = ROWS + 6 * PHASES;
        let mut bytes = [NARROW_CHECKPOINT_TAG, &7u32.to_le_bytes()].concat();
        bytes.extend((0..groups * HALF).flat_map(|index| (index as f32).to_le_bytes()));
        let load = |bytes: &[u8]| {
            fs::write(home.path().join("checkpoint"), bytes).unwrap();
            let mut model = Model::untrained(&mut SeededRng::new(0));
            let rounds = Folder::open(home.path())?.load_checkpoint(&mut model)?;
            Ok::<_, FileError>((rounds, model.numbers().map(|n| *n).collect::<Vec<_>>()))
        };
        let ((rounds, numbers), images) = (load(&bytes).unwrap(), patterns::images());
        assert_eq!(rounds, 7);
        for (group, lanes) in numbers.chunks(WIDTH).take(groups).enumerate() {
            let source = images
                .get(group)
                .map_or(group, |&image| group.min(image as usize));
            assert!((0..HALF).all(|lane| lanes[lane] == (source * HALF + lane) as f32));
        }
        assert!(load(&bytes[..bytes.len() - 4 * HALF]).is_err());
    }
}
