//! The Python wheel that holds every binary.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use gfxspec_cli::{Failure, Result};

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

pub(crate) fn run() -> Result {
    let folder = crate::target_folder().join("wheels");
    fs::create_dir_all(&folder)?;
    // One of another version would make `pip install target/wheels/*.whl` fail.
    for old in wheels_in(&folder)? {
        fs::remove_file(old)?;
    }

    // pip fetches the maturin that pyproject.toml names.
    let mut pip = Command::new(PYTHON);
    pip.args(["-m", "pip", "wheel", "--no-deps", "--wheel-dir"]).arg(&folder);
    pip.arg(crate::workspace_root());
    // The wheel's name then says which glibc it needs, so that pip refuses it on an older one.
    pip.env("MATURIN_PEP517_ARGS", "--compatibility pypi");
    let Ok(status) = pip.status() else {
        return Err(Failure::usage(format!("cannot start `{PYTHON}`: install Python with pip")));
    };
    if !status.success() {
        return Err(Failure::reported());
    }

    for wheel in wheels_in(&folder)? {
        gfxspec_cli::print(format!("Install it with: pip install {}\n", wheel.display()))?;
    }
    Ok(())
}

fn wheels_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut wheels = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with("gfxspec-") && name.ends_with(".whl") {
            wheels.push(entry.path());
        }
    }
    Ok(wheels)
}

#[cfg(test)]
mod tests {
    use test_support::Folder;

    use super::*;

    #[test]
    fn only_our_own_wheels_are_replaced() {
        let folder = Folder::with_files("");
        for name in ["gfxspec-0.1.0-py3-none-any.whl", "other-1.0-py3-none-any.whl", "gfxspec-a"] {
            folder.write(name, "");
        }
        let ours = folder.path().join("gfxspec-0.1.0-py3-none-any.whl");
        assert_eq!(wheels_in(folder.path()).unwrap(), [ours]);
    }

    #[test]
    fn the_wheel_has_a_twin_of_every_binary() {
        let bins = crate::workspace_root().join("bins");
        let manifest = fs::read_to_string(bins.join("all/Cargo.toml")).unwrap();
        for entry in fs::read_dir(&bins).unwrap() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            if name == "all" || name.starts_with('.') {
                continue;
            }
            let own = fs::read_to_string(bins.join(&name).join("src/main.rs")).unwrap();
            let twin = fs::read_to_string(bins.join(format!("all/src/bin/{name}.rs"))).unwrap();
            assert_eq!(twin, own);
            assert!(manifest.contains(&format!("name = \"{name}\"")), "{name} has no [[bin]]");
        }
    }
}
