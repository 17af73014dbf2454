//! The options that several commands share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::{PathBufValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use tttm_hdl::{Opponent, OptionError};
use tttm_sim::EngineKind;
use tttm_sim::replay::Chips;
use tttm_sim::waveform::{Files, Format};
pub use tttm_support::words::whole_number as number;
use tttm_testgames::Square;

use crate::design::{DesignArgs, OwnDesign};

#[derive(Args, Debug)]
pub struct ChipArgs {
    /// Who plays against the user [default: expert]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = opponent_names())]
    opponent: Option<String>,
    /// The squares that `priority` tries, in order, such as 0,2,6,8,4,1,3,5,7
    #[arg(
        long,
        value_name = "SQUARES",
        value_delimiter = ',',
        requires = "opponent"
    )]
    order: Vec<Square>,
}

fn opponent_names() -> PossibleValuesParser {
    let value = |opponent: Opponent| PossibleValue::new(opponent.name()).help(opponent.about());
    PossibleValuesParser::new(Opponent::all().map(value))
}

impl ChipArgs {
    pub fn opponent(&self) -> Result<Opponent, OptionError> {
        Ok(self.opponent_if_given()?.unwrap_or_default())
    }

    fn opponent_if_given(&self) -> Result<Option<Opponent>, OptionError> {
        let Some(name) = &self.opponent else {
            return Ok(None);
        };
        let opponent = Opponent::named(name)?;
        if self.order.is_empty() {
            return Ok(Some(opponent));
        }
        let order: Vec<_> = self.order.iter().map(|square| square.index()).collect();
        opponent.with_order(&order).map(Some)
    }
}

#[derive(Args, Debug)]
pub struct EngineArgs {
    /// The simulator; both give the same result
    #[arg(long, value_enum, ignore_case = true, default_value_t = EngineName::Compiled)]
    engine: EngineName,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum EngineName {
    /// The design, compiled to machine code
    Compiled,
    /// rust-hdl's own simulator: slow, and the reference
    #[value(aliases = ["rust_hdl", "rusthdl"])]
    RustHdl,
}

impl EngineArgs {
    pub fn kind(&self) -> EngineKind {
        match self.engine {
            EngineName::Compiled => EngineKind::Compiled,
            EngineName::RustHdl => EngineKind::RustHdl,
        }
    }
}

/// For every command that writes a VCD.
#[derive(Args, Debug)]
pub struct VcdArgs {
    /// Write only the VCD types of IEEE 1364, for readers that lack GTKWave's `string`
    #[arg(long)]
    standard_vcd: bool,
}

impl VcdArgs {
    /// The waveform at `vcd`, with its layout beside it.
    pub fn files(&self, vcd: &Path) -> Files {
        let format = match self.standard_vcd {
            true => Format::Standard,
            false => Format::Strings,
        };
        Files {
            format,
            ..Files::at(vcd)
        }
    }
}

/// How test games are simulated.
#[derive(Args, Debug)]
#[command(mut_arg("minute_cycles", |flag| flag.help(
    "The length of the simulated minute, in clock cycles. For a design that has no MINUTE, it \
     says what that is [default: the file's, or 300, or for a design 600]"
)))]
pub struct ReplayArgs {
    #[command(flatten)]
    chip: ChipArgs,
    #[command(flatten)]
    own: DesignArgs,
    #[command(flatten)]
    pub engine: EngineArgs,
}

impl ReplayArgs {
    /// The chips to play on, and the user's design if that is what they are.
    pub fn chips(&self) -> anyhow::Result<(Chips, Option<Arc<OwnDesign>>)> {
        let own = self.own.read()?.map(Arc::new);
        let chips = match &own {
            Some(own) => own.chips(),
            None => Chips::new(self.chip.opponent_if_given()?, self.own.minute()?),
        };
        Ok((chips, own))
    }
}

/// The name of a file to write. `--junit *.toml` is an easy slip, and would cost a test game.
pub fn result_file() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        if ["toml", "gtkw", "whyp"]
            .iter()
            .any(|it| has_ending(&path, it))
        {
            return Err(
                "that is a name for a test game, a board, a layout or a program; choose another",
            );
        }
        Ok(path)
    })
}

pub fn has_ending(path: &Path, ending: &str) -> bool {
    (path.extension()).is_some_and(|found| found.eq_ignore_ascii_case(ending))
}
