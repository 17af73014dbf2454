//! A folder with one design in it, on which single steps are run.

use std::fs;
use std::time::Duration;

use tempfile::TempDir;
use tttm_fpga::abc::{self, Answer, Method};
use tttm_tools::Tool;

use super::catalogue::{Model, twin_of};
use super::model::{self, SOURCES, Step};
use super::subject::{Subject, short_minute};
use super::{Counterexample, PROPERTIES, Property, ProveError};
use crate::Verilog;

/// Runs steps on one chip. Threads may share it, as long as they run different steps.
pub struct Prover<'a> {
    folder: TempDir,
    pub(super) subject: &'a Subject,
    pub(super) limit: Duration,
}

impl<'a> Prover<'a> {
    /// Gets ready to prove things of `subject`. ABC will be given `limit` for each step.
    pub fn new(subject: &'a Subject, limit: Duration) -> Result<Self, ProveError> {
        // Someone with only the YoWASP build has a yosys, so it is clearer to miss ABC.
        Tool::ABC.find()?;
        Tool::YOSYS.find_native()?;
        let prover = Self {
            folder: tempfile::Builder::new().prefix("tttm-prove-").tempdir()?,
            subject,
            limit,
        };
        let write =
            |name: &str, contents: &[u8]| fs::write(prover.folder.path().join(name), contents);
        for (name, text) in SOURCES {
            write(name, text.as_bytes())?;
        }
        for property in PROPERTIES {
            write(
                &format!("{}.sv", property.module()),
                property.source.as_bytes(),
            )?;
        }
        write("netlist.aig", &subject.netlist)?;
        write("chip.v", subject.verilog.as_bytes())?;
        write("short.v", subject.short_verilog.as_bytes())?;
        let lower = |name| prover.yosys(name, &model::lowering(name));
        tttm_support::parallel::map(["chip", "short"], lower)?;
        Ok(prover)
    }

    /// Builds the circuit for one step, and asks ABC about it.
    pub fn ask(&self, property: &Property, step: Step) -> Result<Answer, ProveError> {
        let stem = stem(property, step);
        if let (Model::Twins, Some(twin)) = (property.model, twin_of(&self.subject.opponent)) {
            let path = self.folder.path().join(format!("{stem}_twin.v"));
            fs::write(path, Verilog::chip(&twin, short_minute())?.text())?;
        }
        let script = model::script(property, step, self.subject, &stem);
        self.yosys(&stem, &script)?;
        let methods: &[_] = match (step, property.model) {
            (Step::Covers, _) => &[Method::RandomForAll],
            (Step::Search, _) => &[Method::Random],
            // No short invariant says why a strategy wins, but it meets few positions.
            (_, Model::Arena) if property.is_lemma => &[
                Method::QuickInduction,
                Method::Reachability,
                Method::Portfolio,
            ],
            (_, Model::Arena) => &[Method::Reachability, Method::Induction, Method::Portfolio],
            _ => &[Method::Induction, Method::Portfolio],
        };
        Ok(abc::ask(self.folder.path(), &stem, methods, self.limit)?)
    }

    /// The run behind a step that gave [`Answer::Fails`]; if it is of a part, one of the whole chip
    /// is preferred.
    pub(super) fn counterexample(&self, property: &Property) -> Result<Counterexample, ProveError> {
        let replay = |step, of_whole_chip| {
            Counterexample::replay(self.folder.path(), &stem(property, step), of_whole_chip)
        };
        match property.model {
            Model::StandIns | Model::Arena | Model::Twins => {
                match self.ask(property, Step::Search)? {
                    Answer::Fails => replay(Step::Search, true),
                    _ => replay(Step::Proof, false),
                }
            }
            _ => replay(Step::Proof, true),
        }
    }

    fn yosys(&self, stem: &str, script: &str) -> Result<(), ProveError> {
        let job = Tool::YOSYS.find_native()?.job(self.folder.path());
        let job = job.log(format!("{stem}.log"));
        job.args(["-q", "-p", script]).run()?;
        Ok(())
    }
}

fn stem(property: &Property, step: Step) -> String {
    format!("{}_{step:?}", property.module())
}
