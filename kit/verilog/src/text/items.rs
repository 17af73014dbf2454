//! The logic of a module as text: assignments, functions and clocked blocks.

use std::collections::BTreeSet;

use super::expression::Printer;
use super::layout::range;
use super::naming::{Names, stem};
use super::statement::enclosed;
use super::unused::sink;
use crate::names::Namespace;
use crate::plan::{Function, Item};
use crate::tree::{Expr, Statement, VarId};

/// One paragraph for each item, except that neighbours of one sort stand together.
pub fn paragraphs(items: &[Item], names: &mut Names) -> Vec<Vec<String>> {
    let groups = items.chunk_by(|a, b| match (a, b) {
        (Item::Assign(..), Item::Assign(..)) => true,
        (Item::Generate(a, ..), Item::Generate(b, ..)) => a == b,
        _ => false,
    });
    groups.map(|group| lines(group, names)).collect()
}

fn assignments(group: &[Item], printer: &Printer) -> Vec<String> {
    let line = |item: &Item| {
        let (target, value) = match item {
            Item::Assign(var, value) => (printer.vars[var].clone(), value),
            Item::Generate(_, place, value) => (printer.place(place), value),
            _ => return None,
        };
        Some(format!("assign {target} = {};", printer.expression(value)))
    };
    group.iter().filter_map(line).collect()
}

fn lines(group: &[Item], names: &mut Names) -> Vec<String> {
    let (item, printer) = (&group[0], &names.printer);
    let target = printer.vars[&item.targets()[0]].clone();
    match item {
        Item::Assign(..) => assignments(group, printer),
        Item::Generate(counter, ..) => {
            let printer = Printer {
                counters: names.genvars.clone(),
                ..printer.clone()
            };
            let label = names.taken.fresh(&format!("each_{target}"));
            let head = format!("generate {} begin : {label}", printer.each(counter));
            enclosed(head, assignments(group, &printer), "end endgenerate")
        }
        Item::Clocked(clock, body) => {
            let head = format!("always @(posedge {})", printer.place(clock));
            let Some(integers) = integers(item, printer) else {
                return printer.under(head, body, "<=");
            };
            let label = names.taken.fresh(&format!("load_{target}"));
            let body = [vec![integers], printer.statements(body, "<=")].concat();
            enclosed(format!("{head} begin : {label}"), body, "end")
        }
        Item::Function(function) => {
            let name = names.taken.fresh(&format!("{target}_of"));
            function_lines(item, function, &name, printer, names.taken.clone())
        }
    }
}

/// The declaration of an item's loop counters.
fn integers(item: &Item, printer: &Printer) -> Option<String> {
    let counters = item
        .statements()
        .into_iter()
        .filter_map(|statement| match statement {
            Statement::For(counter, _) => Some(printer.counter(counter)),
            _ => None,
        });
    let counters = Vec::from_iter(counters.collect::<BTreeSet<_>>());
    (!counters.is_empty()).then(|| format!("integer {};", counters.join(", ")))
}

/// The function and its one call. Its names may not hide the module's, so they have suffixes.
fn function_lines(
    item: &Item,
    function: &Function,
    name: &str,
    outside: &Printer,
    mut taken: Namespace,
) -> Vec<String> {
    let Function {
        results,
        inputs,
        locals,
        body,
    } = function;
    let scope = outside.scope;
    let mut inside = outside.clone();
    for &var in inputs.iter().chain(locals) {
        let own = match (outside.vars.get(&var), inputs.contains(&var)) {
            _ if results[..] == [var] => name.into(),
            (Some(outer), true) => taken.fresh(&format!("{}_in", outer.trim_matches(['\\', ' ']))),
            (Some(outer), false) => {
                taken.fresh(&format!("{}_now", outer.trim_matches(['\\', ' '])))
            }
            (None, _) => taken.fresh(&stem(&scope.vars[var])),
        };
        inside.vars.insert(var, own);
    }
    let typed = |var: &VarId| range(scope.vars[*var].width) + &inside.vars[var];
    let list = |printer: &Printer, vars: &mut dyn Iterator<Item = &VarId>| {
        Vec::from_iter(vars.map(|var| printer.vars[var].as_str())).join(", ")
    };

    let mut formal = Vec::from_iter(inputs.iter().map(|var| format!("input {}", typed(var))));
    let mut actual = list(outside, &mut inputs.iter());
    if inputs.is_empty() {
        // Verilog-2005 has no function without an input.
        formal.push(format!("input {}", taken.fresh("unused_input")));
        actual = "1'b0".into();
    }
    let own = locals.iter().filter(|&&var| results[..] != [var]);
    let mut lines = Vec::from_iter(own.map(|var| format!("reg {};", typed(var))));
    lines.extend(integers(item, &inside));
    let mut steps = inside.statements(body, "=");
    let mut target = list(outside, &mut results.iter());
    if results.len() > 1 {
        steps.push(format!(
            "{name} = {{{}}};",
            list(&inside, &mut results.iter())
        ));
        target = format!("{{{target}}}");
    }
    let reads: Vec<_> = item
        .expressions()
        .into_iter()
        .flat_map(Expr::reads)
        .collect();
    let others = inputs
        .iter()
        .chain(locals)
        .filter(|var| !results.contains(var));
    if let Some(sink) = sink(&inside, others.copied(), reads.iter().copied()) {
        let unused = taken.fresh("unused_bits");
        lines.push(format!("reg {unused};"));
        steps.push(format!("{unused} = {sink};"));
    }
    match body.len() == 1 && steps.len() == inside.statements(body, "=").len() {
        true => lines.extend(steps),
        false => lines.extend(enclosed("begin".into(), steps, "end")),
    }

    let width = results.iter().map(|&var| scope.vars[var].width).sum();
    let head = format!("function {}{name}({});", range(width), formal.join(", "));
    let call = format!("assign {target} = {name}({actual});");
    [enclosed(head, lines, "endfunction"), vec![call]].concat()
}
