//! Colour, where the user's terminal and flags allow it. Elsewhere text passes through unchanged.

use std::io;
use std::sync::OnceLock;

use anstream::AutoStream;
use anstyle::{AnsiColor, Style};
use clap::ColorChoice;
use gfxspec_words::printable;

static COLOURED: OnceLock<Coloured> = OnceLock::new();

/// Which streams get colour.
struct Coloured {
    stdout: bool,
    stderr: bool,
}

pub(crate) fn choose(choice: ColorChoice) {
    // Making the stream also switches escape codes on in a Windows console.
    let never = anstream::ColorChoice::Never;
    let detected = Coloured {
        stdout: AutoStream::auto(io::stdout()).current_choice() != never,
        stderr: AutoStream::auto(io::stderr()).current_choice() != never,
    };
    COLOURED.get_or_init(|| match choice {
        ColorChoice::Auto => detected,
        ColorChoice::Always => Coloured { stdout: true, stderr: true },
        ColorChoice::Never => Coloured { stdout: false, stderr: false },
    });
}

pub(crate) fn on_stdout() -> bool {
    COLOURED.get().is_some_and(|coloured| coloured.stdout)
}

pub(crate) fn on_stderr() -> bool {
    COLOURED.get().is_some_and(|coloured| coloured.stderr)
}

/// For headings on standard output.
pub fn bold(text: &str) -> String {
    paint(on_stdout(), Style::new().bold(), text)
}

/// For column names and hints on standard output.
pub fn dim(text: &str) -> String {
    paint(on_stdout(), Style::new().dimmed(), text)
}

/// A message for standard error, after its label.
pub(crate) fn labelled(label: &str, colour: AnsiColor, message: &str) -> String {
    let lines: Vec<_> = message.lines().map(printable).collect();
    format!("{}: {}", paint(on_stderr(), colour.on_default().bold(), label), lines.join("\n"))
}

pub(crate) fn paint(enabled: bool, style: Style, text: &str) -> String {
    if enabled { format!("{style}{text}{style:#}") } else { text.to_owned() }
}
