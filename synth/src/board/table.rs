//! The wiring table: what to connect to each pin.

use tttm_support::words::columns;

use super::{Family, Role, Signal, Wiring};

impl Wiring<'_> {
    /// One row for each pin, under a heading.
    pub fn table(&self) -> String {
        let board = self.board;
        let mut rows = vec![["Signal", "Pin", "Where", "Connect"].map(String::from)];
        rows.extend(self.bits().map(|(bit, pin, signal)| {
            let label = board.labels.get(&pin.name).cloned();
            [
                bit,
                pin.name.clone(),
                label.unwrap_or_default(),
                self.advice(signal),
            ]
        }));
        format!(
            "{} ({}), {}: {}\n\n{}\n",
            board.title,
            board.fpga,
            self.front_end,
            self.front_end.about(),
            columns(&rows)
        )
    }

    /// A row or a digit carries the current of up to seven LEDs, hence their larger resistors.
    fn advice(&self, signal: &Signal) -> String {
        let low = signal.active_low;
        let pulls_down = self.board.fpga.family == Family::Ecp5;
        let (common, column) = match low {
            true => ("cathode", "cathodes"),
            false => ("anode", "anodes"),
        };
        match (signal.role, signal.name.as_str()) {
            (Role::Clock, _) => format!("nothing: {} MHz", self.board.mhz()),
            (Role::Tied, _) if low => "nothing: it is held high".into(),
            (Role::Tied, _) => "nothing: it is held low".into(),
            _ if signal.on_board => "nothing: it is on the board".into(),
            (_, "rx") => "TX of a 3.3 V serial adapter".into(),
            (_, "tx") => "RX of a 3.3 V serial adapter".into(),
            (Role::Input, _) if low => "switch to ground".into(),
            (Role::Input, _) if pulls_down => "switch to 3.3 V".into(),
            (Role::Input, _) => "switch to 3.3 V, and 10 kohm to ground".into(),
            (_, "row" | "digit") => format!("common {common}, with no resistor"),
            (_, "red" | "green" | "segment") => format!("1.2 kohm to the LEDs' {column}"),
            _ if low => "470 ohm and an LED from 3.3 V".into(),
            _ => "470 ohm and an LED to ground".into(),
        }
    }
}
