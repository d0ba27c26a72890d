//! The record of what setup added, which is all that uninstall may remove.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Client;
use super::document::Addition;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    pub servers: BTreeMap<PathBuf, Server>,
    pub skills: BTreeMap<PathBuf, Skill>,
    pub folders: BTreeSet<PathBuf>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Server {
    pub client: Client,
    pub command: Vec<String>,
    pub created_file: bool,
    pub addition: Addition,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Skill {
    pub client: Client,
    /// As installed, to tell an older version from the user's edit.
    pub text: String,
}
