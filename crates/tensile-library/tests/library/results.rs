//! The winners of a run, and the values that won.

use tensile_library::results::{Leftover, Results, ResultsError};
use test_support::Folder;

const HEADINGS: &str = "GFlops, SizeI, SizeJ, LDD, TotalFlops";

fn read(files: &str) -> (Results, Folder) {
    let folder = Folder::with_files(&files.replace('@', HEADINGS));
    (Results::read(&[folder.path().to_owned()]).expect("a folder"), folder)
}

/// Each size as its M, its winner, the two best figures, and how many were timed.
#[track_caller]
fn check(files: &str, expected: &[&str]) {
    let mut winners = Vec::new();
    for one in read(files).0.winners() {
        let figures = [one.gflops, one.runner_up].map(|figure| figure.unwrap_or(0.0));
        winners.push(format!(
            "{} {} {figures:?} {}",
            one.size[0],
            one.name.unwrap_or_default(),
            one.timed
        ));
    }
    assert_eq!(winners, expected);
}

#[test]
fn only_a_figure_above_zero_was_timed() {
    let files = "# file: P_00.csv\n@, a, b, c\n0, 8, 8, 8, 1, -1, 0, \n1, 9, 8, 8, 1, 2, 3, -1\n";
    check(files, &["8  [0.0, 0.0] 0", "9 b [3.0, 2.0] 2"]);
}

#[test]
fn a_solution_counts_with_its_best_row_and_the_earlier_wins_a_tie() {
    let first = "# file: P_00.csv\n@, a, b\n0, 8, 8, 8, 1, 1, 2\n1, 8, 8, 8, 1, 5, 1\n";
    let second =
        "# file: P_01_CSVWinner.csv\n@, WinnerGFlops, WinnerName, c\r\n0, 8, 8, 8, 1, 5, c, 5\r\n";
    check(&format!("{first}{second}"), &["8 a [5.0, 5.0] 3"]);
}

#[test]
fn copies_and_other_tables_are_passed_over() {
    check(
        "# file: 1_BenchmarkProblems/P_00.csv\n@, a\n0, 8, 8, 8, 1, 1\n# file: notes_1.csv\nname, time\n",
        &[],
    );
}

#[test]
fn what_a_stopped_run_leaves_is_named_and_hides_nothing() {
    let (results, _folder) = read(
        "# file: P_00.csv\n@, a, b\n0, 8, 8, 8, 1, 1, 2\n1, 9, 8, 8, 1, 1# file: P_01.csv\n# file: P_02.csv\nGFl",
    );
    assert!(matches!(
        results.leftovers[..],
        [Leftover::ShortRow(_, 3), Leftover::Empty(_), Leftover::Empty(_)]
    ));
    assert_eq!(results.winners().len(), 1);
}

#[test]
fn a_values_share_is_its_best_figure_against_the_winners() {
    let timings = "# file: P_00.csv\n@, a, b, c\n0, 8, 8, 8, 1, 4, 1, 0\n1, 9, 8, 8, 1, -1, 2, 0\n";
    let solutions = "# file: P_00.yaml\n- MinimumRequiredVersion: 5.0.0\n- ProblemSizes: []\n\
        - {DepthU: 32, InnerUnroll: 1}\n- {DepthU: 64, InnerUnroll: 1}\n- {DepthU: 128, InnerUnroll: 2}\n";
    let (results, folder) = read(&format!("{timings}{solutions}"));
    let shares = results.shares().unwrap();
    let shares: Vec<_> =
        shares.iter().map(|one| (one.value.to_string(), one.wins, one.best, one.worst)).collect();
    assert_eq!(shares, [("32".to_owned(), 1, 1.0, 0.0), ("64".to_owned(), 1, 1.0, 0.25)]);

    folder.change("P_00.yaml", "- {DepthU: 128, InnerUnroll: 2}\n", "");
    assert!(matches!(results.shares(), Err(ResultsError::OtherSolutions(_, 2, 3))));
}
