//! Bytes to text, keeping note of what was wrong with them.

/// Why a file's bytes are not plain UTF-8 text of a tolerable size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    TooLarge,
    Binary,
    Utf16,
    /// The first byte that is not UTF-8, and where its stand-in is in the text.
    StrayByte {
        byte: u8,
        offset: usize,
    },
}

/// Decodes as well as it can, so that a wrong encoding does not hide a file's other faults.
pub(crate) fn decode(bytes: Vec<u8>) -> (String, Option<Flaw>) {
    match bytes.as_slice() {
        [0xff, 0xfe, rest @ ..] => (utf16(rest, u16::from_le_bytes), Some(Flaw::Utf16)),
        [0xfe, 0xff, rest @ ..] => (utf16(rest, u16::from_be_bytes), Some(Flaw::Utf16)),
        [1..=127, 0, 1..=127, 0, 1..=127, 0, ..] => {
            (utf16(&bytes, u16::from_le_bytes), Some(Flaw::Utf16))
        }
        all if all.contains(&0) => (String::new(), Some(Flaw::Binary)),
        _ => match String::from_utf8(bytes) {
            Ok(text) => (text, None),
            Err(error) => {
                let offset = error.utf8_error().valid_up_to();
                let byte = error.as_bytes()[offset];
                let text = String::from_utf8_lossy(error.as_bytes()).into_owned();
                (text, Some(Flaw::StrayByte { byte, offset }))
            }
        },
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units)
}
