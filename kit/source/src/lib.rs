//! Reads a crate of rust-hdl hardware, from its build script, for what rust-hdl's macros drop.
//!
//! Some syntax would silently become other hardware, and is refused. The names of types and their
//! doc comments are kept for `tttm-verilog`.
//!
//! This crate is internal: it serves the other `tttm` crates, and may change in any release.

mod docs;
mod dropped;
mod integers;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The whole of a build script. It reads every Rust file under `src`.
///
/// The crate can then `include!(concat!(env!("OUT_DIR"), "/docs.rs"))`, which declares `DOCS`.
pub fn build() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src");
    let folder = env::current_dir()?;
    let folder = Path::new(folder.file_name().unwrap_or_default());
    let mut types = String::new();
    for path in rust_files(Path::new("src"))? {
        // A file that does not parse is left to the compiler, which explains it better.
        let Ok(file) = syn::parse_file(&String::from_utf8_lossy(&fs::read(&path)?)) else {
            continue;
        };
        for (line, cause) in dropped::find(&file) {
            println!(
                "cargo::error={}:{line}: {cause}",
                folder.join(&path).display()
            );
        }
        types.extend(docs::find(&file).iter().map(docs::TypeDoc::to_rust));
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    let text = format!(
        "/// Each struct and enum of this crate, with its doc comments, for the Verilog.\n\
         #[allow(clippy::type_complexity)]\n\
         pub const DOCS: &[(&str, &str, &[(&str, &str, &str)])] = &[\n{types}];\n"
    );
    fs::write(out.join("docs.rs"), text)
}

/// In the order of their names, so that every build gives the same list.
fn rust_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(rust_files(&path)?);
        } else if path.is_file() && path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}
