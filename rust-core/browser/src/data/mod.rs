//! What lies behind a page: its scripts, cookies, storage and traffic.

use std::sync::Arc;

use desktop::WebData;

use crate::cdp::Event;
use crate::tab::Tab;

/// What is recorded and set up for a tab.
pub struct Data {}

impl Data {
    pub fn new(_opener: Option<&Tab>) -> Self {
        Self {}
    }
}

/// Sets up a session that is still paused. It must not wait.
pub fn prepare(_: &Tab, _session: &str) {}

/// Sees each of the tab's events. It must not wait.
pub fn hear(_: &Tab, _: &Event) {}

/// Sees the events of the browser's own session. It must not wait.
pub fn hear_browser(_: &[Arc<Tab>], _: &Event) {}

impl WebData for crate::Browser {}
