//! Bad shares, signatures, records and keys.

use crate::common::{Case, Pair, certificates, client, key, server};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::{AlertDescription, CertificateError, Error, InconsistentKeys, NamedGroup, PeerMisbehaved};
use std::io::Write;
use twinlane_rustls::provider;

const BAD_SHARE: Error = Error::PeerMisbehaved(PeerMisbehaved::InvalidKeyShare);

/// The error of the side that receives what `change` makes, and the alert that it sends back.
fn refusal(pair: &mut Pair, from: usize, change: impl FnOnce(&mut Vec<u8>)) -> (Error, AlertDescription) {
    let error = pair.carry(from, change).unwrap_err();
    let Err(Error::AlertReceived(alert)) = pair.carry(1 - from, |_| ()) else { panic!("no alert follows {error}") };
    (error, alert)
}

#[test]
fn a_bad_share_is_refused_by_either_side() {
    for group in provider().kx_groups {
        let from_client = group.start().unwrap().pub_key().to_vec();
        let from_server = group.start_and_complete(&from_client).unwrap().pub_key;
        let spoilt = |share: &[u8]| {
            let zero_at_end = [&share[..share.len() - 32], &[0; 32]].concat();
            let compressed = [&[2], &share[1..=share.len() / 2]].concat();
            [vec![], share[1..].into(), [share, &[0]].concat(), zero_at_end, compressed]
        };
        for share in spoilt(&from_client) {
            assert_eq!(group.start_and_complete(&share).err(), Some(BAD_SHARE), "{group:?}");
        }
        for share in spoilt(&from_server) {
            assert_eq!(group.start().unwrap().complete(&share).err(), Some(BAD_SHARE), "{group:?}");
        }
        if group.name() == NamedGroup::X25519MLKEM768 {
            let unreduced = [&[0xff; 3], &from_client[3..]].concat();
            assert_eq!(group.start_and_complete(&unreduced).err(), Some(BAD_SHARE));
        }
    }
}

#[test]
fn a_share_of_small_order_draws_illegal_parameter() {
    let case = Case::all().into_iter().find(|case| case.group == NamedGroup::X25519).unwrap();
    let mut pair = Pair::new(&client(case.narrow(provider()).unwrap(), None), &server(provider(), case.kind));
    let outcome = refusal(&mut pair, 0, |hello| {
        let share = 4 + hello.windows(6).position(|bytes| bytes == [0, 0x24, 0, 0x1d, 0, 0x20]).unwrap() + 2;
        hello[share..][..32].fill(0);
    });
    assert_eq!(outcome, (BAD_SHARE, AlertDescription::IllegalParameter));
}

#[test]
fn a_signature_by_another_key_draws_decrypt_error() {
    for case in Case::all().into_iter().filter(|case| ["p256", "ed25519"].contains(&case.kind)) {
        let algorithm = twinlane::AnyPrivateKey::from_key_file(key(case.kind).secret_der()).unwrap().algorithm();
        let other = twinlane::AnyPrivateKey::generate(algorithm, &mut getrandom::SysRng).unwrap();
        let identity =
            CertifiedKey::new(certificates(case.kind, "chain"), twinlane_rustls::signing_key(other).unwrap());
        assert_eq!(identity.keys_match(), Err(InconsistentKeys::KeyMismatch.into()));
        let mut server = server(provider(), case.kind);
        server.cert_resolver = std::sync::Arc::new(SingleCertAndKey::from(identity));
        let mut pair = Pair::new(&client(case.narrow(provider()).unwrap(), None), &server);
        pair.carry(0, |_| ()).unwrap();
        let expected = (CertificateError::BadSignature.into(), AlertDescription::DecryptError);
        assert_eq!(refusal(&mut pair, 1, |_| ()), expected, "{case:?}");
    }
}

#[test]
fn no_verifier_takes_rubbish() {
    for verifier in provider().signature_verification_algorithms.all {
        for (length, byte) in
            [0, 1, 32, 64, 65, 97, 133, 5000].into_iter().flat_map(|length| [(length, 0), (length, 4)])
        {
            assert!(verifier.verify_signature(&vec![byte; length], b"", &vec![0; 2 * length]).is_err(), "{verifier:?}");
        }
    }
}

#[test]
fn a_changed_or_short_record_draws_bad_record_mac() {
    for suite in provider().cipher_suites {
        let case = Case::all().into_iter().find(|case| case.suite == suite.suite()).unwrap();
        let (client, server) = (client(case.narrow(provider()).unwrap(), None), server(provider(), case.kind));
        for kept in [None, Some(1), Some(17)] {
            let mut pair = Pair::new(&client, &server).shake().unwrap();
            pair.0[0].writer().write_all(&[7; 40]).unwrap();
            let outcome = refusal(&mut pair, 0, |record| match kept {
                None => record[20] ^= 1,
                Some(length) => *record = [&record[..4], &[length], &record[5..][..length.into()]].concat(),
            });
            assert_eq!(outcome, (Error::DecryptError, AlertDescription::BadRecordMac), "{case:?}");
        }
    }
}

#[test]
fn an_unusable_key_names_the_cause() {
    let load = |der: Vec<u8>| {
        let key = rustls::pki_types::PrivatePkcs8KeyDer::from(der);
        provider().key_provider.load_private_key(key.into()).unwrap_err().to_string()
    };
    let x25519 = [hex::decode("302e020100300506032b656e04220420").unwrap(), vec![7; 32]].concat();
    assert!(load(x25519).contains("the key is for X25519"));
    assert!(load(Vec::new()).contains("no key"));
    let whole = key("p256").secret_der().to_vec();
    assert!((1..whole.len()).all(|length| load(whole[..length].into()).contains("key")));
}
