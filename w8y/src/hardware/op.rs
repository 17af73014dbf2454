//! The instruction set. The slides' encoding is lost, so this one is our own.

use tttm_blocks::prelude::*;

/// Declares the instructions from one list: each one's name, and the WHYP word that it is, if any.
macro_rules! instructions {
    ($($op:ident $($word:literal)?,)*) => {
        /// An instruction. Its code is its place in this list.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, LogicState)]
        #[allow(missing_docs, reason = "`control` says what each one does")]
        pub enum Op { $($op,)* }

        impl Op {
            /// Every instruction, in the order of the codes.
            pub const ALL: &[Self] = &[$(Self::$op,)*];

            /// The built-in WHYP word that compiles to this instruction alone.
            pub fn word(self) -> Option<&'static str> {
                match self {
                    $(Self::$op => None$(.or(Some($word)))?,)*
                }
            }
        }
    };
}

// Instructions with like effects stand together, which makes the decoder smaller.
instructions! {
    Nop, Halt, Jump, Call, Return, Next, JumpIfZero, ToR ">R",
    Number, Rand "RAND", AnyButton "?BTN", GetButton "GETBTN",
    FromR "R>", CopyR "R@", Dup "DUP", Over "OVER",
    Tuck "TUCK", Rot "ROT", Swap "SWAP", Display "DISPLAY",
    Drop "DROP", Fetch "C@", Light "LD!", Wait "MS",
    Increment "1+", Decrement "1-", Double "2*", Halve "2/",
    IsZero "0=", IsNegative "0<", Invert "INVERT", Nip "NIP",
    Equal "=", NotEqual "<>", Less "<", NotLess ">=", Greater ">", NotGreater "<=",
    Below "U<", Store "C!", Add "+", Subtract "-", And "AND", Or "OR", Xor "XOR",
}

impl Op {
    /// Whether the next word of the ROM is its number or its address.
    pub fn has_operand(self) -> bool {
        use Op::*;
        matches!(self, Number | Jump | JumpIfZero | Call | Next)
    }
}

/// In hardware this is no more than the six wires.
impl From<Bits<6>> for Op {
    fn from(code: Bits<6>) -> Self {
        Self::ALL.get(code.index()).copied().unwrap_or(Self::Nop)
    }
}
