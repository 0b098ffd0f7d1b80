//! The last four empty squares in AVX-512, with no branch: all 24 orders of play at once.
//!
//! Alpha-beta would visit a fifth of these positions, but the processor cannot guess its branches,
//! and that costs more. Each lane of three vectors is one order. Lanes `2i` and `2i + 1` begin with
//! square `i`, the vector chooses the second square, and the two lanes differ in the last two.

use std::arch::x86_64::*;
use std::hint::black_box;

use bytemuck::cast;

use super::super::board::{Board, RAYS};

/// For each vector, a lane that begins with the square that each lane plays second.
const SECOND: [[u64; 8]; 3] = [
    [2, 2, 0, 0, 6, 6, 4, 4],
    [4, 4, 6, 6, 0, 0, 2, 2],
    [6, 6, 4, 4, 2, 2, 0, 0],
];

/// The same for the square that it plays third.
const THIRD: [[u64; 8]; 3] = [
    [4, 6, 6, 4, 0, 2, 2, 0],
    [6, 2, 4, 0, 2, 6, 0, 4],
    [2, 4, 0, 6, 6, 0, 4, 2],
];

/// The column and the two diagonals through each square.
static CROSSING: [u64; 64] = {
    let (mut crossing, mut i) = ([0; 64], 0);
    while i < 64 * 3 {
        crossing[i / 3] |= RAYS[i / 3].up[1 + i % 3] | RAYS[i / 3].down[1 + i % 3];
        i += 1;
    }
    crossing
};

/// For each column, twice over: a byte for the columns before it, itself, those after, and none.
const COLUMN_GROUPS: [u64; 8] = {
    let (mut groups, mut column) = ([0; 8], 0);
    while column < 8 {
        let (before, own) = ((1 << column) - 1, 1 << column);
        groups[column] = (before | own << 8 | (0xff ^ before ^ own) << 16) * 0x1_0000_0001;
        column += 1;
    }
    groups
};

/// The bit of each byte at which its ray begins: the part that depends on the row, and on the column.
const STARTS: [[u64; 8]; 2] = {
    let (mut starts, mut place) = ([[0; 8]; 2], 0);
    while place < 8 {
        let (after, before) = (2 << place & 0xff, 0x100 >> place & 0xff);
        starts[0][place] = (before | after << 32) * 0x01_0101;
        starts[1][place] = (after | before << 32) << 24;
        place += 1;
    }
    starts
};

/// The bytes of a lane that hold the two rays along the row.
const ROW_BYTES: u64 = 0x8888_8888_8888_8888;

/// The bytes of a lane that hold their line backwards.
const BACKWARD_BYTES: u64 = 0xf0f0_f0f0_f0f0_f0f0;

/// Below every score.
const ILLEGAL: i64 = -100;

/// One number for each order of play.
type Lanes = [__m512i; 3];

/// One bit for each order of play.
type Flags = [__mmask8; 3];

/// Applies an instruction to each of the three vectors. They advance in step, so that the processor
/// always finds work that does not wait for other work.
macro_rules! each {
    ($($name:ident),+ => $body:expr) => {
        [each!(0, $($name),+ => $body), each!(1, $($name),+ => $body), each!(2, $($name),+ => $body)]
    };
    ($vector:literal, $($name:ident),+ => $body:expr) => {{
        $(let $name = $name[$vector];)+
        $body
    }};
}

/// A square in each lane, and how to see a board from it: as eight bytes, one for each ray.
///
/// In such a byte the squares run from low bits to high, so one addition carries along a run.
#[derive(Clone, Copy)]
struct View {
    /// The square's bit.
    square: __m512i,
    /// From [`CROSSING`].
    crossing: __m512i,
    /// From [`COLUMN_GROUPS`].
    groups: __m512i,
    /// From [`STARTS`].
    starts: __m512i,
    /// The first bit of the square's row, in every byte.
    row: __m512i,
}

type Views = [View; 3];

/// The disks of the side to move and of the other side, or what each of them would reverse.
#[derive(Clone, Copy)]
struct Sides {
    mine: Lanes,
    theirs: Lanes,
}

/// A move in each lane, by the side to move or, if that must pass, by the other.
#[derive(Clone, Copy)]
struct Ply {
    passes: Flags,
    legal: Flags,
    after: Sides,
}

#[inline]
#[target_feature(enable = "avx512f")]
fn splat(number: i64) -> __m512i {
    _mm512_set1_epi64(number)
}

#[inline]
#[target_feature(enable = "avx512f")]
fn union(a: Lanes, b: Lanes) -> Lanes {
    each!(a, b => _mm512_or_si512(a, b))
}

/// Each even lane changes places with the next.
#[inline]
#[target_feature(enable = "avx512f")]
fn swapped(lanes: Lanes) -> Lanes {
    each!(lanes => _mm512_shuffle_epi32::<0b0100_1110>(lanes))
}

/// Each lane as an 8×8 matrix of bits, mirrored in its second diagonal.
#[inline]
#[target_feature(enable = "avx512vbmi,gfni")]
fn transposed(lanes: __m512i) -> __m512i {
    _mm512_gf2p8affine_epi64_epi8::<0>(splat(0x0102_0408_1020_4080), lanes)
}

/// Reverses the bits of the [`BACKWARD_BYTES`].
#[inline]
#[target_feature(enable = "avx512vbmi,gfni")]
fn half_reversed(lanes: Lanes) -> Lanes {
    // Given a mask that it can see, the compiler makes two instructions of this one.
    let (bytes, reverse) = (
        black_box(BACKWARD_BYTES),
        splat(0x8040_2010_0804_0201u64 as i64),
    );
    each!(lanes => _mm512_mask_gf2p8affine_epi64_epi8::<0>(lanes, bytes, lanes, reverse))
}

/// The view from the square that each lane plays first.
#[inline]
#[target_feature(enable = "avx512vbmi,gfni")]
fn first_view(mut empty: u64) -> View {
    const PAIRS: [[u8; 16]; 4] = [[0; 16], [8; 16], [16; 16], [24; 16]];
    let (mut listed, mut crossing) = (0, splat(0));
    for pair in 0..4 {
        let square = empty.trailing_zeros() as usize & 63;
        empty &= empty.wrapping_sub(1);
        listed |= (square as i64) << (8 * pair);
        crossing = _mm512_mask_set1_epi64(crossing, 3 << (2 * pair), CROSSING[square] as i64);
    }
    let squares = _mm512_multishift_epi64_epi8(cast(PAIRS), splat(listed));
    let by_row = _mm512_permutexvar_epi64(_mm512_srli_epi64::<3>(squares), cast(STARTS[0]));
    View {
        square: _mm512_rolv_epi64(splat(1), squares),
        crossing,
        groups: _mm512_permutexvar_epi64(squares, cast(COLUMN_GROUPS)),
        starts: _mm512_or_si512(by_row, _mm512_permutexvar_epi64(squares, cast(STARTS[1]))),
        row: _mm512_and_si512(squares, _mm512_set1_epi8(56)),
    }
}

/// The views from the squares that the lanes play at a later turn: [`SECOND`] or [`THIRD`].
#[inline]
#[target_feature(enable = "avx512f")]
fn later_views(first: &View, lanes: [[u64; 8]; 3]) -> Views {
    each!(lanes => View {
        square: _mm512_permutexvar_epi64(cast(lanes), first.square),
        crossing: _mm512_permutexvar_epi64(cast(lanes), first.crossing),
        groups: _mm512_permutexvar_epi64(cast(lanes), first.groups),
        starts: _mm512_permutexvar_epi64(cast(lanes), first.starts),
        row: _mm512_permutexvar_epi64(cast(lanes), first.row),
    })
}

/// The disks on each ray. A row has at most one crossing square in each group of columns, so the
/// parity that the affine instruction takes is that square.
#[inline]
#[target_feature(enable = "avx512vbmi,gfni")]
fn rays(view: Views, disks: Lanes) -> Lanes {
    let row = each!(view, disks => _mm512_multishift_epi64_epi8(view.row, disks));
    let crossing = each!(view, disks => _mm512_and_si512(disks, view.crossing));
    let bytes = black_box(!ROW_BYTES);
    half_reversed(each!(view, row, crossing =>
        _mm512_mask_gf2p8affine_epi64_epi8::<0>(row, bytes, view.groups, crossing)))
}

/// The inverse of [`rays`].
#[inline]
#[target_feature(enable = "avx512vbmi,gfni")]
fn disks(view: Views, rays: Lanes) -> Lanes {
    let lines = half_reversed(rays);
    let rows = each!(lines => transposed(lines));
    let row = each!(lines => _mm512_sad_epu8(_mm512_maskz_mov_epi8(ROW_BYTES, lines), splat(0)));
    let spread = each!(view, rows =>
        _mm512_gf2p8affine_epi64_epi8::<0>(rows, transposed(view.groups)));
    let crossing = each!(view, spread => _mm512_and_si512(spread, view.crossing));
    union(
        crossing,
        each!(view, row => _mm512_rolv_epi64(row, view.row)),
    )
}

/// On each ray, the run of `theirs` from its start, if one of `mine` closes it.
#[inline]
#[target_feature(enable = "avx512vbmi,gfni")]
fn closed_runs(view: Views, mine: Lanes, theirs: Lanes) -> Lanes {
    let past = each!(view, theirs => _mm512_add_epi8(theirs, view.starts));
    each!(view, past, mine => _mm512_subs_epu8(_mm512_and_si512(past, mine), view.starts))
}

/// What either side would reverse from each lane's square, ray by ray.
#[inline]
#[target_feature(enable = "avx512vbmi,gfni")]
fn flips(view: Views, boards: Sides) -> Sides {
    let (mine, theirs) = (rays(view, boards.mine), rays(view, boards.theirs));
    Sides {
        mine: closed_runs(view, mine, theirs),
        theirs: closed_runs(view, theirs, mine),
    }
}

/// Plays each lane's square. `any` is not zero where the side to move has a move on some square.
#[inline]
#[target_feature(enable = "avx512vbmi,gfni")]
fn play(view: Views, Sides { mine, theirs }: Sides, flips: Lanes, any: Lanes) -> Ply {
    let passes = each!(any => _mm512_testn_epi64_mask(any, any));
    let flipped = disks(view, flips);
    let other = each!(passes, mine, theirs => _mm512_mask_blend_epi64(passes, theirs, mine));
    let filled = union(union(mine, theirs), each!(view => view.square));
    let mine = each!(other, flipped => _mm512_andnot_si512(flipped, other));
    Ply {
        passes,
        legal: each!(other, flipped => _mm512_test_epi64_mask(other, flipped)),
        after: Sides {
            mine,
            theirs: each!(filled, mine => _mm512_xor_si512(filled, mine)),
        },
    }
}

/// What a ply gets its player, given the score after it.
#[inline]
#[target_feature(enable = "avx512f")]
fn gain(Ply { legal, .. }: Ply, after: Lanes) -> Lanes {
    each!(legal, after => _mm512_mask_sub_epi64(splat(ILLEGAL), legal, splat(0), after))
}

/// The score of the side with the disks `mine`, given the best gain of the plies from there. If none
/// is legal the game is over, and its `empties` squares go to the winner.
#[inline]
#[target_feature(enable = "avx512vpopcntdq")]
fn settle(mine: Lanes, empties: i64, passes: Flags, best: Lanes) -> Lanes {
    let twice = each!(mine => _mm512_slli_epi64::<1>(_mm512_popcnt_epi64(mine)));
    let lead = each!(twice => _mm512_add_epi64(twice, splat(empties - 64)));
    let share = each!(lead => _mm512_min_epi64(_mm512_slli_epi64::<2>(lead), splat(empties)));
    let last =
        each!(lead, share => _mm512_add_epi64(lead, _mm512_max_epi64(share, splat(-empties))));
    let over = each!(best => _mm512_cmpeq_epi64_mask(best, splat(ILLEGAL)));
    let score = each!(best, passes => _mm512_mask_sub_epi64(best, passes, splat(0), best));
    each!(over, score, last => _mm512_mask_blend_epi64(over, score, last))
}

/// The scores with one empty square.
#[inline]
#[target_feature(enable = "avx512vbmi,avx512vpopcntdq,gfni")]
fn one(view: Views, boards: Sides) -> Lanes {
    let (
        Sides {
            mine: won,
            theirs: lost,
        },
        mine,
    ) = (flips(view, boards), boards.mine);
    let held = each!(mine => _mm512_popcnt_epi64(mine));
    let moves = each!(won => _mm512_test_epi64_mask(won, won));
    let stuck = each!(lost => _mm512_testn_epi64_mask(lost, lost));
    let gets_square = each!(moves, stuck, held =>
        moves | _mm512_mask_cmpge_epi64_mask(stuck, held, splat(32)));
    let kept = each!(held, lost => _mm512_sub_epi64(held, _mm512_popcnt_epi64(lost)));
    let held = each!(kept, moves, held, won =>
        _mm512_mask_add_epi64(kept, moves, held, _mm512_popcnt_epi64(won)));
    let rest = each!(gets_square => _mm512_mask_blend_epi64(gets_square, splat(64), splat(62)));
    each!(held, rest => _mm512_sub_epi64(_mm512_add_epi64(held, held), rest))
}

/// The scores with two empty squares, which are those of a pair of lanes.
#[inline]
#[target_feature(enable = "avx512vbmi,avx512vpopcntdq,gfni")]
fn two(view: Views, boards: Sides) -> Lanes {
    let Sides { mine, theirs } = flips(view, boards);
    let ply = play(
        view,
        boards,
        union(mine, theirs),
        union(mine, swapped(mine)),
    );
    let last = Sides {
        mine: swapped(ply.after.mine),
        theirs: swapped(ply.after.theirs),
    };
    let gain = gain(ply, swapped(one(view, last)));
    let other = swapped(gain);
    settle(
        boards.mine,
        2,
        ply.passes,
        each!(gain, other => _mm512_max_epi64(gain, other)),
    )
}

/// The scores with three empty squares, which are those of the three vectors.
#[inline]
#[target_feature(enable = "avx512vbmi,avx512vpopcntdq,gfni")]
fn three(first: &View, boards: Sides) -> Lanes {
    let view = later_views(first, SECOND);
    let Sides { mine, theirs } = flips(view, boards);
    let any = _mm512_or_si512(_mm512_or_si512(mine[0], mine[1]), mine[2]);
    let ply = play(view, boards, union(mine, theirs), [any; 3]);
    let gain = gain(ply, two(later_views(first, THIRD), ply.after));
    let best = _mm512_max_epi64(_mm512_max_epi64(gain[0], gain[1]), gain[2]);
    settle(boards.mine, 3, ply.passes, [best; 3])
}

/// The exact score of a position with four empty squares, if the side to move has a move.
#[inline]
#[target_feature(enable = "avx512vbmi,avx512vpopcntdq,gfni")]
pub fn score(board: Board) -> Option<i32> {
    // The three vectors are alike so far, and the compiler keeps only one.
    let view = [first_view(board.empty()); 3];
    let [mine, theirs] = [
        [splat(board.mine as i64); 3],
        [splat(board.theirs as i64); 3],
    ];
    let flips = flips(view, Sides { mine, theirs }).mine;
    if _mm512_test_epi64_mask(flips[0], flips[0]) == 0 {
        return None;
    }
    let ply = play(view, Sides { mine, theirs }, flips, [splat(1); 3]);
    Some(_mm512_reduce_max_epi64(gain(ply, three(&view[0], ply.after))[0]) as i32)
}
