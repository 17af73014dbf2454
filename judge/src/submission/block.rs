//! A student's block inside our chip.

use std::path::PathBuf;
use std::sync::OnceLock;

use rust_hdl_core::prelude::Block as _;
use tttm_engine::Circuit;
use tttm_hdl::{Chip, Minute, Opponent};
use tttm_import::yosys::Module;
use tttm_import::{Host, Source, SourceError};

use super::compare::{self, Mismatch, Trial};
use super::hosted::{GUEST, replaced};
use super::{Build, CLOCK, Finding, NAME, Options, Submission, Verdicts, open, ports};
use crate::lab::Block;
use crate::lab::interface::{Interface, Port};
use crate::{Part, Parts};
use tttm_synth::WRITER;
use tttm_synth::minutes::{trial_minute, usual_minute};

/// A student's block, which stands in our chip.
pub struct Guest {
    pub block: Block,
    pub module: Module,
    /// What its `MINUTE` was set to, if it has one.
    pub value: Option<u64>,
    /// What the paths of its ports start with in the chip.
    pub prefix: String,
    /// A case in which it breaks its block's rules, if it does.
    mismatch: Option<Mismatch>,
}

impl Guest {
    /// The rest of the chip is ours, so whatever is wrong with it counts against the block's own part.
    pub fn charge(&self, verdicts: &mut Verdicts) {
        let (own, others) = self.block.parts().split_first().expect("it has a part");
        verdicts.mismatch.clone_from(&self.mismatch);
        let mismatch = self.mismatch.iter();
        let mismatch = mismatch.map(|how| Finding::Fault(format!("the block is wrong: {how}")));
        let elsewhere = Part::ALL[1..].iter().filter(|part| !others.contains(part));
        let elsewhere = elsewhere.map(|part| verdicts.part(*part).clone());
        let mut findings = mismatch.chain(elsewhere);
        let fault = findings.find(|finding| finding.verdict() == Some(false));
        if let Some(fault) = fault.filter(|_| !verdicts.fails(*own)) {
            verdicts.set(*own, fault);
        }
        if self.mismatch.is_some() {
            verdicts.spared = Parts::default();
        }
    }
}

impl Submission {
    /// Our chip, with the module in these files in place of `block`.
    pub(super) fn read_block(
        paths: &[PathBuf],
        options: &Options,
        block: Block,
    ) -> Result<Self, SourceError> {
        let interface = block.interface();
        let tops = options.tops();
        let mut source = open(paths, options, &tops[0]).or_else(|first| {
            let second = tops.get(1).and_then(|top| open(paths, options, top).ok());
            second.ok_or(first)
        })?;
        let minute = options.minute.unwrap_or(usual_minute());
        let own = source.flatten(source.needs_value().then_some(minute.cycles()))?;
        check_ports(&source, &own.module, &interface)?;
        if interface.has_minute && own.parameter.is_none() {
            let cause = "it has no parameter or generic `MINUTE`, which the chip needs to set";
            return Err(SourceError::fault(source.place_of_top(), cause));
        }
        let theirs = circuit(&source, &own.module)?;
        let mismatch = match Trial::of(block) {
            Some(trial) => compare::difference(trial, theirs, &ours(block, options)?)
                .map_err(|cause| SourceError::unknown(None, cause.to_string()))?,
            None => None,
        };

        let has_parameter = own.parameter.is_some();
        let value = has_parameter.then_some(trial_minute().cycles());
        let guest = Guest {
            block,
            mismatch,
            module: if has_parameter {
                source.flatten(value)?.module
            } else {
                own.module
            },
            value,
            prefix: format!("{}.", &block.path()[NAME.len() + 1..]),
        };
        source.put_inside(Host {
            top: NAME.into(),
            guest: GUEST,
            shares_parameter: has_parameter,
            verilog: Box::new(move |cycles| {
                let given = cycles.and_then(|cycles| Minute::from_cycles(cycles).ok());
                replaced(
                    our_modules(given.unwrap_or(minute)),
                    &block.path(),
                    |name| interface.wrapper(name, GUEST, "", &[]),
                )
            }),
        });
        // Only our own Timer would be on trial in a real minute, so a short one stands for it.
        let longest = if block.has_minute() {
            minute
        } else {
            trial_minute()
        };
        let value = Some(longest.cycles());
        let real = Build::new(&source, source.flatten(value)?.module, value, longest)?;
        Ok(Self {
            source,
            block: Some(guest),
            real,
            short: OnceLock::new(),
            has_parameter: true,
            is_minute_known: true,
            toy_minute: None,
        })
    }
}

/// If `error` is that these files have no top, and they hold one block, adds how to judge that.
pub fn suggest(error: SourceError, paths: &[PathBuf], options: &Options) -> SourceError {
    let SourceError::Unclear(cause) = &error else {
        return error;
    };
    let is_held = |block: &Block| open(paths, options, &block.module()).is_ok();
    match Vec::from_iter(Block::ALL.into_iter().filter(is_held))[..] {
        [block] => {
            let hint = format!("to judge one block, use `check --block {}`", block.name());
            SourceError::unclear(format!("{cause}; {hint}"))
        }
        _ => error,
    }
}

fn our_modules(minute: Minute) -> Vec<tttm_verilog::Module> {
    let mut chip = Chip::new(&Opponent::default(), minute);
    chip.connect_all();
    WRITER.modules(&chip, NAME)
}

/// Our own block, read as a student's is, so that the two have ports of one shape.
fn ours(block: Block, options: &Options) -> Result<Circuit, SourceError> {
    let folder = tttm_tools::scratch()?;
    let path = folder.path().join("ours.v");
    let text = tttm_verilog::joined(&our_modules(usual_minute()));
    if let Err(cause) = std::fs::write(&path, text) {
        return Err(SourceError::Scratch { path, cause });
    }
    let source = open(&[path], options, &block.module())?;
    circuit(&source, &source.flatten(None)?.module)
}

fn circuit(source: &Source, module: &Module) -> Result<Circuit, SourceError> {
    let lowered = module.lower(GUEST, CLOCK);
    let lowered = lowered.map_err(|fault| source.explain(&fault, CLOCK))?;
    Ok(Circuit::from_netlist(lowered.hierarchy, lowered.netlist))
}

/// Unlike the chip's switches, a block's vectors must count down, as the skeleton's do.
fn check_ports(source: &Source, module: &Module, interface: &Interface) -> Result<(), SourceError> {
    ports::check(source, module, interface)?;
    let mut vectors = interface.ports.iter().filter(|port| port.width > 1);
    match vectors.find(|port| module.ascends(&port.name)) {
        None => Ok(()),
        Some(Port { name, width, .. }) => Err(SourceError::fault(
            source.place_of(name),
            format!("the range of `{name}` must go from {} down to 0", width - 1),
        )),
    }
}
