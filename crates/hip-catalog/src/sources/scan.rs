//! Finding the tests that C++ sources declare.

use std::path::Path;
use std::sync::LazyLock;

use gfxspec_diagnostics::{ReadError, Source, Span};
use regex::Regex;
use walkdir::WalkDir;

/// What CMake compiles as C++. Headers are not read.
const EXTENSIONS: [&str; 7] = ["cc", "cpp", "cxx", "c++", "C", "cp", "CPP"];

/// As for upstream, any macro whose name ends in `TEST_CASE` counts, and so does one in a comment.
static DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"TEST_CASE\(\s*(?:(?<bare>[A-Za-z0-9_]+)\s*[,)]|"(?<quoted>[A-Za-z0-9_]+)")"#;
    Regex::new(pattern).expect("the pattern is valid")
});

/// The tests of one folder.
#[derive(Default)]
pub(super) struct Declared {
    pub(super) tests: Vec<Declaration>,
    /// Whether a macro may paste further names together, which no scan can see.
    pub(super) has_pasting: bool,
}

/// One use of `TEST_CASE` or the like.
pub(super) struct Declaration {
    pub(super) name: Span,
    /// A bare name is the macro that the catalog defines. A quoted one is only a text.
    pub(super) is_quoted: bool,
    pub(super) is_template: bool,
}

/// Reads every source below `folder`.
pub(super) fn scan(folder: &Path) -> Result<Declared, ReadError> {
    let mut declared = Declared::default();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry.map_err(|error| ReadError::new(folder, error.into()))?;
        let path = entry.path();
        if !path.is_file() {
            continue;
        }
        let source = Source::read(path)?;
        // The macro that pastes may be in a header.
        declared.has_pasting |= source.text().contains("##");
        let extension = path.extension().unwrap_or_default();
        if EXTENSIONS.iter().any(|known| extension == *known) {
            declared.tests.extend(declarations(&source));
        }
    }
    Ok(declared)
}

fn declarations(source: &Source) -> Vec<Declaration> {
    let text = source.text();
    let mut declarations = Vec::new();
    for found in DECLARATION.captures_iter(text) {
        let quoted = found.name("quoted");
        let Some(name) = quoted.or(found.name("bare")) else { continue };
        let before = &text[..found.get_match().start()];
        declarations.push(Declaration {
            name: source.span(name.range()),
            is_quoted: quoted.is_some(),
            is_template: before.ends_with("TEMPLATE_"),
        });
    }
    declarations
}
