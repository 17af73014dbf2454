//! Waveforms, as a reader that did not write them sees them, and as GTKWave does.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::{TempDir, tempdir};
use tttm_netlist::Role;
use tttm_sim::replay::replay_recorded;
use tttm_sim::waveform::Files;
use tttm_sim::{CLOCK_HZ, Design, Engine, EngineKind, Error, Keep};
use tttm_testgames::{Sitting, builtin, find_builtin};
use tttm_waveform::{Recorder, vcd_path};

use crate::{chip, chip_with_minute};

/// Each signal's changes, as wellen reads them: the time, and the value as text.
pub fn changes(vcd: &Path) -> HashMap<String, Vec<(u64, String)>> {
    let mut wave = wellen::simple::read(vcd).unwrap();
    let hierarchy = wave.hierarchy();
    assert_eq!(hierarchy.timescale().unwrap().unit.to_exponent(), Some(-12));
    let variables = hierarchy.all_vars().map(|variable| &hierarchy[variable]);
    let (names, signals): (Vec<_>, Vec<_>) = variables
        .map(|variable| (variable.full_name(hierarchy), variable.signal_ref()))
        .unzip();
    wave.load_signals(&signals);
    let history = |signal| {
        let changes = wave.get_signal(signal).unwrap().iter_changes();
        changes.map(|(at, value)| (wave.time_table()[at as usize], value.to_string()))
    };
    let histories = signals.iter().map(|&signal| history(signal).collect());
    names.into_iter().zip(histories).collect()
}

fn game(name: &str) -> Sitting {
    find_builtin(name).unwrap().1
}

fn record_as(name: &str, design: &Design, kind: EngineKind, game: &Sitting) -> (TempDir, Files) {
    let folder = tempdir().unwrap();
    let files = Files::at(&folder.path().join(format!("{name}.vcd")));
    replay_recorded(design, kind, game, &files, &|_| ()).unwrap();
    (folder, files)
}

fn record(design: &Design, game: &Sitting) -> (TempDir, Files) {
    record_as("game", design, EngineKind::Compiled, game)
}

#[test]
fn every_signal_has_the_reference_engines_value_on_every_cycle() {
    let design = chip("expert");
    let (_folder, files) = record(&design, &game("refused-moves"));
    let changes = changes(&files.vcd);
    let signals = design.signals().iter();
    let signals: Vec<_> = signals
        .filter(|signal| signal.role != Role::Constant)
        .collect();
    assert_eq!(changes.len(), signals.len());
    let shown = |path: &str, time: u64| {
        let history = &changes[&format!("tttm.{}", vcd_path(path))];
        &history[history.partition_point(|(at, _)| *at <= time) - 1].1
    };

    let mut reference = design.engine(EngineKind::RustHdl, Keep::All).unwrap();
    let ids: Vec<_> = signals.iter().map(|signal| signal.id).collect();
    let mut values = vec![0; ids.len()];
    let falling_edges = changes["tttm.clk"].iter().filter(|(_, level)| level == "0");
    assert!(falling_edges.clone().count() > 300);
    for (cycle, &(time, _)) in (0..).zip(falling_edges) {
        assert_eq!(time, cycle * 83_334, "a cycle of 12 MHz, in picoseconds");
        for pin in design.pins(Role::Input) {
            reference.set(
                pin.id,
                u64::from_str_radix(shown(&pin.path, time), 2).unwrap(),
            );
        }
        reference.read_many(&ids, &mut values);
        for (signal, &value) in signals.iter().zip(&values) {
            let bits = format!("{value:00$b}", signal.width);
            let expected = signal.labels.get(value as usize).unwrap_or(&bits);
            assert_eq!(shown(&signal.path, time), expected, "{}", signal.path);
        }
        reference.step();
    }
}

#[test]
fn the_state_the_rule_and_the_mode_show_as_names() {
    let (_folder, files) = record(&chip("expert"), &game("expert-again"));
    let changes = changes(&files.vcd);
    let values = |path: &str| changes[path].iter().map(|(_, value)| value.as_str());
    assert!(values("tttm.datapath.mode_master.mode").eq(["Expert", "Beginner", "Expert"]));
    assert!(
        values("tttm.controller.state.q")
            .take(2)
            .eq(["Reset", "AskSymbol"])
    );
    assert!(
        values("tttm.datapath.decision.rule")
            .take(3)
            .eq(["none", "centre", "block"])
    );
}

#[test]
fn both_engines_write_the_same_bytes() {
    let design = chip("expert");
    for (name, sitting) in builtin() {
        let [compiled, reference] = [EngineKind::Compiled, EngineKind::RustHdl].map(|kind| {
            let (_folder, files) = record_as(name, &design, kind, &sitting);
            [files.vcd, files.gtkw].map(|path| fs::read(path).unwrap())
        });
        assert!(compiled == reference, "{name}");
    }
}

#[test]
fn a_title_and_a_file_name_stay_text() {
    let mut sitting = game("1");
    sitting.title = "caf\u{e9} \"$end\n$var wire 1 ! intruder $end <b>".into();
    let name = "it's [size] 1\n-a & b";
    let (_folder, files) = record_as(name, &chip("expert"), EngineKind::Compiled, &sitting);
    let (_plain_folder, plain) = record(&chip("expert"), &game("1"));
    assert!(changes(&files.vcd) == changes(&plain.vcd));
    assert!(!fs::read_to_string(files.gtkw).unwrap().contains("-a & b"));
}

#[test]
fn a_layout_is_renewed_until_the_user_changes_it() {
    let design = chip("expert");
    let (_folder, files) = record(&design, &game("1"));
    let layout_after = |name| {
        replay_recorded(&design, EngineKind::Compiled, &game(name), &files, &|_| ()).unwrap();
        fs::read_to_string(&files.gtkw).unwrap()
    };
    let short = layout_after("1");
    assert_ne!(
        layout_after("forfeit"),
        short,
        "the zoom follows the game's length"
    );
    for changed in [
        short + "tttm.clk\n",
        "[*] saved by GTKWave\n".into(),
        String::new(),
    ] {
        fs::write(&files.gtkw, &changed).unwrap();
        assert_eq!(layout_after("forfeit"), changed);
    }
}

#[test]
fn a_waveform_past_1_gib_is_refused_and_leaves_nothing() {
    let folder = tempdir().unwrap();
    let files = Files::at(&folder.path().join("long.vcd"));
    let design = chip_with_minute("expert", 720_000_000);
    let refused = replay_recorded(&design, EngineKind::Compiled, &game("14"), &files, &|_| ());
    assert!(matches!(refused, Err(Error::WaveformTooLarge)));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_recorder_stops_at_its_first_failure_and_reports_it() {
    let design = chip("expert");
    let mut disk = [0; 100_000];
    let engine = design.compiled(Keep::All).unwrap();
    let mut recorder = Recorder::new(&design, engine, &mut disk[..], "", CLOCK_HZ);
    recorder.run(10_000);
    assert!(recorder.has_failed());
    assert_eq!(
        recorder.finish().unwrap_err().kind(),
        std::io::ErrorKind::WriteZero
    );
}

#[test]
fn gtkwave_shows_every_signal_of_the_layout_and_the_whole_game() {
    let script = "puts \"shown [join [gtkwave::getDisplayedSignals] { }]\"\n\
                  puts \"fits [expr [gtkwave::getWindowEndTime] >= [gtkwave::getMaxTime]]\"\n\
                  gtkwave::/File/Quit\n";
    for opponent in ["expert", "pic"] {
        let name = "a \"game\" of mine";
        let (folder, files) = record_as(name, &chip(opponent), EngineKind::Compiled, &game("18"));
        fs::write(folder.path().join("ask.tcl"), script).unwrap();
        let output = Command::new("xvfb-run")
            .args([
                "-a",
                "-s",
                "-screen 0 1500x1000x24",
                "gtkwave",
                "-S",
                "ask.tcl",
            ])
            .arg(&files.gtkw)
            .current_dir(folder.path())
            .output()
            .expect("xvfb-run and gtkwave are installed");
        let printed = String::from_utf8_lossy(&output.stdout);

        let layout = fs::read_to_string(&files.gtkw).unwrap();
        let named: Vec<_> = layout
            .lines()
            .filter(|line| line.starts_with("tttm."))
            .collect();
        let shown = printed.lines().find_map(|line| line.strip_prefix("shown "));
        let shown = shown.unwrap_or_else(|| panic!("{output:?}"));
        assert_eq!(shown.split_whitespace().collect::<Vec<_>>(), named);
        assert!(printed.contains("fits 1"), "{printed}");
        for group in layout.split("\n-").skip(1).step_by(2) {
            assert!(group.contains("\ntttm."), "an empty group: {group}");
        }
    }
}
