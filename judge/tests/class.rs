//! Each system's download gives every student one entry, with their latest files under their own names.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use tempfile::TempDir;
use tttm_judge::class::Class;
use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const TOP: &[u8] = b"module tttm; endmodule";
const NEW_TOP: &[u8] = b"module tttm; /* new */ endmodule";
const BRAIN: &[u8] = b"module brain; endmodule";

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A line for each student: name, id, and their files or what is wrong. A new top has a `*`.
fn students(path: &Path) -> Vec<String> {
    let tops = ["tttm".to_owned()];
    let class = Class::open(path, &tops, &[]).unwrap();
    let files = |root: &Path| {
        let base = if root.is_dir() {
            root
        } else {
            root.parent().unwrap()
        };
        let walk = WalkDir::new(root).sort_by_file_name().into_iter().flatten();
        let names = walk.filter(|it| it.file_type().is_file()).map(|it| {
            let star = if fs::read(it.path()).unwrap() == NEW_TOP {
                "*"
            } else {
                ""
            };
            format!("{}{star}", it.path().strip_prefix(base).unwrap().display())
        });
        Vec::from_iter(names).join(" ").replace('\\', "/")
    };
    let line = |student: &tttm_judge::class::Student| {
        let held = student
            .hand_in(&tops)
            .map_or_else(|it| it.to_string(), |it| files(&it.path));
        format!("{}|{}|{held}", student.name, student.id)
    };
    class.students.iter().map(line).collect()
}

/// The download must give these lines both as a folder and as a zip.
fn assert_gives(files: &[(&str, &[u8])], lines: &[&str]) {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join("class").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    fs::write(folder.path().join("class.zip"), zip(files)).unwrap();
    for form in ["class", "class.zip"] {
        let found = students(&folder.path().join(form));
        let fits = found.len() == lines.len()
            && (found.iter().zip(lines)).all(|(found, line)| match line.strip_suffix('…') {
                Some(start) => found.starts_with(start),
                None => found == line,
            });
        assert!(fits, "{form}: {found:#?}");
    }
}

#[test]
fn canvas() {
    let lab = zip(&[("lab/tttm.v", TOP), ("__MACOSX/lab/._tttm.v", b"")]);
    assert_gives(
        &[
            ("leeann_33333_678907_tttm.v", TOP),
            ("leeann_33333_678906_brain.v", BRAIN),
            ("leeann_LATE_33333_1000001_tttm-1.v", NEW_TOP),
            ("leeann_33333_678908_report.pdf", b""),
            ("leeann_44444_678909_lab_4_2_x.zip", &lab),
            ("ito_5_10_part-1.v", TOP),
            (
                "ito_5_11_part-2.v",
                b"`include \"defs-2.vh\"\nmodule brain; endmodule",
            ),
            ("ito_5_12_defs-2.vh", b""),
            ("kim_6_text.html", b""),
            ("unnamed.v", TOP),
            ("notes.txt", b""),
        ],
        &[
            "ito|5|2-part-1.v defs-2.vh part.v",
            "kim|6|no file was handed in",
            "leeann|33333|brain.v report.pdf tttm.v*",
            "leeann|44444|lab_4_2_x.zip/lab/tttm.v",
            "unnamed.v||unnamed.v",
        ],
    );
}

#[test]
fn moodle() {
    assert_gives(
        &[
            ("José Müller_11_assignsubmission_file_/src/tttm.v", TOP),
            (
                "José Müller_11_assignsubmission_onlinetext_/onlinetext.html",
                b"",
            ),
            ("Ann Lee_12_assignsubmission_file/tttm.v", TOP),
            ("Ann Lee_13_assignsubmission_file_my_tttm.v", TOP),
            ("Ann Lee_13_assignsubmission_file_brain.v", BRAIN),
            ("Ann Lee_12_assignfeedback_file/notes.v", BRAIN),
            ("Bo_14_assignsubmission_onlinetext/onlinetext.html", b""),
            ("Cy_15_assignsubmission_file_/report.pdf", b""),
        ],
        &[
            "Ann Lee|12|tttm.v",
            "Ann Lee|13|brain.v my_tttm.v",
            "Bo|14|no file was handed in",
            "Cy|15|only report.pdf is here…",
            "José Müller|11|src/tttm.v",
        ],
    );
}

#[test]
fn blackboard() {
    let receipt = "\u{feff}Name: Jane Doe (j_doe)\r\nAssignment: Lab_4\r\n".as_bytes();
    assert_gives(
        &[
            ("Lab_4_j_doe_attempt_2026-10-05-14-22-31_tttm.v", TOP),
            ("Lab_4_j_doe_attempt_2026-10-05-14-22-31_old.v", BRAIN),
            ("Lab_4_j_doe_attempt_2026-10-06-09-00-00_tttm.v", NEW_TOP),
            ("Lab_4_j_doe_attempt_2026-10-06-09-00-00.txt", receipt),
            ("Lab_4_test_attempt_2026-10-05-10-00-00_tttm_tb.v", BRAIN),
            ("Lab_4_x_doe_attempt_2026-10-05-10-00-00.txt", b""),
        ],
        &[
            "Jane Doe|j_doe|tttm.v*",
            "test|test|tttm_tb.v",
            "x_doe|x_doe|no file was handed in",
        ],
    );
}

#[test]
fn gradescope() {
    let list = "---\nsubmission_1001:\n  :submitters:\n  - :name: Ann Lee\n    :sid: '007'\n\
                submission_999:\n  :submitters:\n  - :name: Ann Lee\n    :sid: '007'\n\
                submission_1002:\n  :submitters:\n  - :name: \"Bo: B\"\n    :sid: 8\n  \
                - :name: Cy\n    :sid:\n    :email: cy@example.org\n";
    assert_gives(
        &[
            ("export/submission_metadata.yml", list.as_bytes()),
            ("export/submission_999/tttm.v", TOP),
            ("export/submission_1001/tttm.v", NEW_TOP),
            ("export/submission_1002/tttm.v", TOP),
            ("export/submission_1003/tttm.v", TOP),
        ],
        &[
            "Ann Lee|007|tttm.v*",
            "Bo: B|8|tttm.v",
            "Cy|cy@example.org|tttm.v",
            "submission_1003||tttm.v",
        ],
    );
}

#[test]
fn other_names_are_never_merged() {
    assert_gives(
        &[
            ("ee_552_1_ann.v", TOP),
            ("ee_552_1_ann report.pdf", b""),
            ("ee_552_2_bob.v", TOP),
            ("ee_552_2_bob_tb.v", b"module bench; endmodule"),
            ("test.v", TOP),
            ("kim.v.txt", TOP),
            ("README.md", b""),
            ("index.html", b""),
        ],
        &[
            "ee_552_1_ann.v||ee_552_1_ann.v",
            "ee_552_2_bob.v||ee_552_2_bob.v",
            "kim.v.txt||only kim.v.txt is here: a source's name must…",
            "test.v||test.v",
        ],
    );
}

#[test]
fn numbers_in_a_labs_names_are_not_taken_for_canvass() {
    let names = ["ann_2026_10_tttm.v", "lab_4_1001_bo.v", "lab_4_1002_cy.v"];
    assert_gives(
        &names.map(|name| (name, TOP)),
        &["ann|2026|tttm.v", "lab_4_1001_bo.v|…", "lab_4_1002_cy.v|…"],
    );
    let names = ["di.pdf", "lab_2026_001_tttm.v", "lab_2026_002_tttm.v"];
    assert_gives(
        &names.map(|name| (name, TOP)),
        &["di.pdf|…", "lab_2026_001_tttm.v|…", "lab_2026_002_tttm.v|…"],
    );
}

#[test]
fn a_note_beside_the_class_in_a_zip_hides_nobody() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let names = ["Lab 4/ann/tttm.v", "Lab 4/bo/tttm.v", "notes.txt"];
    fs::write(&file, zip(&names.map(|name| (name, TOP)))).unwrap();
    assert_eq!(students(file.path()), ["ann||tttm.v", "bo||tttm.v"]);
}

#[test]
fn one_folder_among_papers_is_a_student_like_them() {
    assert_gives(
        &[
            ("ann/brain.v", BRAIN),
            ("ann/tttm.v", TOP),
            ("bo.pdf", b""),
            ("cy.docx", b""),
        ],
        &["ann||brain.v tttm.v", "bo.pdf|…", "cy.docx|…"],
    );
}

#[test]
fn each_section_may_be_an_export_of_its_own() {
    let names = [
        "Monday/ann_101_9001_tttm.v",
        "Monday/bo_102_9002_tttm.v",
        "Friday/Cy Ng_103_assignsubmission_file/tttm.v",
        "Friday/Di Oh_104_assignsubmission_file/tttm.v",
        "Sunday/ed_105_9005_tttm.v",
    ];
    let lines = [
        "Cy Ng|103|tttm.v",
        "Di Oh|104|tttm.v",
        "ann|101|tttm.v",
        "bo|102|tttm.v",
        "ed|105|tttm.v",
    ];
    assert_gives(&names.map(|name| (name, TOP)), &lines);
}

#[test]
fn folders_that_may_be_sections_are_pointed_out() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let names = ["A/ann.v", "A/bo/tttm.v", "B/cy.v", "B/di.v", "ed/tttm.v"];
    for (count, students, sentences) in [(4, 2, 1), (5, 3, 0)] {
        fs::write(&file, zip(&names.map(|name| (name, TOP))[..count])).unwrap();
        let class = Class::open(file.path(), &["tttm".into()], &[]).unwrap();
        assert_eq!(
            (class.students.len(), class.left_out.len()),
            (students, sentences)
        );
        assert!(class.left_out.iter().all(|it| it.contains("sections")));
    }
}

#[test]
fn a_students_zips_are_opened_within_limits() {
    let inner = zip(&[("lab\\tttm.v", TOP), ("brain.v", BRAIN)]);
    let nested = zip(&[("in.zip", &inner)]);
    let names = Vec::from_iter((0..10_001).map(|number| number.to_string()));
    let many = zip(&Vec::from_iter(
        names.iter().map(|name| (&**name, &b""[..])),
    ));
    assert_gives(
        &[
            ("backup/old.zip", &inner),
            ("backup/tttm.v", NEW_TOP),
            ("broken.zip", &inner[..40]),
            ("deep.zip", &zip(&[("on.zip", &nested)])),
            ("escape.zip", &zip(&[("../tttm.v", TOP)])),
            ("many.zip", &many),
            ("nested.zip", &nested),
            ("other.rar", b""),
        ],
        &[
            "backup||old.zip/brain.v tttm.v*",
            "broken.zip||broken.zip cannot be unpacked…",
            "deep.zip||only in.zip is here…",
            "escape.zip||escape.zip cannot be unpacked: a path in it leads outside it",
            "many.zip||many.zip unpacks to more than 10000 files, which is the limit",
            "nested.zip||nested.zip/in.zip/brain.v nested.zip/in.zip/lab/tttm.v",
            "other.rar||only other.rar is here: only a zip is opened…",
        ],
    );
}
