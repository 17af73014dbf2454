//! Decides how each block is written, and which blocks share a module.

use std::collections::{BTreeMap, HashMap};

use rust_hdl_core::prelude::{Block, Verilog};
use tttm_netlist::{Body, Hierarchy, SignalId};

use crate::docs::Docs;
use crate::names::{Namespace, exact, is_index, is_port, snake_case};
use crate::plan::Plan;
use crate::survey::Survey;
use crate::text;
use crate::verbatim::{self, NAME};
use crate::{Module, Parameter, TypeDoc, Writer};

/// What is known about the whole design before any text is written.
pub struct Design<'a> {
    pub hierarchy: Hierarchy,
    pub survey: Survey,
    pub docs: Docs<'a>,
    pub parameters: &'a [Parameter<'a>],
    /// The blocks that need a module: all but the flip-flops that their owners declare.
    pub units: BTreeMap<usize, Unit<'a>>,
    kinds: HashMap<String, Vec<usize>>,
}

pub struct Unit<'a> {
    pub source: Option<&'a TypeDoc>,
    /// None if it has no logic that we can write.
    pub plan: Option<Plan>,
    /// Whether someone else's Verilog will use it, so that its ports must be rust-hdl's.
    pub flat_ports: bool,
    /// The same for all blocks that differ only in constants and first values.
    kind: String,
}

/// What a parent must know of a child's module.
#[derive(Default)]
pub struct Interface {
    pub module: String,
    /// The name of each port, and its signals from the lowest bits up.
    pub ports: Vec<(String, Vec<SignalId>)>,
    /// The name and the value of each parameter that this instance sets.
    pub settings: Vec<(String, String)>,
    /// The top's parameters that it needs, by their index, and a constant that each one sets.
    pub inherited: BTreeMap<usize, SignalId>,
    pub names: Namespace,
}

pub fn modules(writer: Writer, top: &dyn Block, name: &str) -> Vec<Module> {
    let mut design = Design {
        hierarchy: Hierarchy::of(name, top),
        survey: Survey::of(top),
        docs: Docs(writer.docs),
        parameters: writer.parameters,
        units: BTreeMap::new(),
        kinds: HashMap::new(),
    };
    design.plan(0, None, true);
    let mut library = Library {
        design: &design,
        top,
        names: Namespace::default(),
        modules: Vec::new(),
    };
    library.names.reserve(name);
    for block in &design.hierarchy.blocks {
        if let Body::Opaque(Verilog::Blackbox(black_box)) = &block.body {
            library.names.reserve(&black_box.name);
        }
    }
    library.write(0);
    library.modules.sort_by_key(|entry| entry.rank);
    let modules = library.modules.into_iter().map(|entry| entry.module);
    modules
        .filter(|module| !module.text.trim().is_empty())
        .collect()
}

impl<'a> Design<'a> {
    fn plan(&mut self, block: usize, parent: Option<&'a TypeDoc>, flat_ports: bool) {
        let hierarchy = &self.hierarchy;
        let info = &hierarchy.blocks[block];
        let source = self.docs.type_of(hierarchy, block, parent);
        let plan = match &info.body {
            Body::Logic(statements) if !self.survey.is_exotic(hierarchy, block) => {
                Plan::of(hierarchy, block, statements, flat_ports).ok()
            }
            _ => None,
        };
        let vars = plan.iter().flat_map(|plan| &plan.scope.vars);
        let vars: Vec<_> = vars.map(|var| (&var.name, var.kind, var.width)).collect();
        let kind = format!(
            "{:?}",
            (source.map(|it| it.0), flat_ports, vars, &info.body)
        );
        let is_ours = plan.is_some();
        let has_module = |&child: &usize| match info.body {
            Body::Opaque(Verilog::Blackbox(_) | Verilog::Wrapper(_)) => false,
            _ => !(is_ours && hierarchy.blocks[child].is_flip_flop()),
        };
        let children: Vec<_> = info.children.iter().copied().filter(has_module).collect();
        self.kinds.entry(kind.clone()).or_default().push(block);
        let unit = Unit {
            source,
            plan,
            flat_ports,
            kind,
        };
        self.units.insert(block, unit);
        for child in children {
            self.plan(child, source, !is_ours);
        }
    }

    /// The blocks of the same kind, this one among them.
    pub fn peers(&self, block: usize) -> &[usize] {
        &self.kinds[&self.units[&block].kind]
    }

    /// The ports as rust-hdl names them.
    pub fn flat_interface(&self, block: usize) -> Interface {
        let mut names = Namespace::default();
        let ports = self.hierarchy.signals_of(block).filter(|it| is_port(it));
        let ports = ports.map(|port| (names.reserve(&port.name), vec![port.id]));
        Interface {
            ports: ports.collect(),
            names,
            ..Interface::default()
        }
    }
}

struct Entry {
    /// The text with no name in it yet.
    body: String,
    /// Whether it is someone else's, and the first block that uses it.
    rank: (bool, usize),
    module: Module,
}

struct Library<'a> {
    design: &'a Design<'a>,
    top: &'a dyn Block,
    names: Namespace,
    modules: Vec<Entry>,
}

impl Library<'_> {
    fn write(&mut self, block: usize) -> Interface {
        let design = self.design;
        let (info, unit) = (&design.hierarchy.blocks[block], &design.units[&block]);
        let children = info
            .children
            .iter()
            .filter(|it| design.units.contains_key(it));
        let children: BTreeMap<_, _> = children.map(|&it| (it, self.write(it))).collect();
        let ours = match &unit.plan {
            Some(plan) => Some(text::logic(design, block, plan, &children)),
            None => text::primitive(design, block),
        };
        let (body, mut interface) = match (ours, &info.body) {
            (Some(written), _) => written,
            (None, Body::Opaque(Verilog::Blackbox(black_box))) => {
                self.keep(block, &black_box.name, &black_box.code);
                return Interface {
                    module: black_box.name.clone(),
                    ..design.flat_interface(block)
                };
            }
            (None, body) => {
                if let Body::Opaque(Verilog::Wrapper(wrapper)) = body {
                    self.keep(block, "", &wrapper.cores);
                }
                let modules: Vec<_> = children.into_values().map(|it| it.module).collect();
                let text = verbatim::module(self.top, &design.hierarchy, block, &modules);
                (text, design.flat_interface(block))
            }
        };
        let doc = unit.source.map_or("", |(_, doc, _)| doc);
        let body = text::comment("//", &text::unlinked(doc)) + &body;
        let entry = self.entry(block, body, false, |library| library.name(block));
        entry.module.doc = doc.into();
        interface.module = entry.module.name.clone();
        interface
    }

    /// Adds text that the design's author wrote, once however many blocks bring it.
    fn keep(&mut self, block: usize, name: &str, text: &str) {
        self.entry(block, format!("{}\n", text.trim_end()), true, |_| {
            name.into()
        });
    }

    fn entry(
        &mut self,
        block: usize,
        body: String,
        is_foreign: bool,
        name: impl FnOnce(&mut Self) -> String,
    ) -> &mut Entry {
        let known = self.modules.iter().position(|entry| entry.body == body);
        let index = known.unwrap_or_else(|| {
            let name = name(self);
            let module = Module {
                text: body.replace(NAME, &name),
                name,
                doc: String::new(),
                instances: Vec::new(),
            };
            let rank = (is_foreign, block);
            self.modules.push(Entry { body, rank, module });
            self.modules.len() - 1
        });
        let path = self.design.hierarchy.blocks[block].path.clone();
        self.modules[index].module.instances.push(path);
        &mut self.modules[index]
    }

    fn name(&mut self, block: usize) -> String {
        let hierarchy = &self.design.hierarchy;
        let top = hierarchy.name();
        if block == 0 {
            return exact(top);
        }
        let parts = hierarchy.blocks[block].name.split('$');
        let field = Vec::from_iter(parts.filter(|part| !is_index(part))).join("_");
        match self.design.units[&block].source {
            Some((name, ..)) => {
                let name = format!("{top}_{}", snake_case(name));
                self.names.first_free(&[&name, &format!("{name}_{field}")])
            }
            None => self.names.fresh(&format!("{top}_{field}")),
        }
    }
}
