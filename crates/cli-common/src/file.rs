//! Reading the user's files, and changing them safely.

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use anyhow::Context;
use diagnostics::words::printable;
use diagnostics::{ReadError, Source};
use similar::TextDiff;

use crate::{Result, style};

/// Reads a file, or standard input for `-`.
pub fn read_source(path: &Path) -> std::result::Result<Source, ReadError> {
    if path == Path::new("-") { Source::read_stdin() } else { Source::read(path) }
}

/// Writes a file whole and then renames it into place, so that a failure leaves the old one.
///
/// A file that already has this content is not touched, so that build tools see no change.
/// Permissions are kept, and a symbolic link is followed.
pub fn replace_file(path: &Path, content: &[u8]) -> Result {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    // A device or a pipe can be neither compared nor replaced.
    let is_special = fs::metadata(&target).is_ok_and(|found| !found.is_file());
    let written = match is_special {
        true => fs::write(&target, content),
        false if fs::read(&target).is_ok_and(|old| old == content) => Ok(()),
        false => write_and_rename(&target, content),
    };
    Ok(written.with_context(|| format!("cannot write {}", path.display()))?)
}

fn write_and_rename(target: &Path, content: &[u8]) -> io::Result<()> {
    let folder =
        target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Created the ordinary way, so that a new file gets the usual permissions.
    let mut temporary =
        tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Ok(old) = fs::metadata(target) {
        // A rename would replace even a file that this user may not write.
        fs::OpenOptions::new().write(true).open(target)?;
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.write_all(content)?;
    temporary.as_file().sync_all()?;
    temporary.persist(target).map(drop).map_err(|failed| failed.error)
}

/// The change from a source's text to `new`, as a unified diff.
pub fn unified_diff(source: &Source, new: &str) -> String {
    let path = printable(&source.path().to_string_lossy()).into_owned();
    let diff =
        TextDiff::from_lines(source.text(), new).unified_diff().header(&path, &path).to_string();
    let colour = |line: &str| match line.as_bytes() {
        [b'+', ..] => AnsiColor::Green.on_default(),
        [b'-', ..] => AnsiColor::Red.on_default(),
        _ => Style::new(),
    };
    // A patch needs the bytes as they are, but a terminal would act on some.
    let is_terminal = io::stdout().is_terminal();
    let shown = |line: &str| {
        line.replace(
            |c: char| is_terminal && c.is_control() && !c.is_ascii_whitespace(),
            "\u{fffd}",
        )
    };
    diff.split_inclusive('\n')
        .map(|line| style::paint(style::on_stdout(), colour(line), &shown(line)))
        .collect()
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

    use super::*;

    #[test]
    fn links_and_permissions_survive_and_equal_content_is_not_rewritten() {
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&real, &link).unwrap();

        replace_file(&link, b"new").unwrap();
        let after = fs::metadata(&real).unwrap();
        assert!(link.is_symlink() && after.mode() & 0o777 == 0o640);
        assert_eq!(fs::read(&real).unwrap(), b"new");

        replace_file(&link, b"new").unwrap();
        assert_eq!(fs::metadata(&real).unwrap().ino(), after.ino());
    }
}
