//! `include_dir!` cannot tell Cargo that a board was added, so this does.

fn main() {
    println!("cargo::rerun-if-changed=boards");
}
