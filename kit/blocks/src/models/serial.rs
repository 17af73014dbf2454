//! The two ends of a serial line, 8N1, one clock cycle at a time.

use std::collections::VecDeque;

/// A start bit, eight data bits and a stop bit.
const FRAME_BITS: u32 = 10;

/// Turns bytes into the levels of a line, with no pause between them.
#[derive(Clone, Debug)]
pub struct SerialEncoder {
    bit_cycles: f64,
    bits: VecDeque<bool>,
    /// Cycles for which the first of `bits` has been on the line.
    elapsed: f64,
}

impl SerialEncoder {
    /// A bit need not last a whole number of cycles, since the far end has a clock of its own.
    pub fn new(bit_cycles: f64) -> Self {
        Self {
            bit_cycles,
            bits: VecDeque::new(),
            elapsed: 0.0,
        }
    }

    /// Adds to what is waiting to go.
    pub fn send(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            let frame = 1 << (FRAME_BITS - 1) | u16::from(byte) << 1;
            self.bits
                .extend((0..FRAME_BITS).map(|bit| frame >> bit & 1 != 0));
        }
    }

    /// Leaves the line idle for as long as a byte takes.
    pub fn pause(&mut self) {
        self.bits.extend([true; FRAME_BITS as usize]);
    }

    /// Whether all has gone.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.bits.is_empty()
    }

    /// The line's level for the next cycle.
    #[inline]
    pub fn next_level(&mut self) -> bool {
        let Some(&level) = self.bits.front() else {
            return true;
        };
        self.elapsed += 1.0;
        if self.elapsed >= self.bit_cycles {
            self.elapsed -= self.bit_cycles;
            self.bits.pop_front();
        }
        level
    }
}

/// Turns the levels of a line into bytes, by sampling the middle of each bit.
#[derive(Clone, Debug)]
pub struct SerialDecoder {
    bit_cycles: f64,
    frame: Option<Frame>,
}

#[derive(Clone, Debug, Default)]
struct Frame {
    cycles: f64,
    sampled: u32,
    bits: u16,
}

impl SerialDecoder {
    /// Expects bits of this length.
    pub fn new(bit_cycles: f64) -> Self {
        Self {
            bit_cycles,
            frame: None,
        }
    }

    /// Whether no frame is under way.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.frame.is_none()
    }

    /// Takes one cycle's level. At the end of a frame it gives the character, which is U+FFFD if
    /// the start or the stop bit was wrong, or the byte is not ASCII.
    #[inline]
    pub fn sample(&mut self, level: bool) -> Option<char> {
        if level && self.is_idle() {
            return None;
        }
        let frame = self.frame.get_or_insert_default();
        frame.cycles += 1.0;
        if frame.cycles >= (f64::from(frame.sampled) + 0.5) * self.bit_cycles {
            frame.bits |= u16::from(level) << frame.sampled;
            frame.sampled += 1;
        }
        let bits = self.frame.take_if(|it| it.sampled == FRAME_BITS)?.bits;
        let byte = (bits >> 1) as u8;
        let is_sound = bits & 1 == 0 && level && byte.is_ascii();
        Some(if is_sound {
            byte.into()
        } else {
            char::REPLACEMENT_CHARACTER
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `K`, 0x4b, as it is on the wire: start, lowest bit first, stop.
    const K: &str = "0110100101";

    fn decode(bits: &str) -> String {
        let mut decoder = SerialDecoder::new(4.0);
        let levels = bits.chars().flat_map(|bit| [bit == '1'; 4]);
        levels.filter_map(|level| decoder.sample(level)).collect()
    }

    #[test]
    fn a_byte_goes_out_lowest_bit_first() {
        let mut encoder = SerialEncoder::new(1.0);
        encoder.send(b"K");
        let bit = |_| if encoder.next_level() { '1' } else { '0' };
        assert_eq!((0..12).map(bit).collect::<String>(), format!("{K}11"));
    }

    #[test]
    fn a_fraction_of_a_cycle_adds_up() {
        let mut encoder = SerialEncoder::new(8.25);
        encoder.send(b"KK");
        let cycles = std::iter::from_fn(|| (!encoder.is_idle()).then(|| encoder.next_level()));
        assert_eq!(cycles.count(), 165);
    }

    #[test]
    fn a_frame_without_its_stop_bit_is_marked() {
        assert_eq!(decode(&format!("11{K}{K}1")), "KK");
        assert_eq!(decode("0110100100"), "\u{fffd}");
    }
}
