//! CTest's output, among any other lines and behind whatever a CI puts in front of each.

use std::io::{self, Read};
use std::sync::LazyLock;

use indexmap::IndexSet;
use regex::Regex;

use super::Run;
use super::run::HIP_SKIP;

/// `3/18 Test  #3: Name .......***Failed  0.01 sec`
static RESULT: LazyLock<Regex> = LazyLock::new(|| regex(r"Test +#(\d+): (.+?) ?\.{3,}([^.].*)$"));
/// `Start 3: Name`
static START: LazyLock<Regex> = LazyLock::new(|| regex(r"(?:^|\s)Start +\d+: (.+)$"));
/// `3 - Name (Timeout)`, below the heading of the failed tests. Labels may follow.
static LISTED: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?:^|\s)\d+ - (.+?) \(([A-Z][^()]*)(?:\)|$)"));
/// `3: text`, which is how `ctest -V` shows what test 3 prints.
static PRINTED: LazyLock<Regex> = LazyLock::new(|| regex(r"(?:^|\s)(\d+): "));
static COLOUR: LazyLock<Regex> = LazyLock::new(|| regex("\x1b\\[[0-9;]*m"));

const FAILED_HEADING: &str = "The following tests FAILED:";

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// Where CTest's output starts.
pub(super) fn first_result(text: &str) -> Option<usize> {
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        if let Some(found) = RESULT.find(line.trim_end()).or(START.find(line.trim_end())) {
            return Some(start + found.start());
        }
        start += line.len();
    }
    None
}

pub(super) fn read(log: impl Read) -> io::Result<Run> {
    let mut run = Run::default();
    let mut started = IndexSet::new();
    let mut skipping = IndexSet::new();
    let mut is_in_failed_list = false;
    gfxspec_lines::for_each_line(log, |_, line| {
        let line = COLOUR.replace_all(line.trim_end(), "");
        if let Some(found) = RESULT.captures(&line) {
            let (_, [number, name, status]) = found.extract();
            started.swap_remove(name);
            let has_skipped_itself = skipping.swap_remove(number);
            add_result(&mut run, name, status.trim_start(), has_skipped_itself);
        } else if line.contains(HIP_SKIP) {
            skipping.extend(PRINTED.captures(&line).map(|found| found[1].to_owned()));
        } else if let Some(found) = START.captures(&line) {
            started.insert(found[1].to_owned());
        } else if is_in_failed_list && let Some(found) = LISTED.captures(&line) {
            // The end of a log may be all that was kept of it.
            started.swap_remove(&found[1]);
            run.attempts(&found[1]).failed |= &found[2] != "Not Run";
        } else if !line.is_empty() {
            is_in_failed_list = line.contains(FAILED_HEADING);
        }
    })?;
    run.unfinished = started.into_iter().collect();
    Ok(run)
}

fn add_result(run: &mut Run, name: &str, status: &str, has_skipped_itself: bool) {
    let attempts = run.attempts(name);
    if status.starts_with("Passed") {
        attempts.passed |= !has_skipped_itself;
    } else if status.starts_with("***Not Run") {
        run.unstarted += usize::from(!status.contains("(Disabled)"));
    } else if status.starts_with("Exit code")
        || (status.contains("***") && !status.contains("***Skipped"))
    {
        // On Windows the line of a crash breaks after its code.
        attempts.failed = true;
    }
}
