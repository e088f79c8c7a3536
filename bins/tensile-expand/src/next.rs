//! The commands with which a user goes on.

use std::path::Path;

use gfxspec_cli::shell;

/// A path, as a word of a command.
pub(crate) fn word(path: &Path) -> String {
    shell::quoted(&path.to_string_lossy()).into_owned()
}

/// The same for a config, which may have come through a pipe.
pub(crate) fn config(path: &Path) -> String {
    if path == Path::new("-") { "CONFIG".to_owned() } else { word(path) }
}

/// A command of `tensile-expand`, which reads its config as this one did.
pub(crate) fn command(words: &str) -> String {
    let flags = shell::line(gfxspec_cli::reading_flags());
    format!("tensile-expand {words} {flags}").trim_end().to_owned()
}

/// The words of a merge, with each shard on a line of its own.
pub(crate) fn merge(words: &[String], shards: usize) -> String {
    let (start, folders) = words.split_at(words.len() - shards);
    let mut command = shell::line(start);
    for folder in folders {
        command += &format!(" \\\n  {}", shell::quoted(folder));
    }
    command
}
