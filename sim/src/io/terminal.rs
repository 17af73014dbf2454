//! A serial terminal plugged into the `console` front end.

use tttm_blocks::models::{SerialDecoder, SerialEncoder};
use tttm_hdl::io::{Clocking, Console};

use crate::{Design, Engine, Error, SignalId};

/// Types on `rx` and reads `tx`, bit by bit. It touches no other signal.
pub struct Terminal<E = Box<dyn Engine>> {
    engine: E,
    clocking: Clocking,
    rx: SignalId,
    tx: SignalId,
    encoder: SerialEncoder,
    decoder: SerialDecoder,
    text: String,
    cycles: u64,
    /// When either line was last in use.
    last_busy: u64,
}

impl<E: Engine> Terminal<E> {
    /// Plugs into an engine that has just been made from [`console`](super::console).
    pub fn on(design: &Design, engine: E, clocking: Clocking) -> Result<Self, Error> {
        Self::with_bit_cycles(design, engine, clocking, clocking.bit_cycles() as f64)
    }

    /// The same, with a bit of the terminal's own length.
    pub fn with_bit_cycles(
        design: &Design,
        engine: E,
        clocking: Clocking,
        bit_cycles: f64,
    ) -> Result<Self, Error> {
        // A start bit can be told only after an idle line.
        let mut encoder = SerialEncoder::new(bit_cycles);
        encoder.pause();
        Ok(Self {
            engine,
            clocking,
            rx: design.signal("rx")?,
            tx: design.signal("tx")?,
            encoder,
            decoder: SerialDecoder::new(bit_cycles),
            text: String::new(),
            cycles: 0,
            last_busy: 0,
        })
    }

    /// Types `bytes`. They go out back to back, as time passes.
    pub fn send(&mut self, bytes: &[u8]) {
        self.encoder.send(bytes);
    }

    /// Lets `cycles` pass.
    pub fn run(&mut self, cycles: u64) {
        for _ in 0..cycles {
            let level = self.encoder.next_level();
            self.step(level);
        }
    }

    /// Holds `rx` at `level` for `cycles`, as noise or a break would.
    pub fn disturb(&mut self, level: bool, cycles: u64) {
        for _ in 0..cycles {
            self.step(level);
        }
    }

    /// Runs until all that was typed has gone and the console has finished its answer.
    ///
    /// That is sure to end if a minute is longer than a page takes to print.
    pub fn settle(&mut self) {
        while !self.is_settled() {
            self.run(1);
        }
    }

    /// Whether both lines have been idle for so long that nothing more will come of the keys.
    pub fn is_settled(&self) -> bool {
        // The console waits for a silence before it says that keys were lost.
        self.encoder.is_idle() && self.cycles - self.last_busy > 2 * self.clocking.silence_cycles()
    }

    /// What the console has printed since the last call. Its lines end in CR LF.
    pub fn take_text(&mut self) -> String {
        std::mem::take(&mut self.text)
    }

    /// The same as it looks: with plain line ends, and without the spaces that frame a page.
    pub fn take_visible_text(&mut self) -> String {
        let text = self.take_text().replace('\r', "");
        text.replace(Console::PAGE_START, "")
            .replace(Console::PAGE_END, "")
    }

    /// How many clock cycles have passed.
    pub fn cycles(&self) -> u64 {
        self.cycles
    }

    /// The engine, for reading other signals.
    pub fn engine(&mut self) -> &mut E {
        &mut self.engine
    }

    /// Unplugs the terminal.
    pub fn into_engine(self) -> E {
        self.engine
    }

    fn step(&mut self, rx: bool) {
        self.engine.set(self.rx, rx.into());
        let tx = self.engine.read(self.tx) != 0;
        self.text.extend(self.decoder.sample(tx));
        self.engine.step();
        self.cycles += 1;
        if !(rx && self.encoder.is_idle() && self.decoder.is_idle()) {
            self.last_busy = self.cycles;
        }
    }
}
