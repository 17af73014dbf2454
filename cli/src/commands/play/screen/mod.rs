//! The game on the whole screen, with keys and the mouse.

pub mod canvas;
mod front_ends;
mod glyphs;
mod input;
mod inspector;
mod layout;
mod panel;
pub mod terminal;
mod trainer;

use std::io;
use std::time::{Duration, Instant};

use anyhow::Context;
use tttm_hdl::io::FrontEnd;
use tttm_sim::play::Event;
use tttm_support::interrupt;
use tttm_testgames::Square;

use super::recorded::RecordedSession;
use super::words;
use canvas::Hotspot;
use terminal::Terminal;

/// The lines of the console's output that are kept: more than its pane holds.
const SCROLLBACK: usize = 30;

/// What the screen remembers. All else that it shows is read from the chip each time.
struct Screen<'a> {
    recorded: &'a mut RecordedSession,
    /// The square that Enter would play.
    cursor: Square,
    /// Which of a question's two answers Enter would give.
    answer: usize,
    news: String,
    printed: String,
    hotspots: Vec<Hotspot>,
    is_inspecting: bool,
    is_paused: bool,
    /// The help covers the game, and the clock waits.
    shows_help: bool,
    has_quit: bool,
}

pub(super) fn play(recorded: &mut RecordedSession, is_inspecting: bool) -> anyhow::Result<()> {
    let mut screen = Screen {
        recorded,
        cursor: Square::ALL[4],
        answer: 0,
        news: String::new(),
        printed: String::new(),
        hotspots: Vec::new(),
        is_inspecting,
        is_paused: false,
        shows_help: false,
        has_quit: false,
    };
    let played = Terminal::borrow().and_then(|mut terminal| screen.play(&mut terminal));
    played.context("cannot use the terminal; --plain needs none")
}

impl Screen<'_> {
    fn play(&mut self, terminal: &mut Terminal) -> io::Result<()> {
        let tick = Duration::from_millis(match self.recorded.session.front_end() {
            FrontEnd::Panel | FrontEnd::Console => 100,
            // Often enough for their flashing to look even.
            FrontEnd::Matrix | FrontEnd::Trainer => 64,
        });
        let mut last = Instant::now();
        let mut input = None;
        while !(self.has_quit || interrupt::requested() || terminal.has_hung_up()) {
            // The time before a key passes first, so that the key meets the chip as it is now.
            let now = Instant::now();
            self.pass(now - last);
            last = now;
            if !self.is_behind()
                && let Some(input) = input.take()
            {
                self.handle(input);
                self.pass(Duration::ZERO);
            }

            terminal.draw(|buffer| self.hotspots = self.paint(buffer))?;
            if !self.is_behind() && !self.has_quit {
                input = terminal.event(tick)?;
                self.recorded.save_while_idle();
            }
        }
        Ok(())
    }

    /// Whether a slow engine is still at work on the last key.
    fn is_behind(&mut self) -> bool {
        !self.is_paused && !self.shows_help && self.recorded.session.is_busy()
    }

    fn pass(&mut self, time: Duration) {
        if !self.is_paused && !self.shows_help {
            self.recorded.session.run(time);
        }
        for event in self.recorded.take_events() {
            if !matches!(event, Event::Ended(_) | Event::Minute(1..)) {
                self.news = words::news(&event).unwrap_or_default();
            }
        }
        self.printed += &self.recorded.session.take_text();
        if let Some((end, _)) = self.printed.rmatch_indices('\n').nth(SCROLLBACK) {
            self.printed.drain(..=end);
        }
    }
}
