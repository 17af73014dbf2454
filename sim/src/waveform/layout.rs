//! GTKWave's save file: which signals to show, in the order in which the chip is best explained.

use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault};
use std::path::Path;

use rustc_hash::FxHasher;
use tttm_netlist::{Role, SignalInfo};
use tttm_support::files;
use tttm_waveform::vcd_path;

use super::Files;
use crate::{Design, Error};

/// Starts the first line, which ends in a checksum of the rest.
const SEAL: &str = "[*] tttm replaces this layout only while it is unchanged: ";

/// The window, and the part of its width that is left for the waves.
const WINDOW: (u32, u32) = (1400, 900);
const NAMES_WIDTH: u32 = 260;
const WAVES_WIDTH: u32 = 780;

// The bits of GTKWave's `@` lines.
const HEX: u32 = 0x2;
const DECIMAL: u32 = 0x4;
const BINARY: u32 = 0x8;
const RIGHT_JUSTIFIED: u32 = 0x20;
const BLANK: u32 = 0x200;
const COLLAPSED: u32 = 0x1000;
const CLOSED: u32 = 0x40_0000;
const GROUP_BEGIN: u32 = 0x80_0000;
const GROUP_END: u32 = 0x100_0000;

enum Fold {
    Open,
    Closed,
}

/// Each group lists the starts of paths in the chip. A `$` ends a whole path.
const GROUPS: &[(&str, Fold, &[&str])] = &[
    ("Inputs", Fold::Open, &["clk", "pb_", "s$"]),
    (
        "State (q), mode, rule",
        Fold::Open,
        &[
            "controller.state.q$",
            "datapath.mode_master.mode$",
            "datapath.decision.rule$",
        ],
    ),
    ("Board", Fold::Open, &["sq"]),
    ("Lamps", Fold::Open, &["led_"]),
    (
        "Move clock",
        Fold::Open,
        &["time_", "datapath.timer.minute_is_up"],
    ),
    (
        "Decision",
        Fold::Open,
        &[
            "datapath.decision.opponent.io.start",
            "datapath.decision.opponent.io.rule",
            "datapath.decision.opponent.io.done",
            "datapath.decision.opponent.io.square",
        ],
    ),
    ("Control signals", Fold::Closed, &["controller.control."]),
    ("Status signals", Fold::Closed, &["controller.status."]),
    (
        "Mode Master",
        Fold::Closed,
        &["datapath.mode_master.games_", "datapath.mode_master.mode_"],
    ),
];

/// Writes the layout for a waveform of `picoseconds`, unless the user has changed the one there.
pub fn write(paths: &Files, design: &Design, picoseconds: u64) -> Result<(), Error> {
    if paths.gtkw.exists() && !is_untouched(&paths.gtkw) {
        return Ok(());
    }
    let mut lines = Vec::new();
    for (key, path) in [("dumpfile", &paths.vcd), ("savefile", &paths.gtkw)] {
        let name = path.file_name().and_then(|name| name.to_str());
        let name = name.filter(|name| !name.contains(char::is_control));
        lines.extend(name.map(|name| format!("[{key}] \"{name}\"")));
    }
    // At zoom z, 200 pixels span 2 to the power of -z time units.
    let zoom = -(picoseconds.max(1) as f64 * 200.0 / f64::from(WAVES_WIDTH)).log2();
    lines.extend([
        "[timestart] 0".into(),
        format!("[size] {} {}", WINDOW.0, WINDOW.1),
        format!("*{zoom:.3}{}", " -1".repeat(27)),
        format!("[treeopen] {}.", design.name()),
        format!("[signals_width] {NAMES_WIDTH}"),
    ]);

    let chip = design.chip_path();
    if !chip.is_empty() {
        let pins = design.pins(Role::Input).chain(design.pins(Role::Output));
        group(&mut lines, design, "Front end", &Fold::Open, pins);
    }
    for (name, fold, starts) in GROUPS {
        let signals = starts.iter().flat_map(|start| {
            let start = format!("{chip}{start}");
            let signals = design.signals().iter();
            signals.filter(move |signal| format!("{}$", signal.path).starts_with(&start))
        });
        group(&mut lines, design, name, fold, signals);
    }
    let body = lines.join("\n") + "\n";
    Ok(files::write(
        &paths.gtkw,
        format!("{}\n{body}", seal(&body)),
    )?)
}

fn group<'a>(
    lines: &mut Vec<String>,
    design: &Design,
    name: &str,
    fold: &Fold,
    signals: impl Iterator<Item = &'a SignalInfo>,
) {
    let (closed, hidden) = match fold {
        Fold::Open => (0, 0),
        Fold::Closed => (CLOSED, CLOSED | COLLAPSED),
    };
    lines.push(format!("@{:x}\n-{name}", GROUP_BEGIN | BLANK | closed));
    for signal in signals {
        let (format, range) = match signal.width {
            _ if !signal.labels.is_empty() => (HEX, String::new()),
            1 => (BINARY, String::new()),
            // Sets of squares and symbols read best as bits.
            9 => (BINARY, "[8:0]".into()),
            2 if !signal.name.starts_with("games") => (BINARY, "[1:0]".into()),
            width => (DECIMAL, format!("[{}:0]", width - 1)),
        };
        lines.push(format!(
            "@{:x}\n{}.{}{range}",
            format | RIGHT_JUSTIFIED,
            design.name(),
            vcd_path(&signal.path)
        ));
    }
    lines.push(format!("@{:x}\n-{name}", GROUP_END | BLANK | hidden));
}

fn seal(body: &str) -> String {
    let checksum = BuildHasherDefault::<FxHasher>::new().hash_one(body);
    format!("{SEAL}{checksum:016x}")
}

fn is_untouched(path: &Path) -> bool {
    fs::read_to_string(path)
        .is_ok_and(|text| (text.split_once('\n')).is_some_and(|(first, body)| first == seal(body)))
}
