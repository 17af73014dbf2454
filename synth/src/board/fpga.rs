//! The FPGAs that the open tools can build for.

use std::fmt;
use std::str::FromStr;

/// A line of FPGAs with one set of tools.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Lattice iCE40.
    Ice40,
    /// Lattice ECP5.
    Ecp5,
}

impl Family {
    /// Both of them.
    pub const ALL: [Self; 2] = [Self::Ice40, Self::Ecp5];

    /// Its name in yosys and nextpnr.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ice40 => "ice40",
            Self::Ecp5 => "ecp5",
        }
    }

    /// The name of the bitstream's file.
    pub fn bitstream(self) -> &'static str {
        match self {
            Self::Ice40 => "tttm.bin",
            Self::Ecp5 => "tttm.bit",
        }
    }

    /// The name of the constraints' file.
    pub fn constraints(self) -> &'static str {
        match self {
            Self::Ice40 => "tttm.pcf",
            Self::Ecp5 => "tttm.lpf",
        }
    }
}

/// One FPGA.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fpga {
    /// nextpnr's flag for it, without the dashes.
    pub device: &'static str,
    /// Its family.
    pub family: Family,
}

const ICE40: [&str; 11] = [
    "lp1k", "lp4k", "lp8k", "hx1k", "hx4k", "hx8k", "up3k", "up5k", "u1k", "u2k", "u4k",
];
const ECP5: [&str; 10] = [
    "12k", "25k", "45k", "85k", "um-25k", "um-45k", "um-85k", "um5g-25k", "um5g-45k", "um5g-85k",
];

impl FromStr for Fpga {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let of = |family| move |device| Self { device, family };
        let all = [
            &ICE40.map(of(Family::Ice40))[..],
            &ECP5.map(of(Family::Ecp5)),
        ]
        .concat();
        tttm_support::words::choose(name, &all, |fpga| fpga.device)
    }
}

impl fmt::Display for Fpga {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let device = self.device.to_uppercase();
        match self.family {
            Family::Ice40 => write!(f, "iCE40 {device}"),
            Family::Ecp5 => write!(f, "ECP5 {}", device.replace('K', "F")),
        }
    }
}
