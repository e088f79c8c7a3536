//! What a config says of its version's behaviour.

use tensile_config::{Config, Options, Value};

use crate::Version::*;
use crate::{Version, read, with_globals};

const EMPTY: &str = "BenchmarkProblems: []";

/// The versions of which something holds.
fn versions_where(holds: fn(&Config) -> bool) -> Vec<Version> {
    Version::ALL.into_iter().filter(|&version| holds(&read(version, EMPTY))).collect()
}

#[test]
fn each_behaviour_is_that_of_its_own_versions() {
    assert_eq!(versions_where(Config::has_multi_step_plans), [Legacy]);
    assert_eq!(versions_where(Config::has_epilogue), [Lite2024, Lite2026]);
    assert_eq!(versions_where(Config::has_ocp_floats), [Lite2026]);
    assert_eq!(versions_where(Config::repeats_overridden_axes), [Legacy, Classic, Lite2024]);
    assert_eq!(versions_where(Config::rules_were_run), [Legacy, Classic, Lite2024]);
    assert_eq!(versions_where(|config| config.has_problem_key("DataTypeA")), [Lite2024, Lite2026]);
}

#[test]
fn only_a_detected_2026_config_is_read_leniently() {
    assert_eq!(versions_where(Config::is_read_leniently), []);
    assert!(read(Detected, "Backend: {Name: Tensile}").is_read_leniently());
    assert!(!read(Detected, &with_globals("DataInitTypeBias: 1", "")).is_read_leniently());
}

#[test]
fn a_global_that_is_not_set_has_its_default() {
    for version in Version::ALL {
        let config = read(version, &with_globals("NumBenchmarks: 7", ""));
        assert_eq!(config.global_or_default("NumBenchmarks"), Some(&Value::Int(7)));
        assert_eq!(config.global("EnqueuesPerSync"), None);
        assert_eq!(config.global_or_default("EnqueuesPerSync"), Some(&Value::Int(1)));
        assert_eq!(config.global_or_default("Colour"), None);
    }
}

fn schema_has(options: &Options, key: &str) -> bool {
    tensile_config::schema(options).to_json_schema().to_string().contains(&format!("{key}:"))
}

#[test]
fn a_schema_has_only_the_keys_of_its_version_and_without_one_those_of_all() {
    for (key, expected) in [
        ("Backend", vec![Lite2026]),
        ("GateTypeArgs", vec![Lite2026]),
        ("BiasTypeArgs", vec![Lite2024, Lite2026]),
        ("InternalSupportParams", vec![Lite2024, Lite2026]),
        ("LoopTail", vec![Legacy, Classic]),
    ] {
        let mut versions = Version::ALL.to_vec();
        versions.retain(|version| schema_has(&version.options(), key));
        assert_eq!(versions, expected, "{key}");
        assert!(schema_has(&Options::default(), key), "{key}");
    }
}
