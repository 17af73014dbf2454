//! A serial port: 8 data bits, no parity, one stop bit.

mod receiver;
mod transmitter;

pub use receiver::UartReceiver;
pub use transmitter::UartTransmitter;
