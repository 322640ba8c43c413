//! Verifies a Groth16 proof on alt_bn128 from the three JSON files that snarkjs writes.
//!
//!     cargo run --example groth16 --features alt_bn128 -- verification_key.json public.json proof.json
//!
//! Exits with 0 for a valid proof, 1 for an invalid one and 2 for input that cannot be used.

use ff::PrimeField;
use group::{Curve, Group};
use num_bigint::BigUint;
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use twinlane::pairing::alt_bn128::{G1Affine, G1Projective, G2Affine, Gt, Scalar};

const INTEGER_BYTES: usize = 32;
const INTEGER_DIGITS: usize = 78;

fn integer(value: &Value) -> Result<BigUint, String> {
    let digits = value.as_str().filter(|text| text.len() <= INTEGER_DIGITS && text.bytes().all(|c| c.is_ascii_digit()));
    let number = digits.and_then(|digits| digits.parse::<BigUint>().ok());
    number.filter(|n| n.bits() <= 256).ok_or_else(|| "expected a decimal string of at most 256 bits".into())
}

fn list<const N: usize>(value: &Value) -> Result<&[Value; N], String> {
    value.as_array().and_then(|items| items.as_slice().try_into().ok()).ok_or_else(|| format!("expected a list of {N}"))
}

/// Big-endian bytes of an element of Fp, or of Fp2 with the imaginary part moved to the front.
fn coordinate(value: &Value) -> Result<Vec<u8>, String> {
    if value.is_array() {
        let [real, imaginary] = list(value)?;
        return Ok([padded(&integer(imaginary)?), padded(&integer(real)?)].concat());
    }
    Ok(padded(&integer(value)?))
}

fn padded(number: &BigUint) -> Vec<u8> {
    let bytes = number.to_bytes_be();
    [vec![0; INTEGER_BYTES - bytes.len()], bytes].concat()
}

/// snarkjs writes `[x, y, 1]`, and `[0, 1, 0]` for the identity.
fn uncompressed(value: &Value) -> Result<Vec<u8>, String> {
    let [x, y, z] = list(value)?;
    let (x, y) = (coordinate(x)?, coordinate(y)?);
    match BigUint::from_bytes_be(&coordinate(z)?).bits() {
        0 => Ok(vec![0; x.len() + y.len()]),
        1 => Ok([x, y].concat()),
        _ => Err("the third coordinate must be 0 or 1".into()),
    }
}

fn point<P>(name: &str, value: &Value, decode: fn(&[u8]) -> Result<P, twinlane::pairing::Error>) -> Result<P, String> {
    let bytes = uncompressed(value).map_err(|error| format!("{name}: {error}"))?;
    decode(&bytes).map_err(|error| format!("{name}: {error}"))
}

fn g1(file: &Value, name: &str) -> Result<G1Affine, String> {
    point(name, &file[name], G1Affine::decode_uncompressed)
}

fn g2(file: &Value, name: &str) -> Result<G2Affine, String> {
    point(name, &file[name], G2Affine::decode_uncompressed)
}

/// Reducing an input instead of refusing it would let one proof stand for both x and x + r.
fn public_input(value: &Value) -> Result<Scalar, String> {
    let number = integer(value).map_err(|error| format!("public input: {error}"))?;
    let order = BigUint::parse_bytes(Scalar::MODULUS.trim_start_matches("0x").as_bytes(), 16);
    let scalar = Scalar::from_str_vartime(&number.to_string()).filter(|_| order.is_some_and(|order| number < order));
    scalar.ok_or_else(|| format!("public input {number} is not below the group order"))
}

/// Whether `e(A, B) = e(alpha, beta) e(inputs, gamma) e(C, delta)`.
pub fn verify(key: &Value, public: &Value, proof: &Value) -> Result<bool, String> {
    if key["protocol"] != "groth16" || key["curve"] != "bn128" {
        return Err(r#"the verification key must have the protocol "groth16" and the curve "bn128""#.into());
    }
    let bases = key["IC"].as_array().ok_or("the verification key has no list IC")?.iter();
    let bases = bases.map(|base| point("IC", base, G1Affine::decode_uncompressed)).collect::<Result<Vec<_>, _>>()?;
    let (constant, bases) = bases.split_first().ok_or("the list IC is empty")?;
    let inputs = public.as_array().ok_or("the public inputs are not a list")?;
    let inputs = inputs.iter().map(public_input).collect::<Result<Vec<_>, _>>()?;
    let sum = G1Projective::sum_of_multiples_vartime(bases, &inputs)
        .map_err(|_| format!("the key takes {} public inputs, not {}", bases.len(), inputs.len()))?;

    let product = Gt::product_of_pairings([
        (-g1(proof, "pi_a")?, g2(proof, "pi_b")?),
        (g1(key, "vk_alpha_1")?, g2(key, "vk_beta_2")?),
        ((sum + constant).to_affine(), g2(key, "vk_gamma_2")?),
        (g1(proof, "pi_c")?, g2(key, "vk_delta_2")?),
    ]);
    Ok(product.is_identity().into())
}

fn read(path: &Path) -> Result<Value, String> {
    let text = std::fs::read_to_string(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    let text = text.trim_start_matches('\u{feff}');
    serde_json::from_str(text).map_err(|error| format!("{} is not JSON: {error}", path.display()))
}

/// Takes the files in the order that `snarkjs groth16 verify` does.
pub fn verify_files(paths: &[PathBuf]) -> Result<bool, String> {
    match paths {
        [key, public, proof] => verify(&read(key)?, &read(public)?, &read(proof)?),
        _ => Err("usage: groth16 verification_key.json public.json proof.json".into()),
    }
}

fn main() -> ExitCode {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    match verify_files(&paths) {
        Ok(valid) => {
            println!("the proof is {}", if valid { "valid" } else { "INVALID" });
            ExitCode::from(u8::from(!valid))
        }
        Err(error) => {
            eprintln!("groth16: {error}");
            ExitCode::from(2)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{verify, verify_files};
    use serde_json::{Value, json};
    use std::path::{Path, PathBuf};

    fn paths() -> [PathBuf; 3] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/pairing/groth16");
        ["verification_key.json", "public.json", "proof.json"].map(|name| folder.join(name))
    }

    /// Verifies after changing the key, the public inputs or the proof.
    fn changed(change: impl FnOnce(&mut [Value; 3])) -> Result<bool, String> {
        let mut files = paths().map(|path| super::read(&path).unwrap());
        change(&mut files);
        verify(&files[0], &files[1], &files[2])
    }

    fn assert_refused(outcome: Result<bool, String>, cause: &str) {
        assert!(outcome.as_ref().is_err_and(|error| error.contains(cause)), "{outcome:?} lacks {cause:?}");
    }

    #[test]
    fn its_proof_verifies_only_for_its_inputs() {
        assert_eq!(verify_files(&paths()), Ok(true));
        assert_eq!(changed(|[_, public, _]| public[0] = json!("36")), Ok(false));
        assert_eq!(changed(|[_, public, _]| *public = json!(["5", "35"])), Ok(false));
        assert_eq!(changed(|[_, _, proof]| proof["pi_c"] = proof["pi_a"].clone()), Ok(false));
        assert_eq!(changed(|[_, _, proof]| proof["pi_a"] = json!(["0", "1", "0"])), Ok(false));
    }

    #[test]
    fn a_proof_for_x_fails_for_x_plus_r() {
        // The group order, from EIP-197.
        let r = "21888242871839275222246405745257275088548364400416034343698204186575808495617";
        let aliased = r.parse::<num_bigint::BigUint>().unwrap() + 35_u8;
        assert_refused(changed(|[_, public, _]| public[0] = json!(aliased.to_string())), "not below the group order");
    }

    #[test]
    fn bad_files_are_refused_with_their_cause() {
        assert_refused(changed(|[_, public, _]| *public = json!(["35"])), "takes 2 public inputs, not 1");
        assert_refused(changed(|[key, ..]| key["curve"] = json!("bls12381")), "bn128");
        assert_refused(changed(|[key, ..]| key["IC"] = json!([])), "IC is empty");
        assert_refused(changed(|[_, _, proof]| proof["pi_a"][1] = json!("1")), "pi_a: the point is not on the curve");
        assert_refused(changed(|[_, _, proof]| proof["pi_b"] = Value::Null), "pi_b: expected a list");
        for input in [json!(""), json!("-1"), json!("0x23"), json!(35), json!("9".repeat(78))] {
            assert_refused(changed(|[_, public, _]| public[0] = input), "decimal string");
        }
        let [key, public, proof] = paths();
        assert_refused(verify_files(&[]), "usage");
        assert_refused(
            verify_files(&[key.with_file_name("missing.json"), public.clone(), proof.clone()]),
            "cannot read",
        );
        assert_refused(verify_files(&[key.with_file_name("cubic.circom"), public, proof]), "not JSON");
    }
}
