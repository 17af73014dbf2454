//! The count of LUT4s.

use tttm_hdl::Opponent;
use tttm_judge::submission::{Effort, Verdicts};
use tttm_synth::Verilog;
use tttm_synth::area::CORE_LUT4;
use tttm_synth::minutes::usual_minute;
use tttm_tools::testing::Workdir;

use super::{EFFORT, ONE_HOT, edited, read};

/// The verdicts as they were announced, and at the end.
fn check_with_area(file: (&str, &str)) -> (Verdicts, Verdicts) {
    let Ok(design) = read(&Workdir::with(&[file])) else {
        panic!("it does not build");
    };
    let (effort, mut announced) = (
        Effort {
            area: true,
            ..EFFORT
        },
        None,
    );
    let verdicts = design.check(effort, &|_, _| (), |it| announced = Some(it.clone()));
    (announced.unwrap(), verdicts.unwrap())
}

#[test]
fn tools_our_own_verilog_counts_as_it_does_in_a_build_and_only_after_the_verdicts() {
    let ours = Verilog::chip(&Opponent::named("expert").unwrap(), usual_minute()).unwrap();
    let (announced, verdicts) = check_with_area(("tttm.v", ours.text()));
    assert_eq!((announced.passes(), announced.lut4), (Some(true), None));
    let lut4 = verdicts.lut4.unwrap();
    assert!(lut4.abs_diff(CORE_LUT4) <= 10, "{lut4}");
}

#[test]
fn a_design_that_fails_has_no_count() {
    let wrong = edited(ONE_HOT.1, &[("time_set < 9", "time_set < 10")]);
    let (_, verdicts) = check_with_area(("tttm.sv", &wrong));
    assert_eq!((verdicts.passes(), verdicts.lut4), (Some(false), None));
}
