//! One pass over a run's log, which keeps only what tells how the run went.

use std::io::{self, Read};
use std::time::SystemTime;

use aho_corasick::AhoCorasick;
use gfxspec_lines::Piece;

use super::cause::{Cause, FATAL_SIGNS, message};

/// Upstream prints these as it starts a group, starts on the logic, and has written that.
const GROUP_STARTS: &str = "# Converting Config";
const ANALYSIS_STARTS: &str = "# Analysing data";
pub(crate) const ANALYSIS_ENDS: &str = "# Finish Analysing";
/// Before the seconds since the run began, at the end of each group.
const ELAPSED: &str = "End - ";
const CLIENT_EXIT: &str = "clientExit=";

/// What a log says.
#[derive(Debug, Default)]
pub(super) struct Log {
    pub(super) timed: u64,
    pub(super) wrong: u64,
    pub(super) progress: Option<[u64; 2]>,
    /// The last that it gives.
    pub(super) seconds: Option<f64>,
    /// The greatest. A run that only recovers the logic adds a short time of its own.
    pub(super) most_seconds: Option<f64>,
    /// How long the earlier groups were timed for.
    earlier_timing: f64,
    /// The first and the last time stamp of the current group.
    stamps: Option<[SystemTime; 2]>,
    /// For each fatal cause, the first line that shows it.
    fatal: Vec<(Cause, String)>,
    first_wrong_row: Option<String>,
    first_client_error: Option<String>,
    has_logic: bool,
    /// Whether a client's exit is the last step that it shows.
    ends_at_client: bool,
}

impl Log {
    pub(super) fn read(log: impl Read) -> io::Result<Self> {
        let mut phrases = FATAL_SIGNS.map(|(phrase, _)| phrase).to_vec();
        phrases.extend([GROUP_STARTS, ANALYSIS_STARTS, ANALYSIS_ENDS, ELAPSED]);
        let searcher = AhoCorasick::new(&phrases).map_err(io::Error::other)?;
        let mut read = Self::default();
        gfxspec_lines::for_each_piece(log, |piece| {
            read.take_start(piece);
            for found in searcher.find_iter(piece.text) {
                read.take_phrase(phrases[found.pattern()], piece.text, found.start());
            }
        })?;
        Ok(read)
    }

    fn take_start(&mut self, piece: Piece<'_>) {
        let line = piece.text;
        if !piece.starts_line {
            return;
        }
        if let Some(progress) = progress_of_row(line) {
            self.progress = Some(progress);
            self.take_row(line);
        } else if line.starts_with(CLIENT_EXIT) {
            self.ends_at_client = true;
            if line.contains("(ERROR)") {
                self.first_client_error.get_or_insert_with(|| message(line, 0));
            }
        }
    }

    fn take_row(&mut self, row: &str) {
        if row.contains(",PASSED,") || row.contains(",NO_CHECK,") {
            self.timed += 1;
        } else if row.contains(",FAILED,") || row.contains(",INVALID,") {
            self.wrong += 1;
            self.first_wrong_row.get_or_insert_with(|| message(row, 0));
        }
        if let Some((_, last_cell)) = row.rsplit_once(',')
            && let Ok(stamp) = humantime::parse_rfc3339_weak(last_cell.trim())
        {
            let [_, last] = self.stamps.get_or_insert([stamp; 2]);
            *last = stamp;
        }
    }

    /// `phrase` stands in the line at `start`.
    fn take_phrase(&mut self, phrase: &str, line: &str, start: usize) {
        match phrase {
            GROUP_STARTS => {
                self.earlier_timing = self.timing_seconds();
                self.stamps = None;
                self.progress = None;
                self.ends_at_client = false;
            }
            ANALYSIS_STARTS => self.ends_at_client = false,
            ANALYSIS_ENDS => self.has_logic = true,
            ELAPSED => self.take_seconds(&line[start + ELAPSED.len()..]),
            _ => self.take_fatal_sign(phrase, line, start),
        }
    }

    /// The text starts as `275.703s` does.
    fn take_seconds(&mut self, text: &str) {
        if let Some((number, _)) = text.split_once('s')
            && let Ok(seconds) = number.parse::<f64>()
            && seconds.is_finite()
        {
            self.seconds = Some(seconds);
            self.most_seconds = Some(seconds.max(self.most_seconds.unwrap_or(0.0)));
        }
    }

    fn take_fatal_sign(&mut self, phrase: &str, line: &str, start: usize) {
        // "120 valid solutions" are not none.
        if phrase.starts_with('0') && line[..start].ends_with(|last: char| last.is_ascii_digit()) {
            return;
        }
        for (sign, cause) in FATAL_SIGNS {
            if sign == phrase && self.line_of(cause).is_none() {
                self.fatal.push((cause, message(line, start)));
            }
        }
    }

    fn line_of(&self, cause: Cause) -> Option<&String> {
        let (_, line) = self.fatal.iter().find(|(known, _)| *known == cause)?;
        Some(line)
    }

    /// Over all groups, the time from the first row to the last.
    pub(super) fn timing_seconds(&self) -> f64 {
        let Some([first, last]) = self.stamps else { return self.earlier_timing };
        self.earlier_timing + last.duration_since(first).unwrap_or_default().as_secs_f64()
    }

    /// Whether the log alone shows that the run is over.
    pub(super) fn has_ended(&self) -> bool {
        self.has_logic || self.ends_at_client || self.line_of(Cause::Error).is_some()
    }

    /// Why a run that has ended failed, with the line that shows it.
    pub(super) fn cause(&self, has_bad_exit: bool) -> Option<(Cause, Option<String>)> {
        for (_, cause) in FATAL_SIGNS {
            if let Some(line) = self.line_of(cause) {
                return Some((cause, Some(line.clone())));
            }
        }
        // Wrong kernels were allowed, or the logic was recovered since.
        if self.wrong > 0 && self.has_logic {
            return None;
        }
        if self.wrong > 0 && self.progress.is_some_and(|[done, all]| done == all) {
            return Some((Cause::WrongResults, self.first_wrong_row.clone()));
        }
        if self.first_client_error.is_some() || has_bad_exit {
            return Some((Cause::Error, self.first_client_error.clone()));
        }
        None
    }
}

/// A row starts `run,p/P,j/J,`: problem p of 0 to P, and solution j of 0 to J.
fn progress_of_row(line: &str) -> Option<[u64; 2]> {
    let (run, rest) = line.split_once(',')?;
    number(run)?;
    let (problems, rest) = rest.split_once(',')?;
    let (solutions, _) = rest.split_once(',')?;
    let [problem, last_problem] = fraction(problems)?;
    let [solution, last_solution] = fraction(solutions)?;
    let each = last_solution + 1;
    Some([problem * each + solution + 1, (last_problem + 1) * each])
}

fn fraction(text: &str) -> Option<[u64; 2]> {
    let (at, last) = text.split_once('/')?;
    Some([number(at)?, number(last)?])
}

/// The client counts in an `int`, so no product of two overflows here.
fn number(text: &str) -> Option<u64> {
    u64::try_from(text.parse::<i32>().ok()?).ok()
}
