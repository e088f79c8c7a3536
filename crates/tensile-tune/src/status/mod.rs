//! How a run went, or how far it has come, from its logs.

mod cause;
mod log;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use gfxspec_diagnostics::ReadError;
use serde::Serialize;
use tensile_library::results::Results;

use crate::Error;
pub use cause::Cause;
pub(crate) use cause::FATAL_SIGNS;
pub(crate) use log::ANALYSIS_ENDS;
use log::Log;

gfxspec_diagnostics::keywords! {
    /// Where a run stands.
    pub enum State: "state" {
        /// It has no log yet.
        Waiting = "waiting",
        /// It is running, or was stopped. A log cannot tell which.
        Unfinished = "unfinished",
        /// It has ended, with a [`Cause`].
        Failed = "failed",
        /// It has ended well.
        Finished = "finished",
    }
}

/// One shard of a run, or one log by itself.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Status {
    /// The stem of its file, such as `shard-0`.
    pub shard: String,
    /// Its log, if there is one.
    pub log: Option<PathBuf>,
    /// Where it stands.
    pub state: State,
    /// Why it failed.
    pub cause: Option<Cause>,
    /// The first line of the log that shows the cause.
    pub message: Option<String>,
    /// How many rows of the log were timed.
    pub timed: u64,
    /// How many gave wrong results.
    pub wrong: u64,
    /// How many rows of its latest group are done, and how many that has.
    pub progress: Option<[u64; 2]>,
    /// The last time that the log gives: from the run's start to the end of a group.
    pub seconds: Option<u64>,
    /// How many sizes its timings hold. `None` for a log by itself.
    pub results: Option<usize>,
    /// When the log last grew.
    #[serde(skip)]
    pub modified: Option<SystemTime>,
    /// The tuner's exit status, if a launcher recorded it.
    #[serde(skip)]
    pub exit: Option<String>,
    /// Whether its config was changed after it was started.
    #[serde(skip)]
    pub is_edited: bool,
    /// Whether it has a folder of library logic.
    #[serde(skip)]
    pub has_logic: bool,
    /// The time of the whole run, and the part of it that kernels were timed for.
    #[serde(skip)]
    pub(crate) real_seconds: Option<[f64; 2]>,
}

/// Each shard of a folder that `split` wrote, by its number; or the one log that `path` is.
pub fn of(path: &Path) -> Result<Vec<Status>, Error> {
    if path.is_dir() {
        return of_run(path);
    }
    if path.extension().is_some_and(|extension| extension == "yaml" || extension == "yml") {
        return Err(Error::NoLog(path.to_owned()));
    }
    Ok(vec![Status::of_log(path)?])
}

pub(crate) fn of_run(run: &Path) -> Result<Vec<Status>, Error> {
    let mut numbered = Vec::new();
    for entry in fs::read_dir(run).map_err(|cause| ReadError::new(run, cause))?.flatten() {
        let file = entry.file_name().to_string_lossy().into_owned();
        if let Some(name) = file.strip_suffix(".yaml")
            && let Some(number) = name.strip_prefix("shard-")
            && let Ok(number) = number.parse::<u64>()
        {
            numbered.push((number, name.to_owned()));
        }
    }
    if numbered.is_empty() {
        return Err(Error::NoRun(run.to_owned()));
    }
    numbered.sort();
    let shards = tensile_library::files::in_parallel(&numbered, |(_, name)| of_shard(run, name));
    Ok(shards.collect::<Result<_, _>>()?)
}

fn of_shard(run: &Path, name: &str) -> Result<Status, ReadError> {
    let output = run.join("results").join(name);
    let log = output.with_extension("log");
    let mut status = if log.exists() { Status::of_log(&log)? } else { Status::waiting(name) };
    if let Ok(ran) = fs::read(output.with_extension("ran")) {
        status.is_edited = fs::read(run.join(format!("{name}.yaml"))).is_ok_and(|now| now != ran);
    }
    status.has_logic = output.join("3_LibraryLogic").is_dir();
    status.results = Some(0);
    if output.is_dir() {
        status.results = Some(Results::read(&[output])?.winners().len());
    }
    Ok(status)
}

/// The config that a shard was started with. It may have been edited since.
pub(crate) fn config_as_run(run: &Path, shard: &str) -> PathBuf {
    let copy = run.join("results").join(format!("{shard}.ran"));
    if copy.exists() { copy } else { run.join(format!("{shard}.yaml")) }
}

impl Status {
    fn waiting(name: &str) -> Self {
        Self {
            shard: name.to_owned(),
            log: None,
            state: State::Waiting,
            cause: None,
            message: None,
            timed: 0,
            wrong: 0,
            progress: None,
            seconds: None,
            results: None,
            modified: None,
            exit: None,
            is_edited: false,
            has_logic: false,
            real_seconds: None,
        }
    }

    fn of_log(path: &Path) -> Result<Self, ReadError> {
        let unreadable = |cause: io::Error| ReadError::new(path, cause);
        // This is read first, so that a run which ends meanwhile is not judged by half its log.
        let exit = fs::read(path.with_extension("exit")).ok();
        let exit = exit.map(|bytes| String::from_utf8_lossy(&bytes).trim().to_owned());
        let file = File::open(path).map_err(unreadable)?;
        let log = Log::read(&file).map_err(unreadable)?;

        let mut status = Self::waiting(&path.file_stem().unwrap_or_default().to_string_lossy());
        status.state = State::Unfinished;
        if exit.is_some() || log.has_ended() {
            status.state = State::Finished;
            if let Some((cause, line)) = log.cause(exit.as_ref().is_some_and(|exit| exit != "0")) {
                status.state = State::Failed;
                status.cause = Some(cause);
                status.message = line;
            }
        }
        Ok(Self {
            log: Some(path.to_owned()),
            timed: log.timed,
            wrong: log.wrong,
            progress: log.progress,
            seconds: log.seconds.map(|seconds| seconds.round() as u64),
            modified: file.metadata().and_then(|metadata| metadata.modified()).ok(),
            exit,
            real_seconds: log.most_seconds.map(|all| [all, log.timing_seconds()]),
            ..status
        })
    }

    /// The time of the run itself, also where a later one has recovered its logic.
    pub fn whole_seconds(&self) -> Option<f64> {
        self.real_seconds.map(|[whole, _]| whole)
    }

    /// Whether it timed every kernel.
    pub fn has_timed_all(&self) -> bool {
        self.state == State::Finished || self.cause == Some(Cause::WrongResults)
    }

    /// Whether it lacks timings, and its exit status may yet make the launchers pass it over.
    pub fn may_be_skipped(&self) -> bool {
        let looks_done = match self.exit.as_deref() {
            Some("0") => true,
            Some("1") => self.wrong > 0 && self.cause == Some(Cause::Error),
            _ => false,
        };
        looks_done && !self.has_timed_all()
    }

    /// The command that writes its logic without timing again, to be run in the run's folder.
    ///
    /// There is one only if that is safe: it reuses whatever timings are there, even none.
    pub fn recovery_command(&self) -> Option<String> {
        if self.cause != Some(Cause::WrongResults) || self.is_edited {
            return None;
        }
        let reuse = "--global-parameters ForceRedoBenchmarkProblems=False";
        if self.results.is_none() {
            return Some(format!("Tensile CONFIG OUTPUT {reuse} >>LOG"));
        }
        let name = &self.shard;
        Some(format!("Tensile {name}.yaml results/{name} {reuse} >>results/{name}.log"))
    }
}
