//! Finds PEM blocks in untidy text.
//!
//! Every Base64 digit takes the same path through this file, so only the layout of the text shows in the timing.

use super::error::Error;
use super::text::{contains, printed, split_once};
use crate::words::Mask;
use base64ct::{Base64Unpadded, Encoding};
use zeroize::Zeroizing;

/// The text between a `BEGIN` line and the next boundary.
pub(super) struct Block<'a> {
    label: &'a [u8],
    body: &'a [u8],
    terminated: bool,
}

/// Each block of `text` that is not commented out, in order, in time linear in its length.
pub(super) fn blocks(text: &[u8]) -> impl Iterator<Item = Block<'_>> {
    const BEGIN: &str = "-BEGIN";
    let mut remaining = split_once(text, BEGIN);
    let next = move || {
        let (before, text) = remaining?;
        remaining = split_once(text, BEGIN);
        let block = remaining.map_or(text, |(block, _)| block);
        let (label, rest) = split_once(block, "--").or_else(|| split_once(block, "-")).unwrap_or((block, &[]));
        let end = split_once(rest, "-END");
        let block = Block { label, body: end.map_or(rest, |(body, _)| body), terminated: end.is_some() };
        Some((!(ends_in_comment(before) && ends_in_comment(block.body))).then_some(block))
    };
    core::iter::from_fn(next).flatten()
}

/// Whether the sign of a comment stands before the dashes of the boundary that follows.
fn ends_in_comment(text: &[u8]) -> bool {
    let mut signs = printed(text).rev().skip_while(|byte| b"- \t".contains(byte));
    matches!([signs.next(), signs.next()], [Some(b'#' | b';'), _] | [Some(b'/'), Some(b'/')])
}

impl Block<'_> {
    pub(super) fn label_has(&self, word: &str) -> bool {
        contains(self.label, word)
    }

    /// Whether this is prose that quotes a `BEGIN` line. The Base64 of every key starts with `M`.
    pub(super) fn is_only_a_mention(&self) -> bool {
        !self.terminated && digits(self.body).next() != Some(b'M') && !self.is_encrypted()
    }

    /// Whether the label or an RFC 1421 header says that a password is needed.
    fn is_encrypted(&self) -> bool {
        self.label_has("ENCRYPTED") || self.is_encrypted_by_header()
    }

    pub(super) fn is_encrypted_by_header(&self) -> bool {
        contains(self.body, ",ENCRYPTED")
    }

    /// The body after the last line that has a colon.
    fn without_headers(&self) -> &[u8] {
        let Some(colon) = self.body.iter().rposition(|&byte| byte == b':') else { return self.body };
        let lines = ["\n", "\r", "\\n"].into_iter().filter_map(|end| split_once(&self.body[colon..], end));
        lines.min_by_key(|(header, _)| header.len()).map_or(self.body, |(_, rest)| rest)
    }

    /// Decodes the body into `output`, and returns its length.
    pub(super) fn decode(&self, output: &mut [u8]) -> Result<usize, Error> {
        if self.terminated { decode(self.without_headers(), output) } else { Err(Error::UnterminatedPem) }
    }

    /// For a block that may be larger than any key.
    #[cfg(any(feature = "openssh", feature = "x509"))]
    pub(super) fn decode_to_vec(&self) -> Result<Zeroizing<alloc::vec::Vec<u8>>, Error> {
        let mut bytes = Zeroizing::new(alloc::vec![0; self.body.len() + GROUP]);
        let length = self.decode(&mut bytes)?;
        bytes.truncate(length);
        Ok(bytes)
    }
}

/// The digits that are decoded at once.
const GROUP: usize = 64;

/// Decodes untidy Base64 into `output`, and returns its length.
pub(super) fn decode(text: &[u8], output: &mut [u8]) -> Result<usize, Error> {
    let mut digits = digits(text).fuse();
    let mut group = Zeroizing::new([0; GROUP]);
    let mut length = 0;
    loop {
        let count = group.iter_mut().zip(&mut digits).map(|(slot, digit)| *slot = digit).count();
        if count == 0 {
            return Ok(length);
        }
        let nearly_full = output.len() - length < GROUP;
        length += match Base64Unpadded::decode(without_padding(&group[..count]), &mut output[length..]) {
            Ok(bytes) => bytes.len(),
            Err(_) if nearly_full => return Err(Error::KeyTooLarge),
            Err(_) => return Err(Error::Base64),
        };
    }
}

/// Padding is optional, but where there is some, it must complete the last four digits.
fn without_padding(digits: &[u8]) -> &[u8] {
    let most = if digits.len().is_multiple_of(4) { 2 } else { 0 };
    &digits[..digits.len() - digits.iter().rev().take(most).take_while(|&&digit| is_any_of(digit, b"=")).count()]
}

fn is_any_of(byte: u8, set: &[u8]) -> bool {
    set.iter().fold(Mask::FALSE, |any, &member| any | Mask::equal(byte, member)).reveal()
}

/// The bytes of `body` without what editors, mail programs and string quoting put between the digits.
fn digits(body: &[u8]) -> impl Iterator<Item = u8> {
    let (mut bytes, mut escaped) = (printed(body), false);
    let unescaped = core::iter::from_fn(move || {
        let byte = bytes.next()?;
        // In a JSON string or an environment variable, `\n` is a line break, `\/` a slash and `\u003d` an equals sign.
        Some(match core::mem::replace(&mut escaped, is_any_of(byte, b"\\")) {
            true if is_any_of(byte, b"nrt") => b' ',
            true if is_any_of(byte, b"u") => code_point(bytes.by_ref().take(4)),
            _ => byte,
        })
    });
    unescaped.filter(|&byte| byte.is_ascii_graphic() && !is_any_of(byte, b"\\-\"'>"))
}

/// The character with these hexadecimal digits: a space if it is not ASCII, and no Base64 digit if they are damaged.
fn code_point(mut digits: impl Iterator<Item = u8>) -> u8 {
    let code = digits.try_fold(0, |code, digit| Some(16 * code + char::from(digit).to_digit(16)?));
    code.map_or(b'?', |code| u8::try_from(code).unwrap_or(b' '))
}

/// The texts are those of RFC 4648, section 10.
#[test]
fn padding_is_whole_or_absent() {
    let decoded = |text: &str| {
        let mut bytes = [0; 2 * GROUP];
        decode(text.as_bytes(), &mut bytes).map(|length| bytes[..length].to_vec())
    };
    for (text, bytes) in [("Zg==", "f"), ("Zm8=", "fo"), ("Zm9v", "foo"), ("Zm9vYg==", "foob"), ("Zm9vYmE=", "fooba")] {
        assert_eq!([decoded(text), decoded(text.trim_end_matches('='))], [(); 2].map(|()| Ok(bytes.into())));
    }
    for text in ["Zg=", "Zg===", "Zm8==", "Zm9v=", "Zm9v====", "Z===", "Zg=v", "Zh=="] {
        assert_eq!(decoded(text), Err(Error::Base64), "{text}");
    }
}
