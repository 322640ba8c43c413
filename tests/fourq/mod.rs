//! FourQ against a model in big integers, and on the inputs that implementations get wrong.

mod field;
mod model;
mod points;
mod properties;
mod protocols;

#[test]
fn tables_take_at_most_48_kib() {
    assert!(std::hint::black_box(twinlane::internals::fourq::TABLE_BYTES) <= 48 * 1024);
}
