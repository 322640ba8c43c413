//! The reader of `AnyPrivateKey` and `AnyPublicKey`, which adds the formats that are behind features.

use super::error::Error;
use super::key_file::{Reading, Receiver, Wanted, or_unwrapped};
use zeroize::Zeroizing;

/// Gives `receiver` the key in a file of any format that is built in.
pub(crate) fn read_every_format<R: Receiver>(
    contents: &[u8],
    wanted: Wanted,
    password: Option<&[u8]>,
    receiver: &mut R,
) -> Result<(), R::Error> {
    Reading::run(wanted, receiver, |reading| search(contents, password, reading))
}

#[inline]
fn search(contents: &[u8], password: Option<&[u8]>, reading: &mut Reading<'_>) -> Result<(), Error> {
    let mut unused_password = password;
    let mut unlock = |der: Option<&mut [u8]>| match (der, unused_password.take()) {
        _ if password.is_none() || !cfg!(feature = "encrypted-keys") => Err(Error::Encrypted),
        (None, _) => Err(Error::UnsupportedEncryption),
        #[cfg(feature = "encrypted-keys")]
        (Some(der), Some(password)) => super::encrypted::decrypt(der, password),
        // Each further key could cost as much to open as the limits allow.
        (Some(_), _) => Err(Error::SeveralKeys),
    };
    or_unwrapped(contents, |unwrap| unwrap(&mut Zeroizing::new(alloc::vec![0; contents.len() + 64])), &mut |contents| {
        match reading.standard_formats(contents, &mut unlock) {
            #[cfg(feature = "jwk")]
            Err(Error::Jwk) => super::jwk::read(contents, &mut |key| reading.offer_if_known(key)),
            #[cfg(feature = "openssh")]
            Err(Error::OpenSsh) => {
                super::openssh::read(contents, reading.wanted, password, &mut |key| reading.offer_if_known(key))
            }
            #[cfg(feature = "x509")]
            Err(Error::Certificate) => super::x509::read(contents, &mut |key| reading.offer_if_known(key)),
            outcome => outcome,
        }
    })
}
