//! Random input for 128 chips, one in each bit, weighted so that games get finished.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use tttm_testgames::{Button, Inputs, Square};

pub const RESET: usize = 0;
const ENTER: usize = 1;
const UP: usize = 2;
const DOWN: usize = 3;
const SWITCHES: usize = 4;

/// A lane dozes, or does not, for this many cycles at a time.
const SPELL: u64 = 256;

/// The 13 input bits: RESET, ENTER, UP, DOWN and the nine switches.
pub struct Stimulus {
    random: Xoshiro256PlusPlus,
    cycle: u64,
    /// Lanes in which ENTER stays as it is and DOWN stays up. They forfeit, or climb to 9 minutes.
    dozing: u128,
    inputs: [u128; 13],
}

impl Stimulus {
    /// Each seed has a different stimulus for each batch.
    pub fn new(seed: u64, batch: u64) -> Self {
        let scrambled = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        Self {
            random: Xoshiro256PlusPlus::seed_from_u64(scrambled.wrapping_add(batch)),
            cycle: 0,
            dozing: 0,
            inputs: [0; 13],
        }
    }

    /// The input for the next cycle. Any pin can change on any cycle, so glitches are common.
    #[inline]
    pub fn advance(&mut self) -> &[u128; 13] {
        if self.cycle.is_multiple_of(SPELL) {
            self.dozing = self.coin() & self.coin() & self.coin();
        }
        self.cycle += 1;
        let [a, b, c, d, e, f] = [(); 6].map(|()| self.coin());

        // A lane is reset about once in 4,096 cycles, and each time has even odds of staying so.
        let lane = self.random.next_u64() % 4096;
        self.inputs[RESET] = (self.inputs[RESET] & c) | 1u128.unbounded_shl(lane as u32);
        self.inputs[ENTER] ^= a & b & !self.dozing;
        // The other half of a coin belongs to other lanes, which makes it a fresh coin here.
        let swapped = |coin: u128| coin.rotate_left(64);
        self.inputs[UP] = swapped(a) & c;
        self.inputs[DOWN] = swapped(b) & d & !self.dozing;

        // One lane in four moves its switches: mostly to a single square, else to none or three.
        let moving = swapped(c) & swapped(d);
        let rows = [c & d, c & !d, !c & d].map(|row| row | (!c & !d & swapped(e)));
        let columns = [e & f, e & !f, !e & f];
        for (square, switch) in self.inputs[SWITCHES..].iter_mut().enumerate() {
            *switch ^= (*switch ^ (rows[square / 3] & columns[square % 3])) & moving;
        }
        &self.inputs
    }

    /// One lane's present input, with RESET in bit 0.
    pub fn lane(&self, lane: u32) -> u64 {
        let bits = self.inputs.iter().rev();
        bits.fold(0, |word, input| word << 1 | (input >> lane) as u64 & 1)
    }

    /// The same, as buttons and switches.
    pub fn inputs(&self, lane: u32) -> Inputs {
        let is_high = |input: usize| self.inputs[input] >> lane & 1 != 0;
        let (mut buttons, mut switches) = (Button::ALL.to_vec(), Square::ALL.to_vec());
        buttons.retain(|&button| is_high(button as usize));
        switches.retain(|square| is_high(SWITCHES + square.index()));
        Inputs::new(&buttons, &switches)
    }

    /// Heads or tails for every lane.
    #[inline]
    fn coin(&mut self) -> u128 {
        u128::from(self.random.next_u64()) << 64 | u128::from(self.random.next_u64())
    }
}
