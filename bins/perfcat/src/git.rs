//! Reading a catalog as it is in a commit.

use std::path::{Path, PathBuf};

use gfxspec_cli::Result;
use hip_catalog::{ReadError, Source, Storage};

/// The catalog's folder in a commit.
pub(crate) struct Commit(gfxspec_cli::git::Commit);

impl Commit {
    /// The old side, and the new one unless that is the working tree.
    pub(crate) fn find_sides(text: &str, root: &Path) -> Result<(Self, Option<Self>)> {
        let (old, new) = gfxspec_cli::git::Commit::find_sides(text, root)?;
        Ok((Self(old), new.map(Self)))
    }

    fn name_of(&self, path: &Path) -> String {
        gfxspec_cli::git::Commit::name_of(&self.relative(path).unwrap_or_default())
    }

    fn relative(&self, path: &Path) -> Option<PathBuf> {
        let root = self.0.folder();
        if let Ok(relative) = path.strip_prefix(root) {
            return Some(relative.to_owned());
        }
        // The root is `..` from a file that was named from inside `unit/`.
        let real_path = Path::new(".").join(path).canonicalize().ok()?;
        let real_root = Path::new(".").join(root).canonicalize().ok()?;
        Some(real_path.strip_prefix(real_root).ok()?.to_owned())
    }
}

impl Storage for Commit {
    fn read(&self, path: &Path) -> std::result::Result<Option<Source>, ReadError> {
        let name = self.name_of(path);
        if !self.0.has(&name) {
            return Ok(None);
        }
        Source::from_reader(path, self.0.read(&name)?.as_slice()).map(Some)
    }

    fn list(&self, folder: &Path) -> std::result::Result<Vec<String>, ReadError> {
        let folder = self.name_of(folder);
        let mut names = Vec::new();
        for file in self.0.files() {
            let (parent, name) = file.rsplit_once('/').unwrap_or(("", file));
            if parent == folder {
                names.push(name.to_owned());
            }
        }
        Ok(names)
    }
}
