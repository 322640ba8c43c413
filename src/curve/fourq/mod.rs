//! FourQ. Its public path is [`crate::fourq`].

pub mod ecdh;
pub mod schnorrq;

pub(crate) mod coordinates;
mod encoding;
mod error;
#[rustfmt::skip]
pub(crate) mod generated;
pub(crate) mod multiply;
mod point;
pub(crate) mod recoding;
mod scalar;
mod subgroup;
pub(crate) mod working;

pub use error::Error;
pub use point::{Point, SubgroupPoint};
pub use scalar::{Scalar, ScalarModulus};
