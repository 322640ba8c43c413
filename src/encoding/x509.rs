//! The key in a certificate or a request for one, by the `x509-cert` crate. Nothing else about them is checked.

use super::error::Error;
use super::key::{Key, Offer};
use super::pem;
use super::sequence::whole_sequence;
use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use der::{Decode, Encode};
use x509_cert::certificate::{CertificateInner, Raw};
use x509_cert::request::CertReq;

/// Parts of a certificate, as DER.
struct Subject {
    key: Vec<u8>,
    name: Vec<u8>,
    /// Unless it is its own, or is only asked for.
    issuer: Option<Vec<u8>>,
}

impl Subject {
    /// OpenSSL's trusted certificates have more after them.
    fn parse(der: &[u8]) -> Result<Self, Error> {
        if let Ok((certificate, _)) = CertificateInner::<Raw>::from_der_partial(der) {
            let fields = certificate.tbs_certificate();
            let (name, issuer) = (fields.subject().to_der()?, fields.issuer().to_der()?);
            let key = fields.subject_public_key_info().to_der()?;
            return Ok(Self { key, issuer: (issuer != name).then_some(issuer), name });
        }
        let request = CertReq::from_der(der)?.info;
        Ok(Self { key: request.public_key.to_der()?, name: request.subject.to_der()?, issuer: None })
    }
}

/// Offers the key of each certificate that issued none of the others, which in a chain of any order is the leaf's.
pub(super) fn read(contents: &[u8], offer: &mut Offer<'_>) -> Result<(), Error> {
    let blocks = pem::blocks(contents).filter(|block| block.label_has("CERTIFICATE") && !block.is_only_a_mention());
    let subjects: Vec<Subject> = match whole_sequence(contents) {
        Some(der) => alloc::vec![Subject::parse(der)?],
        None => blocks.map(|block| Subject::parse(&block.decode_to_vec()?)).collect::<Result<_, _>>()?,
    };
    let issuers: BTreeSet<_> = subjects.iter().filter_map(|subject| subject.issuer.as_ref()).collect();
    subjects.iter().filter(|subject| !issuers.contains(&subject.name)).try_for_each(|leaf| offer(Key::parse(&leaf.key)))
}
