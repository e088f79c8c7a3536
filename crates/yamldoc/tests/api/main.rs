//! Tests through the public API, in one binary so that they link once.

mod damage;
mod editing;
mod expecting;
mod reading;
mod scalars;
mod schemas;
mod streaming;
mod syntax;
mod writing;

use gfxspec_diagnostics::{Diagnostics, Edit, Source};
use yamldoc::{Dialect, Document, Loader};

/// A document that has no error.
#[track_caller]
fn parse(text: &str, dialect: Dialect) -> Document {
    Loader::new(&Source::new("f", text), dialect).parse().into_result().expect(text)
}

/// The findings of PyYAML's Python loader.
fn findings(text: &str) -> Diagnostics {
    Loader::new(&Source::new("f", text), Dialect::PyYaml).parse().into_parts().1
}

/// Asserts what is read: the value as Python prints it, or else the rule of the first error.
#[track_caller]
fn check_in(dialect: Dialect, text: &str, expected: &str) {
    let actual = match Loader::new(&Source::new("f", text), dialect).parse().into_result() {
        Ok(document) => document.root().to_value().python_str(),
        Err(found) => {
            let error = found.iter().find(|finding| finding.is_error()).expect("an error");
            error.rule().id().to_owned()
        }
    };
    assert_eq!(actual, expected, "{text:?}");
}

#[track_caller]
fn check(text: &str, expected: &str) {
    check_in(Dialect::Libyaml, text, expected);
}

/// The text after the fix of the first finding that has one.
fn fixed(text: &str, found: &Diagnostics) -> Option<String> {
    let fix = found.iter().find_map(|finding| finding.fix())?;
    Some(Edit::apply(text, fix.edits()).expect("edits within the text"))
}
