//! Persistence of vision: what a person sees of LEDs that are lit one line at a time.

/// Watches `LINES` lines of `WIDTH` LEDs. An LED looks lit if it was on during the last scan.
///
/// It knows nothing of the order of the scan, so a ghost shows as it would on real LEDs.
pub struct Persistence<const LINES: usize, const WIDTH: usize> {
    scan_cycles: u64,
    now: u64,
    /// When each LED will look dark again.
    fades_at: [[u64; WIDTH]; LINES],
}

impl<const LINES: usize, const WIDTH: usize> Persistence<LINES, WIDTH> {
    /// For a scan that gives each line `line_cycles`.
    pub fn new(line_cycles: u64) -> Self {
        Self {
            scan_cycles: line_cycles * LINES as u64,
            now: 0,
            fades_at: [[0; WIDTH]; LINES],
        }
    }

    /// Takes one cycle's pins. An LED is on while its bits of `select` and `leds` are both high.
    pub fn sample(&mut self, select: u64, leds: u64) {
        self.now += 1;
        for line in (0..LINES).filter(|line| select >> line & 1 != 0) {
            for led in (0..WIDTH).filter(|led| leds >> led & 1 != 0) {
                self.fades_at[line][led] = self.now + self.scan_cycles;
            }
        }
    }

    /// The LEDs of `line` that look lit, as bits.
    pub fn lit(&self, line: usize) -> u64 {
        let is_lit = |led: &usize| self.now < self.fades_at[line][*led];
        (0..WIDTH).filter(is_lit).map(|led| 1 << led).sum()
    }
}
