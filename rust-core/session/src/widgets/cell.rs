//! Setting a spreadsheet's cell, which shows its value in its own format and a formula as its result.

use desktop::{ElementAction, Input, Node, Result, Scope};

use super::focus::focus_element;
use super::same_text::formatted_number;
use super::text_field::typed_value;
use super::value::{READ_BACK_TIME, did_not_take, is_close, read_back, send_keys, try_set};
use crate::driver::{ANSWER_TIME, Driver, Located};

pub fn set_cell(driver: &mut Driver, located: &Located, wanted: &str) -> Result<()> {
    let action = plain_number(wanted).map_or(ElementAction::SetText(wanted.into()), ElementAction::SetNumber);
    if try_set(driver, located, action)? {
        if is_formula(wanted) {
            return read_back_formula(driver, located, wanted);
        }
        return read_back(driver, located, |cell| holds(cell, wanted));
    }
    let text = typed_value(located, wanted)?;
    focus_element(driver, located)?;
    if text.is_empty() {
        send_keys(driver, located, "Delete")?;
    } else {
        driver.send(&located.scene, &Input::Text(format!("{text}\n")))?;
    }
    if is_formula(wanted) {
        return read_back_formula(driver, located, wanted);
    }
    match driver.await_element(located, READ_BACK_TIME, |now| holds(now.node(), wanted))? {
        Ok(_) => Ok(()),
        Err(Some(now)) if was_completed(now.node(), wanted) => type_without_completion(driver, &now, text),
        Err(now) => Err(did_not_take(located, now.as_deref())),
    }
}

pub fn is_formula(text: &str) -> bool {
    text.len() > 1 && text.starts_with('=')
}

fn read_back_formula(driver: &mut Driver, located: &Located, wanted: &str) -> Result<()> {
    let scope = Scope { formulas: true, wanted: vec![located.node().key], ..Scope::default() };
    let mut held = None;
    let confirmed = driver.retry(READ_BACK_TIME, |driver| {
        let window = driver.raw_snapshot(&located.scene, &scope, ANSWER_TIME)?.root;
        let Some(cell) = window.descendants().find(|node| node.key == located.node().key) else {
            return Ok(None);
        };
        held.clone_from(&cell.formula);
        let has_changed = cell.value != located.node().value;
        let is_held = match &cell.formula {
            // The start of a formula proves little, unless the result has changed too.
            Some(formula) => is_same_formula(formula, wanted) && (has_changed || !formula.ends_with(':')),
            None => has_changed || cell.value.as_deref() == Some(wanted),
        };
        Ok(is_held.then_some(()))
    })?;
    let cell = located.mention();
    match (confirmed, held) {
        (Some(_), _) => Ok(()),
        (None, Some(held)) if !is_same_formula(&held, wanted) => Err(failed!(
            "{cell} did not take the formula: its formula is {}. The app may have refused or corrected it; read the window.",
            tree::quote(&held, 300)
        )),
        (None, _) => Err(failed!(
            "{cell} shows no change, and the app does not give its whole formula. Select the cell, and read the formula bar."
        )),
    }
}

/// An app writes names in capitals, and has its own separator between arguments.
pub fn is_same_formula(held: &str, wanted: &str) -> bool {
    let [held, wanted] =
        [held, wanted].map(|formula| formula.to_uppercase().replace(' ', "").replace(';', ","));
    match held.strip_suffix(':') {
        // It was cut at a colon or a semicolon.
        Some(start) => wanted.strip_prefix(start).is_some_and(|rest| rest.starts_with([':', ','])),
        None => held == wanted,
    }
}

/// Delete drops the ending that autocompletion offers. It is kept for when that is needed, because
/// outside an edit the same key clears the cell.
fn type_without_completion(driver: &mut Driver, located: &Located, text: String) -> Result<()> {
    focus_element(driver, located)?;
    driver.send(&located.scene, &Input::Text(text.clone()))?;
    driver.settle_for_read()?;
    send_keys(driver, located, "Delete Return")?;
    read_back(driver, located, |cell| holds(cell, &text))
}

/// "007" and "1e3" are for the app to interpret.
fn plain_number(text: &str) -> Option<f64> {
    text.parse::<f64>().ok().filter(|value| value.is_finite() && value.to_string() == text)
}

fn holds(cell: &Node, wanted: &str) -> bool {
    let shown = cell.value.as_deref().unwrap_or_default();
    let held = shown_number(shown);
    let number = wanted.parse().ok().filter(|_| !wanted.starts_with('0') || wanted.starts_with("0."));
    let is_same_number = number.zip(held).is_some_and(|(wanted, held)| is_close(held, wanted));
    shown == wanted || is_same_number
}

/// As far as the cell's format lets one tell: "1.23" may be 1.2345.
pub fn shows_number(shown: &str, wanted: f64) -> bool {
    let decimals =
        shown.split_once('.').map_or(0, |(_, rest)| rest.bytes().take_while(u8::is_ascii_digit).count());
    let last_place = 0.1f64.powi(decimals as i32) / if shown.ends_with('%') { 100.0 } else { 1.0 };
    shown_number(shown)
        .is_some_and(|held| is_close(held, wanted) || (held - wanted).abs() <= last_place * 0.51)
}

/// In a sheet, "25%" is a quarter.
pub fn shown_number(shown: &str) -> Option<f64> {
    let number = formatted_number(shown).or_else(|| shown.parse().ok())?;
    Some(number / if shown.ends_with('%') { 100.0 } else { 1.0 })
}

fn was_completed(cell: &Node, wanted: &str) -> bool {
    let shown = cell.value.as_deref().unwrap_or_default();
    !wanted.is_empty()
        && shown.len() > wanted.len()
        && shown.to_lowercase().starts_with(&wanted.to_lowercase())
}

#[cfg(test)]
mod tests {
    use super::shown_number;

    #[test]
    fn a_comma_is_dropped_only_between_thousands() {
        assert_eq!(
            ["1,200.50", "$1,000,000", "25%"].map(shown_number),
            [Some(1200.5), Some(1e6), Some(0.25)]
        );
        assert_eq!(["1,5", "1.200,50", "12,34 €"].map(shown_number), [None; 3]);
    }
}
