//! The table of ratios, in Markdown.

pub const OURS: &str = "twinlane";

pub struct Entry {
    pub library: String,
    pub operation: String,
    pub cost: f64,
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = std::collections::HashSet::new();
    names.filter(|&name| seen.insert(name)).collect()
}

/// One row for each operation that twinlane and a peer both ran.
pub fn render(processor: &str, unit: &str, entries: &[Entry]) -> String {
    let others = || entries.iter().filter(|entry| entry.library != OURS);
    let peers = distinct(others().map(|entry| entry.library.as_str()));
    let cost = |library: &str, operation: &str| {
        entries.iter().find(|entry| entry.library == library && entry.operation == operation).map(|entry| entry.cost)
    };
    let mut table = format!("On {processor}, {OURS} is this many times as fast as each library:\n\n");
    table +=
        &format!("| Operation | {OURS}, {unit} | {} |\n|---|{}\n", peers.join(" | "), "--:|".repeat(peers.len() + 1));
    for operation in distinct(others().map(|entry| entry.operation.as_str())) {
        let Some(ours) = cost(OURS, operation) else { continue };
        let ratio =
            |peer: &&str| cost(peer, operation).map_or("-".to_owned(), |theirs| format!("{:.2}", theirs / ours));
        table +=
            &format!("| {operation} | {ours:.1} | {} |\n", peers.iter().map(ratio).collect::<Vec<_>>().join(" | "));
    }
    table
}

#[test]
fn a_slower_peer_gives_a_ratio_above_one() {
    let entry = |library: &str, cost| Entry { library: library.to_owned(), operation: "sign".to_owned(), cost };
    assert!(render("", "", &[entry(OURS, 2.0), entry("peer", 3.0)]).ends_with("| sign | 2.0 | 1.50 |\n"));
}
