//! Reading a page and its frames into nodes.

use desktop::{Context, Error, Result, Scope, Snapshot, WebContent};

use crate::tab::Tab;

pub const SCRIPT: &str = "";

pub fn snapshot(_: &Tab, _: &Context, _: &Scope) -> Result<Snapshot> {
    Err(Error::unsupported("Tabs cannot be read yet."))
}

impl WebContent for crate::Browser {}
