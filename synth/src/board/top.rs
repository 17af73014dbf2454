//! The board's top module: wires between its pins, the wrapper and the front end, and no logic.

use rust_hdl_core::prelude::Block;
use tttm_hdl::Opponent;
use tttm_hdl::io::{Polarity, Wrapper};

use super::read::LEDS;
use super::{Role, Signal, Wiring};
use crate::verilog::{Verilog, VerilogError, modules, waived};

const TOP: &str = "tttm_board";
const WRAPPER: &str = "tttm_wrapper";

impl Wiring<'_> {
    /// The whole design, as module `tttm_board`.
    pub fn verilog(&self, opponent: &Opponent) -> Result<Verilog, VerilogError> {
        let (front_end, clocking) = (self.front_end, self.board.clocking);
        let inputs = Bus::of(self, &[Role::Input]);
        let outputs = Bus::of(self, &[Role::Output, Role::Tied]);
        let [heartbeat, activity] =
            LEDS.map(|name| self.led(name).is_some_and(|led| led.active_low));
        let polarity = Polarity {
            inputs: inputs.active_low() as u16,
            outputs: outputs.active_low(),
            heartbeat,
            activity,
        };
        let mut wrapper = Wrapper::new(*clocking, polarity);
        wrapper.connect_all();

        let about = format!(
            "{}\nBoard:    {} (nextpnr {})",
            crate::front_end::describe(front_end, opponent, clocking),
            self.board.name,
            self.board.part().join(" ")
        );
        let text = self.top_module(&inputs, &outputs)
            + &modules(&wrapper, WRAPPER)?
            + &modules(&*front_end.block(opponent, clocking), &front_end.module())?;
        Ok(Verilog::headed(TOP, &about, &text))
    }

    fn led(&self, name: &str) -> Option<&Signal> {
        self.board.leds.iter().find(|led| led.name == name)
    }

    fn top_module(&self, inputs: &Bus, outputs: &Bus) -> String {
        let ports: Vec<_> = self.signals.iter().map(|signal| port(signal)).collect();
        let (input_room, output_room) = (Wrapper::INPUTS, Wrapper::OUTPUTS);
        let mut wires = vec![
            waived("UNUSED", &format!("wire [{}:0] inputs;", input_room - 1)),
            format!("wire [{}:0] outputs;", output_room - 1),
            waived(
                "UNUSED",
                &format!("wire [{}:0] output_pins;", output_room - 1),
            ),
        ];
        let mut spare = |name: &str, width: usize| {
            wires.push(waived("UNUSED", &format!("wire {}{name};", range(width))));
            name.to_owned()
        };

        let mut front_end = vec![".clk(clk)".to_owned()];
        for port in self.front_end.ports() {
            let wire = (inputs.slice("inputs", &port.name))
                .or_else(|| outputs.slice("outputs", &port.name))
                .unwrap_or_else(|| spare(&port.name, port.width));
            front_end.push(format!(".{}({wire})", port.name));
        }
        let mut wrapper = vec![
            ".clk(clk)".to_owned(),
            format!(
                ".input_pins({{{}'b0, {}}})",
                input_room - inputs.width(),
                inputs.names()
            ),
        ];
        for name in LEDS.into_iter().filter(|name| self.led(name).is_none()) {
            spare(name, 1);
        }
        let same_names = ["inputs", "outputs", "output_pins"].into_iter().chain(LEDS);
        wrapper.extend(same_names.map(|name| format!(".{name}({name})")));

        format!(
            "\n// verilator lint_off DECLFILENAME\n\
             module {TOP} (\n    {ports}\n);\n    {wires}\n\n    \
             {WRAPPER} wrapper (\n        {wrapper}\n    );\n    \
             {module} front_end (\n        {front_end}\n    );\n    \
             assign outputs[{last}:{driven}] = 0;\n    \
             assign {{{names}}} = output_pins[{last_pin}:0];\n\
             endmodule\n",
            ports = ports.join(",\n    "),
            wires = wires.join("\n    "),
            wrapper = wrapper.join(",\n        "),
            module = self.front_end.module(),
            front_end = front_end.join(",\n        "),
            last = output_room - 1,
            driven = Bus::of(self, &[Role::Output]).width(),
            names = outputs.names(),
            last_pin = outputs.width() - 1,
        )
    }
}

fn port(signal: &Signal) -> String {
    let direction = match signal.role {
        Role::Clock | Role::Input => "input",
        Role::Output | Role::Led | Role::Tied => "output",
    };
    format!(
        "{direction} wire {}{}",
        range(signal.pins.len()),
        signal.name
    )
}

fn range(width: usize) -> String {
    match width {
        1 => String::new(),
        _ => format!("[{}:0] ", width - 1),
    }
}

/// Signals side by side in one of the wrapper's ports, from bit 0 up.
struct Bus<'a>(Vec<&'a Signal>);

impl<'a> Bus<'a> {
    fn of(wiring: &Wiring<'a>, roles: &[Role]) -> Self {
        let signals = wiring.signals.iter().copied();
        Self(
            signals
                .filter(|signal| roles.contains(&signal.role))
                .collect(),
        )
    }

    fn width(&self) -> usize {
        self.0.iter().map(|signal| signal.pins.len()).sum()
    }

    fn active_low(&self) -> u64 {
        let bits = self
            .0
            .iter()
            .flat_map(|signal| signal.pins.iter().map(|_| signal.active_low));
        bits.rev().fold(0, |mask, low| mask << 1 | u64::from(low))
    }

    /// The names for a concatenation, which starts at the top.
    fn names(&self) -> String {
        let names: Vec<_> = self
            .0
            .iter()
            .rev()
            .map(|signal| signal.name.as_str())
            .collect();
        names.join(", ")
    }

    /// The bits of `wire` that belong to the signal of this name.
    fn slice(&self, wire: &str, name: &str) -> Option<String> {
        let index = self.0.iter().position(|signal| signal.name == name)?;
        let low = Self(self.0[..index].to_vec()).width();
        Some(match self.0[index].pins.len() {
            1 => format!("{wire}[{low}]"),
            width => format!("{wire}[{}:{low}]", low + width - 1),
        })
    }
}
