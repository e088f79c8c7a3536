//! Choosing among the tests that CTest has, for a selection of any size.
//!
//! A [regular expression](crate::generate::ctest_regex) holds only a third of the real catalog. And
//! names alone will not do, since only CTest knows the types of each template test.
//!
//! ```
//! use hip_catalog::ctest::TestList;
//! use hip_catalog::{Options, Source};
//!
//! let group = Source::new("memory.yaml", "memory:\n  Unit_Fill: *level_0\n");
//! let catalog = hip_catalog::parse(&group, &Options::default()).into_result()?;
//! let tests: Vec<_> = catalog.tests().collect();
//!
//! let json = r#"{"tests": [{"name": "Unit_Copy"}, {"name": "Unit_Fill - int"}]}"#;
//! let list = TestList::parse(&Source::new("tests.json", json))?;
//! let choice = list.choose(&tests);
//! assert_eq!(choice.names(), ["Unit_Fill - int"]);
//! assert_eq!(choice.numbers(), "0,0,0,2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::collections::HashSet;

use gfxspec_diagnostics::{Source, Span};
use gfxspec_words::joined;
use serde::Deserialize;

use crate::run_name::entry_names;
use crate::{Catalog, Test};

/// The tests of one build, in CTest's order.
#[derive(Clone, Debug)]
pub struct TestList {
    names: Vec<String>,
}

/// The tests of a [`TestList`] that a selection stands for.
#[derive(Clone, Debug)]
pub struct Choice<'a> {
    list: &'a TestList,
    /// Their positions in the list, from 0.
    chosen: Vec<usize>,
}

/// A text that is not CTest's list of tests.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "{place}: this is not CTest's list of tests: {fault}; write one with `ctest --show-only=json-v1`"
)]
pub struct ListError {
    place: Span,
    fault: String,
}

/// The part of CTest's JSON that is needed.
#[derive(Deserialize)]
#[serde(expecting = "an object with `tests`")]
struct Info {
    tests: Vec<ListedTest>,
}

#[derive(Deserialize)]
#[serde(expecting = "a test with a `name`")]
struct ListedTest {
    name: String,
}

impl TestList {
    /// Reads the output of `ctest --show-only=json-v1`.
    pub fn parse(source: &Source) -> Result<Self, ListError> {
        let text = source.text();
        let Some(start) = start_of_json(text) else {
            let fault =
                if text.trim().is_empty() { "it is empty" } else { "it holds no JSON object" };
            return Err(ListError { place: source.start(), fault: fault.to_owned() });
        };
        match serde_json::from_str::<Info>(&text[start..]) {
            Ok(info) => Ok(Self { names: info.tests.into_iter().map(|test| test.name).collect() }),
            Err(error) => Err(ListError::of_json(source, start, &error)),
        }
    }

    /// Every name. CTest numbers them from 1.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Those that are one of `tests`, or an instance of one, such as `Name - int`.
    pub fn choose(&self, tests: &[&Test]) -> Choice<'_> {
        let selected: HashSet<&str> = tests.iter().map(|test| test.name()).collect();
        let mut chosen = Vec::new();
        for (position, name) in self.names.iter().enumerate() {
            if entry_names(name).any(|entry| selected.contains(entry)) {
                chosen.push(position);
            }
        }
        Choice { list: self, chosen }
    }

    /// Those that have no entry in the catalog, and that no selection can therefore choose.
    pub fn without_entry(&self, catalog: &Catalog) -> Vec<&str> {
        let known: HashSet<&str> = catalog.tests().map(Test::name).collect();
        let mut names = Vec::new();
        for name in &self.names {
            if !entry_names(name).any(|entry| known.contains(entry)) {
                names.push(name.as_str());
            }
        }
        names
    }
}

/// A build's scripts run while CTest lists its tests, and what they print comes before the JSON.
fn start_of_json(text: &str) -> Option<usize> {
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        if line.trim_start().starts_with('{') {
            return Some(start);
        }
        start += line.len();
    }
    None
}

impl ListError {
    /// The JSON that `error` is about begins at the offset `start`.
    fn of_json(source: &Source, start: usize, error: &serde_json::Error) -> Self {
        let mut offset = start;
        let lines_above = error.line().saturating_sub(1);
        for line in source.text()[start..].split_inclusive('\n').take(lines_above) {
            offset += line.len();
        }
        // serde_json ends its message with a place, whose lines count from `start`.
        let message = error.to_string();
        let own_place = format!(" at line {} column {}", error.line(), error.column());
        let mut fault = message.trim_end_matches(&own_place);
        if error.is_eof() {
            fault = "it is cut short";
        }
        Self { place: source.span(offset..offset), fault: fault.to_owned() }
    }
}

impl<'a> Choice<'a> {
    /// Whether no test was chosen.
    pub fn is_empty(&self) -> bool {
        self.chosen.is_empty()
    }

    /// The names in CTest's order: the lines of a file for `ctest --tests-from-file`.
    pub fn names(&self) -> Vec<&'a str> {
        self.chosen.iter().map(|&position| self.list.names[position].as_str()).collect()
    }

    /// The one line of a file for `ctest -I`.
    pub fn numbers(&self) -> String {
        let mut numbers: Vec<usize> = self.chosen.iter().map(|position| position + 1).collect();
        // With no number CTest would run every test, so it is given one that no test has.
        if numbers.is_empty() {
            numbers.push(self.list.names.len() + 1);
        }
        // The first three are the start, end and stride of a range, and zeros leave that out.
        format!("0,0,0,{}", joined(numbers, ","))
    }
}
