//! What stands between a design and the pins of a real board.

use crate::prelude::*;
use crate::{ClockRate, Ticker};

const INPUTS: usize = 16;
const OUTPUTS: usize = 64;

/// Which pins of a board are active low: bit n stands for pin n of the [`Wrapper`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Polarity {
    /// The inputs, such as a switch that closes to ground.
    pub inputs: u16,
    /// The outputs. One that the design leaves low is thereby tied high.
    pub outputs: u64,
    /// The heartbeat's LED.
    pub heartbeat: bool,
    /// The activity's LED.
    pub activity: bool,
}

/// Gives each pin its polarity, and shows signs of life on the board's own LEDs.
#[derive(Clone, Default, LogicBlock)]
pub struct Wrapper {
    /// The board's clock.
    pub clk: Signal<In, Clock>,
    /// The levels on the input pins.
    pub input_pins: Signal<In, Bits<INPUTS>>,
    /// The same, active high, for the design, which brings them into step with the clock.
    pub inputs: Signal<Out, Bits<INPUTS>>,
    /// The design's outputs, active high.
    pub outputs: Signal<In, Bits<OUTPUTS>>,
    /// The levels for the output pins.
    pub output_pins: Signal<Out, Bits<OUTPUTS>>,
    /// Blinks about once a second: the bitstream is loaded and the clock runs.
    pub heartbeat: Signal<Out, Bit>,
    /// Lights for 63 ms when an input changes: a key or a button has reached the FPGA.
    pub activity: Signal<Out, Bit>,
    low_inputs: Constant<Bits<INPUTS>>,
    low_outputs: Constant<Bits<OUTPUTS>>,
    low_heartbeat: Constant<Bit>,
    low_activity: Constant<Bit>,
    millisecond: Ticker,
    beat: DFF<Bits<10>>,
    /// The inputs' parity, which any one of them flips: two stages to synchronise, one to compare.
    parity: [DFF<Bit>; 3],
    /// The milliseconds of light that remain.
    glow: DFF<Bits<6>>,
}

impl Wrapper {
    /// How many input pins it has room for.
    pub const INPUTS: usize = INPUTS;
    /// How many output pins it has room for, tied ones included.
    pub const OUTPUTS: usize = OUTPUTS;

    /// The wrapper for a board with this clock and these pins.
    pub fn new(rate: ClockRate, active_low: Polarity) -> Self {
        Self {
            low_inputs: Constant::new(active_low.inputs.to_bits()),
            low_outputs: Constant::new(active_low.outputs.to_bits()),
            low_heartbeat: Constant::new(active_low.heartbeat),
            low_activity: Constant::new(active_low.activity),
            millisecond: Ticker::every(rate.millisecond()),
            ..Self::default()
        }
    }
}

impl Logic for Wrapper {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clk, beat, glow);
        clock!(self, clk, millisecond);
        self.millisecond.restart.next = false;

        self.inputs.next = self.input_pins.val() ^ self.low_inputs.val();
        self.output_pins.next = self.outputs.val() ^ self.low_outputs.val();

        if self.millisecond.tick.val() {
            self.beat.d.next = self.beat.q.val() + 1;
        }
        self.heartbeat.next = self.beat.q.val().get_bit(9) ^ self.low_heartbeat.val();

        for stage in 0..3 {
            self.parity[stage].clock.next = self.clk.val();
        }
        self.parity[0].d.next = self.input_pins.val().xor();
        self.parity[1].d.next = self.parity[0].q.val();
        self.parity[2].d.next = self.parity[1].q.val();
        if self.parity[1].q.val() != self.parity[2].q.val() {
            self.glow.d.next = 63.into();
        } else if self.millisecond.tick.val() & self.glow.q.val().any() {
            self.glow.d.next = self.glow.q.val() - 1;
        }
        self.activity.next = self.glow.q.val().any() ^ self.low_activity.val();
    }
}
