//! A file in the forms in which people save, merge and paste it.

use crate::{Folder, Outcome};

/// Its name, the change, and the words that name the cause where the result may differ.
type Form = (&'static str, fn(&str) -> Vec<u8>, &'static str);

const FORMS: [Form; 17] = [
    ("byte order mark", |text| format!("\u{feff}{text}").into(), "byte order mark"),
    ("CRLF", |text| text.replace('\n', "\r\n").into(), SAME),
    ("CR", |text| text.replace('\n', "\r").into(), SAME),
    ("no final newline", |text| text.trim_end().into(), SAME),
    ("UTF-16", |text| utf16(&format!("\u{feff}{text}")), "UTF-16"),
    ("UTF-16, unmarked", utf16, "binary"),
    ("Latin-1", |text| [text.as_bytes(), b"# caf\xe9\n"].concat(), "Latin-1"),
    ("hard indentation", |text| text.replace("  ", "\u{a0}\u{a0}").into(), "non-breaking"),
    ("hard spaces", |text| text.replace(": ", ":\u{a0}").into(), "non-breaking"),
    ("tab indentation", |text| text.replace("  ", "\t").into(), "tab"),
    ("tabs", |text| text.replace(": ", ":\t").into(), "tab"),
    ("page furniture", |text| format!("Skip to content\nBlame\nRaw\n{text}").into(), "web page"),
    ("fence", |text| format!("```yaml\n{text}```\n").into(), "web page"),
    (
        "no indentation",
        |text| by_line(text, |line| line.trim_start().to_owned()),
        "indentation is lost",
    ),
    ("table rows", |text| by_line(text, |line| format!("| {line} |")), "`|` stands"),
    ("table cells", |text| text.replace('\n', " | ").into(), "`|` stands"),
    (
        "conflict",
        |text| format!("<<<<<<< ours\n{text}=======\n{text}>>>>>>> theirs\n").into(),
        "merge conflict",
    ),
];

const SAME: &str = "(nothing may change)";

/// Asserts that in each form, a fixture gives its usual result or a message that names the cause.
///
/// `arguments` has `{}` for the file. It is also tried under a path with blanks and accents.
pub fn assert_saved_forms(binary: &str, fixture: &str, arguments: &str) {
    let folder = Folder::with_fixtures();
    let text = folder.read(fixture);
    let clean = run_on(&folder, binary, arguments, fixture);
    assert!(clean.status == 0 && !clean.stdout.is_empty(), "{clean}");

    std::fs::rename(folder.path().join("fixtures"), folder.path().join("mes données"))
        .expect("a folder");
    let moved = fixture.replace("fixtures", "mes données");
    let outcome = run_on(&folder, binary, arguments, &moved);
    assert_eq!(outcome.stdout.replace("mes données", "fixtures"), clean.stdout);
    std::fs::rename(folder.path().join("mes données"), folder.path().join("fixtures"))
        .expect("a folder");

    for (name, change, cause) in FORMS {
        folder.write(fixture, change(&text));
        let outcome = run_on(&folder, binary, arguments, fixture);
        let is_same = outcome.status == 0 && outcome.stdout == clean.stdout;
        assert!(is_same || outcome.stderr.contains(cause), "{fixture}, {name}:\n{outcome}");
    }
}

fn run_on(folder: &Folder, binary: &str, arguments: &str, path: &str) -> Outcome {
    folder.run(binary, &arguments.replace("{}", &format!("'{path}'")))
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn by_line(text: &str, change: fn(&str) -> String) -> Vec<u8> {
    text.lines().flat_map(|line| (change(line) + "\n").into_bytes()).collect()
}
