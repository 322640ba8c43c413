//! What the other suites rest on: the backend, and the runner of their properties.

/// Obeys `TWINLANE_BACKEND=NAME`, before any test has made a key.
#[cfg(feature = "backend-switch")]
#[ctor::ctor(unsafe)]
fn force_the_backend() {
    if let Some(name) = std::env::var_os("TWINLANE_BACKEND") {
        let mut available = twinlane::internals::Backend::available();
        available.find(|backend| name == backend.name()).expect("a backend that runs here").force();
    }
}

#[test]
fn the_expected_backend_runs() {
    crate::common::assert_expected_backend();
}

#[test]
#[should_panic = "minimal failing input"]
fn a_false_property_fails() {
    crate::common::cases::for_integers_below(&[&u64::MAX.into()], 64, &|integers| assert!(!integers[0].bit(0)));
}
