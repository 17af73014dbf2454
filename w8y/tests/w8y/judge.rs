//! Holds the chip to the model, word by word.

use tttm_w8y::{Bench, Op};

use crate::model::{self, Moment, Verdict};

/// Runs `bench`, whose program is `source`, to its halt. Every word must find the stacks, the RAM
/// and the LEDs as the model has them, and take the cycles that the manual says.
pub fn judge(bench: &mut Bench, source: &str, buttons: u8) -> Verdict {
    bench.hold(buttons);
    // Past the jump to `MAIN`.
    bench.run(4);
    let (mut moments, mut cards) = (Vec::new(), Vec::new());
    loop {
        let (op, at) = (bench.op(), bench.instruction().unwrap().clone());
        assert_eq!(op, at.op);
        moments.push(moment(bench));
        if bench.end().is_some() {
            break;
        }
        let start = bench.cycles();
        bench.step();
        let is_same = |bench: &Bench| bench.instruction().unwrap().address == at.address;
        while bench.op() == Op::Nop || (op == Op::Wait && is_same(bench)) {
            bench.step();
        }
        let due = 1 + u64::from(op.has_operand() || op == Op::Return);
        assert!(op == Op::Wait || bench.cycles() - start == due, "{at:?}");
        assert!(bench.cycles() < 200_000, "it does not halt:\n{source}");
        if op == Op::Rand {
            cards.extend(
                bench
                    .data_stack()
                    .pop()
                    .filter(|card| (1..=13).contains(card)),
            );
        }
    }

    let verdict = model::run(source, &cards, buttons);
    for (count, (seen, due)) in moments.iter().zip(&verdict.moments).enumerate() {
        assert_eq!(seen, due, "word {count} of the run of\n{source}");
    }
    assert_eq!(moments.len(), verdict.moments.len(), "{source}");
    assert_eq!(bench.read_digits(), verdict.digits, "{source}");
    // The word that halted has done nothing.
    assert_eq!(Some(&moment(bench)), verdict.moments.last(), "{source}");
    verdict
}

fn moment(bench: &Bench) -> Moment {
    Moment {
        word: bench.instruction().unwrap().word.clone(),
        data: bench.data_stack(),
        return_depth: bench.return_stack().len(),
        ram: bench.ram(),
        leds: bench.leds(),
    }
}

#[test]
#[should_panic(expected = "word 3 of the run")]
fn a_chip_that_differs_from_the_model_is_caught() {
    judge(&mut crate::briefly(": MAIN 6 3 OR ;"), ": MAIN 6 3 OR ;", 0);
    let mut hidden = crate::briefly(": OR XOR ; : MAIN 6 3 OR ;");
    judge(&mut hidden, ": MAIN 6 3 OR ;", 0);
}
