//! QUIC's packets, against the examples of RFC 9001.

use rustls::quic::Version;
use rustls::{CipherSuite, Side};

fn suite(name: CipherSuite) -> rustls::quic::Suite {
    let suites = twinlane_rustls::provider().cipher_suites;
    suites.iter().find(|suite| suite.suite() == name).unwrap().tls13().unwrap().quic_suite().unwrap()
}

fn bytes<const N: usize>(digits: &str) -> [u8; N] {
    hex::decode(digits).unwrap().try_into().unwrap()
}

#[test]
fn the_clients_initial_header_is_masked_as_in_appendix_a_2() {
    let keys =
        |side| suite(CipherSuite::TLS13_AES_128_GCM_SHA256).keys(&bytes::<8>("8394c8f03e515708"), side, Version::V1);
    let ([client, server], sample) =
        ([Side::Client, Side::Server].map(keys), bytes::<16>("d1b1c98dd7689fb8ec11d242b123dc9b"));
    let (mut first, mut number) = (0xc3, [0, 0, 0, 2]);
    client.local.header.encrypt_in_place(&sample, &mut first, &mut number).unwrap();
    assert_eq!((first, number), (0xc0, bytes("7b9aec34")));
    server.remote.header.decrypt_in_place(&sample, &mut first, &mut number).unwrap();
    assert_eq!((first, number), (0xc3, [0, 0, 0, 2]));
    assert!(client.local.header.encrypt_in_place(&sample[1..], &mut first, &mut number).is_err());
    assert!(client.local.header.encrypt_in_place(&sample, &mut first, &mut [0; 5]).is_err());
}

#[test]
fn a_short_packet_is_sealed_with_chacha20_as_in_appendix_a_5() {
    const NUMBER: u64 = 654_360_564;
    let algorithm = suite(CipherSuite::TLS13_CHACHA20_POLY1305_SHA256).quic;
    let key = bytes::<32>("c6d98ff3441c3fe1b2182094f69caa2ed4b716b65488960a7a984979fb23e1c8");
    let packets = algorithm.packet_key(key.into(), bytes::<12>("e0459b3474bdd0e44a41c144").into());
    let headers = algorithm
        .header_protection_key(bytes::<32>("25a282b9e82f06f21f488917a4fc8f1b73573685608597d0efcb076b0ab7a7a4").into());

    let (header, mut payload) = (bytes::<4>("4200bff4"), [1]);
    let tag = packets.encrypt_in_place(NUMBER, &header, &mut payload).unwrap();
    let mut packet = [&header[..], &payload, tag.as_ref()].concat();
    let [first, number @ ..] = &mut packet[..5] else { unreachable!() };
    headers.encrypt_in_place(tag.as_ref(), first, number).unwrap();
    assert_eq!(hex::encode(&packet), "4cfe4189655e5cd55c41f69080575d7999c25a5bfb");

    assert_eq!(packets.decrypt_in_place(NUMBER, &header, &mut packet[4..].to_vec()), Ok(&[1][..]));
    assert!((4..=packet.len()).all(|end| packets.decrypt_in_place(NUMBER + 1, &header, &mut packet[4..end]).is_err()));
    assert_eq!(headers.decrypt_in_place(&[0xff; 16], &mut 0, &mut [0; 4]), Ok(()), "the counter's last block");
}
