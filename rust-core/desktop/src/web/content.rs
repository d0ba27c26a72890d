//! Reading a page beyond its snapshot.

use crate::{App, Context, NodeKey, Result};

pub trait WebContent {
    /// The keys of what matches a CSS selector, in any shadow root or approved frame. A snapshot has a node
    /// for each that is drawn and in its `Scope::wanted`. `Invalid` if it is no selector.
    fn select(&self, context: &Context, tab: &App, selector: &str) -> Result<Vec<NodeKey>>;

    /// The text as it is drawn, with that of shadow roots and approved frames, and with no password.
    fn page_text(&self, context: &Context, tab: &App) -> Result<String>;
}
