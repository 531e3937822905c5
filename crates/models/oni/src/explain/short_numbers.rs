//! The numbers of a sentence, in as few digits as the game shows.

use sloshbox_kit::number;

/// Cuts each decimal in a sentence to four digits, as the game cuts and does not round.
pub fn with_short_numbers(text: &str) -> String {
    let is_figure = |c: char| c.is_ascii_digit() || c == '.';
    let mut short = String::new();
    for piece in text.split_inclusive(|c| !is_figure(c)) {
        let figures = piece.trim_end_matches(|c: char| !c.is_ascii_digit());
        short += &cut(figures).unwrap_or(figures.to_owned());
        short += &piece[figures.len()..];
    }
    short
}

fn cut(figures: &str) -> Option<String> {
    // An `f32` prints 0.184 as 0.18399999, which must not be cut to 0.1839.
    let clean = number::exact(&format!("{:.6e}", number::exact(figures)?))?.to_string();
    let point = clean.find('.').filter(|_| figures.contains('.'));
    let first = clean.find(|c| matches!(c, '1'..='9'))?;
    let Some(point) = point else { return figures.contains('.').then_some(clean) };
    let end = if first < point { (point + 3).max(5) } else { first + 4 };
    Some(clean[..end.min(clean.len())].trim_end_matches('0').trim_end_matches('.').to_owned())
}

#[test]
fn decimals_are_cut_and_all_else_stays() {
    assert_eq!(
        with_short_numbers(
            "0.12 × (0.65990484 − 0.18399999) = 0.012720802 kg at 4, 7; 1009.90021, 9.999, 16,256 or 40."
        ),
        "0.12 × (0.6599 − 0.184) = 0.01272 kg at 4, 7; 1009.9, 9.999, 16,256 or 40."
    );
}
