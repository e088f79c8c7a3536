//! Reading a catalog as it is in a commit.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use cli_common::{Failure, Result};
use diagnostics::{ReadError, Source};
use hip_catalog::Storage;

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
        let text = |arguments: &[&str]| match git(root, arguments) {
            Ok(output) => Ok(String::from_utf8_lossy(&output).into_owned()),
            Err(error) => {
                Err(Failure::usage(format!("cannot read `{reference}` with git: {error}")))
            }
        };
        let id = text(&[
            "rev-parse",
            "--verify",
            "--end-of-options",
            &format!("{reference}^{{commit}}"),
        ])?
        .trim()
        .to_owned();
        let files = text(&["ls-tree", "-r", "-z", "--name-only", &id])?
            .split_terminator('\0')
            .map(str::to_owned)
            .collect();
        Ok(Self { reference: reference.to_owned(), id, root: root.to_owned(), files })
    }

    fn name_of(&self, path: &Path) -> String {
        let real = |path: &Path| Path::new(".").join(path).canonicalize().ok();
        let relative = match path.strip_prefix(&self.root) {
            Ok(relative) => Some(relative.to_owned()),
            Err(_) => real(path)
                .zip(real(&self.root))
                .and_then(|(path, root)| Some(path.strip_prefix(root).ok()?.to_owned())),
        };
        diagnostics::words::joined(
            relative.unwrap_or_default().iter().map(|part| part.display()),
            "/",
        )
    }
}

impl Storage for Commit {
    fn read(&self, path: &Path) -> std::result::Result<Option<Source>, ReadError> {
        let name = self.name_of(path);
        if !self.files.contains(&name) {
            return Ok(None);
        }
        let failed = |cause| ReadError::new(format!("{}:{name}", self.reference), cause);
        let content = git(&self.root, &["cat-file", "blob", &format!("{}:./{name}", self.id)])
            .map_err(failed)?;
        Source::from_reader(path, content.as_slice()).map(Some)
    }

    fn list(&self, folder: &Path) -> std::result::Result<Vec<String>, ReadError> {
        let folder = self.name_of(folder);
        let split = self.files.iter().map(|file| file.rsplit_once('/').unwrap_or(("", file)));
        Ok(split.filter(|(parent, _)| *parent == folder).map(|(_, name)| name.to_owned()).collect())
    }
}

fn git(folder: &Path, arguments: &[&str]) -> io::Result<Vec<u8>> {
    let output =
        Command::new("git").current_dir(Path::new(".").join(folder)).args(arguments).output()?;
    match output.status.success() {
        true => Ok(output.stdout),
        false => Err(io::Error::other(String::from_utf8_lossy(&output.stderr).trim().to_owned())),
    }
}
