//! Presses the chip's ENTER, UP and DOWN for a player who has only two buttons.

use super::button_pulse::ButtonPulse;
use crate::prelude::*;

/// The button of the press that is under way.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Button {
    Enter,
    Up,
    Down,
}

/// With no DOWN button, the minutes must come round from 9 to 1. The chip stops at 9, so there this
/// presses DOWN eight times.
#[derive(Clone, Default, LogicBlock)]
pub struct ButtonDriver {
    /// The board's clock.
    pub clock: Signal<In, Clock>,
    /// High for one cycle: press ENTER.
    pub confirm: Signal<In, Bit>,
    /// High for one cycle: the next number of minutes, if that is the question.
    pub change: Signal<In, Bit>,
    /// The chip's `led_q3`.
    pub asks_minutes: Signal<In, Bit>,
    /// Its `time_set`.
    pub minutes: Signal<In, Bits<4>>,
    /// To its `pb_enter`.
    pub enter: Signal<Out, Bit>,
    /// To its `pb_up`.
    pub up: Signal<Out, Bit>,
    /// To its `pb_down`.
    pub down: Signal<Out, Bit>,
    /// A press is under way, and no other can begin.
    pub busy: Signal<Out, Bit>,
    pulse: ButtonPulse,
    button: DFF<Button>,
    winding_back: DFF<Bit>,
}

impl Logic for ButtonDriver {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, button, winding_back);
        clock!(self, clock, pulse);
        self.busy.next = self.pulse.busy.val();

        self.pulse.start.next = self.confirm.val();
        if !self.busy.val() {
            self.button.d.next = Button::Enter;
            self.winding_back.d.next = false;
            if self.asks_minutes.val() {
                if (self.change.val() & (self.minutes.val() == 9))
                    | (self.winding_back.q.val() & (self.minutes.val() != 1))
                {
                    self.winding_back.d.next = true;
                    self.button.d.next = Button::Down;
                    self.pulse.start.next = true;
                } else if self.change.val() {
                    self.button.d.next = Button::Up;
                    self.pulse.start.next = true;
                }
            }
        }

        self.enter.next = self.pulse.down.val() & (self.button.q.val() == Button::Enter);
        self.up.next = self.pulse.down.val() & (self.button.q.val() == Button::Up);
        self.down.next = self.pulse.down.val() & (self.button.q.val() == Button::Down);
    }
}
