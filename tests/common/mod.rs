//! Helpers that the suites share.
#![allow(dead_code, reason = "each set of features uses its own share")]

pub mod backend;
pub mod cases;
pub mod openssl;
pub mod rng;

pub use backend::assert_expected_backend;

/// Decodes hexadecimal, with or without `0x`, whitespace or a leading zero.
pub fn unhex(text: &str) -> Vec<u8> {
    let digits: String = text.trim().trim_start_matches("0x").split_whitespace().collect();
    hex::decode(format!("{}{digits}", "0".repeat(digits.len() % 2))).expect("hexadecimal digits")
}

/// `value` in big-endian order, padded on the left to `length` bytes.
pub fn be_bytes(value: &num_bigint::BigUint, length: usize) -> Vec<u8> {
    let mut bytes = value.to_bytes_le();
    assert!(bytes.len() <= length, "{value:x} does not fit {length} bytes");
    bytes.resize(length, 0);
    bytes.reverse();
    bytes
}
