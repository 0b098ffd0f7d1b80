//! Disks that can never be reversed, which cap the opponent's final score.

const LEFT: u64 = 0x0101_0101_0101_0101;
const RIGHT: u64 = LEFT << 7;
const TOP_AND_BOTTOM: u64 = 0xff00_0000_0000_00ff;
const BORDER: u64 = LEFT | RIGHT | TOP_AND_BOTTOM;

/// Some of the stable ones among `disks`: those that, along each of their four lines, lie in a
/// full line, at the border, or next to another stable disk of their colour.
#[inline(always)]
pub fn stable(disks: u64, empty: u64) -> u64 {
    let rows = !open_rows(empty) | LEFT | RIGHT;
    let columns = !open_columns(empty) | TOP_AND_BOTTOM;
    let falling = !open_diagonals::<9>(empty, RIGHT, LEFT) | BORDER;
    let rising = !open_diagonals::<7>(empty, LEFT, RIGHT) | BORDER;
    let mut stable = disks & rows & columns & falling & rising;
    loop {
        // A shift that wraps lands on the border, where that line is safe already.
        let beside = |step: u32| stable << step | stable >> step;
        let more = disks
            & (rows | beside(1))
            & (columns | beside(8))
            & (falling | beside(9))
            & (rising | beside(7));
        if more == stable {
            return stable;
        }
        stable = more;
    }
}

#[inline(always)]
fn open_rows(mut empty: u64) -> u64 {
    empty |= empty >> 4;
    empty |= empty >> 2;
    empty |= empty >> 1;
    (empty & LEFT) * 0xff
}

#[inline(always)]
fn open_columns(mut empty: u64) -> u64 {
    empty |= empty.rotate_left(32);
    empty |= empty.rotate_left(16);
    empty | empty.rotate_left(8)
}

/// The diagonals with an empty square. They leave the board at `last` going up and `first` going down.
#[inline(always)]
fn open_diagonals<const STEP: u32>(empty: u64, last: u64, first: u64) -> u64 {
    let (mut up, mut down) = (empty, empty);
    let (mut can_rise, mut can_fall) = (!last, !first);
    for shift in [STEP, 2 * STEP, 4 * STEP] {
        up |= (up & can_rise) << shift;
        down |= (down & can_fall) >> shift;
        can_rise &= can_rise >> shift;
        can_fall &= can_fall << shift;
    }
    up | down
}
