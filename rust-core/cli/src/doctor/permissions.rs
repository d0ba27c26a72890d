//! Takes a person through the permissions that are missing.

use std::io::{self, IsTerminal};
use std::process::Command;

use server::client::{self, find_app};

use super::{Report, examine};
use crate::output::{say, warn};

const PERMISSIONS: [&str; 2] = ["accessibility", "capture"];

/// Returns the last examination. Without a terminal it asks nothing.
pub fn guide() -> Report {
    let mut report = examine();
    if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
        return report;
    }
    for name in PERMISSIONS {
        while let Some(fix) = report.checks.iter().find(|it| it.name == name).and_then(|it| it.fix.clone()) {
            let _ = say(format!("\n{name}: {fix}"));
            if cfg!(target_os = "macos") {
                show_permissions_window().unwrap_or_else(warn);
            }
            let _ = say("Press Return to check again, or type skip.");
            let mut answer = String::new();
            if io::stdin().read_line(&mut answer).unwrap_or(0) == 0 || !answer.trim().is_empty() {
                break;
            }
            report = examine();
        }
    }
    report
}

/// The app shows that window when it is opened while it runs.
fn show_permissions_window() -> Result<(), String> {
    client::connect_or_start(&state::Home::locate()?)?;
    match Command::new("/usr/bin/open").arg(find_app()?).status() {
        Ok(status) if status.success() => Ok(()),
        _ => Err("Glovebox.app did not open. Open it from Applications to see its permissions.".into()),
    }
}
