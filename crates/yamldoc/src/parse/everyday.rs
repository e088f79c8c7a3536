//! Telling at a glance that a text uses only everyday YAML, on which all readers agree.
//!
//! Asking saphyr costs as much as reading the file, and most files have nothing to ask about.
//! Whatever is not known here is a doubt, and saphyr decides. The text has passed libyaml already.

/// The brackets that are open.
#[derive(Default)]
struct Brackets {
    depth: usize,
    /// Of the key or item in which the first was opened. YAML 1.2 wants all their lines further in.
    column: usize,
}

pub(super) fn is_everyday(text: &str) -> bool {
    // libyaml also ends a line, and so a comment, at some characters beyond ASCII.
    if !text.is_ascii() {
        return false;
    }
    let mut brackets = Brackets::default();
    for (number, line) in text.lines().enumerate() {
        if line.contains('\r') {
            return false;
        }
        let code = line.trim_start_matches(' ');
        if code.is_empty() || code.starts_with('#') || (number == 0 && line == "---") {
            continue;
        }
        if brackets.depth == 0 {
            brackets.column = column_of_key_or_item(line);
        } else if line.len() - code.len() <= brackets.column {
            return false;
        }
        if line.starts_with("...") || !is_everyday_line(code.as_bytes(), &mut brackets) {
            return false;
        }
    }
    brackets.depth == 0
}

/// Where the key stands in `- key: [`, and the dash in `- [`.
fn column_of_key_or_item(line: &str) -> usize {
    let content = line.trim_start_matches([' ', '-']);
    let start = line.len() - content.len();
    if content.starts_with(['[', '{']) { line[..start].rfind('-').unwrap_or(start) } else { start }
}

fn is_everyday_line(line: &[u8], brackets: &mut Brackets) -> bool {
    let mut at = 0;
    while let Some(&byte) = line.get(at) {
        if byte == b' ' || byte == b',' || is_in_word(byte) {
            at += 1;
            continue;
        }
        let before = if at == 0 { b' ' } else { line[at - 1] };
        let after = line.get(at + 1).copied().unwrap_or(b' ');
        let mut length = 1;
        match byte {
            b'#' => return before == b' ',
            b'-' if is_in_word(after) || (after == b' ' && brackets.depth == 0) => {}
            b':' if after == b' ' => {}
            b'[' | b'{' => brackets.depth += 1,
            b']' | b'}' if brackets.depth > 1 => brackets.depth -= 1,
            // With more than a comment after them, brackets would be a key.
            b']' | b'}' if brackets.depth == 1 => {
                brackets.depth = 0;
                let rest = line[at + 1..].trim_ascii_start();
                return rest.is_empty() || (after == b' ' && rest.starts_with(b"#"));
            }
            b'"' | b'\'' | b'&' | b'*' if b" ,[{".contains(&before) => {
                let Some(found) = length_of_quote_or_name(&line[at..]) else { return false };
                length = found;
            }
            _ => return false,
        }
        at += length;
    }
    true
}

/// Of the quoted word, anchor or alias with which `rest` starts. `None` is a doubt.
fn length_of_quote_or_name(rest: &[u8]) -> Option<usize> {
    let mark = rest[0];
    let is_quote = mark == b'"' || mark == b'\'';
    let mut length = 1;
    for &byte in &rest[1..] {
        let belongs = is_in_word(byte) || byte == b'-' || (is_quote && byte == b' ');
        if !belongs {
            break;
        }
        length += 1;
    }
    if is_quote {
        if rest.get(length) != Some(&mark) {
            return None;
        }
        length += 1;
    }
    // In YAML 1.2, a `:` is part of an anchor's name.
    let after = rest.get(length).unwrap_or(&b' ');
    if b" ,]}".contains(after) { Some(length) } else { None }
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'/' | b'+' | b'<')
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::parse::yaml;

    #[test]
    fn what_configs_are_usually_made_of_is_everyday() {
        let text = "---\n# it's a comment\na: &x-1 [1, -2, 'b'] # so\r\nb:\n  - - <<: *x-1\n      c: [\n       {d: \"e f\"}]\n  - {g: 1,\n    h: 2}\n";
        assert!(is_everyday(text));
    }

    #[test]
    fn what_strict_readers_may_refuse_is_left_to_saphyr() {
        for text in ["a: [1]# b\n", "a: [1,\n2]\n", "- a: [1,\n  ]\n", "a:\t1\n", "a: 'b\nc'\n"] {
            assert!(!is_everyday(text), "{text}");
        }
    }

    const PIECES: &[&str] = &[
        "a", "b", "1", "-1", ".", "<<", " ", " ", "  ", "\n", "\n", "\n ", "\n  ", "\n   ", "\r\n",
        "- ", "- ", ": ", ":", "k: ", "k: ", "[", "[", "]", "]", "{", "}", ", ", ",", "#", " # c",
        "&x ", "*x", "'q'", "\"q r\"", "[1,\n", "{k: v,\n", "'", "---", "...", "-", "[a]",
        "{k: v}",
    ];

    proptest! {
        #![proptest_config(test_support::seeded(5_000))]

        #[test]
        fn saphyr_takes_every_everyday_text_that_libyaml_takes(
            pieces in prop::collection::vec(prop::sample::select(PIECES), 1..12),
        ) {
            // libyaml leaves it to us to find an alias without its anchor.
            let text = format!("- &x a\n- {}", pieces.concat());
            if is_everyday(&text) && yaml::events(&text).all(|event| event.is_ok()) {
                let error = saphyr_parser::Parser::new_from_str(&text).find_map(Result::err);
                let is_alias = error.as_ref().is_some_and(|error| error.info().contains("anchor"));
                prop_assert!(error.is_none() || is_alias, "{text:?}: {error:?}");
            }
        }
    }
}
