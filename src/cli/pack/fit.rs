//! `pack fit`: the course's operations on one piece.

use std::path::PathBuf;

use serde_json::json;

use crate::{
    cli::{Context, Done, options::within, output::telling},
    packing::{
        Board, Piece, Place, Shape,
        read::{read_board, read_shape},
        try_fit,
    },
    size::Size,
    text::{count, quoted},
};

/// The arguments of `pack fit`.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").required(true))]
pub struct Args {
    /// The board: . or a space for empty, # for blocked, or IJLOSTZ; - for standard input
    #[arg(long, value_name = "FILE")]
    board: PathBuf,
    /// The board's size, where blank lines or lost spaces leave it open
    #[arg(long, value_name = "ROWSxCOLS")]
    size: Option<Size>,
    /// One of IJLOSTZ
    #[arg(long, value_name = "L", group = "what", value_parser = parse_piece)]
    piece: Option<Piece>,
    /// Any shape matrix, written as a board is
    #[arg(long, value_name = "FILE", group = "what")]
    shape: Option<PathBuf>,
    /// Clockwise quarter turns [default: the best of 0 to 3, or 0 with --row]
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = within(0..=3usize))]
    turns: Option<usize>,
    /// The row of the matrix's upper left corner, from 1 at the top
    #[arg(long, value_name = "R", requires = "col", allow_negative_numbers = true, value_parser = within(1..=usize::from(u16::MAX)))]
    row: Option<usize>,
    /// Its column, from 1 at the left
    #[arg(long, value_name = "C", requires = "row", allow_negative_numbers = true, value_parser = within(1..=usize::from(u16::MAX)))]
    col: Option<usize>,
}

fn parse_piece(text: &str) -> Result<Piece, String> {
    let piece = text.trim().parse().ok().and_then(Piece::from_letter);
    piece.ok_or_else(|| {
        format!(
            "{} is not a piece: use one of the letters IJLOSTZ",
            quoted(text)
        )
    })
}

/// Runs `pack fit`.
pub fn run(args: &Args, context: &mut Context) -> Done {
    if args.board == *"-" && args.shape.as_ref() == Some(&args.board) {
        return Err(crate::cli::Failure::usage(
            "only one of --board and --shape can be standard input",
        ));
    }
    let board = telling(&args.board, read_board(&args.board, args.size)?);
    let shape = match (args.piece, &args.shape) {
        (Some(piece), _) => piece.shape(),
        (None, path) => {
            let path = path.as_deref().unwrap_or("-".as_ref());
            telling(path, read_shape(path)?)
        }
    };
    let corner = |place: Place| (place.row, place.col, place.turns);
    let place = match (args.row.zip(args.col), args.turns) {
        (Some((row, col)), turns) => Some((row, col, turns.unwrap_or(0))),
        (None, Some(turns)) => board
            .best_place_for_rotation(&shape.turned(turns))
            .map(|place| corner(Place { turns, ..place })),
        (None, None) => board.best_place(&shape).map(corner),
    };
    match place {
        Some((row, col, turns)) => report(board, &shape.turned(turns), (row, col, turns), context),
        None => {
            let fields = json!({
                "fits": false, "row": null, "col": null, "turns": args.turns, "score": null,
                "slice": null, "end_row": null, "end_col": null, "board": board.lines(' '),
            });
            context
                .out
                .answer(fields, || format!("{board}\n\nIt fits nowhere."))
        }
    }
}

fn report(
    mut board: Board,
    shape: &Shape,
    (row, col, turns): (usize, usize, usize),
    context: &mut Context,
) -> Done {
    let slice = board.slice(shape, row, col);
    let fit = slice.as_ref().map(|slice| try_fit(&slice.cells, shape));
    let fits = fit.is_some_and(|fit| fit.fits);
    if fits {
        board.place(shape, row, col)?;
    }
    let fields = json!({
        "fits": fits, "row": row, "col": col, "turns": turns, "score": fit.map(|fit| fit.score),
        "slice": slice.as_ref().map(|slice| slice.cells.lines(' ')),
        "end_row": slice.as_ref().map(|slice| slice.end_row),
        "end_col": slice.as_ref().map(|slice| slice.end_col),
        "board": board.lines(' '),
    });
    context.out.answer(fields, || {
        let place = format!("at row {row}, column {col} after {}", count(turns, "turn"));
        let Some((slice, fit)) = slice.zip(fit) else {
            return format!("{board}\n\nThere is no slice {place}: part of it is off the board.");
        };
        format!(
            "{board}\n\nIt {} {place}, with fill score {}.\nThe slice ends at row {}, column {}:\n{}",
            if fits { "fits" } else { "does not fit" },
            fit.score,
            slice.end_row,
            slice.end_col,
            slice.cells
        )
    })
}
