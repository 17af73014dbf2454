//! Diagrams in Graphviz's language, drawn from the hardware's own statements.

mod condition;
mod controller;
mod datapath;
mod states;

pub use condition::Condition;
pub use controller::controller;
pub use datapath::{Wire, datapath, datapath_wires};
pub use states::{Output, StateMachine, Transition, transitions};

/// The look that both diagrams share. The white ground keeps them legible on a dark page.
const STYLE: &str = r##"  graph [fontname="Helvetica", fontsize=12, bgcolor=white, pad=0.15]
  node [fontname="Helvetica", fontsize=14, color="#333333"]
  edge [fontname="Helvetica", fontsize=12, color="#555555", arrowsize=0.7]"##;

const CONTROL_COLOUR: &str = "#1a56b0";

fn coloured(colour: &str, text: &str) -> String {
    format!(r#"<font color="{colour}" point-size="12">{text}</font>"#)
}

/// An arrow's label. The table around it is there only to keep it clear of the line.
fn label(text: &str) -> String {
    if text.is_empty() {
        return r#"label="""#.into();
    }
    let text = text.replace('&', "&amp;").replace('\n', "<br/>");
    let cell = format!(r#"<td cellpadding="3" balign="left">{text}</td>"#);
    format!(r#"label=<<table border="0" cellspacing="0"><tr>{cell}</tr></table>>"#)
}
