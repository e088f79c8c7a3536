//! What a schema says of one place in a document.

use gfxspec_words::shortened;
use yamldoc::Schema;

use crate::cursor::Step;

/// Some parameters have hundreds of values.
const LONGEST_SUMMARY: usize = 400;

/// Each shape that the value at the end of `path` may have.
pub(crate) fn at<'a>(root: &'a Schema, path: &[Step<'_>]) -> Vec<&'a Schema> {
    let mut schemas = vec![root];
    for step in path {
        let mut below = Vec::new();
        for schema in schemas {
            match *step {
                Step::Key(key) => below.extend(schema.under(key)),
                Step::Index(index) => below.extend(schema.at(index)),
            }
        }
        schemas = below;
    }
    schemas
}

/// A value's purpose, default and valid values, as Markdown.
pub(crate) fn facts(schema: &Schema) -> String {
    let mut paragraphs = Vec::new();
    if let Some(description) = schema.description() {
        paragraphs.push(description.to_owned());
    }
    if let Some(default) = schema.default_value() {
        paragraphs.push(format!("Default: `{default}`"));
    }
    let valid = schema.summary();
    if !valid.is_empty() {
        paragraphs.push(format!("Values: `{}`", shortened(&valid, LONGEST_SUMMARY)));
    }
    paragraphs.join("\n\n")
}
