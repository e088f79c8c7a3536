//! A stand-in for timem: runs one command and writes what it used.
//!
//! It is a process of its own, started by the job's launcher, so that the launcher's cost is not
//! measured, and so that the system's account of its children is that of the one command.

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::Instant;

use atomic_write_file::AtomicWriteFile;

use crate::metric::{Sample, to_timem};
use crate::{Error, Metric, data_dir};

/// Runs `program`, and if it succeeds writes its metrics to `STEM.json`, in timem's form.
///
/// The counts cover every child that this process has waited for, so call it once per process.
pub fn measure(stem: &Path, program: &OsStr, arguments: &[OsString]) -> Result<ExitStatus, Error> {
    // On another node of a launcher the folder is missing, and the profiler would create it for all to read.
    let folder = Path::new(".").join(stem.parent().unwrap_or(Path::new("")));
    data_dir::create(&folder).map_err(Error::io(folder))?;

    let began = Instant::now();
    let status = Command::new(program).args(arguments).status().map_err(Error::io(program))?;
    let wall_time = began.elapsed().as_secs_f64();
    if status.success() {
        let mut sample = usage_of_children();
        sample.insert(Metric::WallTime, wall_time);
        if let Some(&cpu_time) = sample.get(&Metric::CpuTime) {
            sample.insert(Metric::CpuUtil, 100.0 * cpu_time / wall_time);
        }
        let path = stem.with_added_extension("json");
        write_whole(&path, &to_timem(&sample).to_string()).map_err(Error::io(path))?;
    }
    Ok(status)
}

/// Under a launcher with several ranks each writes this file; the last to finish is kept, whole.
fn write_whole(path: &Path, text: &str) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(text.as_bytes())?;
    file.commit()
}

#[cfg(unix)]
fn usage_of_children() -> Sample {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;

    let Ok(usage) = getrusage(UsageWho::RUSAGE_CHILDREN) else { return Sample::new() };
    let cpu_microseconds = (usage.user_time() + usage.system_time()).num_microseconds();
    // macOS counts bytes, and Linux KiB.
    let bytes_per_unit = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
    let peak_bytes = usage.max_rss() as f64 * bytes_per_unit;
    Sample::from([
        (Metric::CpuTime, cpu_microseconds as f64 / 1e6),
        (Metric::PeakRss, peak_bytes / 1e6),
        (Metric::MajorPageFaults, usage.major_page_faults() as f64),
        (Metric::MinorPageFaults, usage.minor_page_faults() as f64),
        (Metric::PriorityContextSwitches, usage.involuntary_context_switches() as f64),
        (Metric::VoluntaryContextSwitches, usage.voluntary_context_switches() as f64),
    ])
}

#[cfg(not(unix))]
fn usage_of_children() -> Sample {
    Sample::new()
}
