//! What the simulator cannot run, and rust-hdl can write.

use rust_hdl_widgets::prelude::TristateBuffer;
use tttm_blocks::prelude::*;
use tttm_fpga::abc::Answer;

use super::written;
use crate::Workdir;
use crate::equivalence::compare;

/// What Icarus prints for `steps`, which may use the wires in `declarations`.
fn run(block: &mut dyn Block, declarations: &str, steps: &str) -> String {
    let bench =
        format!("module bench; {declarations}\ntop dut (.*);\ninitial begin {steps} end endmodule");
    let verilog = written(block);
    let folder = Workdir::with(&[("top.v", verilog.text()), ("bench.v", &bench)]);
    folder
        .icarus(&["-g2012", "top.v", "bench.v"])
        .1
        .trim()
        .into()
}

#[derive(Default, LogicInterface)]
struct Pair {
    x: Signal<In, Bits<4>>,
    y: Signal<Out, Bits<4>>,
}

/// Adds 1, 2 or 4, with Verilog of each kind that rust-hdl takes.
#[derive(Default, LogicBlock)]
struct Foreign<const STEP: usize> {
    io: Pair,
}

impl<const STEP: usize> Logic for Foreign<STEP> {
    fn update(&mut self) {}

    fn connect(&mut self) {
        self.io.y.connect();
    }

    fn hdl(&self) -> Verilog {
        let core = |name| {
            format!(
                "module {name}(io$x, io$y);\n input [3:0] io$x;\n output [3:0] io$y;\n \
                 assign io$y = io$x + {STEP};\nendmodule\n"
            )
        };
        match STEP {
            1 => Verilog::Blackbox(BlackBox {
                code: core("vendor_cell"),
                name: "vendor_cell".into(),
            }),
            2 => Verilog::Wrapper(Wrapper {
                code: "wrapped core(io$x, io$y);".into(),
                cores: core("wrapped"),
            }),
            _ => Verilog::Custom("always @(*) io$y = io$x + 4;".into()),
        }
    }
}

#[derive(Default, LogicBlock)]
struct Chain {
    x: Signal<In, Bits<4>>,
    y: Signal<Out, Bits<4>>,
    boxes: [Foreign<1>; 2],
    wrapper: Foreign<2>,
    custom: Foreign<4>,
}

impl Logic for Chain {
    #[hdl_gen]
    fn update(&mut self) {
        self.boxes[0].io.x.next = self.x.val();
        self.boxes[1].io.x.next = self.boxes[0].io.y.val();
        self.wrapper.io.x.next = self.boxes[1].io.y.val();
        self.custom.io.x.next = self.wrapper.io.y.val();
        self.y.next = self.custom.io.y.val();
    }
}

#[test]
fn black_boxes_wrappers_and_custom_verilog_are_kept() {
    let steps = "#1 x = 3; #1 $display(\"%0d\", y);";
    assert_eq!(
        run(&mut Chain::default(), "reg [3:0] x; wire [3:0] y;", steps),
        "11"
    );
}

#[derive(Default, LogicBlock)]
struct Delay {
    clock: Signal<In, Clock>,
    io: Pair,
    stage: DFF<Bits<4>>,
}

impl Logic for Delay {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, stage);
        self.stage.d.next = self.io.x.val();
        self.io.y.next = self.stage.q.val();
    }
}

#[derive(Default, LogicBlock)]
struct SignedSum {
    clk: Signal<In, Clock>,
    a: Signal<In, Signed<8>>,
    below: Signal<Out, Bit>,
    io: Pair,
    sum: DFF<Signed<8>>,
    delay: Delay,
}

impl Logic for SignedSum {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clk, sum, delay);
        self.sum.d.next = self.sum.q.val() - self.a.val();
        self.below.next = self.sum.q.val() < self.a.val();
        Pair::link(&mut self.io, &mut self.delay.io);
    }
}

#[derive(Default, LogicBlock)]
struct Wide {
    clk: Signal<In, Clock>,
    a: Signal<In, Bits<100>>,
    total: Signal<Out, Bits<100>>,
    io: Pair,
    sum: DFF<Bits<100>>,
    delay: Delay,
}

impl Logic for Wide {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clk, sum, delay);
        self.sum.d.next = (self.sum.q.val() << 1) ^ self.a.val();
        self.total.next = !self.sum.q.val() + 1;
        Pair::link(&mut self.io, &mut self.delay.io);
    }
}

#[test]
fn signed_and_wide_logic_equals_rust_hdls_and_keeps_its_ports() {
    let blocks: [&mut dyn Block; 2] = [&mut SignedSum::default(), &mut Wide::default()];
    for block in blocks {
        assert_eq!(compare(&written(block), block), Answer::Holds);
    }
}

#[derive(Default, LogicBlock)]
struct Pad {
    pin: Signal<InOut, Bits<4>>,
    drive: Signal<In, Bit>,
    table: Signal<Out, Bits<4>>,
    buffer: TristateBuffer<Bits<4>>,
}

impl Logic for Pad {
    #[hdl_gen]
    fn update(&mut self) {
        Signal::<InOut, Bits<4>>::link(&mut self.pin, &mut self.buffer.bus);
        self.buffer.write_enable.next = self.drive.val();
        self.buffer.write_data.next = 9.into();
        self.table.next = self.buffer.read_data.val();
    }
}

#[test]
fn a_tristate_pin_is_driven_and_let_go() {
    let wires = "reg drive; tri1 [3:0] pin; wire [3:0] \\table ;";
    let steps = "#1 drive = 1; #1 $write(\"%0d \", pin); drive = 0; #1 $write(\"%0d\", \\table );";
    assert_eq!(run(&mut Pad::default(), wires, steps), "9 15");
}

#[derive(Default, LogicBlock)]
struct TwoClocks {
    clocks: [Signal<In, Clock>; 2],
    difference: Signal<Out, Bits<4>>,
    counts: [DFF<Bits<4>>; 2],
}

impl Logic for TwoClocks {
    #[hdl_gen]
    fn update(&mut self) {
        for n in 0..2 {
            self.counts[n].clock.next = self.clocks[n].val();
            self.counts[n].d.next = self.counts[n].q.val() + 1;
        }
        self.difference.next = self.counts[0].q.val() - self.counts[1].q.val();
    }
}

#[test]
fn each_register_keeps_its_own_clock() {
    let wires = "reg clocks$0 = 0, clocks$1 = 0; wire [3:0] difference;";
    let steps = "repeat (10) #1 clocks$0 = !clocks$0; repeat (4) #1 clocks$1 = !clocks$1; \
                 #1 $display(\"%0d\", difference);";
    assert_eq!(run(&mut TwoClocks::default(), wires, steps), "3");
}
