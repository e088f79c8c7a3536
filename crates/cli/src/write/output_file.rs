//! The file that a command is told to generate.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gfxspec_diagnostics::Source;

use super::destination::Destination;
use super::{Changes, WriteError};
use crate::Result;

/// What a command generates, and so what it may replace.
#[derive(Clone, Copy, Debug)]
pub struct FileKind {
    /// For messages, as in "a baseline".
    pub name: &'static str,
    /// Whether a text is of this kind.
    pub matches: fn(&str) -> bool,
}

/// A path that may be written: nothing is there, or an empty file, or one of the right kind.
#[derive(Debug)]
pub struct OutputFile {
    path: PathBuf,
    destination: Destination,
    old: Option<Source>,
}

impl OutputFile {
    /// Looks at what is at `path`, and refuses one of `inputs` or a file of another kind.
    pub fn open<'a>(
        path: &Path,
        kind: FileKind,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Self> {
        let destination = Destination::of(path).map_err(|cause| WriteError::io(path, cause))?;
        let mut old = None;
        if matches!(destination, Destination::File(_)) && path.exists() {
            // Comparing opens the input, which would wait for ever if that is a pipe.
            let is_same = |input: &Path| {
                input.is_file() && same_file::is_same_file(input, path).unwrap_or(false)
            };
            if inputs.into_iter().any(is_same) {
                return Err(WriteError::IsInput(path.to_owned()).into());
            }
            let source = Source::read_large(path)?;
            let is_replaceable = is_blank(&source) || (kind.matches)(source.text());
            if !source.is_lossless() || !is_replaceable {
                return Err(WriteError::OtherKind { path: path.to_owned(), kind: kind.name }.into());
            }
            old = Some(source);
        }
        Ok(Self { path: path.to_owned(), destination, old })
    }

    /// The file that is about to be replaced, unless it is empty.
    pub fn earlier(&self) -> Option<&Source> {
        self.old.as_ref().filter(|source| !is_blank(source))
    }

    /// Whether what is written goes to standard output, where no message may follow it.
    pub fn is_stdout(&self) -> bool {
        self.destination == Destination::StandardOutput
    }

    /// Replaces the file, unless it has this text already. A stream is added to.
    pub fn write(&self, text: &str) -> Result {
        let written = match (&self.destination, &self.old) {
            (Destination::File(_), Some(old)) => {
                return Ok(Changes::new().edit(old, text).write()?);
            }
            (Destination::File(_), None) => {
                return match Changes::new().create(&self.path, text).write() {
                    // It was not there when it was looked at, so it is another run's work.
                    Err(WriteError::Exists(path)) => Err(WriteError::Changed(path).into()),
                    outcome => Ok(outcome?),
                };
            }
            (Destination::StandardOutput, _) => return crate::print(text),
            (Destination::StandardError, _) => io::stderr().write_all(text.as_bytes()),
            (Destination::Stream, _) => append(&self.path, text),
        };
        Ok(written.map_err(|cause| WriteError::io(&self.path, cause))?)
    }
}

fn is_blank(source: &Source) -> bool {
    source.text().trim().is_empty()
}

fn append(path: &Path, text: &str) -> io::Result<()> {
    File::options().append(true).open(path)?.write_all(text.as_bytes())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const NOTE: FileKind = FileKind { name: "a note", matches: |text| text.starts_with("note") };

    /// What a file that held `old` holds after a note was written to it.
    fn after_writing_over(old: &[u8], is_input: bool) -> Vec<u8> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        fs::write(&path, old).unwrap();
        let other_spelling = folder.path().join("./file");
        let inputs = is_input.then_some(other_spelling.as_path());
        if let Ok(output) = OutputFile::open(&path, NOTE, inputs) {
            output.write("note 2").unwrap();
        }
        fs::read(path).unwrap()
    }

    #[test]
    fn an_empty_file_or_one_of_the_kind_is_replaced() {
        assert_eq!(after_writing_over(b"", false), b"note 2");
        assert_eq!(after_writing_over(b"note 1", false), b"note 2");
    }

    #[test]
    fn any_other_file_and_an_input_stay() {
        assert_eq!(after_writing_over(b"config", false), b"config");
        assert_eq!(after_writing_over(b"\0\0", false), b"\0\0");
        assert_eq!(after_writing_over(b"note 1", true), b"note 1");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_file_that_the_shell_has_open_is_added_to() {
        use std::os::fd::AsRawFd;

        let mut log = tempfile::NamedTempFile::new().unwrap();
        log.write_all(b"log, ").unwrap();
        let path = PathBuf::from(format!("/dev/fd/{}", log.as_raw_fd()));
        OutputFile::open(&path, NOTE, []).unwrap().write("note").unwrap();
        assert_eq!(fs::read(log.path()).unwrap(), b"log, note");
    }
}
