//! The end of what a job prints. The rest is read and dropped, so it needs no memory and no disk.

use std::io::{PipeReader, Read};
use std::os::fd::AsFd;
use std::thread::sleep;
use std::time::Duration;

use nix::poll::{PollFd, PollFlags, poll};

const WAIT_MILLISECONDS: u8 = 5;
const LAST_BYTES: usize = 8 << 10;
const LAST_LINES: usize = 20;
/// What a pipe holds on Linux.
const PIPE_BYTES: usize = 64 << 10;

pub(super) struct Tail {
    /// `None` once all writers have closed it.
    pipe: Option<PipeReader>,
    buffer: Vec<u8>,
    kept: Vec<u8>,
}

impl Tail {
    pub(super) fn new(pipe: PipeReader) -> Self {
        Self { pipe: Some(pipe), buffer: vec![0; PIPE_BYTES], kept: Vec::new() }
    }

    /// Waits a moment at most. It wakes as soon as there is output, so the job does not stall.
    pub(super) fn read_or_wait(&mut self) {
        if self.pipe.is_none() {
            sleep(Duration::from_millis(WAIT_MILLISECONDS.into()));
        }
        self.read(WAIT_MILLISECONDS);
    }

    pub(super) fn last_lines(mut self) -> String {
        // A job can enlarge its pipe to 1 MiB.
        for _ in 0..16 {
            self.read(0);
        }
        let text = String::from_utf8_lossy(&self.kept);
        let lines: Vec<&str> = text.lines().collect();
        lines[lines.len().saturating_sub(LAST_LINES)..].join("\n")
    }

    fn read(&mut self, milliseconds: u8) {
        let Some(pipe) = &mut self.pipe else { return };
        // A signal ends the wait with an error, and the caller then looks at its flag.
        let mut watched = [PollFd::new(pipe.as_fd(), PollFlags::POLLIN)];
        if poll(&mut watched, milliseconds) != Ok(1) {
            return;
        }
        let count = pipe.read(&mut self.buffer).unwrap_or(0);
        if count == 0 {
            self.pipe = None;
            return;
        }
        self.kept.extend_from_slice(&self.buffer[count.saturating_sub(LAST_BYTES)..count]);
        self.kept.drain(..self.kept.len().saturating_sub(LAST_BYTES));
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn only_the_end_of_a_long_output_is_kept() {
        let (reader, mut writer) = std::io::pipe().unwrap();
        let job = std::thread::spawn(move || {
            for number in 0..100_000 {
                writeln!(writer, "line {number}").unwrap();
            }
        });
        let mut tail = Tail::new(reader);
        while !job.is_finished() {
            tail.read_or_wait();
            assert!(tail.kept.len() <= LAST_BYTES);
        }
        let lines = tail.last_lines();
        assert!(lines.starts_with("line 99980\n") && lines.ends_with("line 99999"), "{lines}");
    }
}
