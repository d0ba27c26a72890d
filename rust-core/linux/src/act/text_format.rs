//! The attributes of a text, run by run.

use std::collections::HashMap;
use std::ops::Range;

use desktop::{Context, Error, NodeKey, Result, TextFormat};

use super::Subject;
use crate::atspi::{Interfaces, Peer, TEXT, Toolkit};

const BOLD_WEIGHT: f64 = 600.0;

pub fn formats(
    context: &Context,
    peer: &Peer,
    key: NodeKey,
    range: &Range<usize>,
) -> Result<Vec<TextFormat>> {
    let subject = Subject::find(context, peer, key)?;
    let untold = || Error::unsupported("The app does not tell how that text looks. Take a screenshot.");
    if !subject.interfaces.contains(Interfaces::TEXT) {
        return Err(untold());
    }
    let ((mut at, end), mut formats) = (subject.own_offsets(range)?, Vec::new());
    loop {
        let run = subject.call(subject.object.call(TEXT, "GetAttributeRun", &(at, true)))?;
        let (attributes, _, run_end) = run.get::<(HashMap<String, String>, i32, i32)>().ok_or_else(untold)?;
        formats.push(interpret(&attributes, peer.toolkit));
        at = run_end.max(at + 1);
        if at >= end {
            return Ok(formats);
        }
    }
}

fn interpret(attributes: &HashMap<String, String>, toolkit: Toolkit) -> TextFormat {
    let text = |name: &str| attributes.get(name).map(String::as_str).filter(|it| !it.is_empty());
    let color = |name| parse_color(text(name)?, matches!(toolkit, Toolkit::Gtk3 | Toolkit::Gtk4));
    let is_bold = |weight: &str| weight.parse().map_or(weight.contains("bold"), |it: f64| it >= BOLD_WEIGHT);
    TextFormat {
        font: text("family-name").map(|it| it.trim_matches('"').into()),
        size: text("size").and_then(|it| it.trim_end_matches("pt").parse().ok()),
        bold: text("weight").map(is_bold),
        italic: text("style").map(|it| it != "normal"),
        underline: text("underline").map(|it| !["none", "false"].contains(&it)),
        color: color("fg-color"),
        background: color("bg-color"),
        style: text("paragraph-style").map(String::from),
    }
}

/// "255,0,0" or "rgb(255, 0, 0)". GTK counts up to 65535.
fn parse_color(text: &str, is_deep: bool) -> Option<String> {
    let channel =
        |part: &str| u8::try_from(part.trim().parse::<u16>().ok()? >> if is_deep { 8 } else { 0 }).ok();
    let channels: Option<Vec<u8>> =
        text.trim_start_matches("rgb(").trim_end_matches(')').split(',').map(channel).collect();
    Some(TextFormat::color_name(channels?.try_into().ok()?))
}
