//! Turns GHDL's netlist into Verilog.
//!
//! GHDL can write Verilog itself, but version 2.0 does it wrongly and without a word. It drops the
//! `when others` of a `case` and the first value of a flip-flop with an asynchronous reset, divides
//! and shifts signed numbers as unsigned, and writes a constant of over 32 bits as a string. Its raw
//! netlist has none of those faults.

mod gates;
mod raw;

use std::collections::{BTreeMap, BTreeSet};

use self::raw::{Gate, Module, Net};

/// Why there is no Verilog.
#[derive(Debug)]
pub enum Refusal {
    /// This signal is a latch.
    Latch(String),
    /// A slice has lost the top bits of its place.
    Slice,
    /// This part of the netlist is not understood.
    Unknown(String),
}

/// The Verilog, whose top module is called `top` and has its ports in lower case.
///
/// `warnings` is all else that GHDL printed.
pub fn to_verilog(netlist: &str, warnings: &str, top: &str) -> Result<String, Refusal> {
    let modules = raw::parse(netlist).map_err(|text| Refusal::Unknown(text.into()))?;
    let mut text = String::new();
    // An entity without gates or results is a component that nothing is bound to.
    for (index, module) in modules
        .iter()
        .enumerate()
        .filter(|(index, module)| *index == 0 || !module.results.is_empty())
    {
        let drivers = module
            .gates
            .iter()
            .flat_map(|gate| gate.outputs.iter().map(move |net| (net.id, gate)));
        let mut writer = Writer {
            module,
            drivers: drivers.collect(),
            lines: Vec::new(),
            stored: BTreeSet::new(),
        };
        writer.check_for_latches(&warnings.to_ascii_lowercase())?;
        if module.gates.iter().any(|gate| writer.is_cut_slice(gate)) {
            return Err(Refusal::Slice);
        }
        writer.write(if index == 0 { top } else { module.name })?;
        text += &(writer.lines.join("\n") + "\n");
    }
    Ok(text)
}

/// GHDL's name as the source has it: `\rows.%3.\sum` is `rows.3.sum`.
fn plain(name: &str) -> String {
    name.replace(['\\', '%', ' '], "")
}

/// A name that cannot be taken for one of Verilog's reserved words. VHDL's have no letter case.
fn escaped(name: &str) -> String {
    format!("\\{} ", plain(name).to_ascii_lowercase())
}

struct Writer<'a> {
    module: &'a Module<'a>,
    drivers: BTreeMap<usize, &'a Gate<'a>>,
    lines: Vec<String>,
    /// The nets that have been given the flip-flops which GHDL left out.
    stored: BTreeSet<usize>,
}

fn is_signal(gate: &Gate) -> bool {
    matches!(gate.kind, "$signal" | "$isignal" | "$output" | "$ioutput")
}

fn inputs_of<'a>(gate: &'a Gate) -> impl Iterator<Item = Net<'a>> {
    gate.inputs.iter().filter_map(|(_, net)| *net)
}

/// The signal or the instance that a net is named after.
fn owner<'a>(net: &Net<'a>) -> &'a str {
    net.name
        .rsplit_once(':')
        .map_or(net.name, |(owner, _)| owner)
}

impl<'a> Writer<'a> {
    fn name(&self, net: Option<Net>) -> String {
        match net {
            Some(net) if net.width == 0 => "1'b0".into(),
            // A `$` keeps a made-up name out of waveforms.
            Some(net) if self.drivers.contains_key(&net.id) => format!("n${}", net.id),
            Some(net) => escaped(net.name),
            None => "1'bx".into(),
        }
    }

    fn driver(&self, gate: &Gate, input: usize) -> Option<&'a Gate<'a>> {
        self.drivers.get(&gate.inputs.get(input)?.1?.id).copied()
    }

    /// GHDL 2.0 may give a latch the value X, as it gives a signal that it warns is never assigned.
    fn check_for_latches(&self, warnings: &str) -> Result<(), Refusal> {
        let results = self.module.results.iter().map(|(_, net)| *net);
        let read: BTreeSet<_> = (self.module.gates.iter().flat_map(inputs_of).chain(results))
            .map(|net| net.id)
            .collect();
        let signals = self
            .module
            .gates
            .iter()
            .filter(|gate| is_signal(gate) && read.contains(&gate.outputs[0].id));
        let signals = signals.map(|gate| (owner(&gate.outputs[0]), gate.inputs[0].1));
        for (name, net) in signals.chain(
            self.module
                .results
                .iter()
                .map(|(port, net)| (*port, Some(*net))),
        ) {
            let name = plain(name);
            let last = name.rsplit('.').next().unwrap_or(&name);
            if net
                .and_then(|net| self.drivers.get(&net.id))
                .is_some_and(|gate| gate.kind == "$const_X")
                && !warnings.contains(&format!("\"{}\"", last.to_ascii_lowercase()))
            {
                return Err(Refusal::Latch(last.into()));
            }
        }
        Ok(())
    }

    /// For `v(i + 7 downto i + 4)`, GHDL 2.0 adds the 4 in no more bits than `i` has.
    fn is_cut_slice(&self, gate: &Gate) -> bool {
        let is_offset =
            |offset: &Gate| offset.kind == "$const_SB32" && offset.parameters[0] as i32 > 0;
        let reads = |other: &&Gate| inputs_of(other).any(|net| net == gate.outputs[0]);
        gate.kind == "$add"
            && self.driver(gate, 1).is_some_and(is_offset)
            && self
                .driver(gate, 0)
                .is_none_or(|index| !index.kind.ends_with("extend"))
            && self
                .module
                .gates
                .iter()
                .filter(reads)
                .any(|other| other.kind == "$extract")
    }

    fn write(&mut self, name: &str) -> Result<(), Refusal> {
        let ports = self.module.ports.iter().filter(|(.., width)| *width > 0);
        let ports = ports.map(|(direction, name, width)| {
            format!("{direction} [{}:0] {}", width - 1, escaped(name))
        });
        self.lines.push(format!(
            "module {}({});",
            escaped(name),
            ports.collect::<Vec<_>>().join(", ")
        ));
        for net in self
            .module
            .gates
            .iter()
            .flat_map(|gate| &gate.outputs)
            .filter(|net| net.width > 0)
        {
            self.lines
                .push(format!("wire [{}:0] n${};", net.width - 1, net.id));
        }
        for gate in &self.module.gates {
            self.gate(gate)
                .ok_or_else(|| Refusal::Unknown(gate.kind.into()))?;
        }
        for (port, net) in self.module.results.iter().filter(|(_, net)| net.width > 0) {
            let value = self.stored_value(*net, None);
            self.lines
                .push(format!("assign {} = {value};", escaped(port)));
        }
        self.lines.push("endmodule".into());
        Ok(())
    }

    fn gate(&mut self, gate: &'a Gate) -> Option<()> {
        let mut inputs: Vec<_> = gate.inputs.iter().map(|(_, net)| self.name(*net)).collect();
        let Some(output) = gate.outputs.first().copied() else {
            return Some(());
        };
        let (name, range) = (
            self.name(Some(output)),
            format!("[{}:0]", output.width.max(1) - 1),
        );
        let line = match gate.kind {
            entity if !entity.starts_with('$') => {
                let inputs = gate.inputs.iter().map(|(port, net)| (*port, *net));
                let outputs = gate
                    .outputs
                    .iter()
                    .map(|net| (&net.name[owner(net).len() + 1..], Some(*net)));
                let ports = inputs
                    .chain(outputs)
                    .filter(|(_, net)| net.is_some_and(|net| net.width > 0));
                let ports: Vec<_> = ports
                    .map(|(port, net)| format!(".{}({})", escaped(port), self.name(net)))
                    .collect();
                format!(
                    "{} {}({});",
                    escaped(entity),
                    escaped(owner(&output)),
                    ports.join(", ")
                )
            }
            _ if output.width == 0 => return Some(()),
            "$dff" | "$idff" | "$adff" | "$iadff" => {
                let first = gate
                    .kind
                    .starts_with("$i")
                    .then(|| self.digits(gate, inputs.len() - 1));
                let held = self.register(output, first.flatten());
                let (clock, data) = (self.edge(self.driver(gate, 0)?)?, &inputs[1]);
                let update = match &inputs[..] {
                    [_, _, reset, value, ..] => {
                        let value = self
                            .digits(gate, 3)
                            .map_or(value.clone(), |bits| format!("{}'b{bits}", bits.len()));
                        format!("@({clock}, posedge {reset}) if ({reset}) {held} <= {value}; else")
                    }
                    _ => format!("@({clock})"),
                };
                format!("always {update} {held} <= {data}; assign {name} = {held};")
            }
            "$memory" | "$memory_init" => return self.memory(gate),
            "$mem_rd" | "$mem_rd_sync" | "$mem_wr_sync" | "$mem_multiport" => return Some(()),
            "$resolver" => format!("assign {name} = {}, {name} = {};", inputs[0], inputs[1]),
            _ if is_signal(gate) => {
                let first = self.digits(gate, 1);
                inputs[0] = match gate.inputs[0].1 {
                    Some(net) => self.stored_value(net, first.as_deref()),
                    None => inputs.last()?.clone(),
                };
                let own = plain(owner(&output));
                let is_port = self
                    .module
                    .ports
                    .iter()
                    .any(|(_, port, _)| plain(port).eq_ignore_ascii_case(&own));
                if output.name.starts_with('\\') && !is_port {
                    self.lines.push(format!("wire {range} \\{own} = {name};"));
                }
                format!("assign {name} = {};", inputs[0])
            }
            _ => format!("assign {name} = {};", gates::expression(gate, &inputs)?),
        };
        self.lines.push(line);
        Some(())
    }

    /// The digits of an input, if it is constant.
    fn digits(&self, gate: &Gate, input: usize) -> Option<String> {
        let source = self.driver(gate, input)?;
        let width = source.outputs[0].width;
        match source.kind {
            "$extract" => {
                let all = self.digits(source, 0)?;
                let end = all.len().checked_sub(source.parameters[0] as usize)?;
                Some(all.get(end.checked_sub(width)?..end)?.into())
            }
            kind if kind.starts_with("$concat") => (0..source.inputs.len())
                .map(|part| self.digits(source, part))
                .collect(),
            kind => gates::constant(kind.strip_prefix('$')?, &source.parameters, width),
        }
    }

    fn edge(&self, gate: &Gate) -> Option<String> {
        let edge = gate
            .kind
            .strip_prefix('$')
            .filter(|kind| kind.ends_with("edge"))?;
        Some(format!("{edge} {}", self.name(gate.inputs[0].1)))
    }

    /// Declares the flip-flops behind a net, and names them.
    fn register(&mut self, net: Net, first: Option<String>) -> String {
        let first = first.map_or(String::new(), |bits| format!(" = {}'b{bits}", net.width));
        self.lines
            .push(format!("reg [{}:0] q${}{first};", net.width - 1, net.id));
        format!("q${}", net.id)
    }

    /// What a signal shows when `net` drives it.
    ///
    /// For `board(i) <= mark` under an asynchronous reset, GHDL 2.0 makes no flip-flops, and leaves
    /// the clock's edge in the logic. They are added here, so that such a reset waits for the edge.
    fn stored_value(&mut self, net: Net<'a>, first: Option<&str>) -> String {
        let (Some(gate), Some(clock)) = (self.drivers.get(&net.id).copied(), self.edge_in(net))
        else {
            return self.name(Some(net));
        };
        if gate.kind.starts_with("$concat") {
            let (mut parts, mut start) = (Vec::new(), 0);
            for part in inputs_of(gate).filter(|part| part.width > 0) {
                parts.push(self.stored_value(
                    part,
                    first.and_then(|bits| bits.get(start..start + part.width)),
                ));
                start += part.width;
            }
            return format!("{{{}}}", parts.join(", "));
        }
        if self.stored.insert(net.id) {
            let held = self.register(net, first.map(Into::into));
            self.lines
                .push(format!("always @({clock}) {held} <= n${};", net.id));
        }
        format!("q${}", net.id)
    }

    /// The clock edge that plain logic leads to a net, if any does.
    fn edge_in(&self, net: Net) -> Option<String> {
        let (mut queue, mut seen) = (vec![net.id], BTreeSet::new());
        while let Some(id) = queue.pop() {
            let Some(gate) = self.drivers.get(&id).filter(|_| seen.insert(id)) else {
                continue;
            };
            if let Some(edge) = self.edge(gate) {
                return Some(edge);
            }
            if !(is_signal(gate) || gate.kind.ends_with("dff") || gate.kind.starts_with("$mem")) {
                queue.extend(inputs_of(gate).map(|net| net.id));
            }
        }
        None
    }

    /// A memory's ports form a chain, in the order in which they act.
    fn memory(&mut self, root: &'a Gate) -> Option<()> {
        let (mut chain, mut ends) = (Vec::<&Gate>::new(), vec![root.outputs[0].id]);
        let follows = |gate: &Gate, ends: &[usize]| {
            let mut links = inputs_of(gate).take(if gate.kind == "$mem_multiport" { 2 } else { 1 });
            gate.kind.starts_with("$mem_")
                && !ends.contains(&gate.outputs[0].id)
                && links.all(|net| ends.contains(&net.id))
        };
        while let Some(port) = self.module.gates.iter().find(|gate| follows(gate, &ends)) {
            ends.push(port.outputs[0].id);
            chain.push(port);
        }
        let width = chain.iter().find_map(|port| port.outputs.get(1))?.width;
        let (own, size) = (&root.outputs[0], root.outputs[0].width / width);
        let memory = match own.name.starts_with('\\') {
            true => format!("\\{} ", plain(owner(own))),
            false => format!("m${}", own.id),
        };
        self.lines
            .push(format!("reg [{}:0] {memory}[0:{}];", width - 1, size - 1));
        if root.kind == "$memory_init" {
            let bits = self.digits(root, 1)?;
            let words = (0..size).map(|at| {
                format!(
                    "{memory}[{at}] = {width}'b{};",
                    &bits[bits.len() - (at + 1) * width..][..width]
                )
            });
            self.lines.push(format!(
                "initial begin {} end",
                words.collect::<Vec<_>>().join("\n")
            ));
        }
        let mut writes = BTreeMap::<String, Vec<[String; 3]>>::new();
        for port in chain
            .into_iter()
            .filter(|port| port.kind != "$mem_multiport")
        {
            let input = |index: usize| self.name(port.inputs.get(index).and_then(|(_, net)| *net));
            let (address, mut value) = (input(1), format!("{memory}[{}]", input(1)));
            if port.kind != "$mem_rd" {
                let (clock, enable) = (
                    self.edge(self.driver(port, 2)?)?,
                    input(3).replace('x', "1"),
                );
                if port.kind == "$mem_wr_sync" {
                    writes
                        .entry(clock)
                        .or_default()
                        .push([enable, address, input(4)]);
                    continue;
                }
                for [enable, written, data] in writes.values().flatten() {
                    value = format!("{enable} && {written} == {address} ? {data} : {value}");
                }
                let held = self.register(port.outputs[1], None);
                self.lines.push(format!(
                    "always @({clock}) if ({enable}) {held} <= {value};"
                ));
                value = held;
            }
            self.lines
                .push(format!("assign n${} = {value};", port.outputs[1].id));
        }
        for (clock, writes) in writes {
            let store = |[enable, address, data]: &[String; 3]| {
                format!("if ({enable}) {memory}[{address}] <= {data};")
            };
            self.lines.push(format!(
                "always @({clock}) begin {} end",
                writes.iter().map(store).collect::<String>()
            ));
        }
        Some(())
    }
}
