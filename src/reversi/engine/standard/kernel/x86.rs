//! The AVX2 and AVX-512 kernels. The four lanes of a vector are the four lines through a square.
//!
//! Calling vector code that the processor may lack is `unsafe`. Each kernel is implemented on a
//! token that proves its instructions are there, so every call is sound.
//! Tests hold both against `Portable`.

use std::arch::x86_64::*;

use super::super::board::{Board, RAYS};
use super::super::network::{Head, LIFT, ROWS_A_CORNER, Rows, WIDTH, place};
use super::super::patterns::{self, CORNER_VIEWS, Indices, VIEWS};
use super::super::ranking::{Key, Ranking};
use super::{Kernel, eight, four};
use crate::search::cpu::{Avx2, Avx512};

macro_rules! kernel {
    ($name:ident, $flips:ident, $indices:path, { $($own:item)* }) => {
        impl Kernel for $name {
            $($own)*

            #[inline(always)]
            fn moves(self, board: Board) -> u64 {
                // SAFETY: `self` proves that the processor has the features that this needs.
                unsafe { moves(board) }
            }

            #[inline(always)]
            fn flips(self, board: Board, square: usize) -> u64 {
                // SAFETY: `self` proves that the processor has the features that this needs.
                unsafe { $flips(board, square) }
            }

            #[inline(always)]
            fn indices(self, board: Board) -> Indices {
                // SAFETY: `self` proves that the processor has the features that this needs.
                unsafe { $indices(board) }
            }

            #[inline(always)]
            fn forward(
                self,
                rows: &Rows,
                head: &Head,
                indices: &Indices,
                mobility: [usize; 4],
            ) -> i32 {
                // SAFETY: `self` proves that the processor has the features that this needs.
                unsafe { forward(rows, head, indices, mobility) }
            }
        }
    };
}

kernel!(Avx2, flips_avx2, indices_avx2, {});

kernel!(Avx512, flips_avx512, indices_avx512, {
    #[inline(always)]
    fn rank(self, board: Board, moves: u64, out: &mut Ranking) -> Key {
        // SAFETY: `self` proves that the processor has the features that this needs.
        unsafe { eight::rank(board, moves, out) }
    }

    #[inline(always)]
    fn four(self, board: Board, goal: i32) -> Option<bool> {
        // SAFETY: `self` proves that the processor has the features that this needs.
        unsafe { four::score(board) }.map(|score| score >= goal)
    }
});

#[inline]
#[target_feature(enable = "avx2")]
fn splat(word: u64) -> __m256i {
    _mm256_set1_epi64x(word as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
fn union(lanes: __m256i) -> u64 {
    let half = _mm_or_si128(
        _mm256_castsi256_si128(lanes),
        _mm256_extracti128_si256::<1>(lanes),
    );
    _mm_cvtsi128_si64(_mm_or_si128(half, _mm_unpackhi_epi64(half, half))) as u64
}

/// `base | (mask & bits)`.
#[inline]
#[target_feature(enable = "avx2")]
fn or_and(base: __m256i, mask: __m256i, bits: __m256i) -> __m256i {
    _mm256_or_si256(base, _mm256_and_si256(mask, bits))
}

const STEPS: [u64; 4] = [1, 8, 9, 7];

#[inline]
#[target_feature(enable = "avx2")]
fn moves(board: Board) -> u64 {
    const INNER: u64 = 0x7e7e_7e7e_7e7e_7e7e;
    let step: __m256i = bytemuck::cast(STEPS);
    let double = _mm256_add_epi64(step, step);
    let mine = splat(board.mine);
    let theirs = _mm256_and_si256(
        splat(board.theirs),
        bytemuck::cast([INNER, !0, INNER, INNER]),
    );
    let mut up = _mm256_and_si256(theirs, _mm256_sllv_epi64(mine, step));
    let mut down = _mm256_and_si256(theirs, _mm256_srlv_epi64(mine, step));
    up = or_and(up, theirs, _mm256_sllv_epi64(up, step));
    down = or_and(down, theirs, _mm256_srlv_epi64(down, step));
    let up_pairs = _mm256_and_si256(theirs, _mm256_sllv_epi64(theirs, step));
    let down_pairs = _mm256_srlv_epi64(up_pairs, step);
    for _ in 0..2 {
        up = or_and(up, up_pairs, _mm256_sllv_epi64(up, double));
        down = or_and(down, down_pairs, _mm256_srlv_epi64(down, double));
    }
    union(_mm256_or_si256(
        _mm256_sllv_epi64(up, step),
        _mm256_srlv_epi64(down, step),
    )) & board.empty()
}

/// The flips towards higher bits, where a borrow finds the first square that is not theirs.
#[inline]
#[target_feature(enable = "avx2")]
fn flips_up(mine: __m256i, theirs: __m256i, rays: __m256i) -> __m256i {
    let stops = _mm256_andnot_si256(theirs, rays);
    let through_stop = _mm256_xor_si256(stops, _mm256_add_epi64(stops, splat(!0)));
    let reach = _mm256_and_si256(through_stop, rays);
    let run = _mm256_andnot_si256(mine, reach);
    _mm256_andnot_si256(_mm256_cmpeq_epi64(run, reach), run)
}

#[inline]
#[target_feature(enable = "avx2")]
fn flips_avx2(board: Board, square: usize) -> u64 {
    let rays = &RAYS[square & 63];
    let (mine, theirs) = (splat(board.mine), splat(board.theirs));
    let down: __m256i = bytemuck::cast(rays.down);
    // Smear the squares that are not theirs down the ray: what stays clear is the run.
    let mut step: __m256i = bytemuck::cast(STEPS);
    let stops = _mm256_andnot_si256(theirs, down);
    let mut beyond = _mm256_srlv_epi64(stops, step);
    for _ in 0..3 {
        beyond = _mm256_or_si256(beyond, _mm256_srlv_epi64(beyond, step));
        step = _mm256_add_epi64(step, step);
    }
    let reach = _mm256_andnot_si256(beyond, down);
    let run = _mm256_andnot_si256(mine, reach);
    let closed = _mm256_andnot_si256(_mm256_cmpeq_epi64(run, reach), run);
    union(_mm256_or_si256(
        closed,
        flips_up(mine, theirs, bytemuck::cast(rays.up)),
    ))
}

#[inline]
#[target_feature(enable = "avx2,avx512f,avx512vl,avx512cd")]
fn flips_avx512(board: Board, square: usize) -> u64 {
    let rays = &RAYS[square & 63];
    let (mine, theirs) = (splat(board.mine), splat(board.theirs));
    let down: __m256i = bytemuck::cast(rays.down);
    let first_stop = _mm256_lzcnt_epi64(_mm256_andnot_si256(theirs, down));
    let closer = _mm256_and_si256(_mm256_srlv_epi64(splat(1 << 63), first_stop), mine);
    let from_closer = _mm256_sub_epi64(_mm256_setzero_si256(), closer);
    let up = flips_up(mine, theirs, bytemuck::cast(rays.up));
    union(or_and(up, down, _mm256_andnot_si256(closer, from_closer)))
}

#[inline]
#[target_feature(enable = "avx2")]
fn indices_avx2(board: Board) -> Indices {
    patterns::indices(board)
}

/// For 32 views at a time and each pair of digits, highest first: the two squares that every
/// view reads, and their weights (1 and 3, or 0 past the end of a short pattern).
static DIGIT_PAIRS: [[[[u8; 64]; 2]; 5]; 2] = {
    let mut pairs = [[[[0; 64]; 2]; 5]; 2];
    let mut i = 0;
    while i < 4 * VIEWS * 10 {
        let (view, digit) = (i / 10, i % 10);
        if let Some(square) = patterns::square_of(view, digit) {
            let pair = &mut pairs[view / 32][4 - digit / 2];
            let byte = view % 32 * 2 + digit % 2;
            pair[0][byte] = square as u8;
            pair[1][byte] = [1, 3][digit % 2];
        }
        i += 1;
    }
    pairs
};

/// Spreads the board over 64 bytes, from which a permutation picks two digits of 32 views at once.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
fn indices_avx512(board: Board) -> Indices {
    let mine = _mm512_maskz_set1_epi8(board.mine, 1);
    let digits = _mm512_mask_set1_epi8(mine, board.theirs, 2);
    let mut sums = [_mm512_setzero_si512(); 2];
    for (sum, pairs) in sums.iter_mut().zip(&DIGIT_PAIRS) {
        for &[squares, weights] in pairs {
            let picked = _mm512_permutexvar_epi8(bytemuck::cast(squares), digits);
            let pair = _mm512_maddubs_epi16(picked, bytemuck::cast(weights));
            *sum = _mm512_add_epi16(_mm512_mullo_epi16(*sum, _mm512_set1_epi16(9)), pair);
        }
    }
    let [a, b, c, _]: [[u16; 16]; 4] = bytemuck::cast(sums);
    bytemuck::cast([a, b, c])
}

#[inline]
#[target_feature(enable = "avx2")]
fn forward(rows: &Rows, head: &Head, indices: &Indices, mobility: [usize; 4]) -> i32 {
    // Reading each index back from memory is cheaper than extracting it from a vector.
    let indices = std::hint::black_box(indices);
    let halves = |weights: [i16; WIDTH]| bytemuck::cast::<_, [__m256i; 2]>(weights);
    let zero = _mm256_setzero_si256();
    // The sum of whole words, and that of their high bytes.
    let add = |[words, high]: [__m256i; 2], place: usize| {
        let row = bytemuck::cast(rows[place]);
        [
            _mm256_add_epi16(words, row),
            _mm256_add_epi16(high, _mm256_srli_epi16::<8>(row)),
        ]
    };
    let lifts = _mm256_set1_epi16(LIFT * ROWS_A_CORNER as i16);
    let bias = halves(head.corner_bias).map(|half| _mm256_sub_epi16(half, lifts));
    let (mut local, mut whole) = ([zero; 2], halves(head.board_bias));
    for (turn, mobility) in mobility.into_iter().enumerate() {
        let place = |turn: usize, view| place(view, indices[turn % 4 * VIEWS + view]);
        let mut sums = add([zero; 2], mobility & 0xffff);
        for view in 0..VIEWS {
            sums = add(sums, place(turn, view));
        }
        for view in CORNER_VIEWS..VIEWS {
            sums = add(sums, place(turn + 3, view) + 1);
        }
        let [words, high] = sums;
        let low = _mm256_sub_epi16(words, _mm256_slli_epi16::<8>(high));
        for (half, sum) in [low, high].into_iter().enumerate() {
            let corner = _mm256_add_epi16(sum, bias[half]);
            local[half] = _mm256_add_epi16(local[half], _mm256_max_epi16(corner, zero));
            whole[half] = _mm256_add_epi16(whole[half], corner);
        }
    }
    let mut total = zero;
    for half in 0..2 {
        let inputs = [
            local[half],
            whole[half],
            _mm256_max_epi16(whole[half], zero),
        ];
        for (inputs, &weights) in inputs.into_iter().zip(&head.output) {
            total = _mm256_add_epi32(total, _mm256_madd_epi16(inputs, halves(weights)[half]));
        }
    }
    bytemuck::cast::<_, [i32; 8]>(total)
        .into_iter()
        .fold(0, i32::wrapping_add)
}
