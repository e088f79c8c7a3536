//! `--man-pages`.

use std::path::Path;

use anyhow::Context;
use clap::Command;
use clap_mangen::Man;

use crate::{FileKind, OutputFile, Result};

const MAN_PAGE: FileKind = FileKind {
    name: "a man page",
    matches: |text| text.lines().any(|line| line.starts_with(".TH ")),
};

/// Writes a page for a command, and one for each of its subcommands.
pub(crate) fn write(folder: &Path, definition: Command) -> Result {
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot create {}", folder.display()))?;
    let mut definition = definition.disable_help_subcommand(true);
    // Building gives each subcommand its full name, such as `gfxspec-check`.
    definition.build();

    let mut pending = vec![definition];
    while let Some(command) = pending.pop() {
        pending.extend(command.get_subcommands().cloned());
        let page = Man::new(command);
        let mut roff = Vec::new();
        page.render(&mut roff)?;
        let output = OutputFile::open(&folder.join(page.get_filename()), MAN_PAGE, [])?;
        output.write(&String::from_utf8_lossy(&roff))?;
    }
    Ok(())
}
