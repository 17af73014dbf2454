//! `tttm boards`

use std::path::PathBuf;

use tttm_fpga::Board;
use tttm_support::words::columns;
use tttm_synth::{FrontEnd, board};

use super::synth::{front_ends, warn};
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
        rows.extend(board::all().iter().map(row));
        say!("{}", columns(&rows));
        return Ok(Verdict::Pass);
    };
    let board = board::find(board)?;
    let wanted = args
        .io
        .map_or_else(|| own_front_ends(&board), |io| vec![io]);
    let (mut tables, mut refusals) = (Vec::new(), Vec::new());
    for front_end in wanted {
        match board::wiring(&board, Some(front_end)) {
            Ok(wiring) => {
                warn(&wiring);
                tables.push(wiring.table());
            }
            Err(refusal) => refusals.push(refusal),
        }
    }
    // A clock that is no use to the console still serves the other front ends.
    if tables.is_empty() {
        return Err(refusals.remove(0).into());
    }
    say!("{}", tables.join("\n").trim_end());
    for refusal in refusals {
        note!("warning: {refusal}");
    }
    Ok(Verdict::Pass)
}

/// Those that it has pins for, with its default first.
fn own_front_ends(board: &Board) -> Vec<FrontEnd> {
    let mut names: Vec<_> = board.front_ends().collect();
    names.sort_by_key(|&name| Some(name) != board.usual_front_end());
    names.iter().filter_map(|name| name.parse().ok()).collect()
}

fn row(board: &Board) -> [String; 5] {
    let front_ends: Vec<_> = own_front_ends(board).iter().map(|io| io.name()).collect();
    let tool = board.fpga.family.vendor_tool();
    let needs = tool.map_or(String::new(), |tool| format!(" (needs {tool})"));
    [
        board.name.clone(),
        board.fpga.to_string(),
        format!("{} MHz", board.mhz()),
        front_ends.join(", "),
        format!("{}{needs}", board.title),
    ]
}
