//! `include_dir!` cannot tell Cargo that a file of the page was added, so this does.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
