//! The text of a VCD, gathered with as little work for each line as can be.

use std::io::{self, Write};

/// The last eight digits of a time change often, and the others seldom.
const EIGHT_DIGITS: u64 = 100_000_000;
const LINE_BYTES: usize = 32;

/// A short text in a fixed space, which copies faster than one of its own length.
#[derive(Clone, Copy, Default)]
pub struct Line {
    space: [u8; LINE_BYTES],
    pub length: u8,
}

impl Line {
    /// It is empty if `text` is too long.
    pub fn of(text: &[u8]) -> Self {
        let mut line = Self::default();
        if let Some(space) = line.space.get_mut(..text.len()) {
            space.copy_from_slice(text);
            line.length = text.len() as u8;
        }
        line
    }
}

/// Text that is yet to be passed on.
#[derive(Default)]
pub struct Text {
    space: Vec<u8>,
    length: usize,
    /// `#` and all but the last eight digits, for the times that are before `later`.
    time_start: Line,
    later: u64,
}

impl Text {
    #[inline]
    pub fn len(&self) -> usize {
        self.length
    }

    /// Empties it, and gives what it held.
    pub fn take(&mut self) -> &[u8] {
        &self.space[..std::mem::take(&mut self.length)]
    }

    pub fn add(&mut self, bytes: &[u8]) {
        self.grow(bytes.len());
        self.space[self.length..][..bytes.len()].copy_from_slice(bytes);
        self.length += bytes.len();
    }

    #[inline(always)]
    pub fn add_line(&mut self, line: &Line) {
        self.put(&line.space, line.length.into());
    }

    /// Each time must be later than the last.
    #[inline(always)]
    pub fn add_time(&mut self, time: u64) {
        if time >= self.later {
            return self.add_time_afresh(time);
        }
        self.add_line(&{ self.time_start });
        // Two numbers of four digits, then four of two, then eight of one, side by side in a word.
        let rest = time + EIGHT_DIGITS - self.later;
        let fours = (rest / 10_000) | ((rest % 10_000) << 32);
        let hundreds = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
        let twos = hundreds | ((fours - 100 * hundreds) << 16);
        let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
        let digits = tens | ((twos - 10 * tens) << 8) | u64::from_le_bytes([b'0'; 8]);
        let line_end = u128::from(b'\n') << 64;
        self.put(&(u128::from(digits) | line_end).to_le_bytes(), 9);
    }

    fn add_time_afresh(&mut self, time: u64) {
        let line = format!("#{time}\n");
        self.add(line.as_bytes());
        if time >= EIGHT_DIGITS {
            self.time_start = Line::of(&line.as_bytes()[..line.len() - 9]);
            self.later = (time + 1).next_multiple_of(EIGHT_DIGITS);
        }
    }

    /// Adds the first `length` of `bytes`.
    #[inline(always)]
    fn put<const N: usize>(&mut self, bytes: &[u8; N], length: usize) {
        loop {
            let start = self.length;
            if let Some(room) = self.space.get_mut(start..start + N) {
                *room.first_chunk_mut().expect("there is room") = *bytes;
                return self.length = start + length;
            }
            self.grow(N);
        }
    }

    /// Makes sure of room for so many more bytes.
    #[cold]
    fn grow(&mut self, bytes: usize) {
        let size = self.space.len().max(self.length + bytes);
        self.space.resize(size.next_power_of_two(), 0);
    }
}

impl Write for Text {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_written_in_decimal() {
        let around = |time: u64| time - 2..time + 3;
        let times = (0..20_000)
            .map(|n| n * 41_667)
            .chain(around(9 * EIGHT_DIGITS));
        let mut text = Text::default();
        for time in times.chain((9..20).flat_map(|power| around(10_u64.pow(power)))) {
            text.add_time(time);
            assert_eq!(text.take(), format!("#{time}\n").as_bytes());
        }
    }
}
