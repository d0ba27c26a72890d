//! Acting on a page with real input events.

use desktop::{
    Bitmap, Context, Delivery, ElementAction, Error, Input, NodeKey, Result, WebInteraction, WindowAction,
};

use crate::cdp::Event;
use crate::tab::Tab;

pub const SCRIPT: &str = "";

/// What acting remembers about a tab.
#[derive(Default)]
pub struct Acting {}

/// Sets up a session that is still paused. It must not wait.
pub fn prepare(_: &Tab, _session: &str) {}

/// Sees each of the tab's events. It must not wait.
pub fn hear(_: &Tab, _: &Event) {}

pub fn act(_: &Tab, _: &Context, _: NodeKey, _: &ElementAction) -> Result<Delivery> {
    Err(Error::unsupported("Tabs cannot be acted on yet."))
}

pub fn arrange(_: &Tab, _: &Context, _: &WindowAction) -> Result<Delivery> {
    Err(Error::unsupported("Tabs cannot be acted on yet."))
}

pub fn input(_: &Tab, _: &Context, _: &Input) -> Result<Delivery> {
    Err(Error::unsupported("Tabs cannot be acted on yet."))
}

pub fn capture(_: &Tab, _: &Context) -> Result<Bitmap> {
    Err(Error::unsupported("Tabs cannot be captured yet."))
}

impl WebInteraction for crate::Browser {}
