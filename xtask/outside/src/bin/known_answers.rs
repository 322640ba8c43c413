//! Checks every known answer, then prints which code ran.

use outside::*;

fn main() {
    let signers = [rsa_sign, p256_sign, fourq_sign, bls_sign];
    let verifiers = [rsa_verify, p256_verify, ed25519_verify, fourq_verify, bls_verify];
    signers.iter().chain(&verifiers).for_each(|check| check());
    #[cfg(feature = "more-curves")]
    [p384_sign, p384_verify, secp256k1_sign, secp256k1_verify].iter().for_each(|check| check());

    // The address of a Thumb function is odd.
    let is_thumb = std::hint::black_box(signers[0] as usize) % 2 == 1;
    println!("{}{}", twinlane::backend_name(), if is_thumb { " as Thumb" } else { "" });
}
