//! Tells a student's folder from one that holds students.

use tttm_import::SourceError;

use super::hand_in::{ARCHIVES, files_in};
use super::{Entry, blackboard, canvas, defines_any, ends_in, gradescope, list, loose, moodle};

/// What the entries of a download are.
pub enum Shape {
    Students,
    /// Folders, whose entries are given: one round everything, or an export for each section.
    Groups(Vec<Vec<Entry>>),
    /// Sections of a class, or students who all hand in several versions.
    Unclear,
}

pub fn shape(entries: &[Entry], tops: &[String], is_zipped: bool) -> Result<Shape, SourceError> {
    let work = Vec::from_iter(entries.iter().filter(|it| loose::may_be_design(&it.0)));
    if work.is_empty() || is_export(entries) || work.iter().any(|(path, _)| !path.is_dir()) {
        return Ok(Shape::Students);
    }
    let has_several = |entries: &[Entry]| {
        let has_design = |(path, _): &&Entry| {
            let mut files = files_in(path).into_iter();
            files.any(|file| defines_any(&file, tops) || ends_in(&file, &ARCHIVES))
        };
        entries.iter().filter(has_design).nth(1).is_some()
    };
    if let [(folder, _)] = work[..] {
        let inner = list(folder)?;
        // A paper beside the folder may be all that another student handed in.
        let is_alone = entries.iter().filter(|it| !loose::is_list(it)).count() == 1;
        let is_zipped_class = is_zipped && (is_alone && inner.len() > 1 || has_several(&inner));
        if is_zipped_class || is_export(&inner) {
            return Ok(Shape::Groups(vec![inner]));
        }
        return Ok(Shape::Students);
    }
    // One that cannot be read is met again when it is judged.
    let groups = Vec::from_iter(work.iter().map(|(it, _)| list(it).unwrap_or_default()));
    let has_section = groups.iter().any(|it| is_export(it) && has_several(it));
    Ok(if has_section && groups.iter().all(|it| is_export(it)) {
        Shape::Groups(groups)
    } else if has_section || groups.iter().all(|it| has_several(it)) {
        Shape::Unclear
    } else {
        Shape::Students
    })
}

/// Whether a system has named any of them.
fn is_export(entries: &[Entry]) -> bool {
    entries.iter().any(|(_, name)| {
        name == gradescope::LIST
            || moodle::fits(name)
            || blackboard::fits(name)
            || canvas::fits(name)
    })
}
