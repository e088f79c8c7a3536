//! Which type a scalar gets. Each stands in a list, so that Python's quotes show a string.

use yamldoc::{Dialect, Value};

use crate::{check, check_in, parse};

#[track_caller]
fn check_stay_text(words: &[&str]) {
    for &word in words {
        assert_eq!(parse(word, Dialect::Libyaml).root().to_value(), Value::from(word));
    }
}

#[test]
fn null_and_the_booleans_have_three_letter_cases_each() {
    check("[~, null, Null, NULL]", "[None, None, None, None]");
    check("[yes, On, TRUE, no, Off, FALSE]", "[True, True, True, False, False, False]");
    check_stay_text(&["None", "nuLL", "y", "n", "oN"]);
}

#[test]
fn a_prefix_gives_an_integer_its_base() {
    check("[0, -017, +0x1f, 0b1_01, 2_048]", "[0, -15, 31, 5, 2048]");
    check_stay_text(&["09", "0o17", "0XFF", "_64", "0x", "0b2"]);
}

#[test]
fn colons_make_a_number_of_base_60() {
    check("- 2:5\n- -1:00:01\n- 2:15.25\n", "[125, -3601, 135.25]");
    check_stay_text(&["2:60", "0:15", "8:256", "1:005", "1:30.5e+1"]);
}

#[test]
fn a_float_needs_a_dot_and_a_signed_exponent() {
    check("[2., .25, -1_0.5, 2.0e+2, 2.5E-1]", "[2.0, 0.25, -10.5, 200.0, 0.25]");
    check_stay_text(&["2e2", "2e-2", "2.0e2", "-.25", "6.2.1", ".", "._5"]);
}

#[test]
fn only_infinity_of_the_special_floats_has_a_sign() {
    check("[.inf, -.Inf, +.INF, .NaN]", "[inf, -inf, inf, nan]");
    check_stay_text(&["inf", "nan", "-.nan"]);
}

#[test]
fn a_date_may_have_a_time_and_a_zone() {
    for date in
        ["2000-02-29", "2025-3-4 5:06:07", "2025-03-04T05:06:07.5Z", "2025-03-04 05:06:07 -8:00"]
    {
        assert_eq!(parse(date, Dialect::Libyaml).root().to_value(), Value::Date(date.into()));
    }
    check_stay_text(&["2025-3-4", "25-03-04", "2025-03-04 05:06", "2025-03-04 05:06:07 +1:00x"]);
}

#[test]
fn an_impossible_date_is_an_error() {
    for date in ["1900-02-29", "2025-04-31", "2025-13-01", "0000-01-01", "2025-01-01 24:00:00"] {
        check(date, "unreadable-value");
    }
}

#[test]
fn reserved_words_and_numbers_without_digits_are_errors() {
    for text in ["k: =", "k: <<", "k: 0x_", "k: 0b_"] {
        check(text, "unreadable-value");
    }
}

#[test]
fn quotes_and_blocks_make_text() {
    check("- '7'\n- \"no\"\n- |-\n  ~\n", "['7', 'no', '~']");
}

#[test]
fn a_core_tag_forces_the_type_also_in_quotes() {
    check("[!!str 7, !!int '7', !!float 7, !!bool 'yEs', !!null x]", "['7', 7, 7.0, True, None]");
    check("!!map {k: !!seq [1]}", "{'k': [1]}");
}

#[test]
fn a_tag_that_is_unknown_or_does_not_fit_is_an_error() {
    for text in ["!!int x", "!!bool 2", "!!float x", "!!seq {}", "!mine 1", "!!python/tuple [1]"] {
        check(text, "unreadable-value");
    }
}

#[test]
fn yq_has_no_booleans_but_true_and_false_and_no_base_60() {
    check_in(Dialect::Yq, "[off, True, 2:15, 017, 0o17, 2_0]", "['off', True, '2:15', 17, 15, 20]");
}

#[test]
fn each_colon_of_a_float_is_a_factor_of_60() {
    check("2:00:03.5", "7203.5");
}
