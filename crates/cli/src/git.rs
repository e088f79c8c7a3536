//! Reading files as they are in a commit, for `--base`.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use gfxspec_diagnostics::ReadError;
use gfxspec_words::joined;

use crate::{Failure, Result};

/// One folder, as a commit has it. A file's name is its path from there, with `/`.
#[derive(Debug)]
pub struct Commit {
    /// As the user gave it.
    reference: String,
    id: String,
    folder: PathBuf,
    files: BTreeSet<String>,
}

impl Commit {
    /// Asks the repository that `folder` lies in.
    pub fn find(reference: &str, folder: &Path) -> Result<Self> {
        Self::ask_git(reference, folder)
            .map_err(|error| Failure::usage(format!("cannot read `{reference}` with git: {error}")))
    }

    /// The two sides of `main...HEAD` or `main..HEAD`, as `git diff` takes them. A plain reference
    /// is only the old side.
    pub fn find_sides(text: &str, folder: &Path) -> Result<(Self, Option<Self>)> {
        let Some((old, new)) = text.split_once("...").or(text.split_once("..")) else {
            return Ok((Self::find(text, folder)?, None));
        };
        let or_head =
            |side: &'_ str| if side.is_empty() { "HEAD".to_owned() } else { side.to_owned() };
        let mut old = Self::find(&or_head(old), folder)?;
        let new = Self::find(&or_head(new), folder)?;
        if text.contains("...") {
            let fork = git(folder, &["merge-base", &old.id, &new.id]).map_err(|_| {
                Failure::usage(format!(
                    "the sides of `{text}` have no commit in common; in a shallow clone, fetch more history"
                ))
            })?;
            old = Self::find(String::from_utf8_lossy(&fork).trim(), folder)?;
        }
        Ok((old, Some(new)))
    }

    fn ask_git(reference: &str, folder: &Path) -> io::Result<Self> {
        let commit = format!("{reference}^{{commit}}");
        // Without `--end-of-options`, a reference that starts with a dash would be a flag.
        let id = git(folder, &["rev-parse", "--verify", "--end-of-options", &commit])?;
        let id = String::from_utf8_lossy(&id).trim().to_owned();
        let files = names(&git(folder, &["ls-tree", "-r", "-z", "--name-only", &id])?);
        Ok(Self { reference: reference.to_owned(), id, folder: folder.to_owned(), files })
    }

    /// The name of the file at a path from the folder.
    pub fn name_of(relative: &Path) -> String {
        joined(relative.iter().map(|part| part.display()), "/")
    }

    /// The folder, as it was given.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The names of all files below it.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(String::as_str)
    }

    /// Whether there is a file of this name.
    pub fn has(&self, name: &str) -> bool {
        self.files.contains(name)
    }

    /// The names of those that are different now, or gone.
    pub fn changed_files(&self) -> Result<BTreeSet<String>> {
        let arguments = ["diff", "--name-only", "--no-renames", "--relative", "-z", &self.id, "--"];
        let listing = git(&self.folder, &arguments).map_err(|error| {
            Failure::usage(format!("cannot compare with `{}`: {error}", self.reference))
        })?;
        Ok(names(&listing))
    }

    /// What messages call a file: `main:unit/memory.yaml`.
    pub fn label(&self, name: &str) -> String {
        format!("{}:{name}", self.reference)
    }

    /// A file's bytes.
    pub fn read(&self, name: &str) -> std::result::Result<Vec<u8>, ReadError> {
        let object = format!("{}:./{name}", self.id);
        git(&self.folder, &["cat-file", "blob", &object])
            .map_err(|cause| ReadError::new(self.label(name), cause))
    }
}

fn names(listing: &[u8]) -> BTreeSet<String> {
    String::from_utf8_lossy(listing).split_terminator('\0').map(str::to_owned).collect()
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
