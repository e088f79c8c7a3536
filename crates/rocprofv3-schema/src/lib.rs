//! rocprofv3 input files and flags: what will be traced, and whether the counters fit.
//!
//! An [`Input`] is a list of [`Job`]s, of which some become [`Run`]s. A job can be read from YAML,
//! JSON, `pmc:` text or a list of flags, or built in code, and written out again.
//!
//! ```
//! use rocprofv3_schema::{Domain, Format, Input, Job, Options, Source, Version};
//!
//! let source = Source::new("in.yaml", "jobs:\n  - {hip_trace: true, hip_compiler_trace: false}\n");
//! let input = rocprofv3_schema::parse(&source, &Options::default()).into_result()?;
//! assert_eq!(input.jobs()[0].traces(), [Domain::HipEvent, Domain::HipGraph, Domain::HipRuntime]);
//!
//! let job = Job::new(Version::NEWEST).with_trace(Domain::Kernel).with_counters(["SQ_WAVES"]);
//! let text = Input::new(Version::NEWEST, [job]).write(Format::Yaml);
//! assert_eq!(text, "jobs:\n  - kernel_trace: true\n    pmc: [SQ_WAVES]\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod command;
mod detect;
mod environment;
mod job;
mod key;
mod launcher;
mod model;
mod options;
mod passes;
mod read;
pub mod rules;
mod schema;
mod topics;
mod upstream;

use std::path::Path;

pub use command::CommandError;
pub use detect::{detect, detect_first_rocprof, detect_named, detect_template, detect_text};
pub use gfxspec_diagnostics::{
    Checked, Diagnostic, Diagnostics, ReadError, Severity, Source, Span, Spanned,
};
pub use hwcounters::rules as counter_rules;
pub use hwcounters::{Definitions, SplitError, help_without_table};
pub use hwtarget::{Processor, Target};
pub use job::Job;
pub use job::counters::{CounterFault, CounterGroup, CounterWord};
pub use job::filter::KernelFilter;
pub use job::output::{Output, OutputFormat};
pub use job::pc_sampling::{PcSampling, SamplingMethod, SamplingUnit};
pub use job::thread_trace::ThreadTrace;
pub use job::trace::{Domain, TraceState};
pub use key::{Key, KeyType};
pub use model::{Input, Run};
pub use options::{Format, Options};
pub use passes::{DivideError, parse_for_dividing};
use read::Purpose;
pub use schema::schema;
pub use topics::{Topic, TopicError, input_for};
pub use upstream::Version;
pub use yamldoc::{Outline, Schema, Value};

/// Reads an input file from text. The extension of the source's path gives its [`Format`].
///
/// No other file is read, so a job's `extra_counters` stay unknown.
pub fn parse(source: &Source, options: &Options) -> Checked<Input> {
    read::input(source, options, Purpose::Launching, None)
}

/// The same, with `read_file` to fetch the `extra_counters` files that jobs name.
pub fn parse_with(
    source: &Source,
    options: &Options,
    read_file: impl Fn(&Path) -> Result<Source, ReadError>,
) -> Checked<Input> {
    read::input(source, options, Purpose::Launching, Some(&read_file))
}

/// Like [`parse_with`], for a CMake template whose placeholders need not all have values.
///
/// What hangs on one without a value is not reported, and the model holds a stand-in for it.
pub fn parse_template(
    source: &Source,
    options: &Options,
    read_file: impl Fn(&Path) -> Result<Source, ReadError>,
) -> Checked<Input> {
    read::input(source, options, Purpose::Template, Some(&read_file))
}

/// Reads an input that is to be [written](Input::write) in another format.
///
/// A text file may be one of the first rocprof: its `pmc :` lines are jobs too, and its `kernel:`
/// line becomes the filter of each. As for [`load`], `extra_counters` are found from the working folder.
pub fn parse_for_converting(source: &Source, options: &Options) -> Checked<Input> {
    read::input(source, options, Purpose::Converting, Some(&|path| Source::read(path)))
}

/// Reads an input file. As for rocprofv3, `extra_counters` are found from the working folder.
pub fn load(path: impl AsRef<Path>, options: &Options) -> Result<Checked<Input>, ReadError> {
    Ok(parse_with(&Source::read(path)?, options, |path| Source::read(path)))
}

/// Reads a whole command line, as `rocprofv3 --pmc SQ_WAVES -- ./app`, with a job for each run.
///
/// Findings point into the line. An input file that it names is fetched by `read_file`, and so are
/// `extra_counters`.
pub fn parse_command_line(
    words: &[String],
    options: &Options,
    read_file: impl Fn(&Path) -> Result<Source, ReadError>,
) -> Checked<Input> {
    read::command_line(words, options, &read_file)
}

/// Reads the flags of one rocprofv3 command line, without the program's name and the application.
pub fn parse_flags(words: &[Spanned<String>], options: &Options) -> Checked<Job> {
    read::flags(words, options)
}
