//! Writes a gate netlist as binary AIGER, so that ABC can compare it with the Verilog.

use crate::{Gate, Gates, Hierarchy, Lit, SignalId};

/// Latches start at 0, as AIGER's first version demands. Pins are named as yosys names them.
pub fn encode(gates: &Gates, hierarchy: &Hierarchy) -> Vec<u8> {
    let sources = gates.inputs.len() + gates.latches.len();
    let mut ands: Vec<[usize; 2]> = Vec::new();
    let mut and = |a: usize, b: usize| {
        ands.push([a.max(b), a.min(b)]);
        2 * (sources + ands.len())
    };
    let mut numbers: Vec<usize> = Vec::new();
    let number = |numbers: &[usize], lit: Lit| numbers[lit.gate()] ^ usize::from(lit.is_inverted());
    for gate in &gates.gates {
        numbers.push(match *gate {
            Gate::False => 0,
            Gate::Input(index) => 2 * (1 + index),
            Gate::Latch(index) => 2 * (1 + gates.inputs.len() + index),
            Gate::And(a, b) => and(number(&numbers, a), number(&numbers, b)),
            Gate::Xor(a, b) => {
                let (a, b) = (number(&numbers, a), number(&numbers, b));
                let (both, neither) = (and(a, b), and(a ^ 1, b ^ 1));
                and(both ^ 1, neither ^ 1)
            }
        });
    }

    let mut text = format!(
        "aig {} {} {} {} {}\n",
        sources + ands.len(),
        gates.inputs.len(),
        gates.latches.len(),
        gates.outputs.len(),
        ands.len()
    );
    for lit in gates
        .latches
        .iter()
        .chain(gates.outputs.iter().map(|(_, lit)| lit))
    {
        text += &format!("{}\n", number(&numbers, *lit));
    }
    let mut file = text.into_bytes();
    for (index, [larger, smaller]) in ands.into_iter().enumerate() {
        for mut delta in [2 * (sources + index + 1) - larger, larger - smaller] {
            while delta >= 0x80 {
                file.push(delta as u8 | 0x80);
                delta >>= 7;
            }
            file.push(delta as u8);
        }
    }

    let name = |(signal, bit): (SignalId, usize)| match &hierarchy[signal] {
        pin if pin.width == 1 => pin.name.clone(),
        pin => format!("{}[{bit}]", pin.name),
    };
    for (index, pin) in gates.inputs.iter().enumerate() {
        file.extend(format!("i{index} {}\n", name(*pin)).bytes());
    }
    for (index, (pin, _)) in gates.outputs.iter().enumerate() {
        file.extend(format!("o{index} {}\n", name(*pin)).bytes());
    }
    file
}
