//! The command line of the measuring programs.

/// Beginnings of the names of the operations to run. None means all, and one that ends in `$` is a whole name.
pub struct Prefixes(pub Vec<String>);

impl Prefixes {
    /// Reads the arguments that are not options. With the feature `backend-switch` it also obeys
    /// `TWINLANE_BACKEND=NAME`, and `TWINLANE_PORTABLE`.
    pub fn from_command_line() -> Self {
        #[cfg(feature = "backend-switch")]
        {
            use twinlane::internals::Backend;
            let portable = std::env::var_os("TWINLANE_PORTABLE").map(|_| Backend::Portable.name().into());
            if let Some(name) = portable.or_else(|| std::env::var_os("TWINLANE_BACKEND")) {
                Backend::available().find(|backend| name == backend.name()).expect("a backend that runs here").force();
            }
        }
        Self(std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect())
    }

    pub fn select(&self, name: &str) -> bool {
        let matches = |prefix: &String| name.starts_with(prefix) || prefix.strip_suffix('$') == Some(name);
        self.0.is_empty() || self.0.iter().any(matches)
    }
}
