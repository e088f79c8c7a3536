//! Filters that make Catch2 and CTest run exactly some tests.
//!
//! A template test runs as `Name - int`, so each name is matched with and without such an ending.
//! Both tools take an empty filter to mean everything, so none is ever written.

use gfxspec_words::{grouped, joined};

use crate::Test;

/// The longest text that can be one argument of a program: 128 KiB on Linux, less its final zero.
/// Windows has 32,767 characters for the whole command, of which some are kept for the rest.
pub const LONGEST_ARGUMENT: usize = if cfg!(windows) { 32_000 } else { 128 * 1024 - 1 };

/// A Catch2 test spec: the one line of a file for `-f`, or up to [`LONGEST_ARGUMENT`] an argument.
pub fn catch2_spec(tests: &[&Test]) -> String {
    if tests.is_empty() {
        return "~*".to_owned();
    }
    let mut patterns = Vec::new();
    for test in tests {
        let name = escaped(test.name(), "\\\",[]");
        patterns.push(format!("\"{name}\",\"{name} - *\""));
    }
    patterns.join(",")
}

/// CTest could not compile the expression. It would run nothing, and still exit 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} tests make a regular expression that is too big for CTest, which would run nothing", grouped(self.tests))]
#[non_exhaustive]
pub struct TooBigForCtest {
    /// How many tests there are.
    pub tests: usize,
    /// About how many parts would each be small enough.
    pub parts: usize,
}

/// A regular expression for `ctest -R` or `-E`. For any number of tests, see [`crate::ctest`].
pub fn ctest_regex(tests: &[&Test]) -> Result<String, TooBigForCtest> {
    // A compiled expression has 65,535 bytes, of which a name takes its length and 7.
    const MOST_BYTES: usize = 65_000;
    let bytes: usize = tests.iter().map(|test| test.name().len() + 7).sum();
    if bytes > MOST_BYTES {
        // The parts will differ a little in size, so a tenth is kept in hand.
        let parts = bytes.div_ceil(MOST_BYTES / 10 * 9);
        return Err(TooBigForCtest { tests: tests.len(), parts });
    }
    if tests.is_empty() {
        return Ok("^$".to_owned());
    }
    let names = tests.iter().map(|test| escaped(test.name(), "\\^$.[]()|*+?"));
    Ok(format!("^({})( - .*)?$", joined(names, "|")))
}

/// `name` with a backslash before each of `special`. A filter is one line, so controls are dropped.
fn escaped(name: &str, special: &str) -> String {
    let mut text = String::with_capacity(name.len());
    for c in name.chars() {
        if c.is_control() {
            continue;
        }
        if special.contains(c) {
            text.push('\\');
        }
        text.push(c);
    }
    text
}
