//! Lights many LEDs through few pins, one line of them at a time.

use crate::clock_rate::SCAN_BITS;
use crate::prelude::*;
use crate::{ClockRate, Ticker};

/// Gives each of `LINES` lines of `WIDTH` LEDs a millisecond in turn.
///
/// For the first eighth of it every pin is low. Without that gap, a line that is slow to turn off
/// would show a ghost of the next.
#[derive(Clone, LogicBlock, SmartDefault)]
pub struct Scanner<const LINES: usize, const WIDTH: usize> {
    /// The board's clock.
    pub clock: Signal<In, Clock>,
    /// What each line should show.
    #[default(std::array::from_fn(|_| Signal::default()))]
    pub lines: [Signal<In, Bits<WIDTH>>; LINES],
    /// The line that is on, if any.
    pub select: Signal<Out, Bits<LINES>>,
    /// Its LEDs.
    pub leds: Signal<Out, Bits<WIDTH>>,
    eighth: Ticker,
    eighths: DFF<Bits<SCAN_BITS>>,
    turn: DFFWithInit<Bits<LINES>>,
    last_turn: Constant<Bits<LINES>>,
    // The pins come straight from flip-flops, so that they never glitch.
    select_pins: DFF<Bits<LINES>>,
    led_pins: DFF<Bits<WIDTH>>,
}

impl<const LINES: usize, const WIDTH: usize> Scanner<LINES, WIDTH> {
    /// A scanner for a clock of this rate.
    pub fn new(rate: ClockRate) -> Self {
        Self {
            eighth: Ticker::every(rate.gap_cycles()),
            turn: DFFWithInit::new(1.into()),
            last_turn: Constant::new(bits(1 << (LINES - 1))),
            ..Self::default()
        }
    }
}

impl<const LINES: usize, const WIDTH: usize> Logic for Scanner<LINES, WIDTH> {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, eighths, turn, select_pins, led_pins);
        clock!(self, clock, eighth);
        self.eighth.restart.next = false;
        if self.eighth.tick.val() {
            self.eighths.d.next = self.eighths.q.val() + 1;
            if self.eighths.q.val().all() & (self.turn.q.val() == self.last_turn.val()) {
                self.turn.d.next = 1.into();
            } else if self.eighths.q.val().all() {
                self.turn.d.next = self.turn.q.val() << 1;
            }
        }

        self.select_pins.d.next = 0.into();
        self.led_pins.d.next = 0.into();
        if self.eighths.q.val().any() {
            self.select_pins.d.next = self.turn.q.val();
            for n in 0..LINES {
                if self.turn.q.val().get_bit(n) {
                    self.led_pins.d.next = self.lines[n].val();
                }
            }
        }
        self.select.next = self.select_pins.q.val();
        self.leds.next = self.led_pins.q.val();
    }
}
