//! Bitboards, kernels and the evaluation.

use super::super::general::General;
use super::super::search::{DISK, Rules};
use super::super::standard::board::{Board, Squares};
use super::super::standard::kernel::Kernel;
use super::super::standard::network::Network;
use super::super::standard::{Standard, last, ranking::Ranking, stability};
use super::super::tree::{disks, standard_board};
use super::random_position;
use crate::game::Game;
use crate::reversi::{Move, Reversi};
use crate::search::cpu::{AnyCpu, Portable, with_cpu};
use crate::seed::SeededRng;

/// Boards of every density, most of which no game reaches.
fn noisy_boards(count: u64) -> impl Iterator<Item = Board> {
    (0..count).map(|seed| {
        let mut rng = SeededRng::new(seed);
        let filled = (0..=seed % 4).fold(0, |filled, _| filled | rng.next_u64());
        let mine = (0..=seed / 4 % 3).fold(filled, |mine, _| mine & rng.next_u64());
        Board {
            mine,
            theirs: filled ^ mine,
        }
    })
}

fn evaluate<K: Kernel>(kernel: K, board: Board) -> i32 {
    Standard {
        kernel,
        network: Network::built_in(),
    }
    .evaluate(&board)
}

fn assert_rules_agree<R: Rules>(
    rules: R,
    position: &Reversi,
    stride: usize,
    convert: impl Fn(&Reversi) -> R::Board,
) {
    let board = convert(position);
    let mut expected = Vec::new();
    for mv in position.legal_moves() {
        let Move::Place(square) = mv else { continue };
        let bit = square.row() * stride + square.col();
        assert_eq!(
            rules.key(&rules.play(&board, bit)),
            rules.key(&convert(&position.after(mv)))
        );
        expected.push(bit);
    }
    assert_eq!(rules.moves(&board).collect::<Vec<_>>(), expected);
    assert_eq!(rules.empties(&board), position.empty_cells());
    assert_eq!(rules.final_score(&board), position.final_score());
}

#[test]
fn bitboards_follow_the_plain_rules() {
    let rules = Standard {
        kernel: Portable,
        network: Network::built_in(),
    };
    for seed in 0..240 {
        assert_rules_agree(
            rules,
            &random_position(8, seed, seed as usize % 60),
            8,
            standard_board,
        );
    }
}

#[test]
fn wide_bitboards_follow_the_plain_rules() {
    fn check<const WORDS: usize>(size: usize) {
        let rules = General::<WORDS>::new(size);
        for tenths in 0..10 {
            let position = random_position(size, tenths, size * size * tenths as usize / 10);
            assert_rules_agree(&rules, &position, size + 1, |position| {
                let [mine, theirs] = disks(position, size + 1);
                rules.board(mine, theirs)
            });
        }
    }
    [4, 6, 10].into_iter().for_each(check::<2>);
    [12, 16].into_iter().for_each(check::<5>);
    [18, 26].into_iter().for_each(check::<11>);
}

#[test]
fn every_kernel_agrees_with_the_portable_one() {
    for any in AnyCpu::available() {
        with_cpu!(any, kernel => for board in noisy_boards(3000) {
            assert_eq!(kernel.moves(board), Portable.moves(board));
            for square in Squares(board.empty()) {
                assert_eq!(kernel.flips(board, square), Portable.flips(board, square));
            }
            assert_eq!(kernel.indices(board), Portable.indices(board));
            assert_eq!(evaluate(kernel, board), evaluate(Portable, board));
        });
    }
}

/// Boards with `empties` empty squares and any share of the disks, so that passes and early ends come up.
fn nearly_full_boards(count: u64, empties: usize) -> impl Iterator<Item = Board> {
    (0..count).map(move |seed| {
        let (mut rng, mut squares) = (SeededRng::new(seed), Vec::from_iter(0..64));
        rng.shuffle(&mut squares);
        let (filled, share) = (
            squares[empties..].iter().map(|square| 1u64 << square),
            rng.fraction(),
        );
        let mine = filled.clone().filter(|_| rng.fraction() < share).sum();
        Board {
            mine,
            theirs: filled.sum::<u64>() ^ mine,
        }
    })
}

#[test]
fn every_kernel_solves_the_last_four_squares_as_plain_minimax_does() {
    for board in nearly_full_boards(3000, 4) {
        let (score, can_move) = (last::few(Portable, board), Portable.moves(board) != 0);
        for any in AnyCpu::available() {
            let answers =
                with_cpu!(any, kernel => [score, score + 2].map(|goal| kernel.four(board, goal)));
            assert_eq!(
                answers,
                [true, false].map(|reached| can_move.then_some(reached)),
                "{board:?}"
            );
        }
    }
}

#[test]
fn every_kernel_ranks_moves_alike() {
    let ranked = |any: AnyCpu, board: Board| {
        let (moves, mut ranking) = (Portable.moves(board), Ranking::default());
        let first = with_cpu!(any, kernel => kernel.rank(board, moves, &mut ranking));
        let keys = std::iter::successors(Some(first), |&key| Some(ranking.after(key)));
        let keys = keys.take(moves.count_ones() as usize);
        keys.map(|key| (key, ranking.child(key)))
            .collect::<Vec<_>>()
    };
    let mut longest = 0;
    for board in nearly_full_boards(1000, 11).filter(|&board| Portable.moves(board) != 0) {
        let expected = ranked(AnyCpu::Portable(Portable), board);
        assert!(expected.is_sorted_by(|a, b| a.0 < b.0));
        longest = longest.max(expected.len());
        for any in AnyCpu::available() {
            assert_eq!(ranked(any, board), expected);
        }
    }
    assert!(longest > 8);
}

#[test]
fn the_evaluation_has_the_symmetries_of_the_board() {
    let transposed = |disks| {
        Squares(disks)
            .map(|square| 1 << (square % 8 * 8 + square / 8))
            .sum()
    };
    for board in noisy_boards(500) {
        for mirror in [u64::swap_bytes, u64::reverse_bits, transposed] {
            let image = Board {
                mine: mirror(board.mine),
                theirs: mirror(board.theirs),
            };
            assert_eq!(evaluate(Portable, image), evaluate(Portable, board));
        }
    }
}

#[test]
fn the_built_in_weights_foresee_the_final_score() {
    let errors = (0..60).map(|seed| {
        let position = random_position(8, seed, 8);
        (evaluate(Portable, standard_board(&position)) / DISK - super::plain_score(&position)).abs()
    });
    // Always guessing a draw would be out by about 18 disks.
    assert!(errors.sum::<i32>() < 60 * 7);
    assert!(evaluate(Portable, Board::START).abs() < 4 * DISK);
}

#[test]
fn stable_disks_are_never_reversed() {
    let mut found = 0;
    for (seed, mut board) in noisy_boards(3000).enumerate() {
        let stable = stability::stable(board.mine, board.empty())
            | stability::stable(board.theirs, board.empty());
        found += stable.count_ones();
        let mut rng = SeededRng::new(seed as u64);
        for _ in 0..60 {
            board = match rng.pick(&Squares(Portable.moves(board)).collect::<Vec<_>>()) {
                Some(square) => {
                    let flips = Portable.flips(board, square);
                    assert_eq!(flips & stable, 0);
                    board.after(square, flips)
                }
                None => board.passed(),
            };
        }
    }
    assert!(found > 10_000);
}

#[test]
fn weights_of_another_format_are_refused() {
    assert!(Network::new(b"plyground-net 2\nshort").is_none());
    assert!(Network::new(&vec![0; 5 << 20]).is_none());
}

#[test]
fn perft_counts_passes_and_finished_games_as_the_plain_rules_do() {
    for seed in 0..40 {
        let position = random_position(8, seed, seed as usize % 8);
        assert_eq!(super::super::perft(&position, 7), position.perft(7));
    }
}
