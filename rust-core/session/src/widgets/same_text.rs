//! Whether a field that formats its text holds what it was given.

use std::collections::BTreeSet;

/// What a mask sets between groups of characters.
const SEPARATORS: [char; 7] = [' ', '\u{a0}', '\u{202f}', '-', '/', '(', ')'];
const UNITS: &str = "$€£¥₹% \u{a0}\u{202f}";

/// The same text, the same number in another format, or the same characters in other groups.
pub fn is_same_text(held: &str, wanted: &str) -> bool {
    if held == wanted || is_typeset(held, wanted) {
        return true;
    }
    if let (Some(held), Some(wanted)) = (formatted_number(held), plain_number(wanted)) {
        return held == wanted;
    }
    if let (Some(held), Some(wanted)) = (measure(held), measure(wanted)) {
        return held == wanted;
    }
    // A sign is no separator, and a text that is only shorter has lost something.
    let is_signed = |text: &str| text.trim_start().starts_with('-');
    let is_code = |text: &str| text.contains(|it: char| it.is_ascii_digit()) && !is_signed(text);
    let has_groups = |text: &str| text.trim_matches(SEPARATORS).contains(SEPARATORS) || is_dotted(text);
    let ((held_letters, held_cuts), (letters, cuts)) = (ungrouped(held), ungrouped(wanted));
    is_code(held)
        && is_code(wanted)
        && has_groups(held)
        && held_letters == letters
        && cuts.is_subset(&held_cuts)
}

/// A field for formulas shows the signs of print for those of the keyboard (seen here in KmPlot 22.12).
pub fn is_typeset(held: &str, wanted: &str) -> bool {
    let is_same = |pair| matches!(pair, ('−', '-') | ('×' | '∙' | '·', '*') | ('÷', '/')) || pair.0 == pair.1;
    held.chars().count() == wanted.chars().count() && held.chars().zip(wanted.chars()).all(is_same)
}

/// A number with a decimal point or none, and its unit, as in "0.50in".
fn measure(text: &str) -> Option<(f64, &str)> {
    let figures = text.trim_end_matches(|it: char| it.is_ascii_lowercase());
    let unit = Some(&text[figures.len()..]).filter(|unit| !unit.is_empty())?;
    Some((plain_number(figures.trim_end())?, unit))
}

/// A time, a date or a telephone number. One dot alone would be a decimal point.
fn is_dotted(text: &str) -> bool {
    text.contains(':') || text.matches('.').count() > 1
}

/// The characters without separators, and how many come before each place that had one.
fn ungrouped(text: &str) -> (Vec<char>, BTreeSet<usize>) {
    let (mut letters, mut cuts) = (Vec::new(), BTreeSet::new());
    for character in text.trim_matches(SEPARATORS).chars() {
        if SEPARATORS.contains(&character) || (is_dotted(text) && ".:".contains(character)) {
            cuts.insert(letters.len());
        } else {
            letters.push(character);
        }
    }
    (letters, cuts)
}

/// "007" is a code, whose zeros count.
fn plain_number(text: &str) -> Option<f64> {
    let is_padded = text.len() > 1 && text.starts_with('0') && !text.starts_with("0.");
    // More digits than a float holds exactly are a code too.
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    formatted_number(text).filter(|_| !is_padded && digits <= 15)
}

/// The number in "1,200.50", "$5.00" or "25 %".
pub fn formatted_number(shown: &str) -> Option<f64> {
    let shown = shown.trim_matches(|it| UNITS.contains(it));
    let whole = shown.split('.').next().unwrap_or_default();
    // In "1,5" the comma is a decimal point, or no part of a number.
    let is_thousands = |group: &str| group.len() == 3;
    let is_grouped_well = whole.split(',').skip(1).all(is_thousands) && !shown[whole.len()..].contains(',');
    let digits = shown.replace([',', '$', '€', '£'], "");
    let is_figures = digits.bytes().all(|byte| byte.is_ascii_digit() || b".-".contains(&byte));
    digits.parse().ok().filter(|_| is_grouped_well && is_figures)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_grouping_and_format_may_differ() {
        let same = [
            ("4000 1234 1234 1234", "4000123412341234"),
            ("(555) 010-4477", "555-010-4477"),
            ("555.010.4477", "5550104477"),
            ("12/29", "1229"),
            ("2∙x − 3", "2*x - 3"),
            ("$1,234.00", "1234"),
            ("09:30", "0930"),
            ("0.5000in", "0.5 in"),
            ("GB29 NWBK 6016", "GB29NWBK6016"),
        ];
        for (held, wanted) in same {
            assert!(is_same_text(held, wanted), "{held} for {wanted}");
        }
        let other = [
            ("12.34", "1234"),
            ("15", "1.5"),
            ("0.5cm", "0.5in"),
            ("1,5", "15"),
            ("5", "-5"),
            ("x − 3", "x - 31"),
            ("7", "007"),
            ("(555) 010-447_", "555010447"),
            ("AdaLovelace", "Ada Lovelace"),
            ("Room12", "Room 12"),
            ("12/92", "1229"),
            ("11/22/027", "1/12/2027"),
            ("11/2", "1 1/2"),
            ("4000123412341235", "4000123412341234"),
        ];
        for (held, wanted) in other {
            assert!(!is_same_text(held, wanted), "{held} for {wanted}");
        }
    }
}
