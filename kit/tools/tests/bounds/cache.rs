//! What is made once for each build of a tool.

use std::fs::{self, File};
use std::time::SystemTime;

use tttm_tools::testing::Workdir;
use tttm_tools::{Program, ToolError};

use super::with_variables;

/// What a new job gets, if making the files now would write `text` in them.
fn supplied(tool: &Program, text: &str) -> [String; 2] {
    let (job, files) = (Workdir::with(&[]), ["one.o", "two.o"]);
    let made = tool.supply_once_made(&files, job.path(), |folder| {
        for file in files {
            fs::write(folder.join(file), text).unwrap();
        }
        Ok::<_, ToolError>(())
    });
    made.unwrap();
    files.map(|file| {
        let text = fs::read_to_string(job.path().join(file)).unwrap();
        fs::write(job.path().join(file), "the job's doing").unwrap();
        text
    })
}

#[test]
fn files_are_made_again_only_for_another_build_or_after_damage() {
    let cache = Workdir::with(&[]);
    with_variables(&[("XDG_CACHE_HOME", &cache.path())], || {
        let home = Workdir::with(&[("tool", "")]);
        let tool = Program::at("tool", &home.path().join("tool"));
        for text in ["first", "second", "third"] {
            assert_eq!(supplied(&tool, text), ["first"; 2]);
        }
        let upgraded = File::open(&tool.path).unwrap();
        upgraded.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        assert_eq!(supplied(&tool, "newer"), ["newer"; 2]);
        let kept = format!("{}/tttm/*/two.o", std::env::var("XDG_CACHE_HOME").unwrap());
        for file in glob::glob(&kept).unwrap() {
            fs::write(file.unwrap(), "damaged on the disk").unwrap();
        }
        assert_eq!(supplied(&tool, "mended"), ["mended"; 2]);
    });
}

#[test]
fn without_a_cache_they_are_made_each_time() {
    with_variables(&[("XDG_CACHE_HOME", &"/dev/null")], || {
        let tool = Program::at("sh", "/bin/sh".as_ref());
        for text in ["first", "second"] {
            assert_eq!(supplied(&tool, text), [text; 2]);
        }
    });
}
