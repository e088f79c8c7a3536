//! The names in a derived counter's expression.

/// The counters and constants that an expression reads, with `@MODE` on those that it accumulates.
///
/// Each function takes its operand first. What follows a comma says how: `reduce(X, sum)`,
/// `accumulate(X, HIGH_RES)`, `select(X, [DIMENSION_XCC=[0]])`.
pub(crate) fn operands(expression: &str) -> Vec<String> {
    let mut operands: Vec<String> = Vec::new();
    let mut is_accumulating = false;
    for word in words(expression) {
        if word.is_function {
            is_accumulating = word.text == "accumulate";
        } else if !word.is_option {
            operands.push(word.text.to_owned());
        } else if is_accumulating {
            is_accumulating = false;
            if word.text != "NONE"
                && let Some(counter) = operands.last_mut()
            {
                *counter += &format!("@{}", word.text);
            }
        }
    }
    operands
}

struct Word<'a> {
    text: &'a str,
    /// Whether a bracket opens after it.
    is_function: bool,
    /// Whether it stands after a function's first argument.
    is_option: bool,
}

/// The words of an expression, without its numbers.
fn words(expression: &str) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    let mut is_option = false;
    let mut rest = expression;
    while let Some(first) = rest.chars().next() {
        if !is_of_a_word(first) {
            match first {
                ',' => is_option = true,
                ')' => is_option = false,
                _ => {}
            }
            rest = &rest[first.len_utf8()..];
            continue;
        }
        let end = rest.find(|c| !is_of_a_word(c)).unwrap_or(rest.len());
        let text = &rest[..end];
        rest = &rest[end..];
        if !first.is_ascii_digit() && first != '.' {
            words.push(Word { text, is_function: rest.trim_start().starts_with('('), is_option });
        }
    }
    words
}

/// With the dot, `1.e9` is one number.
fn is_of_a_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '.'
}

#[cfg(test)]
mod tests {
    #[track_caller]
    fn check(expression: &str, expected: &str) {
        assert_eq!(super::operands(expression).join(" "), expected);
    }

    #[test]
    fn functions_their_options_and_numbers_are_no_operands() {
        check("100 * reduce(A, sum) / (B + 1.5e-3)", "A B");
        check("reduce (select(A, [DIMENSION_XCC=[0, 1]]), max, [DIMENSION_SE]) - C", "A C");
    }

    #[test]
    fn an_accumulated_operand_has_its_mode() {
        check("reduce(accumulate(A, HIGH_RES), sum) / B", "A@HIGH_RES B");
        check("accumulate(A, NONE)", "A");
    }
}
