//! The contracts of EIP-2537.

use crate::common::be_bytes;
use crate::pairing::support::{CURVES, bytes, integer, items, parse, text};
use twinlane::pairing::{Error, eip2537};

fn call(contract: &str, input: &[u8]) -> Result<Vec<u8>, Error> {
    macro_rules! by_name {
        ($($name:ident)*) => {
            match contract {
                $(stringify!($name) => eip2537::$name(input).map(Vec::from),)*
                _ => panic!("no contract is called {contract}"),
            }
        };
    }
    by_name!(g1_add g1_msm g2_add g2_msm map_fp_to_g1 map_fp2_to_g2 pairing_check)
}

/// Each one's contract, input and output.
fn recorded() -> Vec<(String, Vec<u8>, Vec<u8>)> {
    let calls = parse(include_str!("../data/pairing/eip2537.json"));
    items(&calls)
        .iter()
        .map(|call| (text(&call["contract"]).into(), bytes(&call["input"]), bytes(&call["output"])))
        .collect()
}

#[test]
fn results_equal_the_recorded_ones() {
    assert_eq!(recorded().len(), 23);
    for (index, (contract, input, output)) in recorded().into_iter().enumerate() {
        assert_eq!(call(&contract, &input), Ok(output), "call {index}, of {contract}");
    }
}

#[test]
fn wrong_lengths_padding_and_points_fail() {
    let p = be_bytes(&integer(&CURVES["pairing"]["bls12_381"]["p"]), 64);
    for (contract, input, _) in recorded() {
        for input in [&[], &input[1..], &[&input[..], &[0]].concat()[..]] {
            assert!(matches!(call(&contract, input), Err(Error::WrongLength { .. })), "{contract}");
        }
        let with_start = |start: &[u8]| call(&contract, &[start, &input[start.len()..]].concat());
        assert_eq!([with_start(&[1]), with_start(&p)], [const { Err(Error::NotCanonical) }; 2], "{contract}");
        if !contract.starts_with("map") {
            assert_eq!(with_start(&be_bytes(&3_u8.into(), 64)), Err(Error::NotOnCurve), "{contract}");
        }
    }
}

#[test]
fn only_additions_take_points_outside_the_subgroup() {
    let calls = recorded();
    let (first, second) = (&calls[4].1[..128], &calls[14].1[..256]);
    for (contract, pieces) in [
        ("g1_msm", [first, &[0; 32]]),
        ("g2_msm", [second, &[0; 32]]),
        ("pairing_check", [first, &[0; 256]]),
        ("pairing_check", [&[0; 128], second]),
    ] {
        assert_eq!(call(contract, &pieces.concat()), Err(Error::NotInSubgroup), "{contract}");
    }
}

#[test]
fn a_long_sum_counts_every_term() {
    let term = |factor: u8| [&recorded()[0].1[..128], &be_bytes(&factor.into(), 32)].concat();
    assert_eq!(call("g1_msm", &term(1).repeat(130)).unwrap(), call("g1_msm", &term(130)).unwrap());
}
