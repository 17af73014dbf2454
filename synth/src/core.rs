//! The chip that goes onto a board or into an export: our own, or a user's.

use tttm_hdl::io::{Clocking, FrontEnd};
use tttm_hdl::{Minute, Opponent};

use crate::submission::Submission;
use crate::verilog::modules;
use crate::{SynthError, Verilog};

/// Something with the pins of module `tttm`.
#[derive(Clone, Copy)]
pub enum Core<'a> {
    /// Our chip, with this opponent.
    Ours(&'a Opponent),
    /// A user's design.
    Own(&'a Submission),
}

impl<'a> From<&'a Opponent> for Core<'a> {
    fn from(opponent: &'a Opponent) -> Self {
        Self::Ours(opponent)
    }
}

impl Core<'_> {
    /// What a report gives as the opponent.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ours(opponent) => opponent.name(),
            Self::Own(_) => "your design",
        }
    }

    /// It alone, as module `tttm`.
    pub(crate) fn verilog(self, minute: Minute) -> Result<Verilog, SynthError> {
        Ok(match self {
            Self::Ours(opponent) => Verilog::chip(opponent, minute)?,
            Self::Own(design) => {
                Verilog::of_design("tttm", "The core alone.", &design.verilog(minute)?)
            }
        })
    }

    /// A file whose module `top` is among the `outer` modules, which hold the front end and this.
    pub(crate) fn behind(
        self,
        front_end: FrontEnd,
        clocking: Clocking,
        top: &str,
        outer: String,
        board: &str,
    ) -> Result<Verilog, SynthError> {
        Ok(match self {
            Self::Ours(opponent) => {
                let inner = modules(&*front_end.block(opponent, clocking), &front_end.module())?;
                let about = crate::front_end::describe(front_end, opponent, clocking);
                Verilog::headed(
                    top,
                    &format!("{about}\nBoard:    {board}"),
                    &(outer + &inner),
                )
            }
            Self::Own(design) => {
                let inner = design.modules_behind(front_end, clocking)?;
                let (place, hz) = (front_end.about(), clocking.clock_hz());
                let about =
                    format!("It stands behind {place}.\n\nClock:    {hz} Hz\nBoard:    {board}");
                Verilog::of_design(top, &about, &(outer + &inner))
            }
        })
    }
}
