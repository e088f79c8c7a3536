//! The folder in which the meter and the profiler write.
//!
//! rocprofv3 puts its whole environment into its files, tokens included, so others are kept out.

use std::fs::{self, DirBuilder};
use std::io;
use std::path::Path;

use crate::Error;

/// Creates what is missing of a folder, so that only this user can enter it.
pub(crate) fn create(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// The same for a folder whose name anybody can guess, and so may have been there first.
#[cfg(unix)]
pub(crate) fn claim(folder: &Path) -> Result<(), Error> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    create(folder).map_err(Error::io(folder))?;
    let found = fs::symlink_metadata(folder).map_err(Error::io(folder))?;
    if !found.is_dir() || found.uid() != nix::unistd::geteuid().as_raw() {
        return Err(Error::ForeignDataDir(folder.to_owned()));
    }
    fs::set_permissions(folder, fs::Permissions::from_mode(0o700)).map_err(Error::io(folder))
}

#[cfg(not(unix))]
pub(crate) fn claim(folder: &Path) -> Result<(), Error> {
    create(folder).map_err(Error::io(folder))
}

/// The folder may be shared, so only names with this process's id go. What cannot be removed
/// costs space, not correctness.
pub(crate) fn remove_files_of(pid: &str, folder: &Path) {
    let prefixes = ["perf", "out", "profile"].map(|kind| format!("{kind}-{pid}-"));
    let Ok(entries) = fs::read_dir(folder) else { return };
    for entry in entries.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if prefixes.iter().any(|prefix| name.starts_with(prefix)) {
            if fs::remove_file(entry.path()).is_err() {
                _ = fs::remove_dir_all(entry.path());
            }
        } else if name.starts_with("pass_") && entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            // With several `--pmc`, rocprofv3 writes into a folder for each pass.
            remove_files_of(pid, &entry.path());
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

    use super::*;

    fn mode(folder: &Path) -> u32 {
        fs::metadata(folder).expect("a folder").mode() & 0o777
    }

    #[test]
    fn only_this_user_can_enter_a_new_or_a_claimed_folder() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("data");
        create(&folder).unwrap();
        assert_eq!(mode(&folder), 0o700);

        fs::set_permissions(&folder, fs::Permissions::from_mode(0o755)).unwrap();
        claim(&folder).unwrap();
        assert_eq!(mode(&folder), 0o700);
    }

    #[test]
    fn only_the_files_of_this_process_are_removed() {
        let root = tempfile::tempdir().unwrap();
        create(&root.path().join("pass_1")).unwrap();
        let names = ["perf-7-app-0.json", "pass_1/out-7-app-0.db", "perf-77-app-0.json", "notes"];
        for name in names {
            fs::write(root.path().join(name), "").unwrap();
        }
        remove_files_of("7", root.path());
        assert_eq!(names.map(|name| root.path().join(name).exists()), [false, false, true, true]);
    }

    #[test]
    fn a_link_that_was_there_first_is_refused() {
        let root = tempfile::tempdir().unwrap();
        symlink(root.path(), root.path().join("data")).unwrap();
        assert!(matches!(claim(&root.path().join("data")), Err(Error::ForeignDataDir(_))));
    }
}
