//! The simulator's hot paths, timed by criterion.

use std::hint::black_box;
use std::num::NonZero;

use criterion::{Criterion, Throughput};
use tttm_hdl::{Minute, Opponent};
use tttm_netlist::Role;
use tttm_sim::replay::{MINUTE_CYCLES, replay};
use tttm_sim::soak::{Soak, Stimulus};
use tttm_sim::verify::verify;
use tttm_sim::{CLOCK_HZ, Design, Engine, EngineKind, Keep};
use tttm_waveform::Recorder;

const ENGINES: [(&str, EngineKind); 2] = [
    ("compiled", EngineKind::Compiled),
    ("rust-hdl", EngineKind::RustHdl),
];

fn chip() -> Design {
    let minute = Minute::from_cycles(MINUTE_CYCLES).unwrap();
    Design::chip(&Opponent::default(), minute)
}

fn drive(design: &Design, engine: &mut impl Engine, inputs: &[u64]) {
    let pins: Vec<_> = design
        .pins(Role::Input)
        .map(|pin| (pin.id, pin.width))
        .collect();
    for mut word in inputs.iter().copied() {
        for &(pin, width) in &pins {
            engine.set(pin, word);
            word >>= width;
        }
        engine.step();
    }
}

fn cycles(criterion: &mut Criterion) {
    let design = chip();
    let mut stimulus = Stimulus::new(1, 0);
    let next = |_| {
        stimulus.advance();
        stimulus.lane(0)
    };
    let inputs: Vec<_> = (0..10_000).map(next).collect();

    let mut group = criterion.benchmark_group("cycles");
    group.throughput(Throughput::Elements(inputs.len() as u64));
    for (name, kind) in ENGINES {
        let mut engine = design.engine(kind, Keep::Pins).unwrap();
        group.bench_function(name, |bench| {
            bench.iter(|| drive(&design, &mut engine, &inputs))
        });
    }
    group.bench_function("recorded", |bench| {
        bench.iter(|| {
            let engine = design.compiled(Keep::All).unwrap();
            let mut recorder = Recorder::new(&design, engine, std::io::sink(), "", CLOCK_HZ);
            drive(&design, &mut recorder, &inputs);
            recorder.finish().unwrap()
        });
    });
    let (soak, cycles) = (Soak::new(&design, 1).unwrap(), 1 << 21);
    group.throughput(Throughput::Elements(cycles));
    group.bench_function("soak", |bench| {
        bench.iter(|| soak.run(cycles, NonZero::<usize>::MIN, &|_| ()).unwrap());
    });
}

fn jobs(criterion: &mut Criterion) {
    let (design, games) = (chip(), tttm_testgames::builtin());
    criterion.bench_function("compile", |bench| {
        bench.iter(|| chip().compiled(Keep::Pins).unwrap());
    });
    for (name, kind) in ENGINES {
        criterion.bench_function(&format!("replay/{name}"), |bench| {
            bench.iter(|| {
                for (_, sitting) in &games {
                    let engine = design.engine(kind, Keep::Pins).unwrap();
                    black_box(replay(&design, engine, sitting, &|_| ()).unwrap());
                }
            });
        });
    }
    criterion.bench_function("verify", |bench| {
        bench.iter(|| verify(&design, EngineKind::Compiled, &|_| ()).unwrap());
    });
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    cycles(&mut criterion);
    jobs(&mut criterion);
    criterion.final_summary();
}
