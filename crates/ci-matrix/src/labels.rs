//! Runner labels on which two files disagree.

use gfxspec_diagnostics::Diagnostics;
use gfxspec_words::one_of;
use indexmap::IndexMap;

use crate::{MatrixFile, Row, rules};

/// How many of the other file's labels a message names.
const MOST_NAMED: usize = 8;

/// The first row with each runner, by the runner in lower case.
type Runners<'a> = IndexMap<String, &'a Row>;

/// Warns where two files give one `gpu` different labels, as when a rename reached only one.
///
/// A file that has all of the other's labels and more agrees with it.
pub fn compare_labels(files: &[&MatrixFile], out: &mut Diagnostics) {
    let mut first_seen: IndexMap<String, Runners<'_>> = IndexMap::new();
    for file in files {
        for (gpu, own) in runners_by_gpu(file) {
            if let Some(earlier) = first_seen.get(&gpu) {
                compare(&gpu, earlier, &own, out);
            } else {
                first_seen.insert(gpu, own);
            }
        }
    }
}

fn runners_by_gpu(file: &MatrixFile) -> IndexMap<String, Runners<'_>> {
    let mut by_gpu: IndexMap<String, Runners<'_>> = IndexMap::new();
    for row in file.rows() {
        let Some(gpu) = row.gpu() else { continue };
        if row.labels.is_empty() {
            continue;
        }
        // Two files may spell one GPU differently.
        let name = match gpu.target() {
            Some(target) => target.to_string(),
            None => gpu.text().to_lowercase(),
        };
        by_gpu.entry(name).or_default().entry(row.runner().to_lowercase()).or_insert(row);
    }
    by_gpu
}

fn compare(gpu: &str, earlier: &Runners<'_>, own: &Runners<'_>, out: &mut Diagnostics) {
    let only_earlier = earlier.iter().find(|(runner, _)| !own.contains_key(*runner));
    let Some((_, other)) = only_earlier else { return };
    let others = one_of(earlier.values().take(MOST_NAMED).map(|row| row.runner()));
    let more = if earlier.len() > MOST_NAMED { ", among others," } else { "" };
    for (runner, row) in own {
        if earlier.contains_key(runner) {
            continue;
        }
        let here = row.runner();
        let message =
            format!("{gpu} runs on `{here}` here, but on {others}{more} in another matrix file");
        out.report(&rules::INCONSISTENT_RUNNER, &row.labels[0], message)
            .add_related(&other.labels[0], "the other label")
            .set_help("if the machines were relabelled, one of the two is stale");
    }
}
