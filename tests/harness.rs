//! Which backend the other suites exercise.

#[test]
fn the_expected_backend_runs() {
    crate::common::assert_expected_backend();
}
