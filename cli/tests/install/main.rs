//! `tttm` works when installed, with no checkout left to lean on.

mod pins;
#[path = "../sandbox/mod.rs"]
mod sandbox;
#[cfg(unix)]
mod wheel;

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;
use std::process::Command;

use assert_cmd::assert::OutputAssertExt;
use sandbox::{PACKAGES, Sandbox};
use tempfile::TempDir;

#[test]
fn installs_from_a_git_repository() {
    let sandbox = Sandbox::new();
    let source = sandbox.source();
    commit_all(&source);
    let path = source.display().to_string().replace('\\', "/");
    let url = format!("file:///{}", path.trim_start_matches('/'));

    // Offline, Cargo will not clone even a local repository; online, it asks the registry about
    // every dependency. A request for a package that is not there clones, and goes no further.
    let mut clone = sandbox.cargo();
    clone.env("CARGO_NET_OFFLINE", "false");
    clone.args(["install", "--git", &url, "no-such-package"]);
    clone.assert().failure();

    let mut install = sandbox.cargo();
    install.args(["install", "--locked", "--git", &url]);
    check_install(install, sandbox);
}

#[test]
fn installs_from_the_packaged_crates() {
    let sandbox = Sandbox::new();
    let mut package = sandbox.cargo();
    package.args(["package", "--workspace", "--locked", "--no-verify"]);
    package.assert().success();

    let unpacked = sandbox.source().with_file_name("unpacked");
    fs::create_dir(&unpacked).unwrap();
    let mut install = sandbox.cargo();
    let stem_of = |name: &str| format!("{name}-{}", env!("CARGO_PKG_VERSION"));
    for name in PACKAGES.iter() {
        let stem = stem_of(name);
        let archive = sandbox.target().join(format!("package/{stem}.crate"));
        let mut tar = Command::new("tar");
        tar.current_dir(&unpacked).arg("-xzf").arg(archive);
        tar.assert().success();
        check_package(&unpacked.join(&stem));
        // The libraries stand in for the registry's copies.
        if name != "tttm" {
            install.arg(format!("--config=patch.crates-io.{name}.path='{stem}'"));
        }
    }
    // A package lacks the workspace's profile, without which no dependency could be reused.
    let manifest = fs::read_to_string(sandbox.source().join("Cargo.toml")).unwrap();
    let profile = &manifest[manifest.find("[profile.release]").unwrap()..];
    let of_others = Vec::from_iter(profile.lines().filter(|line| !line.starts_with("tttm-")));
    fs::write(unpacked.join("profile.toml"), of_others.join("\n")).unwrap();
    install.current_dir(&unpacked).arg("--config=profile.toml");
    install.args(["install", "--locked", "--path", &stem_of("tttm")]);
    fs::remove_dir_all(sandbox.source()).unwrap();
    check_install(install, sandbox);
}

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn commit_all(folder: &Path) {
    for command in ["init", "add --all", "commit --message=test"] {
        let mut git = Command::new("git");
        git.current_dir(folder)
            .args(["-c", "user.name=test", "-c", "user.email=test"])
            .args(["-c", "commit.gpgsign=false"])
            .args(command.split(' '));
        git.assert().success();
    }
}

/// A crate holds what a registry and its readers need.
fn check_package(folder: &Path) {
    let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap();
    for key in ["description", "license", "readme", "keywords", "categories"] {
        let entry = format!("\n{key} = ");
        assert!(manifest.contains(&entry), "{folder:?} has no {key}");
    }
    for file in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
        let [packaged, original] = [folder, checkout()].map(|at| fs::read(at.join(file)).unwrap());
        assert!(packaged == original, "{folder:?} has the wrong {file}");
    }
}

/// Installs, deletes the source, and uses the program from another folder.
fn check_install(mut install: Command, sandbox: Sandbox) {
    let root = TempDir::new().unwrap();
    let installed = install.arg("--root").arg(root.path()).assert().success();
    // With `--nocapture`, this shows whether the dependencies were reused.
    eprintln!(
        "{}",
        String::from_utf8_lossy(&installed.get_output().stderr)
    );
    drop(sandbox);

    let elsewhere = TempDir::with_prefix("my games ").unwrap();
    let tttm = |args: &str| {
        let mut tttm = Command::new(root.path().join(format!("bin/tttm{EXE_SUFFIX}")));
        tttm.current_dir(&elsewhere).args(args.split(' '));
        let run = tttm.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        let run = run.assert().success();
        String::from_utf8_lossy(&run.get_output().stdout).into_owned()
    };
    let replayed = tttm("replay");
    assert!(replayed.ends_with("18 passed, 0 failed\n"), "{replayed}");

    fs::create_dir(elsewhere.path().join("class")).unwrap();
    // Each command needs files that must have come with the program.
    for (command, result) in [
        ("page -o tttm.html", "tttm.html"),
        ("wave 1", "waves/01-centre-first.gtkw"),
        ("lab week-1 --language vhdl", "week-1/README.md"),
        ("verilog -o class/tttm.v", "class/tttm.v"),
        ("w8y verilog -o w8y.v", "w8y.v"),
        ("export lab --board basys3", "lab/sim/tttm_tb.v"),
    ] {
        tttm(command);
        assert!(elsewhere.path().join(result).is_file(), "{command}");
    }
    for (command, words) in [
        ("replay 1 --design class/tttm.v", "1 passed"),
        ("check --class class --quick --time-limit 600", "1 passed"),
        ("flash --board orangecrab --dry-run", "--dfu"),
        ("w8y run blackjack --press 4 --json", "digits"),
    ] {
        assert!(tttm(command).contains(words), "{command}");
    }
}
