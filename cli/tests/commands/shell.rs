//! `tttm completions` and `tttm man`

use std::fs;
use std::process::Command;

use assert_cmd::cargo::cargo_bin_cmd;
use tempfile::TempDir;

fn printed(args: &[&str]) -> String {
    let run = cargo_bin_cmd!("tttm").args(args).assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn commands() -> Vec<String> {
    let help = printed(&["--help"]);
    let lines = help.lines().take_while(|line| *line != "Options:");
    let names = lines.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<_> = names.map(String::from).collect();
    assert!(names.len() > 10, "{help}");
    names
}

#[test]
fn each_shell_is_told_of_every_command() {
    let commands = commands();
    for shell in ["bash", "elvish", "fish", "PowerShell", "zsh"] {
        let script = printed(&["completions", shell]);
        for command in &commands {
            assert!(script.contains(command), "{shell} lacks {command}");
        }
    }
}

#[test]
fn bash_completes_an_opponent() {
    let folder = TempDir::new().unwrap();
    let script = printed(&["completions", "bash"]);
    fs::write(folder.path().join("tttm.bash"), script).unwrap();
    let press_tab = "source tttm.bash; COMP_WORDS=(tttm replay --opponent p); COMP_CWORD=3; \
                     _tttm tttm p --opponent; echo ${COMPREPLY[*]}";
    let mut bash = Command::new("bash");
    let output = bash.current_dir(&folder).args(["-c", press_tab]).output();
    assert_eq!(output.unwrap().stdout, b"priority pic\n");
}

#[test]
fn every_command_has_a_man_page_with_its_examples() {
    let folder = TempDir::new().unwrap();
    let out = folder.path().join("man/man1");
    printed(&["man", "--out", out.to_str().unwrap()]);
    let page = |name: &str| fs::read_to_string(out.join(name)).unwrap();
    assert_eq!(page("tttm.1"), printed(&["man"]));
    for command in commands() {
        assert!(page("tttm.1").contains(&format!("tttm\\-{command}(1)")));
        let page = page(&format!("tttm-{command}.1"));
        assert_eq!(page, printed(&["man", &command]));
        assert!(page.contains(&format!(".TH tttm-{command} 1")), "{page}");
        assert!(page.contains(&format!("  tttm {command}")), "{page}");
    }
}

#[test]
fn an_unknown_command_has_no_man_page() {
    let refused = "error: there is no command `chess`; `tttm --help` lists them\n";
    let mut tttm = cargo_bin_cmd!("tttm");
    tttm.args(["man", "chess"]).assert().code(2).stderr(refused);
}
