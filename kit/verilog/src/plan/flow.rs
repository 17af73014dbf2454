//! Which value of a variable each statement sees.

use std::collections::{BTreeSet, HashMap};

use crate::tree::{Counter, Kind, Place, Scope, Statement, Unfit, VarId, VarSet, walk, written};

/// For each variable, which of its bits have a value on every path to here.
type Defined = HashMap<VarId, Vec<bool>>;

/// Fails if the logic holds a latch, which `assign` cannot describe.
pub fn check_for_latches(scope: &Scope, program: &[Statement]) -> Result<(), Unfit> {
    let mut defined = Defined::new();
    run(scope, program, &mut Vec::new(), &mut defined)?;
    let is_whole = |var| defined.get(&var).is_some_and(|bits| !bits.contains(&false));
    let driven = [Kind::Output, Kind::ToChild, Kind::Next, Kind::Clock];
    let mut vars = driven.into_iter().flat_map(|kind| scope.of_kind(kind));
    let is_sound = vars.all(is_whole) && written(program).all(|place| is_whole(place.var));
    is_sound.then_some(()).ok_or(Unfit)
}

fn run<'a>(
    scope: &Scope,
    statements: &'a [Statement],
    round: &mut Vec<(&'a Counter, u64)>,
    defined: &mut Defined,
) -> Result<(), Unfit> {
    for statement in statements {
        let span = |place: &Place| {
            let low = place.offset.value_in(round)? as usize;
            Some(low..low + place.width)
        };
        for place in statement.expressions().iter().flat_map(|part| part.reads()) {
            let var = &scope.vars[place.var];
            if matches!(var.kind, Kind::Output | Kind::Local) {
                let bits = defined.get(&place.var).ok_or(Unfit)?;
                if bits[span(place).unwrap_or(0..var.width)].contains(&false) {
                    return Err(Unfit);
                }
            }
        }
        match statement {
            Statement::Set(place, _) => {
                let none = || vec![false; scope.vars[place.var].width];
                let bits = defined.entry(place.var).or_insert_with(none);
                bits[span(place).unwrap_or(0..0)].fill(true);
            }
            Statement::For(counter, body) => {
                for count in counter.from..counter.to {
                    round.push((counter, count));
                    run(scope, body, round, defined)?;
                    round.pop();
                }
            }
            Statement::If(test, yes, no) if let Some(test) = test.value_in(round) => {
                run(scope, if test == 1 { yes } else { no }, round, defined)?;
            }
            _ => {
                let mut ends = Vec::new();
                for body in statement.bodies() {
                    let mut end = defined.clone();
                    run(scope, body, round, &mut end)?;
                    ends.push(end);
                }
                *defined = ends.into_iter().reduce(in_both).unwrap_or_default();
            }
        }
    }
    Ok(())
}

fn in_both(a: Defined, b: Defined) -> Defined {
    let both = |(var, bits): (VarId, Vec<bool>)| {
        let pairs = bits.iter().zip(b.get(&var)?);
        Some((var, pairs.map(|(a, b)| a & b).collect()))
    };
    a.into_iter().filter_map(both).collect()
}

/// The variables whose passing values `target` needs, which no wire can show.
pub fn passing_values(scope: &Scope, program: &[Statement], target: VarId) -> VarSet {
    let mut passing = VarSet::new();
    loop {
        let vars = passing.iter().copied().chain([target]).collect();
        let mut found = VarSet::new();
        early_reads(program, &vars, &mut VarSet::new(), &mut found);
        // As in the simulator, a child's input reads as its last value.
        found.retain(|&var| {
            var == target || matches!(scope.vars[var].kind, Kind::Output | Kind::Local)
        });
        if found == passing {
            return passing;
        }
        passing = found;
    }
}

/// Goes backwards, and finds what is read for `vars` while an assignment to it is still to come.
fn early_reads(statements: &[Statement], vars: &VarSet, later: &mut VarSet, found: &mut VarSet) {
    for statement in statements.iter().rev() {
        let targets = written(std::slice::from_ref(statement));
        let targets: VarSet = targets.map(|place| place.var).collect();
        if targets.is_disjoint(vars) {
            later.extend(targets);
            continue;
        }
        if let Statement::For(counter, round) = statement {
            // The next round's assignments are still to come, unless they are to other bits.
            let parts = walk(round).into_iter().flat_map(Statement::expressions);
            let reads = parts.flat_map(|part| part.reads());
            let shared =
                reads.filter(|it| targets.contains(&it.var) && !is_own(counter, round, it));
            later.extend(shared.map(|place| place.var));
        }
        for body in statement.bodies() {
            early_reads(body, vars, &mut later.clone(), found);
        }
        later.extend(targets);
        let reads = statement.expressions().into_iter().flat_map(|e| e.reads());
        found.extend(reads.map(|place| place.var).filter(|v| later.contains(v)));
    }
}

/// Whether no other round of the loop assigns to `place`.
pub fn is_own(counter: &Counter, round: &[Statement], place: &Place) -> bool {
    let rounds = counter.from..counter.to;
    let starts = rounds.map(|count| place.offset.value_in(&[(counter, count)]));
    let starts: BTreeSet<_> = starts.flatten().map(|at| at / place.width as u64).collect();
    starts.len() as u64 == counter.to - counter.from
        && written(round).all(|other| other.var != place.var || other == place)
}
