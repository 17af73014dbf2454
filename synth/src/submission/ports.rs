//! The ports that a design must have.

use tttm_fpga::source::{Source, SourceError};
use tttm_netlist::yosys::{Direction, Module};
use tttm_sim::{Button, Lamp};
use tttm_testgames::Square;

use super::{CLOCK, NAME, SWITCHES};

/// Each port's name, direction and width.
fn expected() -> Vec<(String, Direction, usize)> {
    let buttons = [CLOCK].into_iter().chain(Button::ALL.map(Button::pin));
    let inputs = buttons
        .map(|pin| (pin.into(), 1))
        .chain([(SWITCHES.into(), Square::ALL.len())]);
    let outputs = (Lamp::ALL.map(|lamp| (lamp.pin().into(), 1)).into_iter())
        .chain(["time_set", "time_left"].map(|pin| (pin.into(), 4)))
        .chain(Square::ALL.map(|square| (format!("sq{square}"), 2)));
    let inputs = inputs.map(|(name, width)| (name, Direction::Input, width));
    inputs
        .chain(outputs.map(|(name, width)| (name, Direction::Output, width)))
        .collect()
}

fn declaration(name: &str, direction: Direction, width: usize) -> String {
    let direction = format!("{direction:?}").to_lowercase();
    match width {
        1 => format!("{direction} {name}"),
        _ => format!("{direction} [{}:0] {name}", width - 1),
    }
}

/// Fails unless the module has exactly the chip's ports.
pub fn check(source: &Source, module: &Module) -> Result<(), SourceError> {
    let expected = expected();
    let is_extra = |port: &(&str, _, _)| expected.iter().all(|(name, ..)| name != port.0);
    let extra: Vec<_> = module
        .ports()
        .filter(is_extra)
        .map(|(name, ..)| name)
        .collect();
    let blame =
        |port: &str, cause: String| Err(SourceError::fault(source.place_of(module, port), cause));
    for (name, direction, width) in &expected {
        let wanted = declaration(name, *direction, *width);
        match (module.ports().find(|port| port.0 == name), &extra[..]) {
            (Some(port), _) if (port.1, port.2) == (*direction, *width) => {}
            (Some(port), _) => {
                let found = declaration(name, port.1, port.2);
                return blame(
                    name,
                    format!("expected the port `{wanted}`, but it is `{found}`"),
                );
            }
            (None, []) => {
                return blame(
                    CLOCK,
                    format!("expected the port `{wanted}`, but there is none"),
                );
            }
            (None, [first, ..]) => {
                let extra = extra.join("`, `");
                return blame(
                    first,
                    format!(
                        "expected the port `{wanted}`, but there is none; the chip has no `{extra}`"
                    ),
                );
            }
        }
    }
    match extra.first() {
        Some(port) => blame(
            port,
            format!("the port `{port}` is not one of the chip's pins"),
        ),
        None => Ok(()),
    }
}

/// Module `tttm`, round a design whose switches are declared `[0:8]`.
pub fn reversing_wrapper(inner: &str) -> String {
    let ports = expected();
    let declared: Vec<_> = ports
        .iter()
        .map(|(name, direction, width)| declaration(name, *direction, *width))
        .collect();
    let reversed = Square::ALL
        .map(|square| format!("{SWITCHES}[{square}]"))
        .join(", ");
    let connect = |name: &String| match name == SWITCHES {
        true => format!(".{name}({{{reversed}}})"),
        false => format!(".{name}({name})"),
    };
    let connected: Vec<_> = ports.iter().map(|(name, ..)| connect(name)).collect();
    format!(
        "\nmodule {NAME} (\n  {}\n);\n  {inner} inner (\n    {}\n  );\nendmodule\n",
        declared.join(",\n  "),
        connected.join(",\n    ")
    )
}
