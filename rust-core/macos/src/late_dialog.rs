//! Waiting for the dialog that a command promises with the ellipsis in its title.
//!
//! Another process draws the save panel, so it can come a second or more after its command. Keys sent
//! meanwhile would go into the document (inferred from other projects' reports; not seen by us).

use std::time::Duration;

use desktop::{Delivery, Result, WindowId};

use crate::ax::Ax;
use crate::text::focused_element;
use crate::{wait, windows};

const TIMEOUT: Duration = Duration::from_secs(3);
const POLL: Duration = Duration::from_millis(50);

pub fn without_ellipsis(title: &str) -> &str {
    title.trim_end_matches('…').trim_end_matches("...")
}

/// Runs the command called `title`, and returns once the dialog that it promises has come.
pub fn wait_after(ax: &Ax, title: &str, command: impl FnOnce() -> Result<Delivery>) -> Result<Delivery> {
    if without_ellipsis(title) == title {
        return command();
    }
    let (windows_before, focus_before) = (window_ids(ax)?, focused_element(ax)?);
    let delivery = command()?;
    let mut has_new_window = false;
    let has_come = wait::holds_every(ax.context, TIMEOUT, POLL, || {
        has_new_window = window_ids(ax)?.iter().any(|id| !windows_before.contains(id));
        // "Find…" opens a bar inside the window.
        Ok(has_new_window || focused_element(ax)?.is_some_and(|now| Some(now) != focus_before))
    });
    if has_come != Ok(true) {
        ax.context.remark(format!(
            "Note: {} showed no dialog within {} s of a command that usually opens one. Read it before typing.",
            ax.name(),
            TIMEOUT.as_secs()
        ));
    }
    Ok(if has_new_window { Delivery::Sent } else { delivery })
}

fn window_ids(ax: &Ax) -> Result<Vec<WindowId>> {
    Ok(windows::list(ax)?.iter().map(|window| window.id).collect())
}
