//! One design and all that was found of it, as every report needs it.

use std::collections::HashSet;
use std::path::PathBuf;

use tttm_judge::Part;
use tttm_judge::copies::Fingerprint;
use tttm_judge::rubric::{self, Item, Mark, Rubric};
use tttm_judge::submission::{Claim, Finding, Verdicts};
use tttm_testgames::{Colour, Square};

/// The files that were written for one part.
#[derive(Default)]
pub struct Saved {
    pub game: Option<PathBuf>,
    pub waveform: Option<PathBuf>,
}

#[derive(Default)]
pub struct Marked {
    pub name: String,
    pub id: String,
    /// What the names of its files start with.
    pub stem: String,
    pub verdicts: Verdicts,
    pub marks: Vec<Mark>,
    /// For each part.
    pub saved: [Saved; 9],
    /// That of the case on which a block differs from ours.
    pub case_waveform: Option<PathBuf>,
    pub fingerprint: Option<Fingerprint>,
    /// The names of the designs whose circuit is the same.
    pub same_as: Vec<String>,
}

/// One step towards a fault. It has a board if that changed, or if it is the last.
pub struct Scene {
    pub board: Option<[Option<Colour>; 9]>,
    pub lines: Vec<String>,
}

impl Marked {
    pub fn new(verdicts: Verdicts, rubric: &Rubric) -> Self {
        Self {
            marks: rubric.marks(&verdicts),
            verdicts,
            ..Self::default()
        }
    }

    /// Keeps only the sentence of each failure, so that a large class takes little memory.
    pub fn forget_designs(&mut self) {
        self.verdicts.mismatch = None;
        for finding in &mut self.verdicts.findings {
            if let Finding::Disproved(failure, _) = finding {
                *finding = Finding::Fault(failure.sentence.clone());
            }
        }
    }

    pub fn score(&self) -> Option<f64> {
        rubric::score(&self.marks)
    }

    /// The first verdict that does not hold, or else the first part, and why.
    pub fn reason(&self) -> String {
        let claims = Claim::ALL.map(|claim| (claim.name(), self.verdicts.finding(claim)));
        let parts = Part::ALL.map(|part| (part.name(), self.verdicts.part(part)));
        let named = |(name, finding): (_, &Finding)| Some(format!("{name}: {}", finding.reason()?));
        (claims.into_iter().chain(parts).find_map(named)).unwrap_or_default()
    }

    /// The name of what ran its source, if anything did.
    pub fn simulator(&self) -> Option<&'static str> {
        self.verdicts.simulator.map(|simulator| simulator.name())
    }

    /// The part of a mark that is lost only because its trials were not reached.
    pub fn unreached(&self, mark: &Mark) -> Option<Part> {
        let Item::Part(part) = mark.item else {
            return None;
        };
        let is_unreached = matches!(self.verdicts.part(part), Finding::NotReached);
        (is_unreached && mark.is_earned == Some(false)).then_some(part)
    }

    /// Why a mark is not earned, if that is not a fault of its own.
    pub fn state(&self, mark: &Mark) -> Option<String> {
        match (mark.item, mark.is_earned) {
            (_, None) => Some("cannot be told".into()),
            (Item::Part(_), Some(false)) => {
                (self.unreached(mark)).map(|part| format!("not reached: it needs {}", part.needs()))
            }
            (Item::Small(_), Some(false)) => Some(match self.verdicts.lut4 {
                Some(lut4) => format!("it takes {lut4}"),
                None => "not reached: it needs a design that passes".into(),
            }),
            (_, Some(true)) => None,
        }
    }

    /// The parts that have a reason. One that covers several is given once.
    pub fn parts_to_explain(&self) -> Vec<Part> {
        let mut given = HashSet::new();
        let is_news = |part: &Part| match self.verdicts.part(*part) {
            Finding::Disproved(..) => true,
            finding => finding.reason().is_some_and(|it| given.insert(it)),
        };
        Part::ALL.into_iter().filter(is_news).collect()
    }

    /// The steps that show a part's fault. A block's first fault ends with its case.
    pub fn scenes(&self, part: Part) -> Vec<Scene> {
        let (mut scenes, mut last) = (Vec::new(), [None; 9]);
        if let Finding::Disproved(failure, _) = self.verdicts.part(part) {
            for (number, (act, shown)) in (1..).zip(&failure.story) {
                let marks = Square::ALL.map(|square| shown.mark(square));
                let board = (marks != last || number == failure.story.len()).then_some(marks);
                let (set, left) = (shown.time_set(), shown.time_left());
                let mut lines = vec![format!("{number}. {act}"), shown.describe_lamps()];
                lines.extend(board.map(|_| format!("time_set is {set}, time_left is {left}")));
                scenes.push(Scene { board, lines });
                last = marks;
            }
        }
        let is_first = self.verdicts.deciding(Claim::Contract) == part;
        if let Some(mismatch) = self.verdicts.mismatch.as_ref().filter(|_| is_first) {
            let board = mismatch.board;
            let lines = vec![format!("Beside our block: {mismatch}")];
            scenes.push(Scene { board, lines });
        }
        scenes
    }
}
