//! The stages, held to verdicts that upstream itself gave. `tools/record_verdicts.py` records them.

use gfxspec_diagnostics::Source;
use tensile_config::Options;

use super::derivation::{Derivation, Purpose};
use super::inputs::Inputs;
use super::{Gap, Screener, Verdict};

/// Each line of `recorded` has a problem, an index, and the kernel's bytes of LDS or `rejected`.
#[track_caller]
fn check(config: &str, recorded: &str) {
    let source = Source::new("sweep.yaml", config);
    let config = tensile_config::parse(&source, &Options::default()).into_result().unwrap();
    let processor = config.architectures()[0].processor().unwrap();
    let groups = config.groups();
    let screeners: Vec<_> =
        groups.iter().map(|group| Screener::new(&config, group, processor).unwrap()).collect();

    let mut differences = Vec::new();
    for line in recorded.lines() {
        let words: Vec<&str> = line.split(' ').collect();
        let screener = &screeners[words[0].parse::<usize>().unwrap()];
        let candidate = screener.space.get(words[1].parse().unwrap()).unwrap();
        let values = screener.values_of(&candidate);
        let inputs = Inputs::new(&values);
        let mut kernel = Derivation::new(&screener.context, &inputs, Purpose::Explaining).unwrap();
        let (ours, why) = match (screener.context.version.derive)(&mut kernel) {
            Ok(()) => (kernel.settled.lds_bytes.to_string(), String::new()),
            Err(halt) if matches!(halt.verdict, Verdict::Rejected(_)) => {
                ("rejected".into(), halt.why)
            }
            // The verdicts are October's, which rejects what the releases of 2024 differ on.
            Err(halt) if halt.verdict == Verdict::Unjudged(Gap::Release) => {
                ("rejected".into(), halt.why)
            }
            Err(halt) => ("unjudged".into(), halt.why),
        };
        if ours != words[2] {
            differences.push(format!("{line}, but here {ours} {why}\n    {candidate:?}"));
        }
    }
    assert!(recorded.lines().count() > 1000);
    assert!(differences.is_empty(), "{} differ:\n{}", differences.len(), differences.join("\n"));
}

#[test]
fn classic_tensile_gives_the_same_verdicts_and_the_same_lds() {
    check(
        include_str!("../../tests/recorded/classic.yaml"),
        include_str!("../../tests/recorded/classic.txt"),
    );
}

#[test]
fn the_tensilelite_of_2024_gives_the_same_verdicts_and_the_same_lds() {
    check(
        include_str!("../../tests/recorded/lite-2024.yaml"),
        include_str!("../../tests/recorded/lite-2024.txt"),
    );
}
