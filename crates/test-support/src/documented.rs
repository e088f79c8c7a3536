//! Running the commands that the docs show.

use std::fs;
use std::path::Path;
use std::process::Output;

use crate::{Folder, workspace_root};

const MAKE_REPOSITORY: &str =
    "git init -q . && git add . && git -c user.name=a -c user.email=a@example.com commit -qm a";

/// Runs each of a binary's commands in README.md and docs/, and asserts that it succeeds.
///
/// A page's commands run in order, in a git repository with the fixtures. One whose comment
/// starts with `needs` is left out.
pub fn assert_documented_commands(binary: &str) {
    let name = Path::new(binary).file_stem().expect("a file name").to_string_lossy();
    let mut pages = vec![workspace_root().join("README.md")];
    for entry in fs::read_dir(workspace_root().join("docs")).expect("the docs") {
        pages.push(entry.expect("a page").path());
    }
    pages.retain(|page| page.extension() == Some("md".as_ref()));

    let mut count = 0;
    let mut faults = Vec::new();
    for page in pages {
        let text = fs::read_to_string(&page).expect("a page");
        let mut commands = commands_in_blocks(&text);
        commands.retain(|line| line.split(' ').next() == Some(&name) && !line.contains("# needs"));
        if commands.is_empty() {
            continue;
        }
        let folder = Folder::with_fixtures();
        shell(&folder, binary, MAKE_REPOSITORY);
        for command in commands {
            // What follows a pipe is another program's business.
            let own = command.split(" | ").next().unwrap_or(command);
            let arguments = &own[name.len()..];
            let output = shell(&folder, binary, &format!("\"$BINARY\"{arguments}"));
            count += 1;
            if !output.status.success() {
                let errors = String::from_utf8_lossy(&output.stderr);
                faults.push(format!("{}: {command}\n{errors}", page.display()));
            }
        }
    }
    assert!(count > 0 && faults.is_empty(), "{}", faults.join("\n"));
}

fn shell(folder: &Folder, binary: &str, line: &str) -> Output {
    let mut command = folder.command("sh", "-c");
    command.arg(line).env("BINARY", binary).output().expect("a shell")
}

/// The lines of the page's `sh` blocks.
fn commands_in_blocks(page: &str) -> Vec<&str> {
    let mut commands = Vec::new();
    for rest in page.split("```sh\n").skip(1) {
        let block = rest.split("```").next().unwrap_or(rest);
        commands.extend(block.lines());
    }
    commands
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_are_taken_from_sh_blocks() {
        let page = "```sh\na 1\nb\n```\nc\n```console\nd\n```\n";
        assert_eq!(commands_in_blocks(page), ["a 1", "b"]);
    }
}
