//! Works the chip's switches and buttons as the keys say, and says when to print.

use super::key_decoder::Key;
use crate::io::button_pulse::ButtonPulse;
use crate::prelude::*;

/// Power-up finds it in `SetSwitches` with `Key::Help`, so the first thing it does is print the help.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Step {
    SetSwitches,
    Check,
    Press,
    Print,
    Printing,
    Listen,
}

/// Takes one key at a time, and the next only when the answer has been printed. So the board never
/// changes under the printer, and no move or result goes unshown.
#[derive(Clone, Default, LogicBlock)]
pub struct Sequencer {
    /// The board's clock.
    pub clock: Signal<In, Clock>,
    /// Ready for a key.
    pub want_key: Signal<Out, Bit>,
    /// High for one cycle: here is `next_key`.
    pub got_key: Signal<In, Bit>,
    /// The key.
    pub next_key: Signal<In, Key>,
    /// A paste was too long, and it is time to say so.
    pub ran_over: Signal<In, Bit>,
    /// The chip's `led_q1`.
    pub asks_colour: Signal<In, Bit>,
    /// Its `led_q2`.
    pub asks_first: Signal<In, Bit>,
    /// Its `led_q3`.
    pub asks_minutes: Signal<In, Bit>,
    /// Its `led_your_turn`.
    pub asks_move: Signal<In, Bit>,
    /// The lowest bit of its `time_left`, which changes with every minute and so with a forfeit.
    pub odd_minute: Signal<In, Bit>,
    /// The squares that hold a mark.
    pub taken: Signal<In, Squares>,
    /// To the chip's `s`.
    pub switches: Signal<Out, Squares>,
    /// To its `pb_reset`.
    pub reset: Signal<Out, Bit>,
    /// To its `pb_enter`.
    pub enter: Signal<Out, Bit>,
    /// To its `pb_up`.
    pub up: Signal<Out, Bit>,
    /// To its `pb_down`.
    pub down: Signal<Out, Bit>,
    /// High for one cycle: print a page.
    pub print: Signal<Out, Bit>,
    /// The page begins with the help.
    pub say_help: Signal<Out, Bit>,
    /// The page says that the move was refused.
    pub say_refused: Signal<Out, Bit>,
    /// The page says that keys were lost.
    pub say_lost: Signal<Out, Bit>,
    /// The printer is at work.
    pub printing: Signal<In, Bit>,
    /// The side that starts is green.
    pub green_starts: Signal<Out, Bit>,
    pulse: ButtonPulse,
    is_move: Signal<Local, Bit>,
    /// The key answers what the chip is asking.
    fits: Signal<Local, Bit>,
    /// The move clock has changed something since the last page.
    news: Signal<Local, Bit>,
    step: DFF<Step>,
    key: DFF<Key>,
    refused: DFF<Bit>,
    lost: DFF<Bit>,
    shown_odd_minute: DFF<Bit>,
    shown_turn: DFF<Bit>,
    starter_is_green: DFF<Bit>,
}

impl Logic for Sequencer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, step, key, refused, lost);
        dff_setup!(self, clock, shown_odd_minute, shown_turn, starter_is_green);
        clock!(self, clock, pulse);

        self.is_move.next = true;
        self.switches.next = 0.into();
        match self.key.q.val() {
            Key::Square0 => self.switches.next = self.switches.val().replace_bit(0, true),
            Key::Square1 => self.switches.next = self.switches.val().replace_bit(1, true),
            Key::Square2 => self.switches.next = self.switches.val().replace_bit(2, true),
            Key::Square3 => self.switches.next = self.switches.val().replace_bit(3, true),
            Key::Square4 => self.switches.next = self.switches.val().replace_bit(4, true),
            Key::Square5 => self.switches.next = self.switches.val().replace_bit(5, true),
            Key::Square6 => self.switches.next = self.switches.val().replace_bit(6, true),
            Key::Square7 => self.switches.next = self.switches.val().replace_bit(7, true),
            Key::Square8 => self.switches.next = self.switches.val().replace_bit(8, true),
            _ => self.is_move.next = false,
        }
        if (self.key.q.val() == Key::Green) | (self.key.q.val() == Key::Yes) {
            self.switches.next = 1.into();
        }

        // The key is checked on the cycle before the press. A forfeit after that finds ENTER
        // already down, and the chip ignores it. Enter must not clear a forfeit not yet shown.
        match self.key.q.val() {
            Key::Help => self.fits.next = false,
            Key::Reset => self.fits.next = true,
            Key::Enter => {
                self.fits.next =
                    !self.asks_colour.val() & !self.asks_first.val() & !self.shown_turn.q.val();
            }
            Key::More => self.fits.next = self.asks_minutes.val(),
            Key::Less => self.fits.next = self.asks_minutes.val(),
            Key::Red => self.fits.next = self.asks_colour.val(),
            Key::Green => self.fits.next = self.asks_colour.val(),
            Key::Yes => self.fits.next = self.asks_first.val(),
            Key::No => self.fits.next = self.asks_first.val(),
            _ => self.fits.next = self.asks_move.val(),
        }
        self.pulse.start.next = (self.step.q.val() == Step::Check) & self.fits.val();
        self.reset.next = self.pulse.down.val() & (self.key.q.val() == Key::Reset);
        self.up.next = self.pulse.down.val() & (self.key.q.val() == Key::More);
        self.down.next = self.pulse.down.val() & (self.key.q.val() == Key::Less);
        self.enter.next =
            self.pulse.down.val() & !self.reset.val() & !self.up.val() & !self.down.val();

        self.news.next = (self.odd_minute.val() != self.shown_odd_minute.q.val())
            | (self.asks_move.val() != self.shown_turn.q.val());
        self.want_key.next = (self.step.q.val() == Step::Listen) & !self.news.val();

        match self.step.q.val() {
            Step::SetSwitches => self.step.d.next = Step::Check,
            Step::Check => {
                if self.fits.val()
                    | (self.key.q.val() == Key::Help)
                    | (self.key.q.val() == Key::Enter)
                {
                    self.refused.d.next =
                        self.is_move.val() & (self.switches.val() & self.taken.val()).any();
                    self.step.d.next = Step::Press;
                } else {
                    self.step.d.next = Step::Listen;
                }
                if self.asks_colour.val() {
                    self.starter_is_green.d.next = self.key.q.val() == Key::Green;
                } else if self.asks_first.val() & (self.key.q.val() == Key::No) {
                    self.starter_is_green.d.next = !self.starter_is_green.q.val();
                }
            }
            Step::Press => {
                if !self.pulse.busy.val() {
                    self.step.d.next = Step::Print;
                }
            }
            Step::Print => {
                self.shown_odd_minute.d.next = self.odd_minute.val();
                self.shown_turn.d.next = self.asks_move.val();
                self.refused.d.next = false;
                self.lost.d.next = false;
                // A page that no key asks for is printed as for an Enter that does not fit.
                self.key.d.next = Key::Enter;
                self.step.d.next = Step::Printing;
            }
            Step::Printing => {
                if !self.printing.val() {
                    self.step.d.next = Step::Listen;
                }
            }
            _ => {
                if self.got_key.val() {
                    self.key.d.next = self.next_key.val();
                    self.step.d.next = Step::SetSwitches;
                } else if self.news.val() | self.ran_over.val() {
                    self.lost.d.next = self.ran_over.val();
                    self.step.d.next = Step::Print;
                }
            }
        }

        self.print.next = self.step.q.val() == Step::Print;
        self.say_help.next = self.key.q.val() == Key::Help;
        self.say_refused.next = self.refused.q.val();
        self.say_lost.next = self.lost.q.val();
        self.green_starts.next = self.starter_is_green.q.val();
    }
}
