//! Writes the chip as one HTML file that needs no network and no server.
//!
//! The page's own files are in `page/`. This crate joins them, and adds what only the hardware
//! can tell: each chip as WebAssembly, with its signals, its diagrams and its Verilog.
//!
//! This crate is internal: it serves the other `tttm` crates, and may change in any release.

mod bundle;
mod chip;
mod inside;

use serde_json::{Value, json};
use tttm_hdl::{Minute, Opponent};
use tttm_netlist::Netlist;
use tttm_sim::replay::{MINUTE_CYCLES, rule_names};
use tttm_sim::{Design, Error, bench};

/// The minute of a visitor's game. At ten clock cycles a second, it is a real one.
const LIVE_MINUTE_CYCLES: u64 = 600;

/// The page of our own chip, with every opponent. It opens against `first`.
pub fn page(first: &Opponent) -> Result<String, Error> {
    let minute = Minute::from_cycles(LIVE_MINUTE_CYCLES).expect("the timer holds it");
    let mut modules = Vec::new();
    let mut describe = |opponent: Opponent| {
        let is_first = opponent.name() == first.name();
        let built = if is_first { first } else { &opponent };
        let design = Design::chip(built, minute);

        // A test game may ask for any minute and any order, so the page can set both.
        let constants = |path: &str| {
            let found = design.signals().iter().filter(|it| it.path.contains(path));
            Vec::from_iter(found.map(|signal| signal.id))
        };
        let [mut timer, order] = [".timer.minute", ".in_list_order.ahead_of."].map(constants);
        timer.retain(|&signal| design[signal].name == "minute");
        let mut hierarchy = design.hierarchy().clone();
        (timer.iter().chain(&order)).for_each(|&constant| hierarchy.make_pin(constant));

        let netlist = Netlist::lower(&hierarchy, None)?;
        let mut chip = chip::describe(&design, &netlist, opponent.name());
        chip["inside"] = inside::describe(&design, built, &mut modules)?;
        let usual = Design::chip(&opponent, minute);
        chip["inside"]["settings"] = json!({
            "minute": timer[0].0,
            "aheadOf": Vec::from_iter(order.iter().map(|it| [it.0 as u64, usual[*it].initial])),
            "order": built.order(),
        });
        Ok(chip)
    };
    let chips: Result<Vec<_>, Error> = Opponent::all().map(&mut describe).collect();
    Ok(assemble(chips?, first.name(), modules))
}

/// The page of somebody's own chip, which is known by its pins.
pub fn page_of(design: &Design, name: &str) -> Result<String, Error> {
    let chip = chip::describe(design, design.netlist()?, name);
    Ok(assemble(vec![chip], name, Vec::new()))
}

fn assemble(chips: Vec<Value>, first: &str, modules: Vec<Value>) -> String {
    let games = tttm_testgames::builtin().into_iter();
    let games = games.map(|(name, sitting)| json!({ "name": name, "text": sitting.to_toml() }));
    bundle::html(&json!({
        "version": env!("CARGO_PKG_VERSION"),
        "chips": chips,
        "first": first,
        "modules": modules,
        "games": Vec::from_iter(games),
        "rules": rule_names(),
        "timing": {
            "switches": bench::SWITCH_CYCLES,
            "hold": bench::HOLD_CYCLES,
            "settle": bench::SETTLE_CYCLES,
            "testMinute": MINUTE_CYCLES,
            "clockHz": tttm_sim::CLOCK_HZ,
        },
    }))
}
