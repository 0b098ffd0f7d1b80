//! The file that holds the [network](super::network)'s weights.
//!
//! It is [`TAG`], the heads in little-endian 16 bits, and then each row that [`stored_rows`] lists.
//! Most rows are seldom met, and are kept in half the space: a row begins with a byte that is
//! [`FINE`] before a byte for each weight, or else the shift of the half bytes that follow.

use std::array::from_fn;

use super::network::{HALF, Head, PHASES, WIDTH};
use super::patterns::EDGE_ROWS;

/// How a weights file begins. The digit is the version of the format.
const TAG: &[u8] = b"plyground-net 2\n";

/// The weights file that is built into the program.
pub static BUILT_IN: &[u8] = include_bytes!("weights.bin");

const FINE: u8 = 0xff;

/// The largest size of a weight in half a byte, and the largest shift that keeps it within a byte.
const COARSE_MOST: i8 = 7;
const LARGEST_SHIFT: u8 = 4;

/// Numbers in a stored head.
pub const HEAD_LEN: usize = 5 * WIDTH + 1;

/// One row of a file.
#[derive(Clone, Copy)]
pub struct StoredRow {
    /// Its weights.
    pub weights: [i8; WIDTH],
    /// Whether they are kept whole.
    pub fine: bool,
}

/// The rows that a file holds, in its order, given each row's mirror image. At a corner the two
/// are the same, so one stands for both.
pub fn stored_rows(images: &[u32]) -> impl Iterator<Item = usize> {
    (0..images.len()).filter(|&row| EDGE_ROWS.contains(&row) || row <= images[row] as usize)
}

/// A file with these numbers for its heads, and these rows.
pub fn write(heads: impl Iterator<Item = i16>, rows: impl Iterator<Item = StoredRow>) -> Vec<u8> {
    let mut file = TAG.to_vec();
    file.extend(heads.flat_map(i16::to_le_bytes));
    for StoredRow { weights, fine } in rows {
        if fine {
            file.push(FINE);
            file.extend(weights.map(i8::cast_unsigned));
            continue;
        }
        let fits = |shift: &u8| {
            let most = COARSE_MOST << shift;
            weights.iter().all(|weight| (-most..=most).contains(weight))
        };
        let shift = (0..LARGEST_SHIFT).find(fits).unwrap_or(LARGEST_SHIFT);
        let half_byte = |lane: usize| {
            let steps = (f32::from(weights[lane]) / f32::from(1u8 << shift)).round_ties_even();
            (steps as i8).clamp(-COARSE_MOST, COARSE_MOST) as u8 & 15
        };
        file.push(shift);
        file.extend((0..HALF).map(|lane| half_byte(lane) | half_byte(HALF + lane) << 4));
    }
    file
}

/// Hands `take` each row of a file with its number, and returns the heads. Gives `None` if the file
/// is of another format or version.
#[inline]
pub fn read(
    file: &[u8],
    images: &[u32],
    mut take: impl FnMut(usize, StoredRow),
) -> Option<Vec<Head>> {
    let (heads, mut rest) = file
        .strip_prefix(TAG)?
        .split_at_checked(2 * HEAD_LEN * PHASES)?;
    for number in stored_rows(images) {
        let (&shift, after) = rest.split_first()?;
        let (mut weights, fine) = ([0; WIDTH], shift == FINE);
        if fine {
            let (&bytes, after) = after.split_first_chunk::<WIDTH>()?;
            (weights, rest) = (bytemuck::cast(bytes), after);
        } else {
            let (bytes, after) = after.split_first_chunk::<HALF>()?;
            let down = LARGEST_SHIFT.checked_sub(shift)?;
            for (lane, byte) in bytes.iter().enumerate() {
                weights[lane] = (byte << 4) as i8 >> down;
                weights[HALF + lane] = (byte & 0xf0) as i8 >> down;
            }
            rest = after;
        }
        take(number, StoredRow { weights, fine });
    }
    rest.is_empty()
        .then(|| heads.chunks(2 * HEAD_LEN).map(head).collect())
}

fn head(bytes: &[u8]) -> Head {
    let number = |i: usize| i16::from_le_bytes([bytes[2 * i], bytes[2 * i + 1]]);
    let lanes = |nth: usize| from_fn(|lane| number(nth * WIDTH + lane));
    Head {
        corner_bias: lanes(0),
        board_bias: lanes(1),
        output: [lanes(2), lanes(3), lanes(4)],
        offset: number(5 * WIDTH),
    }
}

#[cfg(test)]
mod tests {
    use super::super::patterns;
    use super::*;
    use crate::seed::SeededRng;

    #[test]
    fn fine_rows_come_back_whole_and_the_others_nearly() {
        let (images, mut rng) = (patterns::images(), SeededRng::new(1));
        let row = |number: usize| {
            let most = number % 113;
            StoredRow {
                weights: from_fn(|_| (rng.below(2 * most + 1) as i32 - most as i32) as i8),
                fine: number.is_multiple_of(3),
            }
        };
        let rows: Vec<_> = stored_rows(&images).map(row).collect();
        let file = write(
            (0..HEAD_LEN * PHASES).map(|i| i as i16),
            rows.iter().copied(),
        );
        let mut written = rows.iter();
        let heads = read(&file, &images, |_, back| {
            let row = written.next().unwrap();
            let most = row.weights.iter().map(|weight| weight.unsigned_abs()).max();
            let slack = if row.fine { 0 } else { most.unwrap() / 7 };
            let mut pairs = row.weights.iter().zip(back.weights);
            assert!(pairs.all(|(weight, back)| weight.abs_diff(back) <= slack));
            assert_eq!(back.fine, row.fine);
        });
        assert_eq!(written.len(), 0);
        assert_eq!(heads.unwrap()[1].offset as usize, 2 * HEAD_LEN - 1);
        assert!(read(&file[..file.len() - 1], &images, |_, _| {}).is_none());
    }
}
