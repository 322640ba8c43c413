//! Finds PEM blocks in untidy text.
//!
//! Every Base64 digit takes the same path through this file, so only the layout of the text shows in the timing.

use super::error::Error;
use super::text::{printed, split_once};
use crate::words::Mask;
use base64ct::{Base64, Base64Unpadded, Encoding};
use zeroize::Zeroizing;

/// The text between a `BEGIN` line and the next boundary.
pub(super) struct Block<'a> {
    label: &'a [u8],
    body: &'a [u8],
    terminated: bool,
}

/// Each block of `text`, in order, in time linear in its length.
pub(super) fn blocks(text: &[u8]) -> impl Iterator<Item = Block<'_>> {
    const BEGIN: &str = "-BEGIN ";
    let mut remaining = split_once(text, BEGIN).map(|(_, after)| after);
    core::iter::from_fn(move || {
        let text = remaining?;
        let next = split_once(text, BEGIN);
        remaining = next.map(|(_, after)| after);
        let block = next.map_or(text, |(before, _)| before);
        let (label, rest) = split_once(block, "-").unwrap_or((block, &[]));
        let end = split_once(rest, "-END ");
        Some(Block { label, body: end.map_or(rest, |(body, _)| body), terminated: end.is_some() })
    })
}

impl Block<'_> {
    pub(super) fn label_has(&self, words: &str) -> bool {
        split_once(self.label, words).is_some()
    }

    /// Whether this is prose that quotes a `BEGIN` line. The Base64 of every key starts with `M`.
    pub(super) fn is_only_a_mention(&self) -> bool {
        !self.terminated && digits(self.body).next() != Some(b'M') && !self.is_encrypted()
    }

    /// Whether the label or an RFC 1421 header says that a password is needed.
    fn is_encrypted(&self) -> bool {
        self.label_has("ENCRYPTED") || split_once(self.body, ",ENCRYPTED").is_some()
    }

    /// Decodes the body into `output`, and returns its length.
    pub(super) fn decode(&self, output: &mut [u8]) -> Result<usize, Error> {
        if self.is_encrypted() {
            return Err(Error::Encrypted);
        }
        if !self.terminated {
            return Err(Error::UnterminatedPem);
        }
        let mut digits = digits(self.body).fuse();
        let mut group = Zeroizing::new([0; 64]);
        let mut length = 0;
        loop {
            let count = group.iter_mut().zip(&mut digits).map(|(slot, digit)| *slot = digit).count();
            if count == 0 {
                return Ok(length);
            }
            let nearly_full = output.len() - length < group.len();
            let decode = if count % 4 == 0 { Base64::decode } else { Base64Unpadded::decode };
            length += match decode(&group[..count], &mut output[length..]) {
                Ok(bytes) => bytes.len(),
                Err(_) if nearly_full => return Err(Error::KeyTooLarge),
                Err(_) => return Err(Error::Base64),
            };
        }
    }
}

/// The bytes of `body` without what editors, mail programs and string quoting put between the digits.
fn digits(body: &[u8]) -> impl Iterator<Item = u8> {
    let mut escaped = false;
    printed(body).filter(move |&byte| {
        let is_any_of = |set: &[u8]| set.iter().fold(Mask::FALSE, |any, &c| any | Mask::equal(byte, c)).reveal();
        // `\n` in a JSON string or an environment variable is a line break, and `\/` is a slash.
        let is_escape_letter = core::mem::replace(&mut escaped, is_any_of(b"\\")) && is_any_of(b"nrt");
        byte.is_ascii_graphic() && !is_escape_letter && !is_any_of(b"\\-\"'>")
    })
}
