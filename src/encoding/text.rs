//! Reads a file as its printed ASCII characters, whatever else lies between them.
//!
//! PEM needs no other characters, so this one scan reads ASCII, UTF-8, UTF-16 and UTF-32 without telling them apart.

fn is_printed(byte: &u8) -> bool {
    byte.is_ascii_graphic() || byte.is_ascii_whitespace()
}

pub(super) fn printed(text: &[u8]) -> impl DoubleEndedIterator<Item = u8> {
    text.iter().copied().filter(is_printed)
}

/// For the crates that read a format from a string.
#[cfg(any(feature = "jwk", feature = "openssh"))]
pub(super) fn to_string(text: &[u8]) -> zeroize::Zeroizing<alloc::string::String> {
    // A string that grew would leave copies behind.
    let mut string = zeroize::Zeroizing::new(alloc::string::String::with_capacity(text.len()));
    string.extend(printed(text).map(char::from));
    string
}

/// Splits `text` around the first `marker`, in either case.
///
/// To be used on secrets, the marker must start with a byte that is no Base64 digit.
#[inline(never)]
pub(super) fn split_once<'a>(text: &'a [u8], marker: &str) -> Option<(&'a [u8], &'a [u8])> {
    let first = *marker.as_bytes().first()?;
    let (lower, upper) = (first.to_ascii_lowercase(), first.to_ascii_uppercase());
    (0..text.len()).filter(|&start| text[start] == lower || text[start] == upper).find_map(|start| {
        let mut rest = text[start..].iter();
        let comes_next =
            |expected: &u8| rest.find(|byte| is_printed(byte)).is_some_and(|byte| byte.eq_ignore_ascii_case(expected));
        marker.as_bytes().iter().all(comes_next).then(|| (&text[..start], rest.as_slice()))
    })
}

pub(super) fn contains(text: &[u8], marker: &str) -> bool {
    split_once(text, marker).is_some()
}
