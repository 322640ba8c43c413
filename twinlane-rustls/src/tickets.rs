//! Session tickets, sealed with ChaCha20-Poly1305 under a random nonce.

use crate::aead::{Aead, Key, TAG_LENGTH};
use crate::random;
use rustls::crypto::cipher::{NONCE_LEN, Nonce};
use rustls::server::ProducesTickets;
use rustls::{Error, TicketRotator};
use std::fmt;
use std::sync::Arc;
use zeroize::Zeroizing;

const KEY_SECONDS: u32 = 6 * 60 * 60;
/// A ticket's length has 16 bits.
const LONGEST_TICKET: usize = 0xffff;

/// For a server's `ticketer`. It makes a new key every six hours, and opens the tickets of the last two.
///
/// # Errors
///
/// If the system's random source or its clock fails.
pub fn ticketer() -> Result<Arc<dyn ProducesTickets>, Error> {
    let rotator =
        TicketRotator::new(KEY_SECONDS, || Ok(Box::new(Tickets(Aead::ChaCha20Poly1305.with_key(&*random::<32>()?)))))?;
    Ok(Arc::new(rotator))
}

struct Tickets(Box<dyn Key>);

impl ProducesTickets for Tickets {
    fn enabled(&self) -> bool {
        true
    }

    fn lifetime(&self) -> u32 {
        KEY_SECONDS
    }

    fn encrypt(&self, session: &[u8]) -> Option<Vec<u8>> {
        let nonce = *random::<NONCE_LEN>().ok().filter(|_| NONCE_LEN + session.len() + TAG_LENGTH <= LONGEST_TICKET)?;
        let mut sealed = Zeroizing::new(session.to_vec());
        let tag = self.0.seal(Nonce(nonce), &[], &mut sealed).ok()?;
        Some([&nonce[..], &sealed, &tag].concat())
    }

    fn decrypt(&self, ticket: &[u8]) -> Option<Vec<u8>> {
        let (nonce, sealed) = ticket.split_first_chunk()?;
        let mut session = sealed.to_vec();
        let length = self.0.open(Nonce(*nonce), &[], &mut session).ok()?;
        session.truncate(length);
        Some(session)
    }
}

impl fmt::Debug for Tickets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tickets").finish_non_exhaustive()
    }
}
