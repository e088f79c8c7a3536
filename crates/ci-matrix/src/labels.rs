//! Runner labels on which two files disagree.

use diagnostics::Diagnostics;
use diagnostics::words::one_of;
use indexmap::IndexMap;

use crate::{MatrixFile, Row, rules};

/// How many of the other file's labels a message names.
const MOST_NAMED: usize = 8;

/// Warns where two files give one `gpu` different labels, as when a rename reached only one.
///
/// A file that has all of the other's labels and more agrees with it.
pub fn compare_labels(files: &[&MatrixFile], out: &mut Diagnostics) {
    type Runners<'a> = IndexMap<String, &'a Row>;
    let mut first_seen: IndexMap<String, Runners<'_>> = IndexMap::new();
    for file in files {
        let mut by_gpu: IndexMap<String, Runners<'_>> = IndexMap::new();
        for (gpu, row) in file
            .rows()
            .filter(|row| !row.labels.is_empty())
            .filter_map(|row| Some((row.gpu()?, row)))
        {
            let name =
                gpu.target().map_or_else(|| gpu.text().to_lowercase(), |target| target.to_string());
            by_gpu.entry(name).or_default().entry(row.runner().to_lowercase()).or_insert(row);
        }
        for (gpu, own) in by_gpu {
            let earlier = first_seen.entry(gpu.clone()).or_insert_with(|| own.clone());
            let Some((_, other)) = earlier.iter().find(|(runner, _)| !own.contains_key(*runner))
            else {
                continue;
            };
            let others = one_of(earlier.values().take(MOST_NAMED).map(|row| row.runner()));
            let more = if earlier.len() > MOST_NAMED { ", among others," } else { "" };
            for (_, row) in own.iter().filter(|(runner, _)| !earlier.contains_key(*runner)) {
                let message = format!(
                    "{gpu} runs on `{}` here, but on {others}{more} in another matrix file",
                    row.runner()
                );
                out.report(&rules::INCONSISTENT_RUNNER, &row.labels[0], message)
                    .add_related(&other.labels[0], "the other label")
                    .set_help("if the machines were relabelled, one of the two is stale");
            }
        }
    }
}
