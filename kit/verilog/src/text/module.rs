//! The module of a block with `#[hdl_gen]` logic: its head and its declarations.

use std::collections::BTreeMap;

use tttm_netlist::{Body, SignalId, mask};

use super::expression::{WIDEST_BINARY, number};
use super::layout::{self, documented, range};
use super::naming::Names;
use super::statement::enclosed;
use super::{instances, items, unused};
use crate::design::{Design, Interface};
use crate::names::Namespace;
use crate::plan::Plan;
use crate::tree::{Expr, Kind, Op, VarId, VarSet};

/// A constant array with more elements than this is set out as a table, with `ROW` in each row.
const LONGEST_LIST: usize = 12;
const ROW: usize = 4;

type Row<'a> = (String, &'a str);

struct Module<'a> {
    design: &'a Design<'a>,
    block: usize,
    plan: &'a Plan,
    names: Names<'a>,
    /// The top's parameters that this module has too, and a constant that each one sets.
    inherited: BTreeMap<usize, SignalId>,
    parameters: Vec<Row<'a>>,
    settings: Vec<(String, String)>,
}

pub fn logic(
    design: &Design,
    block: usize,
    plan: &Plan,
    children: &BTreeMap<usize, Interface>,
) -> (String, Interface) {
    let mut module = Module::new(design, block, plan, children);
    let mut paragraphs = module.top_parameters();
    paragraphs.extend([module.variants(), module.constants()]);
    paragraphs.extend([module.registers(), module.wires()]);
    let instances = instances::paragraphs(design, block, plan, children, &mut module.names);
    paragraphs.extend(items::paragraphs(&plan.items, &mut module.names));
    paragraphs.extend(instances);
    paragraphs.push(module.unused());

    let (vars, names) = (&plan.scope.vars, &module.names.printer.vars);
    let ports = (0..vars.len()).filter(|&it| matches!(vars[it].kind, Kind::Input | Kind::Output));
    let row = |port: VarId| match vars[port].kind {
        Kind::Input => (
            format!("input  wire {}", module.typed(port)),
            module.doc(port),
        ),
        _ => (
            format!("output wire {}", module.typed(port)),
            module.doc(port),
        ),
    };
    let rows = ports.clone().map(row).collect();
    let interface = Interface {
        module: String::new(),
        ports: ports
            .map(|it| (names[&it].clone(), vars[it].signals.clone()))
            .collect(),
        settings: module.settings,
        inherited: module.inherited,
        names: module.names.taken,
    };
    (
        layout::module(module.parameters, rows, paragraphs),
        interface,
    )
}

/// The values of a constant's elements, or those that a register's start with.
fn values(design: &Design, plan: &Plan, var: VarId) -> Vec<Expr> {
    let signals = plan.scope.vars[var]
        .signals
        .iter()
        .map(|&id| &design.hierarchy[id]);
    let value = |signal| {
        plan.scope
            .constant(signal, design.survey.first_value(signal))
    };
    signals.map(value).collect()
}

impl<'a> Module<'a> {
    fn new(
        design: &'a Design<'a>,
        block: usize,
        plan: &'a Plan,
        children: &BTreeMap<usize, Interface>,
    ) -> Self {
        let (mut taken, mut fixed) = (Namespace::default(), BTreeMap::new());
        let mut inherited = BTreeMap::new();
        let mut parameters = Vec::new();
        for (index, parameter) in design.parameters.iter().enumerate() {
            let own = plan.scope.of_kind(Kind::Constant).find(|&var| {
                let path = &design.hierarchy[plan.scope.vars[var].signals[0]].path;
                format!(".{path}").ends_with(&format!(".{}", parameter.constant))
            });
            let below = || {
                children
                    .values()
                    .find_map(|child| child.inherited.get(&index).copied())
            };
            let Some(id) = own
                .map(|var| plan.scope.vars[var].signals[0])
                .or_else(below)
            else {
                continue;
            };
            let (name, signal) = (taken.reserve(parameter.name), &design.hierarchy[id]);
            // Until it reaches the constant, it has the width of whatever overrides it.
            let range = own.map_or(String::new(), |_| range(signal.width));
            let value = number(signal.initial, signal.width, false);
            parameters.push((format!("parameter {range}{name} = {value}"), parameter.doc));
            inherited.insert(index, id);
            fixed.extend(own.map(|var| (var, name)));
        }
        let read = plan.reads().into_iter().map(|place| place.var);
        let constants = VarSet::from_iter(read.filter(|&var| plan.scope.is_constant(var)));
        let valued = plan.scope.of_kind(Kind::Register).chain(constants);
        let is_shared = |&var: &VarId| alternatives(design, block, var).is_none();
        let starts = valued
            .filter(is_shared)
            .flat_map(|var| values(design, plan, var));
        Self {
            design,
            block,
            plan,
            names: Names::of(design, block, plan, (taken, fixed), &Vec::from_iter(starts)),
            inherited,
            parameters,
            settings: Vec::new(),
        }
    }

    fn typed(&self, var: VarId) -> String {
        range(self.plan.scope.vars[var].width) + &self.names.printer.vars[&var]
    }

    fn doc(&self, var: VarId) -> &'static str {
        let var = &self.plan.scope.vars[var];
        let path = match var.kind {
            Kind::Register => var.name.rsplit_once('$').map_or("", |(flop, _)| flop),
            Kind::Input | Kind::Output | Kind::Local | Kind::Constant => &var.name,
            _ => "",
        };
        (self.design.docs).of_field(self.design.units[&self.block].source, path)
    }

    /// The top declares its parameters in its body, each with a check of its range. Verilog-2005
    /// has no assertion, but every tool stops at a module that does not exist.
    fn top_parameters(&mut self) -> Vec<Vec<String>> {
        if self.block != 0 {
            return Vec::new();
        }
        let rows = self
            .parameters
            .drain(..)
            .map(|(code, doc)| (code + ";", doc));
        let declarations = rows.map(|row| documented(&[row]));
        let check = |(&index, &id): (&usize, &SignalId)| {
            let (parameter, width) = (
                self.design.parameters[index],
                self.design.hierarchy[id].width,
            );
            let (name, least, most) = (parameter.name, parameter.least, mask(width));
            let test = format!("{name} < {width}'d{least} || ({name} >> {width}) != 0");
            let head = format!("generate if ({test}) begin : bad_{}", name.to_lowercase());
            let error = format!("{name}_must_be_from_{least}_to_{most} stop ();");
            let why = "// There is no such module, so a tool stops here and shows its name.";
            enclosed(head, vec![why.into(), error], "end endgenerate")
        };
        let both = declarations.zip(self.inherited.iter().map(check));
        both.map(|(declaration, check)| [declaration, check].concat())
            .collect()
    }

    fn variants(&self) -> Vec<String> {
        let rows = self.names.printer.variants.iter().map(|(variant, name)| {
            let (range, code) = (
                range(variant.width),
                number(variant.code, variant.width, false),
            );
            let doc = self.design.docs.of_variant(&variant.of, &variant.name);
            (format!("localparam {range}{name} = {code};"), doc)
        });
        documented(&Vec::from_iter(rows))
    }

    /// A constant that differs between blocks of this kind is a parameter.
    fn constants(&mut self) -> Vec<String> {
        let mut rows = Vec::new();
        for var in self.plan.scope.of_kind(Kind::Constant) {
            let id = self.plan.scope.vars[var].signals[0];
            if !self.names.read.contains(&var) || self.inherited.values().any(|&it| it == id) {
                continue;
            }
            let (typed, own) = (self.typed(var), values(self.design, self.plan, var));
            match alternatives(self.design, self.block, var) {
                Some(first) => {
                    let row = format!("parameter {typed} = {}", self.literal(var, &first));
                    self.parameters.push((row, self.doc(var)));
                    self.settings.push((
                        self.names.printer.vars[&var].clone(),
                        self.literal(var, &own),
                    ));
                }
                None if own.len() > LONGEST_LIST => {
                    rows.push((format!("localparam {typed} = {{"), self.doc(var)));
                    rows.extend(self.table(var, &own).into_iter().map(|row| (row, "")));
                    rows.push(("};".into(), ""));
                }
                None => {
                    let value = match own[0] {
                        Expr::Variant(_) => self
                            .names
                            .printer
                            .expression(&Expr::concat(own.into_iter().rev())),
                        _ => self.literal(var, &own),
                    };
                    rows.push((format!("localparam {typed} = {value};"), self.doc(var)));
                }
            }
        }
        documented(&rows)
    }

    /// The inside of a long concatenation, in rows that say which elements they hold.
    fn table(&self, var: VarId, elements: &[Expr]) -> Vec<String> {
        let row = |(index, row): (usize, &[Expr])| {
            let each = row.chunks(1).rev().map(|one| self.literal(var, one));
            let (first, comma) = (index * ROW, if index == 0 { " " } else { "," });
            let (list, last) = (Vec::from_iter(each).join(", "), first + row.len() - 1);
            format!("    {list}{comma}  // {last} down to {first}")
        };
        elements.chunks(ROW).enumerate().rev().map(row).collect()
    }

    /// In decimal if the logic counts with it, and otherwise as bits.
    fn literal(&self, var: VarId, elements: &[Expr]) -> String {
        let mut counts = false;
        for expression in self.plan.expressions() {
            expression.visit(&mut |part| {
                if let Expr::Binary(Op::Add | Op::Sub | Op::Lt | Op::Le | Op::Gt | Op::Ge, a, b) =
                    part
                {
                    counts |= [a, b]
                        .iter()
                        .any(|it| matches!(&***it, Expr::Read(it) if it.var == var));
                }
            });
        }
        let texts = Vec::from_iter(elements.iter().rev().map(|element| match *element {
            Expr::Number(value, width) => number(value, width, !counts && width <= WIDEST_BINARY),
            Expr::Variant(ref variant) => number(variant.code, variant.width, false),
            _ => unreachable!("a constant is a number or a variant"),
        }));
        match &texts[..] {
            [only] => only.clone(),
            _ => format!("{{{}}}", texts.join(", ")),
        }
    }

    fn registers(&mut self) -> Vec<String> {
        let (mut rows, mut starts) = (Vec::new(), Vec::new());
        for var in self.plan.scope.of_kind(Kind::Register) {
            let hierarchy = &self.design.hierarchy;
            let flop = &hierarchy.blocks[hierarchy[self.plan.scope.vars[var].signals[0]].block];
            let attribute = match &flop.body {
                Body::FlipFlop(flop) => flop.attribute.as_ref().map(|it| format!("(* {it} *) ")),
                _ => None,
            };
            let declaration = format!("{}reg {};", attribute.unwrap_or_default(), self.typed(var));
            rows.push((declaration, self.doc(var)));

            let name = self.names.printer.vars[&var].clone();
            let own = values(self.design, self.plan, var);
            let start = match alternatives(self.design, self.block, var) {
                Some(first) => {
                    let start = self
                        .names
                        .taken
                        .fresh(&format!("FIRST_{}", name.to_uppercase()));
                    let range = range(self.plan.scope.vars[var].width);
                    let row = format!("parameter {range}{start} = {}", self.literal(var, &first));
                    self.parameters
                        .push((row, "The register's value at power-up."));
                    self.settings.push((start.clone(), self.literal(var, &own)));
                    start
                }
                None => (self.names.printer).expression(&Expr::concat(own.into_iter().rev())),
            };
            starts.push(format!("initial {name} = {start};"));
        }
        [documented(&rows), starts].concat()
    }

    /// The variables that are declared as wires.
    fn nets(&self) -> impl Iterator<Item = VarId> {
        self.names.printer.vars.keys().copied().filter(|var| {
            use Kind::*;
            !matches!(
                self.plan.scope.vars[*var].kind,
                Input | Output | Constant | Register
            ) && !self.plan.aliases.contains_key(var)
        })
    }

    fn wires(&self) -> Vec<String> {
        let mut rows: Vec<Row> = Vec::new();
        let nets = Vec::from_iter(self.nets());
        // Neighbours that have no comments, and come from one block, share a declaration.
        let look = |var: VarId| {
            let info = &self.plan.scope.vars[var];
            let owner = self.design.hierarchy[info.signals[0]].block;
            self.doc(var).is_empty().then_some((info.width, owner))
        };
        for group in nets.chunk_by(|&a, &b| look(a).is_some() && look(a) == look(b)) {
            let names = Vec::from_iter(group.iter().map(|var| &self.names.printer.vars[var][..]));
            let range = range(self.plan.scope.vars[group[0]].width);
            rows.push((
                format!("wire {range}{};", names.join(", ")),
                self.doc(group[0]),
            ));
        }
        rows.extend(
            self.names
                .genvars
                .values()
                .map(|name| (format!("genvar {name};"), "")),
        );
        documented(&rows)
    }

    fn unused(&mut self) -> Vec<String> {
        let (scope, printer) = (&self.plan.scope, &self.names.printer);
        let mut reads = self.plan.reads();
        for place in &mut reads {
            place.var = self
                .plan
                .aliases
                .get(&place.var)
                .copied()
                .unwrap_or(place.var);
        }
        let vars = scope
            .of_kind(Kind::Input)
            .chain(scope.of_kind(Kind::Register));
        let nets = self
            .nets()
            .filter(|var| !printer.vars[var].starts_with("unused"));
        let constants = scope
            .of_kind(Kind::Constant)
            .filter(|it| self.names.read.contains(it));
        let sink = unused::sink(printer, vars.chain(nets).chain(constants), reads.iter());
        let declare = |sink| format!("wire {} = {sink};", self.names.taken.fresh("unused"));
        sink.map(declare).into_iter().collect()
    }
}

/// If blocks of this one's kind differ in a variable's values: those of the first such block.
fn alternatives(design: &Design, block: usize, var: VarId) -> Option<Vec<Expr>> {
    if design.units[&block].flat_ports {
        return None;
    }
    let plans = design
        .peers(block)
        .iter()
        .filter_map(|peer| design.units[peer].plan.as_ref());
    let mut all = plans.map(|plan| values(design, plan, var));
    let first = all.next()?;
    all.any(|other| other != first).then_some(first)
}
