//! Keeping two of our commands from writing into one folder at the same moment.
//!
//! The folder is locked and not the file, since a write puts a new file in the old one's place.

use std::collections::BTreeSet;
use std::fs::{File, TryLockError};
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::WriteError;

/// A write holds its locks for milliseconds.
const PATIENCE: Duration = Duration::from_secs(20);
const PAUSE: Duration = Duration::from_millis(2);

/// Locks the folders until the result is dropped. Their fixed order rules out a deadlock.
///
/// Windows and some cluster file systems cannot lock a folder. There a write relies on comparing
/// each file with what was read, just before it is replaced.
pub(super) fn lock_folders(folders: &BTreeSet<&Path>) -> Result<Vec<File>, WriteError> {
    let began = Instant::now();
    let mut locks = Vec::new();
    for &folder in folders {
        let Ok(handle) = File::open(folder) else { continue };
        while let Err(TryLockError::WouldBlock) = handle.try_lock() {
            if began.elapsed() > PATIENCE {
                return Err(WriteError::Locked(folder.to_owned()));
            }
            sleep(PAUSE);
        }
        locks.push(handle);
    }
    Ok(locks)
}
