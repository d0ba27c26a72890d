//! `format()`: how a text looks.

use api::{FormatOptions, SoughtText, Target};
use desktop::{Result, Role, TextFormat};
use serde_json::{Map, Value, json};

use crate::driver::{Driver, Search};
use crate::widgets::text_search::{Sought, find_text, own_text};

pub fn format(
    driver: &mut Driver,
    target: Target,
    SoughtText(text): SoughtText,
    options: FormatOptions,
) -> Result<Value> {
    driver.settle_for_read()?;
    let search = Search::to_read(&options);
    let located = driver.locate(&target, &search)?;
    if located.node().role == Role::PasswordField {
        return Err(refused!("{located} holds a password, which is never read."));
    }
    let parts = match &text {
        Some(text) => {
            let (prefix, suffix) = (options.prefix.as_deref(), options.suffix.as_deref());
            vec![find_text(driver, &located, Sought { text, prefix, suffix }, search.timeout)?]
        }
        None => {
            let node = located.node();
            // In a page these have all their words as their label, and list only the controls among them.
            let is_worded = matches!(node.role, Role::Heading | Role::Link | Role::Button | Role::Cell)
                && !node.label.is_empty()
                && !driver.bound().abilities.is_on_desktop;
            let has_own = node.value.is_some() || located.inside().is_empty() || is_worded;
            let holders = if has_own { std::slice::from_ref(&located.element) } else { located.inside() };
            let is_text = |it: &&tree::Element| {
                let holds_text = it.node.value.is_some() || located.tree.branch(it).len() == 1;
                has_own || it.node.role != Role::PasswordField && holds_text
            };
            if located.tree.branch(&located.element).iter().any(|it| it.node.details().lists_only_view) {
                driver.output.notice(&format!(
                    "Note: that is the format of only the part of {located} that is in view."
                ));
            }
            let whole =
                |it: &tree::Element| (located.beside(it), 0..own_text(&it.node).encode_utf16().count());
            holders
                .iter()
                .filter(is_text)
                .map(whole)
                .filter(|(_, range)| has_own || !range.is_empty())
                .collect()
        }
    };
    let mut formats = Vec::new();
    for (holder, range) in parts {
        formats.extend(driver.text_formats(&holder, range)?);
    }
    let merged = merge(&formats);
    if merged.is_empty() {
        return Err(unsupported!("The app does not tell how {located} looks. Take a screenshot."));
    }
    Ok(merged.into())
}

/// What differs from one run to another is "mixed", and what none of them tells is left out.
fn merge(formats: &[TextFormat]) -> Map<String, Value> {
    let mut merged = Map::new();
    for (name, value) in formats.iter().filter_map(|it| json!(it).as_object().cloned()).flatten() {
        let known = merged.entry(name).or_insert_with(|| value.clone());
        if *known != value {
            *known = "mixed".into();
        }
    }
    merged.retain(|_, value| !value.is_null());
    merged
}
