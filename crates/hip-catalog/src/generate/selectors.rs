//! Filters that make Catch2 and CTest run exactly some tests.
//!
//! A template test runs as `Name - int`, so each name is matched with and without such an ending.
//! Both tools take an empty filter to mean everything, so none is ever written.

use diagnostics::words::joined;

use crate::Test;

/// A Catch2 test spec, as an argument or as the one line of a file for `-f`.
pub fn catch2_spec(tests: &[&Test]) -> String {
    if tests.is_empty() {
        return "~*".to_owned();
    }
    joined(
        tests
            .iter()
            .map(|test| escaped(test.name(), "\\\",[]"))
            .map(|name| format!("\"{name}\",\"{name} - *\"")),
        ",",
    )
}

/// A regular expression for `ctest -R` or `-E`.
pub fn ctest_regex(tests: &[&Test]) -> String {
    if tests.is_empty() {
        return "^$".to_owned();
    }
    format!(
        "^({})( - .*)?$",
        joined(tests.iter().map(|test| escaped(test.name(), "\\^$.[]()|*+?")), "|")
    )
}

/// Whether CTest cannot compile the [`ctest_regex`]. It then runs nothing, and still exits 0.
pub fn is_too_big_for_ctest(tests: &[&Test]) -> bool {
    // A compiled expression has 65,535 bytes, of which a name takes its length and 7.
    tests.iter().map(|test| test.name().len() + 7).sum::<usize>() > 65_000
}

fn escaped(name: &str, special: &str) -> String {
    name.chars()
        .filter(|c| !c.is_control())
        .flat_map(|c| special.contains(c).then_some('\\').into_iter().chain([c]))
        .collect()
}
