//! Editing and creating files, all or none.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use gfxspec_diagnostics::Source;
use gfxspec_threads::HeldSignals;

use super::WriteError;
use super::destination::Destination;
use super::lock::lock_folders;

/// Files to write together. Either all get their new content, or none does.
///
/// An edited file keeps its permissions, its owner and the symbolic links to it. One that already has
/// its new content is not touched, so that build tools see no change.
#[derive(Debug, Default)]
pub struct Changes {
    files: Vec<Change>,
}

#[derive(Debug)]
struct Change {
    /// As the user knows it.
    path: PathBuf,
    /// What the file must hold. `None` if there must be no file.
    old: Option<Vec<u8>>,
    new: Vec<u8>,
}

/// A change, with the path of the file itself where the user's is a link.
struct Placed<'a> {
    change: &'a Change,
    real: PathBuf,
}

impl Changes {
    /// Nothing to write yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives a file a new text, in the form in which it was saved. It must still be as it was read.
    pub fn edit(&mut self, source: &Source, text: &str) -> &mut Self {
        let old = Some(source.encode(source.text()));
        self.files.push(Change { path: source.path().to_owned(), old, new: source.encode(text) });
        self
    }

    /// Adds a file, which must not exist yet.
    pub fn create(&mut self, path: &Path, text: &str) -> &mut Self {
        self.files.push(Change { path: path.to_owned(), old: None, new: text.into() });
        self
    }

    /// Writes the files. After an error all are as they were.
    pub fn write(&self) -> Result<(), WriteError> {
        let mut placed = Vec::new();
        for change in &self.files {
            placed.push(change.place()?);
        }
        let folders: BTreeSet<&Path> = placed.iter().filter_map(|one| one.real.parent()).collect();
        let _locks = lock_folders(&folders)?;
        placed.retain(|one| !one.is_done());

        // Ctrl-C from here on would leave half of the files written, or a temporary one.
        let _held = HeldSignals::hold();
        let mut written = Vec::new();
        let outcome = write_all(&placed, &mut written);
        if outcome.is_err() {
            for one in written {
                one.undo()?;
            }
        }
        outcome
    }
}

/// All that is likely to fail, such as a full disk, comes before the first file is replaced.
fn write_all<'a>(
    placed: &'a [Placed<'a>],
    written: &mut Vec<&'a Placed<'a>>,
) -> Result<(), WriteError> {
    let mut staged = Vec::new();
    for one in placed {
        let file = one.stage(&one.change.new)?;
        if one.change.old.is_some() {
            staged.push((one, file));
        } else {
            // A new file is easily taken back, and a thousand shards could not all be kept open.
            one.ensure_unchanged()?;
            one.commit(file)?;
            written.push(one);
        }
    }
    // An editor takes no lock, so this look comes as late as it can.
    for (one, _) in &staged {
        one.ensure_unchanged()?;
    }
    for (one, file) in staged {
        one.commit(file)?;
        written.push(one);
    }
    Ok(())
}

impl Change {
    fn place(&self) -> Result<Placed<'_>, WriteError> {
        match Destination::of(&self.path) {
            Ok(Destination::File(real)) => Ok(Placed { change: self, real }),
            Ok(_) => Err(WriteError::NotAFile(self.path.clone())),
            Err(cause) => Err(WriteError::io(&self.path, cause)),
        }
    }
}

impl Placed<'_> {
    fn is_done(&self) -> bool {
        fs::read(&self.real).is_ok_and(|content| content == self.change.new)
    }

    fn ensure_unchanged(&self) -> Result<(), WriteError> {
        let content = match fs::read(&self.real) {
            Ok(content) => Some(content),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
            Err(cause) => return Err(self.failed(cause)),
        };
        if content == self.change.old {
            Ok(())
        } else if self.change.old.is_none() {
            Err(WriteError::Exists(self.change.path.clone()))
        } else {
            Err(WriteError::Changed(self.change.path.clone()))
        }
    }

    /// Writes `content` to the disk beside the file, which is not touched yet.
    fn stage(&self, content: &[u8]) -> Result<AtomicWriteFile, WriteError> {
        stage(&self.real, content).map_err(|cause| self.failed(cause))
    }

    fn commit(&self, file: AtomicWriteFile) -> Result<(), WriteError> {
        file.commit().map_err(|cause| self.failed(cause))
    }

    fn undo(&self) -> Result<(), WriteError> {
        match &self.change.old {
            Some(old) => self.commit(self.stage(old)?),
            None => fs::remove_file(&self.real).map_err(|cause| self.failed(cause)),
        }
    }

    fn failed(&self, cause: io::Error) -> WriteError {
        WriteError::io(&self.change.path, cause)
    }
}

fn stage(path: &Path, content: &[u8]) -> io::Result<AtomicWriteFile> {
    let mut file = AtomicWriteFile::open(path)?;
    if path.exists() {
        // A rename would replace even a file that this user may not write.
        let old = fs::OpenOptions::new().write(true).open(path)?;
        keep_group(&old, &file)?;
    }
    file.write_all(content)?;
    file.sync_all()?;
    Ok(file)
}

/// Only root can keep another user's ownership. Whoever shares a file can still keep its group, and
/// with that the others' right to write it.
#[cfg(unix)]
fn keep_group(old: &fs::File, new: &fs::File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    // This fails for a user outside the group, who cannot keep it in any way.
    _ = fchown(new, None, Some(old.metadata()?.gid()));
    Ok(())
}

#[cfg(not(unix))]
fn keep_group(_: &fs::File, _: &fs::File) -> io::Result<()> {
    Ok(())
}

#[cfg(test)]
mod tests {
    use tempfile::{TempDir, tempdir};

    use super::*;

    fn saved(folder: &TempDir, name: &str, text: &str) -> Source {
        let path = folder.path().join(name);
        fs::write(&path, text).unwrap();
        Source::read(path).unwrap()
    }

    /// Each file's name and text.
    fn listing(folder: &TempDir) -> Vec<String> {
        let mut files = Vec::new();
        for entry in fs::read_dir(folder).unwrap().flatten() {
            let text = fs::read_to_string(entry.path()).unwrap();
            files.push(format!("{}: {text}", entry.file_name().display()));
        }
        files.sort();
        files
    }

    #[test]
    fn a_file_that_was_saved_meanwhile_stops_the_whole_edit() {
        let folder = tempdir().unwrap();
        let first = saved(&folder, "a", "old");
        let second = saved(&folder, "b", "old");
        saved(&folder, "b", "saved");

        let mut changes = Changes::new();
        changes.create(&folder.path().join("c"), "new").edit(&first, "new").edit(&second, "new");
        assert!(matches!(changes.write(), Err(WriteError::Changed(path)) if path.ends_with("b")));
        assert_eq!(listing(&folder), ["a: old", "b: saved"]);
    }

    #[test]
    fn a_new_file_replaces_nothing_and_takes_the_others_back() {
        let folder = tempdir().unwrap();
        saved(&folder, "b", "mine");
        let mut changes = Changes::new();
        changes.create(&folder.path().join("a"), "new").create(&folder.path().join("b"), "new");
        assert!(matches!(changes.write(), Err(WriteError::Exists(_))));
        assert_eq!(listing(&folder), ["b: mine"]);
    }

    #[cfg(unix)]
    #[test]
    fn of_edits_made_from_one_reading_exactly_one_lands() {
        let folder = tempdir().unwrap();
        let source = &saved(&folder, "a", "old");
        let edit = |number: usize| Changes::new().edit(source, &number.to_string()).write().is_ok();
        let landed: Vec<bool> = std::thread::scope(|scope| {
            let writers: Vec<_> = (0..8).map(|number| scope.spawn(move || edit(number))).collect();
            writers.into_iter().map(|writer| writer.join().unwrap()).collect()
        });
        let winners: Vec<String> =
            (0..8).filter(|&number| landed[number]).map(|number| format!("a: {number}")).collect();
        assert_eq!(listing(&folder), winners);
    }

    #[cfg(unix)]
    #[test]
    fn links_permissions_and_the_owner_survive_and_equal_content_is_not_rewritten() {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

        let folder = tempdir().unwrap();
        let real = saved(&folder, "real", "old").path().to_owned();
        let link = folder.path().join("link");
        symlink(&real, &link).unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        // Only root can give the file away. For others it stays their own.
        _ = chown(&real, Some(1234), Some(5678));
        let before = fs::metadata(&real).unwrap();

        Changes::new().edit(&Source::read(&link).unwrap(), "new").write().unwrap();
        let after = fs::metadata(&real).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&real).unwrap(), b"new");
        assert_eq!(after.mode(), before.mode());
        assert_eq!((after.uid(), after.gid()), (before.uid(), before.gid()));

        Changes::new().edit(&Source::read(&link).unwrap(), "new").write().unwrap();
        assert_eq!(fs::metadata(&real).unwrap().ino(), after.ino());
    }
}
