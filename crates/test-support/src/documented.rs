//! Running the commands that the docs show.

use std::fs;
use std::path::Path;

use crate::{Folder, workspace_root};

/// Runs each of a binary's commands in README.md and docs/, and asserts that it succeeds.
///
/// A page's commands run in order, in a git repository with the fixtures. One whose comment
/// starts with `needs` is left out.
pub fn assert_documented_commands(binary: &str) {
    let name = Path::new(binary).file_stem().expect("a file name").to_string_lossy();
    let docs = fs::read_dir(workspace_root().join("docs"))
        .expect("the docs")
        .flatten()
        .map(|page| page.path());
    let (mut count, mut faults) = (0, Vec::new());
    for page in docs.chain([workspace_root().join("README.md")]) {
        let text = fs::read_to_string(&page).expect("a page");
        let blocks = text
            .split("```sh\n")
            .skip(1)
            .flat_map(|rest| rest.split("```").take(1))
            .flat_map(str::lines);
        let cells = text
            .lines()
            .filter(|_| page.ends_with("README.md"))
            .filter_map(|row| row.strip_prefix("| `")?.split('`').next());
        let is_own = |line: &&str| line.split(' ').next() == Some(&name);
        let commands: Vec<&str> =
            blocks.chain(cells).filter(|line| is_own(line) && !line.contains("# needs")).collect();
        if commands.is_empty() {
            continue;
        }
        let folder = Folder::with_fixtures();
        let shell = |line: &str| {
            let mut command = folder.command("sh", "-c");
            command.arg(line).env("BINARY", binary).output().expect("a shell")
        };
        shell(
            "git init -q . && git add . && git -c user.name=a -c user.email=a@example.com commit -qm a",
        );
        for command in commands {
            // What follows a pipe is another program's business.
            let own = command.split(" | ").next().unwrap_or(command);
            let output = shell(
                &own.strip_prefix(&*name)
                    .map_or(own.to_owned(), |rest| format!("\"$BINARY\"{rest}")),
            );
            count += 1;
            faults.extend((!output.status.success()).then(|| {
                format!(
                    "{}: {command}\n{}",
                    page.display(),
                    String::from_utf8_lossy(&output.stderr)
                )
            }));
        }
    }
    assert!(count > 0 && faults.is_empty(), "{}", faults.join("\n"));
}
