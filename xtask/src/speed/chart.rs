//! The README's chart: a cell for each whole operation that another library offers, on each core.
//!
//! No row is picked by hand, and a loss takes as much room as a lead.

use super::scoreboard::{Figure, find, whole_operations};
use super::tables::BASELINES;
use crate::architecture::Core;

const MARGIN: usize = 16;
const LEFT: usize = 180;
const TOP: usize = 104;
const COLUMN: usize = 64;
const ROW: usize = 20;

/// The least ratio of each colour, with its words in the key.
const BANDS: [(f64, &str, &str); 4] = [
    (0.0, "#f2a08c", "slower"),
    (1.0, "#f0ede4", "1 to 1.5"),
    (1.5, "#c5ddf0", "1.5 to 3"),
    (3.0, "#86b8e0", "3 or more"),
];

fn text(x: usize, y: usize, style: &str, words: &str) -> String {
    format!("<text x=\"{x}\" y=\"{y}\"{style}>{words}</text>\n")
}

fn cell(column: usize, y: usize, colour: &str, words: &str) -> String {
    let (x, width, height) = (LEFT + COLUMN * column, COLUMN - 2, ROW - 2);
    format!("<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"{colour}\"/>")
        + &text(x + width / 2, y + 13, r#" text-anchor="middle""#, words)
}

fn colour(ratio: f64) -> &'static str {
    BANDS.iter().rfind(|(least, ..)| ratio >= *least).unwrap_or(&BANDS[0]).1
}

pub fn draw(figures: &[Figure]) -> String {
    let mut operations = whole_operations(figures);
    operations.retain(|&operation| BASELINES.iter().any(|peer| peer.operation == operation && !peer.is_published()));
    let bottom = TOP + ROW * operations.len();
    let (width, height) = (LEFT + COLUMN * Core::ALL.len() + MARGIN, bottom + ROW + 2 * MARGIN);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\">\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
    );
    svg += &text(MARGIN, 26, r#" font-size="16" font-weight="bold""#, "Times as fast as the fastest other library");
    svg += &text(MARGIN, 46, r##" fill="#a33""##, "Modelled cycles, not yet confirmed on hardware");
    for (column, core) in Core::ALL.into_iter().enumerate() {
        if core.architecture().cores().next() == Some(core) {
            svg += &text(LEFT + COLUMN * column, TOP - 30, r#" font-weight="bold""#, &core.architecture().to_string());
        }
        svg += &cell(column, TOP - ROW, "none", &core.to_string());
    }
    for (row, operation) in operations.into_iter().enumerate() {
        let y = TOP + ROW * row;
        svg += &text(MARGIN, y + 13, "", operation);
        for (column, core) in Core::ALL.into_iter().enumerate() {
            svg += &match find(figures, operation, core).and_then(Figure::standing) {
                Some(standing) => cell(column, y, colour(standing.ratio), &format!("{:.2}", standing.ratio)),
                None => cell(column, y, "none", "-"),
            };
        }
    }
    for (column, (_, colour, words)) in BANDS.into_iter().enumerate() {
        svg += &cell(column, bottom + MARGIN, colour, words);
    }
    svg + &cell(BANDS.len() + 1, bottom + MARGIN, "none", "- no peer measured") + "</svg>\n"
}

#[test]
fn a_loss_is_drawn_with_its_ratio_in_the_colour_of_losses() {
    let peer = super::tables::fastest_peer("p256/ecdh", Core::M1).unwrap().1;
    let figure =
        Figure { operation: "p256/ecdh".to_owned(), core: Core::M1, cycles: 2.0 * peer, instructions: 0.0, stack: 0 };
    assert!(draw(&[figure]).lines().any(|line| line.contains(">0.50<") && line.contains(BANDS[0].1)));
}
