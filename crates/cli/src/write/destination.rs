//! What a path leads to, once its links are followed.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Destination {
    /// A regular file, or none yet, by a path without links. Only this can be replaced.
    File(PathBuf),
    StandardOutput,
    StandardError,
    /// A device, a pipe, or a file that the shell has opened for this process.
    Stream,
}

impl Destination {
    /// Links are followed one at a time, since `/dev/stdout` is a link too: followed to its end it
    /// names the log that the shell is appending to, which must not be replaced.
    pub(super) fn of(path: &Path) -> io::Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::StandardOutput);
        }
        let mut path = std::path::absolute(path)?;
        for _ in 0..MOST_LINKS {
            let name = path.file_name().ok_or(io::ErrorKind::IsADirectory)?;
            let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?.canonicalize()?;
            if lists_open_files(&folder) {
                return Ok(match name.to_str() {
                    Some("1") => Self::StandardOutput,
                    Some("2") => Self::StandardError,
                    _ => Self::Stream,
                });
            }
            let real = folder.join(name);
            match fs::symlink_metadata(&real) {
                Ok(found) if found.is_symlink() => path = folder.join(fs::read_link(&real)?),
                Ok(found) if found.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
                Ok(found) if !found.is_file() => return Ok(Self::Stream),
                _ => return Ok(Self::File(real)),
            }
        }
        Err(io::Error::other("its symbolic links form a loop"))
    }
}

/// `/dev/fd` is a folder on macOS, and on Linux a link into `/proc`.
fn lists_open_files(folder: &Path) -> bool {
    folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    fn destination(path: impl AsRef<Path>) -> Destination {
        Destination::of(path.as_ref()).expect("a destination")
    }

    #[test]
    fn open_files_and_devices_are_never_files_to_replace() {
        assert_eq!(destination("/dev/stdout"), Destination::StandardOutput);
        assert_eq!(destination("-"), Destination::StandardOutput);
        assert_eq!(destination("/dev/fd/2"), Destination::StandardError);
        assert_eq!(destination("/dev/fd/7"), Destination::Stream);
        assert_eq!(destination("/dev/null"), Destination::Stream);
    }

    #[test]
    fn a_link_leads_to_its_file_even_if_that_is_yet_to_be_made() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        symlink("real", root.join("link")).unwrap();
        symlink("loop", root.join("loop")).unwrap();
        assert_eq!(destination(root.join("link")), Destination::File(root.join("real")));
        assert!(Destination::of(&root.join("loop")).is_err());
    }
}
