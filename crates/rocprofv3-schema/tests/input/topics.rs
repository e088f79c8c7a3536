//! Input files for questions.

use rocprofv3_schema::{Source, Topic, TopicError, Version, input_for};

#[test]
fn every_version_gets_a_clean_file_in_the_fewest_passes_or_is_told_what_it_lacks() {
    for &version in Version::ALL {
        let mut options = crate::options(version);
        let definitions = options.counters();
        for table in definitions.tables() {
            options.architectures = vec![table.processor().into()];
            let mut topics = Topic::ALL.to_vec();
            topics.retain(|&topic| {
                !matches!(input_for(&[topic], None, &options), Err(TopicError::NoCounters { .. }))
            });
            let text = input_for(&topics, Some("gemm"), &options).unwrap();
            let checked = rocprofv3_schema::parse(&Source::new("in.yaml", text.as_str()), &options);
            assert!(checked.diagnostics().is_empty());

            let input = checked.into_result().unwrap();
            let groups: Vec<_> = input.jobs().iter().flat_map(|job| job.counter_groups()).collect();
            let names: Vec<&str> =
                groups.iter().flat_map(|group| group.words()).map(|word| word.name()).collect();
            assert_eq!(groups.len(), hwcounters::split(&[table], &names).unwrap().passes.len());
            assert_eq!(input.runs().len(), groups.len() + 1, "{text}");
        }
    }
}
