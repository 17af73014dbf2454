//! Sorts a netlist into clusters that can be skipped while nothing that they read has changed.
//!
//! A node's *triggers* are the groups that it depends on. Nodes with the same triggers form a cluster.
//!
//! A state changes far more often than any one control signal decoded from it. So a few nodes that
//! feed much logic are *watched*: they are a group of their own, which counts as changed only when
//! their values have.

use std::collections::{BTreeMap, BTreeSet};

use tttm_netlist::{Node, Op, Word, Words};

use crate::groups::{Groups, INPUTS, Owners};

/// A decoded bit is watched if at least this many nodes depend on it.
const WORTH_WATCHING: u32 = 40;
/// It is decoded from at least this many bits, or it would change as often as they do.
const FEWEST_DECODED_BITS: u32 = 3;
/// A cluster's results are watched if this many nodes depend on them for each, and for two more.
const READERS_TO_A_RESULT: usize = 3;
/// A cluster with fewer operations than this is not worth a test of its own.
const WORTH_SKIPPING: usize = 6;

pub struct Schedule {
    /// Each node's triggers.
    pub triggers: Vec<Groups>,
    /// The group of each node that is watched; 0 for the others.
    pub watches: Vec<Groups>,
    /// The inputs, and the watched nodes that follow them.
    pub from_inputs: Groups,
    /// The nodes that are needed, by their triggers. A cluster comes after those that it reads,
    /// since a reader has all its operand's triggers or else a newer group.
    pub clusters: BTreeMap<Groups, Vec<Word>>,
}

struct Planner<'a> {
    owners: &'a Owners,
    words: &'a Words,
    needed: Vec<bool>,
    /// The next group to be given out; 0 if there is none.
    free: Groups,
    plan: Schedule,
}

impl Schedule {
    /// Plans the work that gives `results`.
    pub fn new(owners: &Owners, words: &Words, results: &[Word]) -> Self {
        let mut planner = Planner {
            owners,
            words,
            needed: words.cone(results.iter().copied()),
            free: owners.free,
            plan: Self {
                triggers: vec![0; words.nodes().len()],
                watches: vec![0; words.nodes().len()],
                from_inputs: INPUTS,
                clusters: BTreeMap::new(),
            },
        };
        planner.watch_decoded_bits();
        planner.watch_clusters();
        planner.join_small_clusters();
        planner.plan
    }

    /// The groups that a node's readers get from it.
    fn passed_on(&self, word: Word) -> Groups {
        match self.watches[word.0] {
            0 => self.triggers[word.0],
            watch => watch,
        }
    }
}

impl Planner<'_> {
    fn watch_decoded_bits(&mut self) {
        let words = self.words;
        let readers = readers(words.nodes(), &self.needed);
        for word in self.all_needed() {
            let is_decoded = match words[word] {
                Node::Binary(Op::Eq | Op::Ne | Op::Lt, subject, _) | Node::Read(_, subject) => {
                    words.reach(word) == 1
                        && words.reach(subject).count_ones() >= FEWEST_DECODED_BITS
                }
                _ => false,
            };
            let triggers = self.place(word);
            if is_decoded && triggers.is_power_of_two() && readers[word.0] >= WORTH_WATCHING {
                self.watch(&[word]);
            }
        }
    }

    /// Watches the results of each cluster that has only a few single bits, and much logic behind them.
    fn watch_clusters(&mut self) {
        let (words, mut done) = (self.words, 0);
        while self.free != 0
            && let Some((&triggers, _)) = self.plan.clusters.range(done + 1..).next()
        {
            done = triggers;
            if triggers.is_power_of_two() {
                continue;
            }
            let is_inside = |word: Word| self.plan.triggers[word.0] == triggers;
            let follows = words.downstream(is_inside);
            let mut readers = self.all_needed();
            readers.retain(|&word| follows[word.0] && !is_inside(word));
            let operands = readers.iter().flat_map(|&word| words[word].operands());
            let results = Vec::from_iter(BTreeSet::from_iter(
                operands.filter(|&word| is_inside(word)),
            ));
            if readers.len() >= READERS_TO_A_RESULT * (results.len() + 2)
                && results.iter().all(|&word| words.reach(word) == 1)
            {
                self.watch(&results);
                self.plan.clusters.retain(|&other, _| other <= triggers);
                for word in self.all_needed() {
                    if self.plan.triggers[word.0] > triggers {
                        self.place(word);
                    }
                }
            }
        }
    }

    /// A small cluster joins the next that runs whenever it does, which is no later than its readers.
    fn join_small_clusters(&mut self) {
        let Schedule {
            triggers,
            watches,
            from_inputs,
            clusters,
        } = &mut self.plan;
        // A host stays where it is, since its guests may have readers that it has not.
        let mut hosts = Vec::new();
        for own in Vec::from_iter(clusters.keys().copied()) {
            let cluster = &clusters[&own];
            let operations = cluster
                .iter()
                .filter(|&&word| self.words[word].operands().next().is_some());
            let is_small = operations.count() < WORTH_SKIPPING;
            let mut later = clusters.range(own..).skip(1).map(|(&other, _)| other);
            if is_small
                && !hosts.contains(&own)
                && cluster.iter().all(|word| watches[word.0] == 0)
                && let Some(host) = later.find(|other| other & own == own)
                && (host & *from_inputs == 0) == (own & *from_inputs == 0)
            {
                hosts.push(host);
                let guests = clusters.remove(&own).unwrap_or_default();
                guests.iter().for_each(|word| triggers[word.0] = host);
                let cluster = clusters.entry(host).or_default();
                cluster.extend(guests);
                cluster.sort_unstable();
            }
        }
    }

    fn all_needed(&self) -> Vec<Word> {
        let all = (0..self.needed.len()).filter(|&index| self.needed[index]);
        all.map(Word).collect()
    }

    /// Finds a node's triggers from those of its operands, and puts it in their cluster.
    fn place(&mut self, word: Word) -> Groups {
        let node = self.words[word];
        let operands = node.operands().map(|operand| self.plan.passed_on(operand));
        let triggers = operands.fold(self.owners.read_by(node), |a, b| a | b);
        self.plan.triggers[word.0] = triggers;
        if triggers != 0 {
            self.plan.clusters.entry(triggers).or_default().push(word);
        }
        triggers
    }

    /// Makes some nodes of one cluster a group, if there is one left.
    fn watch(&mut self, words: &[Word]) {
        for word in words {
            self.plan.watches[word.0] = self.free;
            if self.plan.triggers[word.0] & self.plan.from_inputs != 0 {
                self.plan.from_inputs |= self.free;
            }
        }
        self.free <<= 1;
    }
}

/// For each node, how many that are needed depend on it before the next register.
fn readers(nodes: &[Node], needed: &[bool]) -> Vec<u32> {
    let mut counts = vec![0; nodes.len()];
    // 128 readers at a time, one in each bit.
    for first in (0..nodes.len()).step_by(128) {
        let end = nodes.len().min(first + 128);
        let mut sets = vec![0_u128; end];
        for index in (0..end).rev().filter(|&index| needed[index]) {
            counts[index] += sets[index].count_ones();
            let set = sets[index] | index.checked_sub(first).map_or(0, |bit| 1 << bit);
            nodes[index].operands().for_each(|word| sets[word.0] |= set);
        }
    }
    counts
}
