//! Helpers that the suites share.
#![allow(dead_code, reason = "each set of features uses its own share")]

pub mod openssl;
pub mod rng;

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

/// Fails unless the backend that runs is the one named by `TWINLANE_EXPECT_BACKEND`, when that is set.
pub fn assert_expected_backend() {
    let running = twinlane::backend_name();
    match std::env::var("TWINLANE_EXPECT_BACKEND") {
        Ok(expected) => assert_eq!(running, expected),
        Err(_) => assert!(["portable", "armv7-neon", "aarch64-neon"].contains(&running)),
    }
}
