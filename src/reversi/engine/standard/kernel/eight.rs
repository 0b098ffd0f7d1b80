//! AVX-512 code in which the eight lanes of a vector are eight positions.
//!
//! No loop depends on the number of moves, so the processor has no branch to guess.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::super::board::{Board, CORNERS, RAYS};
use super::super::ranking::{self, Key, NEIGHBOUR_COST, REPLY_COST, Ranking, SQUARE_COST};

/// For each line and column, the ray up from the first row and the ray down from the last.
static COLUMN_RAYS: [[[u64; 8]; 2]; 4] = {
    let mut rays = [[[0; 8]; 2]; 4];
    let mut i = 0;
    while i < 32 {
        let (line, column) = (i / 8, i % 8);
        rays[line][0][column] = RAYS[column].up[line];
        rays[line][1][column] = RAYS[56 + column].down[line];
        i += 1;
    }
    rays
};

#[inline]
#[target_feature(enable = "avx512f")]
fn splat(word: u64) -> __m512i {
    _mm512_set1_epi64(word as i64)
}

/// `base | (mask & bits)`.
#[inline]
#[target_feature(enable = "avx512f")]
fn or_and(base: __m512i, mask: __m512i, bits: __m512i) -> __m512i {
    _mm512_or_si512(base, _mm512_and_si512(mask, bits))
}

/// The disks that each lane's square reverses.
#[inline]
#[target_feature(enable = "avx512f,avx512cd")]
fn flips(mine: __m512i, theirs: __m512i, squares: __m512i) -> __m512i {
    let (above, below) = (
        _mm512_and_si512(squares, splat(56)),
        _mm512_andnot_si512(squares, splat(56)),
    );
    let mut flips = _mm512_setzero_si512();
    for &[up, down] in &COLUMN_RAYS {
        let up = _mm512_sllv_epi64(_mm512_permutexvar_epi64(squares, cast(up)), above);
        let down = _mm512_srlv_epi64(_mm512_permutexvar_epi64(squares, cast(down)), below);
        // Each reach runs from the square through the first one that is not theirs.
        let stops = _mm512_andnot_si512(theirs, up);
        let up = _mm512_and_si512(
            up,
            _mm512_xor_si512(stops, _mm512_add_epi64(stops, splat(!0))),
        );
        let stop = _mm512_lzcnt_epi64(_mm512_andnot_si512(theirs, down));
        let down = _mm512_and_si512(down, _mm512_srav_epi64(splat(1 << 63), stop));
        let closed = _mm512_maskz_mov_epi64(_mm512_test_epi64_mask(up, mine), up);
        let closed = _mm512_mask_or_epi64(closed, _mm512_test_epi64_mask(down, mine), closed, down);
        flips = _mm512_or_si512(flips, closed);
    }
    _mm512_and_si512(flips, theirs)
}

/// The squares just past a run of `theirs` that starts beside `mine`, both ways along one line.
#[inline]
#[target_feature(enable = "avx512f")]
fn run_ends<const STEP: u32, const DOUBLE: u32>(mine: __m512i, theirs: __m512i) -> __m512i {
    let mut up = _mm512_and_si512(theirs, _mm512_slli_epi64::<STEP>(mine));
    let mut down = _mm512_and_si512(theirs, _mm512_srli_epi64::<STEP>(mine));
    up = or_and(up, theirs, _mm512_slli_epi64::<STEP>(up));
    down = or_and(down, theirs, _mm512_srli_epi64::<STEP>(down));
    let up_pairs = _mm512_and_si512(theirs, _mm512_slli_epi64::<STEP>(theirs));
    let down_pairs = _mm512_srli_epi64::<STEP>(up_pairs);
    for _ in 0..2 {
        up = or_and(up, up_pairs, _mm512_slli_epi64::<DOUBLE>(up));
        down = or_and(down, down_pairs, _mm512_srli_epi64::<DOUBLE>(down));
    }
    _mm512_or_si512(
        _mm512_slli_epi64::<STEP>(up),
        _mm512_srli_epi64::<STEP>(down),
    )
}

/// The legal squares in each lane.
#[inline]
#[target_feature(enable = "avx512f")]
fn moves(mine: __m512i, theirs: __m512i) -> __m512i {
    let inner = _mm512_and_si512(theirs, splat(0x7e7e_7e7e_7e7e_7e7e));
    let straight = _mm512_or_si512(
        run_ends::<1, 2>(mine, inner),
        run_ends::<8, 16>(mine, theirs),
    );
    let slanting = _mm512_or_si512(
        run_ends::<9, 18>(mine, inner),
        run_ends::<7, 14>(mine, inner),
    );
    _mm512_andnot_si512(
        _mm512_or_si512(mine, theirs),
        _mm512_or_si512(straight, slanting),
    )
}

/// [`Kernel::rank`](super::Kernel::rank), eight moves at a time.
#[inline]
#[target_feature(
    enable = "avx512f,avx512vl,avx512bw,avx512cd,avx512vbmi,avx512vbmi2,avx512vpopcntdq"
)]
pub fn rank(board: Board, legal: u64, out: &mut Ranking) -> Key {
    const ALL_SQUARES: [u8; 64] = {
        let (mut squares, mut square) = ([0; 64], 0);
        while square < 64 {
            squares[square] = square as u8;
            square += 1;
        }
        squares
    };
    let (mine, theirs) = (splat(board.mine), splat(board.theirs));
    let lone = splat(ranking::isolated(board.empty()));
    let mut listed = _mm512_castsi512_si128(_mm512_maskz_compress_epi8(legal, cast(ALL_SQUARES)));
    let mut in_use = (1u32 << legal.count_ones().min(16)) - 1;
    let mut least = Key::MAX;
    out.keys[8..].fill(Key::MAX);
    for start in [0, 8] {
        let squares = _mm512_cvtepu8_epi64(listed);
        let (placed, flips) = (
            _mm512_sllv_epi64(splat(1), squares),
            flips(mine, theirs, squares),
        );
        let next_mine = _mm512_xor_si512(theirs, flips);
        let next_theirs = _mm512_xor_si512(_mm512_xor_si512(mine, placed), flips);
        let replies = moves(next_mine, next_theirs);
        out.mine[start..start + 8].copy_from_slice(&cast::<_, [u64; 8]>(next_mine));
        out.theirs[start..start + 8].copy_from_slice(&cast::<_, [u64; 8]>(next_theirs));
        out.replies[start..start + 8].copy_from_slice(&cast::<_, [u64; 8]>(replies));

        let corners = _mm512_popcnt_epi64(_mm512_and_si512(replies, splat(CORNERS)));
        let mobility =
            _mm512_cvtepi64_epi16(_mm512_add_epi64(_mm512_popcnt_epi64(replies), corners));
        let own = _mm512_permutexvar_epi8(_mm512_zextsi128_si512(listed), cast(SQUARE_COST));
        let own = _mm_cvtepu8_epi16(_mm512_castsi512_si128(own));
        let crowded = _mm512_testn_epi64_mask(placed, lone);
        let own = _mm_mask_add_epi16(own, crowded, own, _mm_set1_epi16(NEIGHBOUR_COST as i16));
        let cost = _mm_add_epi16(
            own,
            _mm_mullo_epi16(mobility, _mm_set1_epi16(REPLY_COST as i16)),
        );
        let places = _mm_add_epi16(
            cast([0u16, 1, 2, 3, 4, 5, 6, 7]),
            _mm_set1_epi16(start as i16),
        );
        let keys = _mm_or_si128(_mm_slli_epi16::<4>(cost), places);
        let keys = _mm_mask_mov_epi16(_mm_set1_epi16(-1), in_use as u8, keys);
        out.keys[start..start + 8].copy_from_slice(&cast::<_, [Key; 8]>(keys));
        least = least.min(_mm_cvtsi128_si32(_mm_minpos_epu16(keys)) as Key);

        (listed, in_use) = (_mm_srli_si128::<8>(listed), in_use >> 8);
        if in_use == 0 {
            break;
        }
    }
    least
}
