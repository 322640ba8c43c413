//! Weierstrass curves, ECDH and ECDSA, against schoolbook arithmetic, standards and other implementations.

mod key_files;
mod multiplication;
mod openssl;
mod points;
mod properties;
mod reference;
mod runtime;
mod schnorr;
mod signatures;
mod subjects;
mod toy;
