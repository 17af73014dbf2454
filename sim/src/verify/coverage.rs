//! Notes which states the controller visits, and which transitions it takes.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Design, Engine, SignalId, diagram};

/// The controller's paths that were taken.
#[derive(Clone, Debug)]
pub struct Coverage {
    /// The states that were visited.
    pub visited: Vec<String>,
    /// The others.
    pub unvisited: Vec<String>,
    /// Each step from one state to another.
    pub transitions: BTreeSet<(String, String)>,
    /// The other arrows of the state diagram, if the design can be drawn.
    pub untaken: Option<Vec<(String, String)>>,
}

/// One flag for each pair of states, shared by all the engines that it watches.
#[derive(Clone)]
pub struct Log {
    state: SignalId,
    width: usize,
    taken: Arc<[AtomicBool]>,
}

struct Logged {
    engine: Box<dyn Engine>,
    log: Log,
}

impl Log {
    /// An empty log for the chip `design`, if it has probes.
    pub fn new(design: &Design) -> Option<Self> {
        let state = design.probes()?.state;
        let width = design[state].width;
        let taken = (0..1 << (2 * width)).map(|_| false.into()).collect();
        Some(Self {
            state,
            width,
            taken,
        })
    }

    /// An engine that notes every step here, as its snapshots do too.
    pub fn watch(&self, engine: Box<dyn Engine>) -> Box<dyn Engine> {
        let log = self.clone();
        Box::new(Logged { engine, log })
    }

    /// What has been noted so far.
    pub fn coverage(&self, design: &Design) -> Coverage {
        let states = &design[self.state].labels;
        let mut transitions = BTreeSet::new();
        for (from, from_name) in (0..).zip(states) {
            for (to, to_name) in (0..).zip(states) {
                if from != to && self.flag(from, to).load(Ordering::Relaxed) {
                    transitions.insert((from_name.clone(), to_name.clone()));
                }
            }
        }
        let met = |state: &String| (transitions.iter()).any(|(a, b)| a == state || b == state);
        let (visited, unvisited) = states.iter().cloned().partition(met);
        let name = |state: u64| states[state as usize].clone();
        let untaken = diagram::transitions(design).ok().map(|arrows| {
            let arrows = arrows
                .iter()
                .map(|arrow| (name(arrow.from), name(arrow.to)));
            arrows
                .filter(|arrow| !transitions.contains(arrow))
                .collect()
        });
        Coverage {
            untaken,
            visited,
            unvisited,
            transitions,
        }
    }

    fn flag(&self, from: u64, to: u64) -> &AtomicBool {
        &self.taken[(from << self.width | to) as usize]
    }
}

impl Engine for Logged {
    fn set(&mut self, pin: SignalId, value: u64) {
        self.engine.set(pin, value);
    }

    fn step(&mut self) {
        self.run(1);
    }

    fn run(&mut self, cycles: u64) {
        let mut from = self.engine.read(self.log.state);
        for _ in 0..cycles {
            self.engine.step();
            let to = self.engine.read(self.log.state);
            // Threads that only read a flag do not slow each other.
            if from != to && !self.log.flag(from, to).load(Ordering::Relaxed) {
                self.log.flag(from, to).store(true, Ordering::Relaxed);
            }
            from = to;
        }
    }

    fn read(&mut self, signal: SignalId) -> u64 {
        self.engine.read(signal)
    }

    fn snapshot(&self) -> Box<dyn Engine> {
        self.log.watch(self.engine.snapshot())
    }

    fn read_many(&mut self, signals: &[SignalId], values: &mut [u64]) {
        self.engine.read_many(signals, values);
    }
}
