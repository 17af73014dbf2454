//! Files and folders whose names say nothing of whose they are. Each is a student, if it is work at all.

use std::path::Path;

use tttm_import::is_source_name;

use super::hand_in::ARCHIVES;
use super::{Entry, Student, defines_any, ends_in};

/// The endings of an export's index, of lists of marks, and of what Windows leaves in a folder.
const LISTS: [&str; 9] = [
    "html", "csv", "json", "xml", "xlsx", "yml", "toml", "db", "ini",
];
/// The words by which a file's name says that it is a testbench.
const BENCHES: [&str; 4] = ["tb", "test", "bench", "testbench"];

/// The students, and a sentence on each entry that is none. `is_export` says that a system has
/// named the students' own files.
pub fn sort(entries: Vec<Entry>, tops: &[String], is_export: bool) -> (Vec<Student>, Vec<String>) {
    let is_bench = |(path, name): &Entry| {
        !path.is_dir()
            && words(name).iter().any(|word| BENCHES.contains(&&**word))
            && !defines_any(path, tops)
    };
    let designs = entries
        .iter()
        .filter(|it| may_be_design(&it.0) && !is_bench(it));
    let owners = Vec::from_iter(designs.clone().filter_map(|(_, name)| owner(name)));
    let stems = Vec::from_iter(designs.map(|(path, _)| words(&stem(path))));

    let (mut students, mut left_out) = (Vec::new(), Vec::new());
    for entry @ (path, name) in &entries {
        let own = words(name);
        let is_beside = || stems.iter().any(|stem| own.starts_with(stem));
        let is_paper = is_list(entry) || !may_be_design(path) && (is_export || is_beside());
        if is_paper {
            left_out.push(format!("{name} is no design, so it is not marked"));
        } else if is_bench(entry) && owner(name).is_some_and(|it| owners.contains(&it)) {
            left_out.push(format!("{name} is a testbench, so it is not marked"));
        } else {
            students.push(Student::of(path));
        }
    }
    (students, left_out)
}

/// Whether it is a paper about the whole class.
pub fn is_list((path, name): &Entry) -> bool {
    !may_be_design(path) && (ends_in(path, &LISTS) || words(name)[0] == "readme")
}

pub fn may_be_design(path: &Path) -> bool {
    path.is_dir() || is_source_name(path) || ends_in(path, &ARCHIVES)
}

fn stem(path: &Path) -> String {
    let stem = if path.is_dir() {
        path.file_name()
    } else {
        path.file_stem()
    };
    stem.unwrap_or_default().to_string_lossy().into()
}

fn words(name: &str) -> Vec<String> {
    name.split(['_', '-', '.', ' '])
        .map(str::to_lowercase)
        .collect()
}

/// A design and its testbench start with the same word.
fn owner(name: &str) -> Option<String> {
    words(name).into_iter().find(|it| !BENCHES.contains(&&**it))
}
