//! One source, compiled against another crate and against this one, gives the same results.

mod bls12_381;
mod curves;
mod dalek;
mod rsa;

type Transcript = Vec<Vec<u8>>;

fn assert_same(ours: Transcript, theirs: Transcript) {
    assert_eq!(ours.len(), theirs.len());
    for (index, (ours, theirs)) in ours.iter().zip(&theirs).enumerate() {
        assert_eq!(ours, theirs, "line {index}");
    }
}

/// The JSON of a value, which must give the value back.
macro_rules! json {
    ($value:expr) => {{
        let json = serde_json::to_vec(&$value).unwrap();
        let mut again = $value.clone();
        again.clone_from(&serde_json::from_slice(&json).unwrap());
        assert_eq!(serde_json::to_vec(&again).unwrap(), json);
        json
    }};
}
use json;
