//! What is written is read back the same.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use rocprofv3_schema::{Format, Input, Job, Options, Source, Value, Version};

/// Text that YAML would take for something else, or for syntax, if it were written bare.
fn awkward_text() -> impl Strategy<Value = String> {
    let known = select(vec!["yes", "1e3", "010", "1:30", "2024-01-01", "null", "~", "a: b", "- x"]);
    prop_oneof![known.prop_map(str::to_owned), "[a-z#:,'\"\\\\{}\\[\\]&*é\t -]{1,12}"]
}

fn job() -> impl Strategy<Value = Job> {
    let switches =
        subsequence(vec!["hip_trace", "hsa_trace", "marker_trace", "truncate_kernels"], 0..4);
    let counters = subsequence(vec!["SQ_WAVES", "GRBM_COUNT", "TCC_HIT"], 1..3);
    (switches, any::<bool>(), counters, awkward_text()).prop_map(
        |(switches, on, counters, text)| {
            let mut job = Job::new(Version::NEWEST)
                .with_counters(counters)
                .with("output_file", text.as_str());
            for switch in switches {
                job = job.with(switch, on);
            }
            job
        },
    )
}

fn settings(input: &Input) -> Vec<Vec<(&'static str, Value)>> {
    let mut jobs = Vec::new();
    for job in input.jobs() {
        jobs.push(job.settings().map(|(key, value)| (key.name(), value.clone())).collect());
    }
    jobs
}

fn through(input: &Input, format: Format, name: &str) -> Input {
    let source = Source::new(name, input.write(format));
    rocprofv3_schema::parse(&source, &Options::default()).into_result().expect("a valid input")
}

proptest! {
    #![proptest_config(test_support::seeded(128))]

    #[test]
    fn yaml_and_json_round_trip(jobs in prop::collection::vec(job(), 1..4)) {
        let built = Input::new(Version::NEWEST, jobs);
        let yaml = through(&built, Format::Yaml, "input.yaml");
        let json = through(&yaml, Format::Json, "input.json");
        prop_assert_eq!(settings(&json), settings(&built));
        prop_assert_eq!(json.write(Format::Yaml), built.write(Format::Yaml));
    }
}
