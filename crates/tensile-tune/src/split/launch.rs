//! What starts the shards, and what merges their results.
//!
//! All of it expects the shards in one folder, under their [`Split::shard_name`] and `.yaml`, and
//! puts the results of each into `results/` there, under the same name. It holds nothing of the
//! config's own text.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;
use tensile_config::Dialect;

use super::{By, Split};

impl Split {
    /// The name of a shard, without an extension.
    pub fn shard_name(index: usize) -> String {
        format!("shard-{index}")
    }

    /// A bash script for one machine, with one process at a time on each GPU.
    pub fn local_script(&self) -> String {
        let devices = diagnostics::words::joined(0..self.shards.len(), ",");
        include_str!("local.sh")
            .replace("@SHARDS@", &self.shards.len().to_string())
            .replace("@DEVICES@", &devices)
    }

    /// A Slurm job array, with one GPU for each task.
    pub fn slurm_script(&self) -> String {
        include_str!("slurm.sh").replace("@LAST@", &self.shards.len().saturating_sub(1).to_string())
    }

    /// One line of JSON, for a workflow's `strategy.matrix` to take through `fromJSON`.
    pub fn github_matrix(&self) -> String {
        let job = |name: String| json!({"config": format!("{name}.yaml"), "output": format!("results/{name}"), "shard": name});
        let jobs: Vec<_> = (0..self.shards.len()).map(Self::shard_name).map(job).collect();
        json!({"include": jobs}).to_string() + "\n"
    }

    /// Shell lines that merge the shards' library logic into `merged/`, with upstream's own tool.
    ///
    /// They merge nothing unless every shard has its logic, and fail without ending the user's shell.
    pub fn merge_commands(&self) -> String {
        let tool = match self.dialect {
            Dialect::Lite => "python3 path/to/tensilelite/Tensile/Utilities/merge.py",
            _ => "path/to/Tensile/bin/TensileMergeLibrary",
        };
        // Left to itself the tool lets the later result win, and not the faster.
        let keep_faster = if self.by == By::Candidates { " --force_merge false" } else { "" };
        include_str!("merge.sh")
            .replace("@LAST@", &self.shards.len().saturating_sub(1).to_string())
            .replace("@TOOL@", tool)
            .replace("@FLAGS@", keep_faster)
    }
}

/// What an earlier split, or its run, has left in a folder. It would be run or merged with the new.
pub fn leftovers(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for place in [folder.to_owned(), folder.join("results")] {
        for entry in fs::read_dir(place).into_iter().flatten().flatten() {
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
