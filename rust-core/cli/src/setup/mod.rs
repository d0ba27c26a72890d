//! `glovebox setup` and `glovebox uninstall`: registering the server and the skill with agents.

#[cfg(target_os = "linux")]
mod adapter;
/// Only Linux has one.
#[cfg(not(target_os = "linux"))]
mod adapter {
    use super::files::Change;
    use super::places::Places;

    pub fn changes(_: &Places, _: bool) -> Result<Vec<Change>, String> {
        Ok(Vec::new())
    }

    pub fn finish(_: &Places, _: &[Change], _: bool) -> Result<Option<&'static str>, String> {
        Ok(None)
    }
}
mod clients;
mod document;
mod files;
mod flow;
mod job;
mod ledger;
mod places;
mod plan;
mod toml;

use clap::{Args, ValueEnum};

pub use clients::Client;
use document::Document;
pub use flow::{install, uninstall};
use places::Places;

pub const EXAMPLES: &str = "Examples:
  glovebox setup
  glovebox setup --dry-run
  glovebox setup --client codex --client claude-code --yes";

#[derive(Args)]
pub struct Arguments {
    /// Only these agents, whether or not they are found
    #[arg(long, value_name = "NAME", num_args = 1.., value_delimiter = ',')]
    client: Vec<Client>,
    /// Every agent that is found (the default)
    #[arg(long, conflicts_with = "client")]
    all_detected: bool,
    /// Show the changes and make none
    #[arg(long)]
    dry_run: bool,
    /// Do not ask
    #[arg(short, long)]
    yes: bool,
    /// Print one JSON object, and ask nothing
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
pub struct Registration {
    pub client: Client,
    pub detected: bool,
    /// The program that its `glovebox` server runs, if it has one.
    pub command: Option<String>,
}

/// Every client, as its config stands. One that cannot be read has no command.
pub fn registrations() -> Vec<Registration> {
    let Ok(places) = Places::here() else { return Vec::new() };
    let command = |client: Client| {
        let path = client.config(&places);
        let document = Document::parse(&path, &files::read(&path).ok()??).ok()?;
        clients::command_line(document.get(client.keys(&document.value))?).into_iter().next()
    };
    let describe = |&client: &Client| Registration {
        client,
        detected: client.is_detected(&places),
        command: command(client),
    };
    Client::value_variants().iter().map(describe).collect()
}
