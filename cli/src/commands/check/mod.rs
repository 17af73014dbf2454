//! `tttm check`

mod class;
mod copies;
mod evidence;
mod feedback;
mod gradescope;
mod marked;
mod reports;
mod text;

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tttm_hdl::Minute;
use tttm_judge::class::Student;
use tttm_judge::lab::Block;
use tttm_judge::rubric::Rubric;
use tttm_judge::submission::{CheckError, Effort, Options, Submission, Verdicts, may_hold_design};
use tttm_support::files;

use self::marked::Marked;
use super::lab::{block_help, rubric};
use crate::args::{VcdArgs, number, result_file};
use crate::progress::Progress;
use crate::report::ReportFile;
use crate::{Verdict, design, output};

/// Judge your own Verilog or VHDL `tttm` against the contract
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  \
    tttm check tttm.v\n  \
    tttm check --quick my-vhdl-folder\n  \
    tttm check --block timer timer.v\n  \
    tttm check --class submissions.zip --csv marks.csv --feedback feedback")]
pub struct Args {
    /// The design's .v, .sv, .vhd or .vhdl files, its folder, or a zip
    #[arg(
        value_name = "FILE",
        required_unless_present = "class",
        conflicts_with = "class"
    )]
    paths: Vec<PathBuf>,
    /// Mark a class: a download from Canvas, Moodle, Blackboard or Gradescope, or a folder that has
    /// one file or subfolder for each student
    #[arg(long, value_name = "DIR|ZIP")]
    class: Option<PathBuf>,
    /// The points for each part, as a TOML file [default: those in the handout]
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    /// Also look for the same circuit among these designs, such as last year's class
    #[arg(long, value_name = "DIR|ZIP")]
    against: Vec<PathBuf>,
    #[arg(long, value_name = "NAME", help = block_help("Judge only this block, inside our chip"))]
    block: Option<Block>,
    /// The top module or entity
    #[arg(long, value_name = "NAME", default_value = "tttm")]
    top: String,
    /// The design's real minute, in clock cycles [default: that of its MINUTE]
    #[arg(long, value_name = "N", value_parser = number)]
    minute_cycles: Option<u64>,
    /// Do not count the LUT4s, nor run a real minute that cannot be skipped
    #[arg(long)]
    quick: bool,
    /// Stop a tool after this much processor time, the trials after 4 times this, and those at the real minute after 10
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = number)]
    time_limit: u64,
    /// Run tools on the design even where this system cannot confine them
    #[arg(long)]
    trust: bool,
    /// The folder for the test games and waveforms of failures [default: waves, or none for a class]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    format: VcdArgs,
    /// Print the verdicts as JSON
    #[arg(long)]
    json: bool,
    /// Write the verdicts as CSV, with a row for each design
    #[arg(long, value_name = "FILE", value_parser = result_file())]
    csv: Option<PathBuf>,
    /// Write the verdicts as JUnit XML
    #[arg(long, value_name = "FILE", value_parser = result_file())]
    junit: Option<PathBuf>,
    /// Write a page of feedback for each design, and for a class an index
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// Write the marks as Gradescope's results.json
    #[arg(long, value_name = "FILE", value_parser = result_file(), conflicts_with = "class")]
    gradescope: Option<PathBuf>,
}

impl Args {
    /// A zip, or the folder that Gradescope gives, is treated as one student of a class is.
    fn hand_in(&self) -> Option<Student> {
        let [path] = &self.paths[..] else { return None };
        let is_zip = path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("zip"));
        (is_zip && path.is_file() || self.gradescope.is_some() && path.is_dir())
            .then(|| Student::of(path))
    }
}

/// What every design of one run is marked by.
struct Marker<'a> {
    args: &'a Args,
    options: Options,
    rubric: Rubric,
}

pub fn run(args: Args) -> anyhow::Result<Verdict> {
    if args.trust {
        tttm_tools::trust();
    }
    let marker = Marker::new(&args)?;
    let reports = || {
        [&args.csv, &args.junit, &args.gradescope]
            .into_iter()
            .flatten()
    };
    for path in reports() {
        anyhow::ensure!(
            path.is_dir() || !may_hold_design(path),
            "{} is a name for a design's source; choose another for the report",
            path.display()
        );
    }
    let class = args
        .class
        .as_deref()
        .map(|path| marker.open(path))
        .transpose()?;
    let others = args
        .against
        .iter()
        .map(|path| Ok((&**path, marker.open(path)?)));
    let others = others.collect::<anyhow::Result<Vec<_>>>()?;
    let json = args.json.then(|| PathBuf::from("-"));
    let index = (args.feedback.as_ref())
        .filter(|_| class.is_some())
        .map(|it| it.join(feedback::INDEX));
    let inputs = args
        .paths
        .iter()
        .chain(&args.class)
        .chain(&args.against)
        .chain(&args.rubric);
    files::ensure_distinct(inputs, reports().chain(&json).chain(&index))?;
    output::make_way_for(reports());
    args.feedback
        .as_deref()
        .map(files::create_folder)
        .transpose()?;
    // No report may be left with the verdicts of an earlier run.
    let [csv, junit, gradescope, index] = [&args.csv, &args.junit, &args.gradescope, &index]
        .map(|path| path.as_deref().map(ReportFile::clear).transpose());
    let (csv, junit, gradescope, index) = (csv?, junit?, gradescope?, index?);

    let mut marked = match &class {
        Some(class) => marker.mark_class(class)?,
        None => vec![marker.mark_one()?],
    };
    marker.find_copies(&mut marked, class.as_ref(), &others)?;
    match (args.json, &args.class) {
        (true, Some(_)) => say!("{:#}", reports::class_json(&marked)),
        (true, None) => say!("{:#}", reports::json(&marked[0])),
        (false, Some(_)) => text::show_class(&marked),
        (false, None) => text::show_details(&marked[0]),
    }
    if let Some(file) = csv {
        file.write(&reports::csv(&marked))?;
    }
    if let Some(file) = junit {
        file.write(&reports::junit(&marked)?)?;
    }
    if let Some(file) = gradescope {
        file.write(&format!("{:#}\n", gradescope::results(&marked[0])))?;
    }
    if let Some(file) = index {
        file.write(&feedback::index(&marked))?;
    }
    let passes = |wanted| marked.iter().any(|one| one.verdicts.passes() == wanted);
    Ok(match (passes(Some(false)), passes(None)) {
        (true, _) => Verdict::Fail,
        (false, true) => Verdict::Unknown,
        (false, false) => Verdict::Pass,
    })
}

impl<'a> Marker<'a> {
    fn new(args: &'a Args) -> anyhow::Result<Self> {
        let rubric = rubric(args.rubric.as_deref(), args.block)?;
        Ok(Self {
            args,
            options: Options {
                top: args.top.clone(),
                block: args.block,
                minute: args.minute_cycles.map(Minute::from_cycles).transpose()?,
                alone: args.class.is_some() || args.hand_in().is_some(),
                time_limit: Duration::from_secs(args.time_limit),
            },
            rubric: args.block.into_iter().fold(rubric, Rubric::of_block),
        })
    }

    fn mark_one(&self) -> anyhow::Result<Marked> {
        let (args, bar) = (self.args, OnceCell::new());
        let show = |done, total| {
            bar.get_or_init(|| Progress::new("the real minute", total))
                .reach(done)
        };
        let announce = |verdicts: &Verdicts| {
            if !args.json {
                text::show_verdicts(verdicts);
            }
        };
        let (mut marked, submission) = match args.hand_in() {
            Some(student) => (self.judge_student(&student, &show))
                .inspect(|(marked, _)| announce(&marked.verdicts))?,
            None => self.judge(&args.paths, &show, &announce)?,
        };
        drop(bar);
        marked.name = args.paths[0].display().to_string();
        marked.stem = design::name_of(&args.paths[0]);
        let folder = args.out.as_deref().unwrap_or("waves".as_ref());
        self.finish(&mut marked, submission.as_ref(), Some(folder))?;
        Ok(marked)
    }

    /// `announce` hears the verdicts as soon as they are known.
    fn judge(
        &self,
        paths: &[PathBuf],
        progress: &dyn Fn(u64, u64),
        announce: &dyn Fn(&Verdicts),
    ) -> Result<(Marked, Option<Submission>), CheckError> {
        let effort = Effort {
            real_minute: !self.args.quick,
            area: !self.args.quick || self.rubric.rewards_area(),
            time_limit: self.options.time_limit,
        };
        let submission = match Submission::read(paths, &self.options) {
            Ok(submission) => submission,
            Err(error) => {
                let verdicts = Verdicts::of_unread(error)?;
                announce(&verdicts);
                return Ok((Marked::new(verdicts, &self.rubric), None));
            }
        };
        let (mut fingerprint, mut same_as) = Default::default();
        let verdicts = submission.check(effort, progress, |verdicts| {
            announce(verdicts);
            (fingerprint, same_as) = copies::likeness(&submission);
        })?;
        let marked = Marked {
            fingerprint,
            same_as,
            ..Marked::new(verdicts, &self.rubric)
        };
        Ok((marked, Some(submission)))
    }

    /// Writes the files that need the design itself. The evidence goes into `folder`.
    fn finish(
        &self,
        marked: &mut Marked,
        submission: Option<&Submission>,
        folder: Option<&Path>,
    ) -> anyhow::Result<()> {
        // The student's page comes first, since a note on the evidence names the marker's folders.
        if let Some(folder) = &self.args.feedback {
            let path = folder.join(feedback::file_of(marked));
            files::write(&path, feedback::page(marked, submission)?)?;
        }
        if let Some(folder) = folder {
            evidence::save(marked, folder, &self.args.format)?;
        }
        Ok(())
    }
}
