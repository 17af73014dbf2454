//! What was found of each part of a design, and the four verdicts that follow.

use std::sync::Arc;

use tttm_import::simulation::Simulator;

use super::{Mismatch, SourceError, Specimen};
use crate::trials::Failure;
use crate::witness::WitnessError;
use crate::{Part, Parts};

/// What is claimed of a design, in the order in which it is tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// It can be synthesized, has the chip's pins and one clock, and has no latch or logic loop.
    Builds,
    /// It keeps the contract at its pins.
    Contract,
    /// As an expert, it never loses.
    Unbeatable,
    /// It makes the same moves as our chip.
    SameMoves,
}

impl Claim {
    /// All four.
    pub const ALL: [Self; 4] = [
        Self::Builds,
        Self::Contract,
        Self::Unbeatable,
        Self::SameMoves,
    ];

    /// Its name in reports.
    pub fn name(self) -> &'static str {
        ["builds", "contract", "unbeatable", "same_moves"][self as usize]
    }
}

/// What became of one part.
#[derive(Clone, Default)]
pub enum Finding {
    /// It holds.
    Holds,
    /// It does not, because of this fault in the source.
    Fault(String),
    /// It does not, as this sitting shows on this build of the design.
    Disproved(Box<Failure>, Arc<Specimen>),
    /// It could not be decided, for this reason.
    Unknown(String),
    /// Another part kept its trials from being reached.
    #[default]
    NotReached,
}

impl Finding {
    /// Whether the part holds, if that is known.
    pub fn verdict(&self) -> Option<bool> {
        match self {
            Self::Holds => Some(true),
            Self::Fault(_) | Self::Disproved(..) => Some(false),
            Self::Unknown(_) | Self::NotReached => None,
        }
    }

    /// Why it does not hold, or is not known.
    pub fn reason(&self) -> Option<&str> {
        match self {
            Self::Fault(reason) | Self::Unknown(reason) => Some(reason),
            Self::Disproved(failure, _) => Some(&failure.sentence),
            Self::Holds | Self::NotReached => None,
        }
    }

    pub(super) fn of(failure: Failure, specimen: &Arc<Specimen>) -> Self {
        Self::Disproved(Box::new(failure), specimen.clone())
    }
}

/// All that a check found.
#[derive(Clone, Default)]
pub struct Verdicts {
    /// In the order of [`Part::ALL`].
    pub findings: [Finding; 9],
    /// The parts whose findings bear on the marks, but not on the verdict `contract`.
    pub(super) spared: Parts,
    /// Whether a fault may lie in what was handed in, and not in the design. It then costs no
    /// marks until the lecturer says so.
    pub is_in_doubt: bool,
    /// A case in which a block answers otherwise than ours.
    pub mismatch: Option<Mismatch>,
    /// What is allowed but worth knowing, and what was left out.
    pub notes: Vec<String>,
    /// Its look-up tables on an iCE40, if they were counted.
    pub lut4: Option<usize>,
    /// What ran its source, if anything did. If not, the verdicts are those of its circuit alone.
    pub simulator: Option<Simulator>,
}

/// Why a check has no verdicts at all.
#[derive(Debug, thiserror::Error)]
pub enum CheckError {
    /// A file or a tool is missing, or the temporary folder failed.
    #[error(transparent)]
    Source(SourceError),
    /// The simulator cannot run here, or was interrupted.
    #[error(transparent)]
    Simulation(#[from] tttm_sim::Error),
}

impl From<WitnessError> for CheckError {
    fn from(error: WitnessError) -> Self {
        match error {
            WitnessError::Source(cause) => Self::Source(cause),
            WitnessError::Simulation(cause) => Self::Simulation(cause),
        }
    }
}

impl Verdicts {
    /// Those of a design that could not be read.
    pub fn of_unread(error: SourceError) -> Result<Self, CheckError> {
        let mut verdicts = Self {
            is_in_doubt: matches!(error, SourceError::Unclear(_)),
            ..Self::default()
        };
        verdicts.set(
            Part::Builds,
            match error {
                SourceError::Fault { .. } | SourceError::Unclear(_) => {
                    Finding::Fault(error.to_string())
                }
                SourceError::Unknown { .. } => Finding::Unknown(error.to_string()),
                other => return Err(CheckError::Source(other)),
            },
        );
        Ok(verdicts)
    }

    /// What became of a part.
    pub fn part(&self, part: Part) -> &Finding {
        &self.findings[part as usize]
    }

    /// The part that a verdict rests on. For `contract`, that is its first fault, or else its first doubt.
    pub fn deciding(&self, claim: Claim) -> Part {
        let rank = |part: &Part| match self.part(*part) {
            _ if self.spared.has(*part) => 4,
            Finding::Fault(_) | Finding::Disproved(..) => 0,
            Finding::Unknown(_) => 1,
            Finding::NotReached => 2,
            Finding::Holds => 3,
        };
        match claim {
            Claim::Builds => Part::Builds,
            Claim::Contract => (Part::CONTRACT.into_iter().min_by_key(rank)).expect("it has six"),
            Claim::Unbeatable => Part::Unbeatable,
            Claim::SameMoves => Part::SameMoves,
        }
    }

    /// What became of a claim.
    pub fn finding(&self, claim: Claim) -> &Finding {
        self.part(self.deciding(claim))
    }

    /// Whether the first three claims hold, if that is known. A good design may fail the fourth.
    pub fn passes(&self) -> Option<bool> {
        let required = [Claim::Builds, Claim::Contract, Claim::Unbeatable];
        let verdicts = required.map(|claim| self.finding(claim).verdict());
        match verdicts.contains(&Some(false)) {
            true => Some(false),
            false => (!verdicts.contains(&None)).then_some(true),
        }
    }

    /// Whether a part earns its points, if that is known. One that a fault kept out of reach does not.
    pub fn earns(&self, part: Part) -> Option<bool> {
        let earns = match self.part(part) {
            Finding::NotReached => Part::ALL
                .into_iter()
                .any(|it| self.fails(it))
                .then_some(false),
            finding => finding.verdict(),
        };
        earns.filter(|earns| *earns || !self.is_in_doubt)
    }

    pub(super) fn set(&mut self, part: Part, finding: Finding) {
        self.findings[part as usize] = finding;
    }

    /// Leaves these parts undecided, unless they have failed.
    pub(super) fn doubt(&mut self, parts: &[Part], cause: &str) {
        for &part in parts {
            if !self.fails(part) {
                self.set(part, Finding::Unknown(cause.into()));
            }
        }
    }

    pub(super) fn fails(&self, part: Part) -> bool {
        self.part(part).verdict() == Some(false)
    }

    pub(super) fn has_breach(&self) -> bool {
        Part::CONTRACT.into_iter().any(|part| self.fails(part))
    }

    pub(super) fn holds(&self, part: Part) -> bool {
        self.part(part).verdict() == Some(true)
    }

    pub(super) fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }
}
