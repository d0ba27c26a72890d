//! The one place where some words occur, in a field or among a document's paragraphs.

use std::ops::Range;
use std::time::Duration;

use desktop::{CellRange, Node, Result, Role};
use tree::{Element, quote};

use super::focus::takes_typing;
use crate::driver::{Driver, Located};

#[derive(Clone, Copy)]
pub struct Sought<'a> {
    pub text: &'a str,
    pub prefix: Option<&'a str>,
    pub suffix: Option<&'a str>,
}

pub fn own_text(node: &Node) -> &str {
    let is_address = node.role == Role::Cell && CellRange::parse(&node.label).is_some();
    node.value.as_deref().unwrap_or(if takes_typing(node) || is_address { "" } else { &node.label })
}

/// The element that holds it, and its offsets there in UTF-16 units.
pub fn find_text(
    driver: &mut Driver,
    located: &Located,
    sought: Sought,
    patience: Duration,
) -> Result<(Located, Range<usize>)> {
    // A document may still be loading its paragraphs.
    find_once(located, sought).or_else(|miss| match located.node().value {
        Some(_) => Err(miss),
        None => match driver.await_element(located, patience, |now| find_once(now, sought).is_ok())? {
            Ok(now) => find_once(&now, sought),
            Err(now) => now.map_or(Err(miss), |now| find_once(&now, sought)),
        },
    })
}

fn find_once(located: &Located, sought: Sought) -> Result<(Located, Range<usize>)> {
    let prefix = sought.prefix.unwrap_or_default();
    let needle = format!("{prefix}{}{}", sought.text, sought.suffix.unwrap_or_default());
    let units = |text: &str| text.encode_utf16().count();
    let places_in = |holder: &Element| -> Vec<(Located, Range<usize>)> {
        let text = own_text(&holder.node);
        let starts = text.char_indices().map(|(at, _)| at).filter(|&at| text[at..].starts_with(&needle));
        let starts = starts.map(|at| units(&text[..at]) + units(prefix));
        starts.map(|start| (located.beside(holder), start..start + units(sought.text))).collect()
    };
    let is_container = located.node().value.is_none() && !located.inside().is_empty();
    let is_leaf = |it: &&Element| it.node.value.is_some() || located.tree.branch(it).len() == 1;
    let mut places = if is_container {
        located.inside().iter().filter(is_leaf).flat_map(places_in).collect()
    } else {
        Vec::new()
    };
    if places.is_empty() {
        places = places_in(&located.element);
    }
    let (needle, noun) =
        (quote(&needle, 80), if is_container { located.mention() } else { "the field".into() });
    let lists_part = located.tree.branch(&located.element).iter().any(|it| it.node.details().lists_only_view);
    match places.len() {
        1 => Ok(places.remove(0)),
        0 if lists_part => Err(invalid!(
            "{needle} is not in the part of {noun} that is in view. scrollTo({{text}}) finds it."
        )),
        0 => Err(invalid!("{needle} is not in {noun}. text(target) gives what is.")),
        count => {
            Err(invalid!("{needle} occurs {count} times in {noun}. Add a prefix or suffix that picks one."))
        }
    }
}
