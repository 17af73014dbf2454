//! Refuses what `#[hdl_gen]` would silently mistranslate, and keeps the comments for the Verilog.

fn main() -> std::io::Result<()> {
    tttm_source::build()
}
