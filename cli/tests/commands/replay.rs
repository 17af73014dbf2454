use std::fs;

use serde_json::json;

use crate::{DRAW, Ran, Workdir};

#[test]
fn the_18_games_pass() {
    let out = Workdir::new().run(&["replay"], 0).out;
    assert!(out.ends_with("18 passed, 0 failed\n"), "{out}");
}

#[test]
fn a_failure_shows_the_turn_and_the_board_and_the_other_files_still_run() {
    let workdir = Workdir::new();
    workdir.write("a.toml", DRAW.replace("machine = 4", "machine = 5"));
    workdir.write("b.toml", DRAW);
    let expected = "\
FAIL  a  Caf\u{e9} draw
      game 1, turn 1 (a.toml:5)
      X 1 2   expected: the machine plays 5
      3 O 5   happened: the user plays 0; the machine plays 4 by centre
      6 7 8
pass  b  Caf\u{e9} draw
1 passed, 1 failed
";
    assert_eq!(
        workdir.run(&["replay", "a.toml", "b.toml"], 1).out,
        expected
    );
}

#[test]
fn a_bad_file_is_named_with_its_line_and_the_others_still_run() {
    let workdir = Workdir::new();
    workdir.write("square.toml", DRAW.replace("user = 8", "user = 9"));
    workdir.write("huge.toml", vec![b' '; (1 << 20) + 1]);
    let ran = workdir.run(
        &["replay", "square.toml", "huge.toml", "absent.toml", "3"],
        2,
    );
    assert!(
        ran.out.ends_with("1 passed, 0 failed, 3 not run\n"),
        "{ran:?}"
    );
    for cause in ["square.toml:6: ", "from 0 to 8", "1 MiB", "absent.toml: "] {
        assert!(ran.err.contains(cause), "{ran:?}");
    }
}

#[test]
fn a_folder_is_searched_for_games_and_each_gets_its_own_waveform() {
    let workdir = Workdir::new();
    for name in [
        "ann/game.toml",
        "bo b/Game.TOML",
        "Game-2.toml",
        "v1.2.toml",
    ] {
        workdir.write(&format!("my games/{name}"), DRAW);
    }
    workdir.write("my games/._game.toml", [0, 5, 22, 7]);
    workdir.write("my games/notes.txt", "not a game");
    let ran = workdir.run(&["replay", "my games", "--vcd", "my waves"], 0);
    assert!(ran.out.ends_with("4 passed, 0 failed\n"), "{ran:?}");
    let names = ["Game-2", "Game-3", "game", "v1.2"];
    let files = names.map(|name| [format!("{name}.gtkw"), format!("{name}.vcd")]);
    assert_eq!(workdir.list("my waves"), files.concat());
    assert!(
        workdir
            .run(&["replay", "my waves"], 2)
            .err
            .contains("holds no .toml file")
    );
}

#[test]
fn a_file_saved_on_windows_gives_the_same_result() {
    let workdir = Workdir::new();
    workdir.write("a/game.toml", DRAW);
    let windows = DRAW.replace('\n', "\r\n").replace("'draw'", "'DRAW'");
    workdir.write("b/game.toml", format!("\u{feff}{windows}"));
    let [clean, saved] = ["a", "b"].map(|folder| workdir.run(&["replay", "-v", folder], 0).out);
    assert_eq!(clean, saved);
}

#[test]
fn a_quick_game_needs_no_file() {
    let workdir = Workdir::new();
    let out = workdir.run(&["replay", "--moves", "0,8,7"], 0).out;
    assert!(out.contains("the machine plays 1 by impose-side"), "{out}");
    let args = [
        "replay",
        "--moves",
        "0,3,1,4,2",
        "--opponent",
        "HUMAN",
        "--first",
        "machine",
    ];
    assert!(
        workdir
            .run(&args, 0)
            .out
            .contains("result: the machine wins")
    );
    assert!(
        workdir
            .run(&["replay", "--moves", "0,9"], 2)
            .err
            .contains("from 0 to 8")
    );
}

#[test]
fn the_options_choose_the_chip_and_the_engine() {
    let workdir = Workdir::new();
    workdir.run(&["replay", "fork-guard", "--opponent", "original"], 1);
    workdir.run(&["replay", "fork-guard", "--engine", "rust-hdl"], 0);
    let cycles = |minute| {
        let ran = workdir.run(&["replay", "14", "--json", "--minute-cycles", minute], 0);
        ran.json()["files"][0]["cycles"].as_u64().unwrap()
    };
    assert_eq!(cycles("1300") - cycles("300"), 2 * 1000);
    for (args, cause) in [
        (&["--minute-cycles", "4294967296"][..], "cannot hold"),
        (&["--opponent", "wopr"], "expert, compact, original"),
        (
            &["--opponent", "expert", "--order", "0,1,2,3,4,5,6,7,8"],
            "takes no order",
        ),
        (
            &["--opponent", "priority", "--order", "0,0"],
            "each of the squares",
        ),
        (
            &["14", "--minute-cycles", "720000000", "--vcd", "w"],
            "smaller `--minute-cycles`",
        ),
    ] {
        let ran = workdir.run(&[&["replay"], args].concat(), 2);
        assert!(ran.err.contains(cause), "{ran:?}");
    }
}

#[test]
fn json_and_junit_keep_odd_text_as_text() {
    let workdir = Workdir::new();
    let title = r#"title = "<a> & \"b\" ]]> \u001b[2J \uffff""#;
    workdir.write(
        "R&D 'x'.toml",
        format!("{title}\n[[game]]\nturns = [{{ user = 0, machine = 5 }}]"),
    );
    workdir.write("broken.toml", "<");
    let ran = workdir.run(&["replay", ".", "1", "--json", "--junit", "out.xml"], 2);

    let json = ran.json();
    assert_eq!(
        [&json["passed"], &json["failed"], &json["errors"]],
        [1, 1, 1]
    );
    let file = &json["files"][0];
    assert_eq!(file["title"], "<a> & \"b\" ]]> \u{1b}[2J \u{ffff}");
    assert_eq!(
        file["games"][0]["machine_moves"],
        json!([{ "square": 4, "rule": "centre" }])
    );
    assert_eq!(file["failure"]["expected"], "the machine plays 5");

    let xml = fs::read_to_string(workdir.path("out.xml")).unwrap();
    let xml = roxmltree::Document::parse(&xml).unwrap();
    let tagged = |tag| xml.descendants().filter(move |node| node.has_tag_name(tag));
    let names: Vec<_> = tagged("testcase")
        .filter_map(|case| case.attribute("name"))
        .collect();
    assert_eq!(names, ["R&D 'x'", "broken", "01-centre-first"]);
    assert_eq!((tagged("failure").count(), tagged("error").count()), (1, 1));
    let title = tagged("system-out").next().unwrap().text().unwrap();
    assert!(title.starts_with("<a> & \"b\" ]]>"));
}

#[test]
fn colour_follows_the_terminal_and_no_color() {
    let workdir = Workdir::new();
    let coloured = |variables: &[&str]| {
        let mut command = workdir.command(&["replay", "1"]);
        command.envs(variables.iter().map(|name| (name, "1")));
        Ran::of(&mut command).out.contains('\u{1b}')
    };
    assert!(!coloured(&[]));
    assert!(coloured(&["CLICOLOR_FORCE"]));
    assert!(!coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}
