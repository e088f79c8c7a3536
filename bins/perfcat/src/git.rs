//! Reading a catalog as it is in a commit.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use gfxspec_cli::{Failure, Result};
use gfxspec_words::joined;
use hip_catalog::{ReadError, Source, Storage};

pub(crate) struct Commit {
    /// As the user gave it, for the paths in messages.
    reference: String,
    id: String,
    /// The catalog's folder, in which git is run.
    root: PathBuf,
    /// The files below it, with `/`.
    files: Vec<String>,
}

impl Commit {
    pub(crate) fn find(reference: &str, root: &Path) -> Result<Self> {
        Self::ask_git(reference, root)
            .map_err(|error| Failure::usage(format!("cannot read `{reference}` with git: {error}")))
    }

    fn ask_git(reference: &str, root: &Path) -> io::Result<Self> {
        let commit = format!("{reference}^{{commit}}");
        // Without `--end-of-options`, a reference that starts with a dash would be a flag.
        let id = git(root, &["rev-parse", "--verify", "--end-of-options", &commit])?;
        let id = String::from_utf8_lossy(&id).trim().to_owned();
        let listing = git(root, &["ls-tree", "-r", "-z", "--name-only", &id])?;
        let listing = String::from_utf8_lossy(&listing);
        let files = listing.split_terminator('\0').map(str::to_owned).collect();
        Ok(Self { reference: reference.to_owned(), id, root: root.to_owned(), files })
    }

    /// A path as git names it: from the catalog's folder, with `/`.
    fn name_of(&self, path: &Path) -> String {
        let relative = self.relative(path).unwrap_or_default();
        joined(relative.iter().map(|part| part.display()), "/")
    }

    fn relative(&self, path: &Path) -> Option<PathBuf> {
        if let Ok(relative) = path.strip_prefix(&self.root) {
            return Some(relative.to_owned());
        }
        // The root is `..` from a file that was named from inside `unit/`.
        let real_path = Path::new(".").join(path).canonicalize().ok()?;
        let real_root = Path::new(".").join(&self.root).canonicalize().ok()?;
        Some(real_path.strip_prefix(real_root).ok()?.to_owned())
    }
}

impl Storage for Commit {
    fn read(&self, path: &Path) -> std::result::Result<Option<Source>, ReadError> {
        let name = self.name_of(path);
        if !self.files.contains(&name) {
            return Ok(None);
        }
        let object = format!("{}:./{name}", self.id);
        let content = git(&self.root, &["cat-file", "blob", &object])
            .map_err(|cause| ReadError::new(format!("{}:{name}", self.reference), cause))?;
        Source::from_reader(path, content.as_slice()).map(Some)
    }

    fn list(&self, folder: &Path) -> std::result::Result<Vec<String>, ReadError> {
        let folder = self.name_of(folder);
        let mut names = Vec::new();
        for file in &self.files {
            let (parent, name) = file.rsplit_once('/').unwrap_or(("", file));
            if parent == folder {
                names.push(name.to_owned());
            }
        }
        Ok(names)
    }
}

fn git(folder: &Path, arguments: &[&str]) -> io::Result<Vec<u8>> {
    let output =
        Command::new("git").current_dir(Path::new(".").join(folder)).args(arguments).output()?;
    if !output.status.success() {
        let complaint = String::from_utf8_lossy(&output.stderr);
        return Err(io::Error::other(complaint.trim()));
    }
    Ok(output.stdout)
}
