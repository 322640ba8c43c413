//! Reads a file as its printed ASCII characters, whatever else lies between them.
//!
//! PEM needs no other characters, so this one scan reads ASCII, UTF-8, UTF-16 and UTF-32 without telling them apart.

fn is_printed(byte: &u8) -> bool {
    byte.is_ascii_graphic() || byte.is_ascii_whitespace()
}

pub(super) fn printed(text: &[u8]) -> impl Iterator<Item = u8> {
    text.iter().copied().filter(is_printed)
}

/// Splits `text` around the first `marker`, which must start with a byte that is no Base64 digit to be used on secrets.
pub(super) fn split_once<'a>(text: &'a [u8], marker: &str) -> Option<(&'a [u8], &'a [u8])> {
    let first = marker.as_bytes().first()?;
    (0..text.len()).filter(|&start| text[start] == *first).find_map(|start| {
        let mut rest = text[start..].iter();
        let is_found = marker.as_bytes().iter().all(|expected| rest.find(|byte| is_printed(byte)) == Some(expected));
        is_found.then(|| (&text[..start], rest.as_slice()))
    })
}
