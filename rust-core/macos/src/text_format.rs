//! How a text looks, from its attributed string.

use std::ops::Range;

use desktop::{Result, TextFormat};

use crate::ax::Ax;
use crate::native::{Handle, Read, TextRun};
use crate::native_records::AX_INVALID_ELEMENT;

/// Empty if the app does not tell.
pub fn formats(ax: &Ax, element: Handle, range: Range<usize>) -> Result<Vec<TextFormat>> {
    // A handle that this app's reads did not give may be another app's.
    ax.app.handles.lock().get(element).ok_or_else(|| ax.error(AX_INVALID_ELEMENT))?;
    // The role shows whether the element is still there, and its app is answering.
    let read = Read { styled_range: Some([range.start, range.len()]), ..Read::of(element, &["AXRole"]) };
    Ok(ax.read_one(read)?.runs.into_iter().map(interpret).collect())
}

/// AppKit tells bold and italic only in the font's name. Chromium has flags, and gives no name (in its source).
fn interpret(run: TextRun) -> TextFormat {
    let has_font = run.font_name.is_some() || run.font_size.is_some();
    let name = run.font_name.as_deref().unwrap_or_default();
    // "Blackadder" is a family, and "Avenir-Black" a weight.
    let face = name.split_once('-').map_or("", |(_, face)| face);
    let is_bold =
        name.contains("Bold") || ["bold", "Black", "Heavy", "Demi"].iter().any(|it| face.contains(it));
    let is_italic = name.contains("Italic") || name.contains("Oblique") || face.ends_with("It");
    let flag = |given: Option<f64>, named: bool| given.map(|it| it != 0.0).or(has_font.then_some(named));
    TextFormat {
        font: run.font_family,
        size: run.font_size,
        bold: flag(run.bold, is_bold),
        italic: flag(run.italic, is_italic),
        underline: flag(run.underline, false),
        color: run.color.and_then(color_name),
        background: run.background.and_then(color_name),
        style: None,
    }
}

fn color_name([red, green, blue, alpha]: [f64; 4]) -> Option<String> {
    (alpha > 0.0).then(|| TextFormat::color_name([red, green, blue].map(|it| (it * 255.0).round() as u8)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bold_and_italic_come_from_a_flag_or_the_face() {
        let traits = |run| Some(interpret(run)).map(|it| (it.bold, it.italic));
        for (name, bold, italic) in [
            ("Arial-BoldItalicMT", true, true),
            ("Helvetica-Oblique", false, true),
            ("MyriadPro-SemiboldIt", true, true),
            ("BlackadderITC", false, false),
        ] {
            let run = TextRun { font_name: Some(name.into()), ..TextRun::default() };
            assert_eq!(traits(run), Some((Some(bold), Some(italic))), "{name}");
        }
        let flagged = TextRun { font_size: Some(16.0), bold: Some(1.0), ..TextRun::default() };
        assert_eq!(traits(flagged), Some((Some(true), Some(false))));
        assert_eq!(interpret(TextRun::default()), TextFormat::default());
    }
}
