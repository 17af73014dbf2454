//! The inside of the chip, on the cycle that it has reached.

use ratatui::style::Stylize;
use ratatui::text::Span;
use tttm_sim::Button;
use tttm_sim::play::{Choice, Explanation, Inspection, Wire};
use tttm_testgames::Inputs;

use super::canvas::{Canvas, LIT, indicator};
use super::words;

/// Where the values start, after their names.
const VALUES: u16 = 9;
/// The width of a column of wires. A longer name runs on into the next.
const WIRE_WIDTH: u16 = 13;

pub fn paint(canvas: &mut Canvas, chip: &Inspection) {
    let pressed = |button: &Button| format!("  {}", button.pin());
    let buttons: String = chip.buttons.iter().map(pressed).collect();
    let switches = Inputs::new(&[], &chip.switches).switch_bits();
    let inputs = format!("s={switches:09b}{buttons}");
    if let Some(signals) = &chip.own_signals {
        canvas.text(1, 0, "inputs".dim());
        canvas.text(VALUES, 0, inputs);
        return paint_signals(canvas, 1, signals);
    }
    let (mode, won, lost) = (chip.mode, chip.games_won, chip.games_lost);
    let symbols = chip.symbols.map(|symbol| format!("{symbol:02b}"));
    let symbols: Vec<_> = symbols.chunks(3).map(|row| row.join(" ")).collect();
    let rows = [
        ("state", Span::styled(&chip.state, LIT)),
        ("inputs", inputs.into()),
        ("mode", format!("{mode:8}  won {won}  lost {lost}").into()),
        ("symbols", symbols.join("  ").into()),
    ];
    let mut y = 0;
    for (name, value) in rows {
        canvas.text(1, y, name.dim());
        canvas.text(VALUES, y, value);
        y += 1;
    }
    y = paint_bus(canvas, y, "control", &chip.control);
    y = paint_bus(canvas, y, "status", &chip.status);
    paint_explanation(canvas, y, &chip.explanation);
}

/// As many of a user's signals as fit, in two columns. A long name loses its start.
fn paint_signals(canvas: &mut Canvas, top: u16, signals: &[(String, u64)]) {
    heading(canvas, top, "your signals, in hex");
    let (column, rows) = (canvas.width() / 2, top + 1..canvas.height());
    let places = [0, column]
        .into_iter()
        .flat_map(|x| rows.clone().map(move |y| (x, y)));
    for ((x, y), (name, value)) in places.zip(signals) {
        let value = format!("{value:x}");
        let room = usize::from(column).saturating_sub(value.len() + 3);
        let name = &name[name.len().saturating_sub(room)..];
        canvas.text(x + 1, y, format!("{name:room$} {value}"));
    }
}

fn heading(canvas: &mut Canvas, y: u16, title: &str) {
    canvas.text(0, y, "─".repeat(canvas.width().into()).dim());
    canvas.text(1, y, format!(" {title} ").bold());
}

/// Returns the row below it.
fn paint_bus(canvas: &mut Canvas, mut y: u16, title: &str, wires: &[Wire]) -> u16 {
    heading(canvas, y, title);
    let mut x = canvas.width();
    for wire in wires {
        let text = indicator(&wire.name, "", wire.high);
        let width = text.width() as u16;
        if x + width > canvas.width() {
            (x, y) = (0, y + 1);
        }
        canvas.text(x, y, text);
        x = (x + width + 1).next_multiple_of(WIRE_WIDTH);
    }
    y + 1
}

fn paint_explanation(canvas: &mut Canvas, top: u16, explanation: &Explanation) {
    let title = match &explanation.choice {
        Some(Choice { squares, rule }) => format!("why: {} by {rule}", words::list(squares)),
        None => "why".into(),
    };
    heading(canvas, top, &title);
    let mut bottom = canvas.height();
    if let Some(aside) = words::aside(explanation) {
        bottom -= 1;
        canvas.text(1, bottom, aside);
    }

    // The last rule tried has a row of its own. Those before it share rows if they must.
    let mut trials: Vec<_> = words::trials(explanation).collect();
    let Some((last_rule, found)) = trials.pop() else {
        canvas.text(1, top + 1, "No rule has been tried in this game.".dim());
        return;
    };
    let room = usize::from(bottom.saturating_sub(top + 2));
    let columns = if trials.len() > room { 2 } else { 1 };
    let mut y = top + 1;
    for row in trials[trials.len().saturating_sub(columns * room)..].chunks(columns) {
        let cell = |(rule, found): &(&str, String)| format!("{rule:13} {found:5} ");
        canvas.text(1, y, row.iter().map(cell).collect::<String>());
        y += 1;
    }
    canvas.text(1, y, Span::styled(format!("{last_rule:13} {found}"), LIT));
}
