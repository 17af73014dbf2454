//! Times our simulator against Verilator, CXXRTL, Icarus and rust-hdl's in one run, and prints the ratios.

mod ours;
mod peers;
mod processes;

use std::process::Command;
use std::time::Instant;

use tttm_hdl::{Minute, Opponent};
use tttm_sim::Design;
use tttm_sim::replay::MINUTE_CYCLES;
use tttm_sim::soak::Stimulus;
use tttm_synth::Verilog;

use peers::Peer;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const ROUNDS: usize = 9;
/// Icarus takes many seconds over a round.
const PROCESS_ROUNDS: usize = 2;
const CYCLES: u64 = 1 << 21;
/// rust-hdl's own simulator is given fewer.
const SLOW_CYCLES: u64 = 1 << 11;
const RECORDED_CYCLES: u64 = 1 << 18;
const SOAKED_CYCLES: u64 = 1 << 27;

/// One timed simulation, and a hash of every output on every cycle of it.
struct Run {
    seconds: f64,
    hash: u64,
}

impl Run {
    fn since(start: Instant, hash: u64) -> Self {
        let seconds = start.elapsed().as_secs_f64();
        Self { seconds, hash }
    }
}

/// One lane of the soak test's input: games, glitches and resets.
fn busy() -> Vec<u16> {
    let mut stimulus = Stimulus::new(1, 0);
    let next = |_| {
        stimulus.advance();
        stimulus.lane(0) as u16
    };
    (0..1 << 16).map(next).collect()
}

/// ENTER four times to start a game, and then a user who thinks while the timer counts.
fn idle() -> Vec<u16> {
    let enter = |cycle| u16::from(cycle < 64 && cycle % 16 >= 8) << 1;
    (0..1 << 16).map(enter).collect()
}

/// Our time and the peer's, in each round. The two sides take turns.
fn rounds(count: usize, round: impl Fn() -> Outcome<[f64; 2]>) -> Outcome<Vec<[f64; 2]>> {
    (0..count).map(|_| round()).collect()
}

/// Our time, and that of the fastest peer.
fn agreed(ours: Run, peers: &[Peer], input: &[u16], cycles: u64) -> Outcome<[f64; 2]> {
    let mut fastest = f64::MAX;
    for peer in peers {
        let theirs = peer.run(input, cycles)?;
        if ours.hash != theirs.hash {
            return Err("the two simulators' outputs differ".into());
        }
        fastest = fastest.min(theirs.seconds);
    }
    Ok([ours.seconds, fastest])
}

/// The least, the median and the greatest.
fn spread(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    [0, values.len() / 2, values.len() - 1].map(|place| values[place])
}

fn print_row(work: &str, peer: &str, rounds: &[[f64; 2]], show: impl Fn(f64) -> String) {
    let [ours, theirs] = [0, 1].map(|side| show(spread(rounds.iter().map(|it| it[side]))[1]));
    let [least, median, most] = spread(rounds.iter().map(|[ours, theirs]| theirs / ours));
    println!("| {work} | {peer} | {ours} | {theirs} | {median:.1}× | {least:.1} to {most:.1} |");
}

fn rate(cycles: u64) -> impl Fn(f64) -> String {
    move |seconds| format!("{:.1} M cycles/s", cycles as f64 / seconds / 1e6)
}

fn main() -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    let expert = Opponent::default();
    let real_minute = Minute::at_clock_hz(tttm_sim::CLOCK_HZ)?;
    let design = Design::chip(&expert, real_minute);
    eprintln!("building the peers");
    peers::prepare(folder, &Verilog::chip(&expert, real_minute)?)?;
    let verilators = Peer::verilators(folder, false)?;
    let traced = Peer::verilators(folder, true)?;
    let cxxrtl = vec![Peer::cxxrtl(folder)?];
    let tttm = processes::build_tttm()?;

    println!("| Work | Peer | tttm | The peer | Ratio | Its range |\n|---|---|---|---|---|---|");
    let (busy, idle) = (busy(), idle());
    for (name, peers) in [("Verilator", &verilators), ("CXXRTL", &cxxrtl)] {
        for (work, input) in [
            ("One chip, busy inputs", &busy),
            ("One chip, idle inputs", &idle),
        ] {
            let round = || agreed(ours::run(&design, input, CYCLES)?, peers, input, CYCLES);
            print_row(work, name, &rounds(ROUNDS, round)?, rate(CYCLES));
        }
    }

    let times = rounds(ROUNDS, || {
        let [_, theirs] = agreed(
            ours::run(&design, &busy, CYCLES)?,
            &verilators,
            &busy,
            CYCLES,
        )?;
        let scale = (SOAKED_CYCLES / CYCLES) as f64;
        Ok([ours::soak(&design, SOAKED_CYCLES)?, theirs * scale])
    })?;
    print_row(
        "Soak on one core, with its checks",
        "Verilator",
        &times,
        rate(SOAKED_CYCLES),
    );

    let times = rounds(ROUNDS, || {
        let ours = ours::record(&design, &busy, RECORDED_CYCLES, &folder.join("ours.vcd"))?;
        agreed(ours, &traced, &busy, RECORDED_CYCLES)
    })?;
    print_row(
        "A VCD of all signals",
        "Verilator `--trace`",
        &times,
        rate(RECORDED_CYCLES),
    );

    let times = rounds(ROUNDS, || {
        let theirs = ours::run_on_rust_hdl(&design, &busy, SLOW_CYCLES)?.seconds;
        let scale = (CYCLES / SLOW_CYCLES) as f64;
        Ok([ours::run(&design, &busy, CYCLES)?.seconds, theirs * scale])
    })?;
    print_row("One chip, busy inputs", "rust-hdl", &times, |seconds| {
        format!("{:.0} k cycles/s", CYCLES as f64 / seconds / 1e3)
    });

    let minute = Minute::from_cycles(MINUTE_CYCLES)?;
    let (the_18, all) = (tttm_testgames::builtin(), processes::expert_games());
    for (command, games) in [("replay", the_18), ("verify", all)] {
        let times = rounds(PROCESS_ROUNDS, || {
            let ours = processes::seconds(Command::new(&tttm).arg(command))?;
            Ok([ours, processes::icarus(folder, &games, minute)?])
        })?;
        print_row(
            &format!("`{command}`, the whole process"),
            "Icarus",
            &times,
            |seconds| format!("{:.0} ms", 1e3 * seconds),
        );
    }
    Ok(())
}
