//! What starts the shards, and what merges their results.
//!
//! All of it expects each shard's [`Shard::config_file`] in one folder, and puts its results into
//! its [`Shard::results_folder`] there. It holds nothing of the config's own text.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Shard, Split};
use crate::status::{ANALYSIS_ENDS, FATAL_SIGNS};

impl Shard {
    /// The name under which the launchers look for its text.
    pub fn config_file(&self) -> String {
        format!("{}.yaml", self.name)
    }

    /// Where they put the results of its run.
    pub fn results_folder(&self) -> String {
        format!("results/{}", self.name)
    }
}

impl Split {
    /// A bash script for one machine, with one process at a time on each GPU.
    pub fn local_script(&self) -> String {
        let devices = gfxspec_words::joined(0..self.shards.len(), ",");
        with_shared_part(include_str!("local.sh"))
            .replace("@SHARDS@", &self.shards.len().to_string())
            .replace("@DEVICES@", &devices)
    }

    /// A Slurm job array, with one GPU for each task.
    pub fn slurm_script(&self) -> String {
        let last = self.shards.len().saturating_sub(1).to_string();
        with_shared_part(include_str!("slurm.sh")).replace("@LAST@", &last)
    }

    /// One line of JSON, for a workflow's `strategy.matrix` to take through `fromJSON`.
    pub fn github_matrix(&self) -> String {
        let mut jobs = Vec::new();
        for shard in &self.shards {
            jobs.push(json!({
                "config": shard.config_file(),
                "output": shard.results_folder(),
                "shard": shard.name,
            }));
        }
        json!({"include": jobs}).to_string() + "\n"
    }
}

/// Both scripts run a shard alike, and judge its log by the phrases that `status` does.
fn with_shared_part(script: &str) -> String {
    let mut patterns = Vec::new();
    for (phrase, _) in FATAL_SIGNS {
        let start = if phrase.starts_with('0') { "(^|[^0-9])" } else { "" };
        patterns.push(format!("{start}{}", phrase.replace('(', r"\(").replace(')', r"\)")));
    }
    let shared = include_str!("shard.sh")
        .replace("@FATAL@", &patterns.join("|"))
        .replace("@ANALYSIS_ENDS@", ANALYSIS_ENDS);
    script.replace("@SHARD@", &shared)
}

/// The words of the command that merges the logic of a run's shards, and the folder that then has it.
///
/// It names every shard, where a pattern would pass over one that failed. A single shard takes no
/// command, since its logic is the result.
pub fn merge_command(run: &Path, shards: &[&str]) -> (Vec<String>, PathBuf) {
    let logic_of = |shard: &str| run.join("results").join(shard).join("3_LibraryLogic");
    if let [only] = shards {
        return (Vec::new(), logic_of(only));
    }
    let merged = run.join("merged");
    let mut words =
        ["tensile-logic", "merge", "--keep-faster", "--out"].map(str::to_owned).to_vec();
    words.push(merged.display().to_string());
    for shard in shards {
        words.push(logic_of(shard).display().to_string());
    }
    (words, merged)
}

/// What an earlier split, or its run, has left in a folder. It would be run or merged with the new.
pub fn leftovers(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for place in [folder.to_owned(), folder.join("results")] {
        let Ok(entries) = fs::read_dir(place) else { continue };
        for entry in entries.flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let number = name.strip_prefix("shard-").and_then(|rest| rest.split('.').next());
            if number.is_some_and(|number| number.parse::<usize>().is_ok()) {
                found.push(entry.path());
            }
        }
    }
    for launcher in ["run.sh", "slurm.sh", "matrix.json"].map(|name| folder.join(name)) {
        // A user's own file may have such a name too.
        if fs::read_to_string(&launcher).is_ok_and(|text| text.contains("shard-")) {
            found.push(launcher);
        }
    }
    if folder.join("merged").exists() {
        found.push(folder.join("merged"));
    }
    found.sort();
    found
}
