//! What is done to an element rather than at a point.

use std::ops::Range;
use std::time::{Duration, Instant};

use desktop::{Button, Context, Delivery, ElementAction, Error, Modifiers, NodeKey, Result, TextFormat};
use serde_json::json;

use super::aim::aim;
use super::gesture::{Flow, Gesture, Halt};
use crate::frames::Frame;
use crate::tab::Tab;

/// For the other processes to hear that a cross-site frame has taken the focus.
const FOCUS_TIME: Duration = Duration::from_secs(2);

pub fn act(tab: &Tab, context: &Context, key: NodeKey, action: &ElementAction) -> Result<Delivery> {
    let (frame, node) = tab.locate(key)?;
    Gesture::perform(tab, context, |gesture| {
        gesture.follow(&frame);
        let mut run = |function, arguments| {
            gesture.commit();
            gesture.run(&frame, function, arguments)
        };
        match action {
            ElementAction::Press | ElementAction::Select => {
                if tab.run(context, &frame, "isOption", json!([node]))? == true {
                    return run("chooseOption", json!([node])).map(drop);
                }
                gesture.click_on(key)
            }
            ElementAction::SetSelected(is_selected) => {
                run("setSelected", json!([node, is_selected])).map(drop)
            }
            ElementAction::Focus => run("focusNode", json!([node])).and_then(|_| gesture.await_focus(&frame)),
            ElementAction::SetText(text) => gesture.set_value(&frame, node, text),
            ElementAction::SetNumber(number) => gesture.set_value(&frame, node, &number.to_string()),
            ElementAction::SelectText(range) => {
                run("selectOffsets", json!([node, range.start, range.end])).map(drop)
            }
            ElementAction::ScrollIntoView => run("revealNode", json!([node])).map(drop),
            ElementAction::InsertText { .. } => {
                Err(Error::unsupported("A tab takes keys wherever it is.").into())
            }
            ElementAction::EndEdit => run("endEdit", json!([node])).map(drop),
            ElementAction::Named(name) if name == "expand or contract" => {
                let arrow =
                    gesture.run(&frame, "twistyOf", json!([node]))?["node"].as_u64().unwrap_or_default();
                gesture.click_on(frame.world()?.key(arrow as u32))
            }
            ElementAction::Named(name) => {
                Err(Error::unsupported(format!("A page has no action {name:?}.")).into())
            }
        }
    })
}

pub fn text_formats(
    tab: &Tab,
    context: &Context,
    key: NodeKey,
    range: Range<usize>,
) -> Result<Vec<TextFormat>> {
    let (frame, node) = tab.locate(key)?;
    let formats = tab.run(context, &frame, "formatsOfOffsets", json!([node, range.start, range.end]))?;
    serde_json::from_value(formats)
        .map_err(|_| Error::gone("That text has left the page. Read the tab again."))
}

impl Gesture<'_> {
    pub fn click_on(&mut self, key: NodeKey) -> Flow {
        let aimed = aim(self.tab, self.context, key)?;
        self.click(aimed.aim.at, Some(&aimed), Button::Left, 1, Modifiers::empty())
    }

    fn set_value(&mut self, frame: &Frame, node: u32, value: &str) -> Flow {
        self.commit();
        let begun = self.run(frame, "beginValue", json!([node, value]))?;
        let Some(kind) = begun["awaits"].as_str() else { return Ok(()) };
        self.progress = Some("The field was focused, and its text was not entered.".into());
        self.await_focus(frame)?;
        self.run(frame, "confirmFocus", json!([node]))?;
        match kind {
            "paste" => self.replace_in_editor(frame, value)?,
            "key" => self.enter_with_key(value)?,
            _ => self.enter(value)?,
        }
        match self.run(frame, "leftWithOtherText", json!([value]))? == true {
            true => Err(Error::failed("The field left the page while it held another text.").into()),
            false => Ok(()),
        }
    }

    fn await_focus(&mut self, frame: &Frame) -> Flow {
        let give_up = Instant::now() + FOCUS_TIME;
        loop {
            match self.admit_focus() {
                Ok(holder) if holder.id == frame.id => return Ok(()),
                Err(halt @ Halt::Diverted(_)) => return Err(halt),
                _ if Instant::now() < give_up => self.context.pause(Context::POLL)?,
                Err(halt) => return Err(halt),
                Ok(_) => {
                    return Err(Halt::Withheld(Error::refused(
                        "Another frame keeps the focus. Click the field first.",
                    )));
                }
            }
        }
    }
}
