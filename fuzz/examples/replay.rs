//! `replay TARGET FOLDER` runs a corpus without libFuzzer, so that inputs found on any host reach NEON under QEMU.

use twinlane::internals::Backend;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, name, folder] = std::env::args().collect::<Vec<_>>().try_into().or(Err("usage: replay TARGET FOLDER"))?;
    let (_, check) = twinlane_fuzz::TARGETS.iter().find(|(known, _)| *known == name).ok_or("unknown target")?;
    let backends: Vec<&str> = Backend::available().map(Backend::name).collect();
    let mut count = 0;
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        let bytes = std::fs::read(&path)?;
        std::panic::catch_unwind(|| twinlane_fuzz::on_each_backend(*check, &bytes))
            .or(Err(format!("{path:?} fails")))?;
        count += 1;
    }
    println!("{name}: {count} inputs pass on {}", backends.join(", "));
    Ok(())
}
