//! Selecting part of a field's text.

use std::ops::Range;

use api::{Place, SelectOptions, SelectionType, SoughtText, Target};
use desktop::{Action, ElementAction, Error, Result, Role};

use crate::driver::Driver;
use crate::widgets::caret::select_by_keys;
use crate::widgets::focus::{focus_element, takes_typing};
use crate::widgets::text_search::{Sought, find_text, own_text};

pub fn select_text(
    driver: &mut Driver,
    target: Target,
    SoughtText(wanted): SoughtText,
    options: SelectOptions,
) -> Result<()> {
    let search = driver.search_to_act(&options);
    let is_mixed = match wanted {
        Some(_) => options.start.is_some() || options.length.is_some(),
        None => options.prefix.is_some() || options.suffix.is_some(),
    };
    if is_mixed {
        return Err(Error::invalid(
            "selectText takes either {start, length}, or a text with {prefix, suffix}.",
        ));
    }
    let located = driver.locate_for_step(&target, &search.clone().suiting(takes_typing))?;
    let node = located.node();
    if node.role == Role::PasswordField {
        return Err(refused!("{located} holds a password, which is never read. Replace it with setValue."));
    }
    let (located, range) = match &wanted {
        Some(text) => {
            let (prefix, suffix) = (options.prefix.as_deref(), options.suffix.as_deref());
            find_text(driver, &located, Sought { text, prefix, suffix }, search.timeout)?
        }
        None => (located.clone(), by_offsets(own_text(node), &options)?),
    };
    let (node, text) = (located.node(), own_text(located.node()));
    let range = match options.selection_type {
        SelectionType::Text => range,
        SelectionType::CursorBefore => range.start..range.start,
        SelectionType::CursorAfter => range.end..range.end,
    };
    driver.step.note("start", range.start);
    driver.step.note("length", range.len());
    // Typing is what usually follows, and focusing afterwards would lose the selection.
    if takes_typing(node) {
        focus_element(driver, &located)?;
    }
    if !driver
        .try_act(&located.scene, &Action::Element(node.key, ElementAction::SelectText(range.clone())))?
    {
        if !node.details().selects_by_keys {
            return Err(unsupported!(
                "{located} does not let its text be selected this way. Use drag, or shift with arrow keys."
            ));
        }
        select_by_keys(driver, &located, text, range)?;
    }
    driver.bound_mut().selected_in = Some(located.element.index);
    Ok(())
}

fn units(text: &str) -> usize {
    text.encode_utf16().count()
}

fn by_offsets(text: &str, options: &SelectOptions) -> Result<Range<usize>> {
    let total = units(text);
    let at_most = |name, given: Option<usize>, most: usize| match given {
        Some(count) if count > most => {
            Err(Place::new("selectText", name).wrong(&format!("a whole number from 0 to {most}")))
        }
        count => Ok(count),
    };
    let start = at_most("start", options.start, total)?.unwrap_or(0);
    let end = at_most("length", options.length, total - start)?.map_or(total, |length| start + length);
    let splits_pair =
        |offset: usize| text.encode_utf16().nth(offset).is_some_and(|unit| (0xdc00..0xe000).contains(&unit));
    if splits_pair(start) || splits_pair(end) {
        return Err(Error::invalid(
            "That range splits a character in two. Offsets count UTF-16 units, and an emoji has two.",
        ));
    }
    Ok(start..end)
}
