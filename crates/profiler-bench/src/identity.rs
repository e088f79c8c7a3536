//! The hashes by which the database knows a thing again: MD5 in hexadecimal, as in upstream's tables.
//!
//! What goes into one must never change, or stored rows would no longer be found.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use md5::{Digest, Md5};
use serde_json::Value;

pub(crate) fn of_json(parts: &Value) -> String {
    hexadecimal(Md5::new_with_prefix(parts.to_string()))
}

/// A piece at a time, since a program with its kernels can have gigabytes.
pub(crate) fn of_file(path: &Path) -> io::Result<String> {
    let mut reader = BufReader::with_capacity(1 << 20, File::open(path)?);
    let mut hasher = Md5::new();
    loop {
        let piece = reader.fill_buf()?;
        if piece.is_empty() {
            return Ok(hexadecimal(hasher));
        }
        hasher.update(piece);
        let length = piece.len();
        reader.consume(length);
    }
}

fn hexadecimal(hasher: Md5) -> String {
    hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_identity_is_the_md5_of_the_compact_json_or_of_the_bytes() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        std::fs::write(&path, "[1,2]").unwrap();
        assert_eq!(of_file(&path).unwrap(), "f79408e5ca998cd53faf44af31e6eb45");
        assert_eq!(of_json(&serde_json::json!([1, 2])), of_file(&path).unwrap());
    }
}
