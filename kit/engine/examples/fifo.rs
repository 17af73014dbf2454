//! Simulates a design that is not ours: fills a FIFO from `rust-hdl-widgets`, and counts the bytes.

use rust_hdl_core::prelude::Bits;
use rust_hdl_widgets::prelude::SynchronousFIFO;
use tttm_engine::{Circuit, Engine, Error};

fn capacity() -> Result<u64, Error> {
    let circuit = Circuit::new("fifo", SynchronousFIFO::<Bits<8>, 4, 5, 1>::default());
    let (write, data_in) = (circuit.signal("write")?, circuit.signal("data_in")?);
    let full = circuit.signal("full")?;

    let mut engine = circuit.start()?;
    engine.set(write, 1);
    let mut written = 0;
    while engine.read(full) == 0 {
        engine.set(data_in, written);
        engine.step();
        written += 1;
    }
    Ok(written)
}

fn main() -> Result<(), Error> {
    println!("The FIFO is full after {} bytes.", capacity()?);
    Ok(())
}

#[test]
fn four_address_bits_hold_sixteen_bytes() {
    assert_eq!(capacity().unwrap(), 16);
}
