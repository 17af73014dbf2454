//! `tttm boards`

use std::path::PathBuf;

use tttm_support::words::columns;
use tttm_synth::FrontEnd;
use tttm_synth::board::Board;

use super::synth::front_ends;
use crate::Verdict;

/// List the boards, or print how to wire one
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  \
    tttm boards\n  \
    tttm boards icebreaker --io matrix")]
pub struct Args {
    /// Print the wiring of this board, or of this board file
    #[arg(value_name = "NAME")]
    board: Option<PathBuf>,
    /// Only for this front end
    #[arg(long, value_name = "NAME", requires = "board", ignore_case = true, value_parser = front_ends())]
    io: Option<FrontEnd>,
}

pub fn run(args: Args) -> anyhow::Result<Verdict> {
    let Some(board) = args.board else {
        let mut rows = vec![["Board", "FPGA", "Clock", "Front ends", "Title"].map(String::from)];
        rows.extend(Board::all().into_iter().map(row));
        say!("{}", columns(&rows));
        return Ok(Verdict::Pass);
    };
    let board = Board::find(&board)?;
    let front_ends = args
        .io
        .map_or_else(|| board.front_ends().collect(), |io| vec![io]);
    let mut tables = Vec::new();
    for front_end in front_ends {
        tables.push(board.wiring(front_end)?.table());
    }
    say!("{}", tables.join("\n").trim_end());
    Ok(Verdict::Pass)
}

fn row(board: Board) -> [String; 5] {
    let front_ends: Vec<_> = board.front_ends().map(FrontEnd::name).collect();
    let clock = format!("{} MHz", board.mhz());
    [
        board.name,
        board.fpga.to_string(),
        clock,
        front_ends.join(", "),
        board.title,
    ]
}
