//! The Python environments that may hold the YoWASP builds.

use std::env;
use std::path::{Path, PathBuf};

/// The folders of programs of the environment into which this program's wheel was installed.
pub(crate) fn own_programs() -> Vec<PathBuf> {
    // pipx and uv put a link on `PATH`, and the program itself beside its tools.
    let own = env::current_exe().and_then(|path| match cfg!(windows) {
        true => Ok(path),
        false => path.canonicalize(),
    });
    let beside = own.ok().and_then(|path| Some(path.parent()?.into()));
    let mut folders = Vec::from_iter(beside);
    if cfg!(windows) {
        folders.extend(windows_stores().map(|store| programs_of(&store.join("tttm"))));
    }
    folders
}

/// Where uv and pipx keep their environments on Windows. There they put a copy on `PATH`, which
/// has no way back.
fn windows_stores() -> impl Iterator<Item = PathBuf> {
    let chosen = |name| env::var_os(name).map(PathBuf::from);
    let stores = [
        (chosen("UV_TOOL_DIR"), ""),
        (chosen("PIPX_HOME"), "venvs"),
        (dirs::data_dir(), r"uv\tools"),
        (dirs::data_dir(), r"uv\data\tools"),
        (dirs::home_dir(), r"pipx\venvs"),
        (dirs::home_dir(), r".local\pipx\venvs"),
        (dirs::data_local_dir(), r"pipx\pipx\venvs"),
    ];
    (stores.into_iter()).filter_map(|(base, store)| Some(base?.join(store)))
}

/// Our part of the user's cache folder.
pub(crate) fn cache() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("tttm"))
}

/// The environment that `tools --install` fills.
pub(crate) fn cached_environment() -> Option<PathBuf> {
    Some(cache()?.join("yowasp"))
}

pub(crate) fn programs_of(environment: &Path) -> PathBuf {
    environment.join(match env::consts::FAMILY {
        "windows" => "Scripts",
        _ => "bin",
    })
}
