//! Bytes to text, keeping note of what was wrong with them.

use encoding_rs::{Encoding, UTF_8};

/// Why a file's bytes are not plain UTF-8 text of a tolerable size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    TooLarge {
        mib: usize,
    },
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
    // A byte order mark tells UTF-8 or UTF-16. UTF-16 without one counts as binary.
    if let Some((encoding, _)) = Encoding::for_bom(&bytes)
        && encoding != UTF_8
    {
        let (text, _) = encoding.decode_with_bom_removal(&bytes);
        return (text.into_owned(), Some(Flaw::Utf16));
    }
    if bytes.contains(&0) {
        return (String::new(), Some(Flaw::Binary));
    }
    // The standard library keeps the buffer, and says where the first bad byte is.
    match String::from_utf8(bytes) {
        Ok(text) => (text, None),
        Err(error) => {
            let offset = error.utf8_error().valid_up_to();
            let byte = error.as_bytes()[offset];
            let text = String::from_utf8_lossy(error.as_bytes()).into_owned();
            (text, Some(Flaw::StrayByte { byte, offset }))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(bytes: &[u8], text: &str, flaw: Flaw) {
        assert_eq!(decode(bytes.to_vec()), (text.to_owned(), Some(flaw)));
    }

    #[test]
    fn marked_utf16_is_read_in_either_byte_order() {
        check(b"\xff\xfek\0\xe9\0", "ké", Flaw::Utf16);
        check(b"\xfe\xff\0k\0\xe9", "ké", Flaw::Utf16);
    }

    #[test]
    fn unmarked_utf16_is_binary() {
        check(b"k\0e\0y\0:\0", "", Flaw::Binary);
    }

    #[test]
    fn the_first_byte_of_latin_1_is_noted() {
        check(b"k\xe9 \xb5", "k\u{fffd} \u{fffd}", Flaw::StrayByte { byte: 0xe9, offset: 1 });
    }
}
