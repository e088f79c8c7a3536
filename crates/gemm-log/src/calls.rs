//! The calls of one entry of a log, with the number of times that each was made.

use super::gemm::{Call, CallError};
use super::{call_list, command};

/// Empty if the entry logs no call.
pub(super) fn of(entry: &str) -> Vec<Result<Call, CallError>> {
    let (entry, leading_count) = without_leading_count(entry);
    let (entry, trailing_count) = without_trailing_count(entry);
    let mut calls = Vec::new();
    if entry.contains("function") {
        call_list::read_all(entry, |call| calls.push(call));
    }
    if calls.is_empty() {
        command::read_all(entry, |call| calls.push(call));
    }
    for call in calls.iter_mut().flatten() {
        call.count = call.count.saturating_mul(leading_count).saturating_mul(trailing_count);
    }
    calls
}

/// As `uniq -c` writes it. A number with other text between it and the call, such as the year of
/// a time stamp, is no count.
fn without_leading_count(entry: &str) -> (&str, u64) {
    let entry = entry.trim_start();
    let Some((number, rest)) = entry.split_once([' ', '\t']) else { return (entry, 1) };
    let Some(count) = count_in(number) else { return (entry, 1) };
    let mut words = rest.split([' ', '\t']).skip_while(|word| is_rank(word) || word.contains('='));
    let first = words.next().unwrap_or_default();
    let starts_a_call = first.starts_with(['-', '{', '$']) || first.contains("-bench");
    if starts_a_call { (rest, count) } else { (entry, 1) }
}

/// `3:` and `[3]`, as Slurm and MPI mark a process's output.
fn is_rank(word: &str) -> bool {
    word.ends_with([':', ']']) && word.trim_matches(['[', ']', ':']).parse::<u32>().is_ok()
}

/// As the last cell of a CSV file.
fn without_trailing_count(entry: &str) -> (&str, u64) {
    let Some((call, cell)) = entry.rsplit_once(',') else { return (entry, 1) };
    match count_in(cell.trim()) {
        Some(count) => (call, count),
        None => (entry, 1),
    }
}

fn count_in(word: &str) -> Option<u64> {
    word.parse().ok().filter(|&count| count > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    const LOGGED: &str = "--api_method c -m 8 -n 4 -k 2 --transA T --transB N --a_type f16_r \
        --b_type f16_r --c_type f16_r --d_type f16_r --compute_type f32_r";

    /// A call is `COUNT x TRANSPOSES A B D COMPUTE SIZE`, or the reason why it is left out.
    #[track_caller]
    fn check(entry: &str, expected: &[&str]) {
        let mut described = Vec::new();
        for call in of(entry) {
            described.push(match call {
                Ok(Call { gemm, count, .. }) => {
                    let [a, b] = gemm.transposes().map(|is_on| if is_on { 'T' } else { 'N' });
                    let kind = &gemm.kind;
                    let types = [kind.stored[0], kind.stored[1], kind.dest, kind.compute].concat();
                    format!("{count} x {a}{b} {types} {:?}", gemm.size)
                }
                Err(reason) => reason.to_string(),
            });
        }
        assert_eq!(described, expected, "{entry}");
    }

    #[test]
    fn each_program_has_its_own_defaults() {
        check("hipblaslt-bench -m 8", &["1 x NN HHHS [8, 128, 1, 128]"]);
        check("hipblaslt-bench -k 8 -r BF16_R", &["1 x NN BBBS [128, 128, 1, 8]"]);
        check("rocblas-bench -f gemm -n 8", &["1 x NN SSSS [128, 8, 1, 128]"]);
        check("rocblas-bench -f gemm -n 8 --precision h", &["1 x NN HHHH [128, 8, 1, 128]"]);
        check("rocblas-bench -n 8", &["it has no function"]);
    }

    #[test]
    fn defaults_invent_no_call() {
        for entry in
            ["hipblaslt-bench --help", "rocblas-bench --yaml a.yaml", "run hipblaslt-bench now"]
        {
            check(entry, &[]);
        }
        let (cut, _) = LOGGED.split_once(" --d_type").unwrap();
        check(&format!("hipblaslt-bench {cut}"), &["it is cut off"]);
        check("hipblaslt-bench --api_method c -r s -m 8", &["1 x NN SSSS [8, 128, 1, 128]"]);
    }

    #[test]
    fn of_a_repeated_size_hipblaslt_takes_the_first_and_rocblas_the_last() {
        let repeats = "-m 1 --sizem 2 -n 3 -k 4 --transA N --transA t";
        check(&format!("hipblaslt-bench {repeats}"), &["1 x TN HHHS [1, 3, 1, 4]"]);
        check(&format!("rocblas-bench -f gemm {repeats}"), &["1 x TN SSSS [2, 3, 1, 4]"]);
    }

    #[test]
    fn only_a_batched_function_has_a_batch() {
        let command = "rocblas-bench -m 1 -n 2 -k 3 --batch 9 -f";
        check(&format!("{command} gemm_ex"), &["1 x NN SSSS [1, 2, 1, 3]"]);
        check(&format!("{command} gemm_strided_batched"), &["1 x NN SSSS [1, 2, 9, 3]"]);
        check(&format!("{command} gemmt"), &["`gemmt` is no GEMM that can be tuned"]);
    }

    #[test]
    fn a_short_leading_dimension_becomes_the_least_that_fits() {
        let sizes = "-m 8 -n 4 -k 2 --lda 1 --ldb -1 --ldc 9";
        check(&format!("hipblaslt-bench {sizes}"), &["1 x NN HHHS [8, 4, 1, 2, 8, 9, 8, 2]"]);
        // This function works in place.
        check(&format!("rocblas-bench -f gemm {sizes}"), &["1 x NN SSSS [8, 4, 1, 2, 9, 9, 8, 2]"]);
    }

    #[test]
    fn an_option_that_the_program_refuses_does_not_become_a_default() {
        for option in ["--transA=T", "--sizem=8", "--m", "-lda", "--prec"] {
            let reason =
                format!("`{option}` is no option; write it in full, and a blank before its value");
            check(&format!("hipblaslt-bench -n 4 {option} 8"), &[&reason]);
        }
    }

    #[test]
    fn a_command_ends_where_the_shell_ends_it() {
        for end in ["| tail -n 2", "2>&1", "> a -m 1", "; ls -m", "&", "# -m 1", "`", ")", "\""] {
            check(
                &format!("$ /opt/rocblas-bench -f gemm -m 8 -n 4 -k 2 {end}"),
                &["1 x NN SSSS [8, 4, 1, 2]"],
            );
        }
        let both = ["1 x NN HHHS [1, 128, 1, 128]", "1 x NN HHHS [2, 128, 1, 128]"];
        check("hipblaslt-bench.exe -m 1 && hipblaslt-bench -m '2'", &both);
        check("hipblaslt-bench -m 1 hipblaslt-bench -m 2", &["two calls run into each other"]);
    }

    #[test]
    fn without_a_name_an_option_must_tell_the_program() {
        check(LOGGED, &["1 x TN HHHS [8, 4, 1, 2]"]);
        check("$BENCH -m 8 -n 4 -k 2 --transB T", &["1 x NT HHHS [8, 4, 1, 2]"]);
        check("$BENCH -m 8 -n 4 -k 2 -f gemm", &["1 x NN SSSS [8, 4, 1, 2]"]);
        check("solver -m 8 -n 4 -k 2 -f input", &[]);
        check("$BENCH -m 8 -n 4 --transB T", &[]);
    }

    #[test]
    fn a_count_stands_first_or_last_and_a_rank_is_none() {
        let counts = [
            ("    30 hipblaslt-bench", "", 30),
            ("30", "", 30),
            ("30 2: ./hipblaslt-bench", "", 30),
            ("hipblaslt-bench", ",30", 30),
            ("\"hipblaslt-bench", "\", 30", 30),
            ("30: hipblaslt-bench", "", 1),
            ("[30] hipblaslt-bench", "", 1),
            ("2026 INFO hipblaslt-bench", "", 1),
        ];
        for (before, after, count) in counts {
            check(
                &format!("{before} {LOGGED}{after}"),
                &[&format!("{count} x TN HHHS [8, 4, 1, 2]")],
            );
        }
    }

    #[test]
    fn a_letter_in_a_functions_name_gives_all_types() {
        let keys = "'transA': 'N', \"transB\": T, M: 8, N: 4, K: 2, batch_count: 3, call_count: 5";
        let entry = |function: &str| format!("- {{ rocblas_function: {function}, {keys} }}");
        check(&entry("\"rocblas_zgemm\""), &["5 x NT ZZZZ [8, 4, 1, 2]"]);
        check(&entry("rocblas_hgemm_batched_64"), &["5 x NT HHHH [8, 4, 3, 2]"]);
        check(&entry("gemm_ex"), &["it has no type of C"]);
        check(&entry("rocblas_sgemv"), &["`sgemv` is no GEMM that can be tuned"]);
        check(&format!("  2 {}", entry("rocblas_dgemm")), &["10 x NT DDDD [8, 4, 1, 2]"]);
    }

    #[test]
    fn an_entry_of_a_list_has_no_defaults_and_must_be_whole() {
        check(
            "- {rocblas_function: rocblas_sgemm, M: 8, N: 4, K: 2}",
            &["it has no transpose of A"],
        );
        check("- {function: matmul, M: 8, N: 4, K: 2", &["it is cut off"]);
        check("{'loss_function': 'mse'}", &[]);
    }

    #[test]
    fn the_type_of_a_bias_follows_from_the_others() {
        let types = [
            ("-r bf16_r", "B"),
            ("-r s --compute_type x --bias_type default", "S"),
            ("-r i8 --compute_type i", "I"),
            ("-r s --a_type f8_r --b_type bf8_r", "B"),
            ("-r f8_r", "H"),
            ("--bias_type s", "S"),
        ];
        for (options, expected) in types {
            let call = of(&format!("hipblaslt-bench -m 8 --bias_vector {options}")).remove(0);
            assert_eq!(call.unwrap().gemm.kind.epilogue.bias.unwrap().1, expected, "{options}");
        }
    }

    #[test]
    fn what_cannot_be_tuned_is_left_out() {
        for options in ["--scaleA 3 --scaleB 3", "--swizzleA", "--d_type f32_r", "-n 0", "-n $N"] {
            assert!(of(&format!("hipblaslt-bench -m 8 {options}"))[0].is_err(), "{options}");
        }
    }
}
