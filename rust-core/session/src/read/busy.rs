//! Waiting out an app that has gone quiet because it is working.

use std::collections::HashSet;
use std::time::Duration;

use desktop::{ErrorKind, Result, Role, States};
use tree::{Element, Tree};

use crate::Script;
use crate::scene::Scene;

const LONGEST_WORK: Duration = Duration::from_secs(5);

impl Script<'_> {
    /// If the script's action made the window say that it is busy, waits for that to end. True if it waited.
    pub(super) fn wait_out_work(&mut self, scene: &Scene, tree: &Tree) -> Result<bool> {
        let longest = self.config.ax.max_text_length;
        let is_ours = self.acted_on.contains(&scene.handle);
        let baseline = &self.bound(scene.handle).windows.memory(scene.window.id).baseline;
        let mut signs = tree.elements().iter().filter(|element| says_busy(element)).peekable();
        if !is_ours || baseline.is_empty() || signs.peek().is_none() {
            return Ok(false);
        }
        let known: HashSet<&str> = baseline.texts().collect();
        let Some(sign) = signs.find(|sign| !known.contains(sign.describe(longest).as_str())) else {
            return Ok(false);
        };
        let windows = self.bound(scene.handle).windows.open.len();
        let patience = LONGEST_WORK.min(self.context.remaining() / 2);
        let ended = self.retry(scene.handle, patience, |script| {
            script.list_windows_of(scene.handle, &scene.permit)?;
            let is_over = script.bound(scene.handle).windows.open.len() != windows
                || match script.look_in_view(scene, false, &[sign.index]) {
                    Err(error) if error.kind == ErrorKind::Gone => true,
                    sight => !sight?.tree.get(sign.index).is_some_and(says_busy),
                };
            Ok(is_over.then_some(()))
        })?;
        match ended {
            Some(()) => self.prolong_last_action(scene.handle)?,
            None => self.output.notice(&format!(
                "Note: {} still shows. waitFor({}, {{gone: true, timeout}}) waits longer.",
                sign.mention(),
                tree::quote(sign.name(), 80)
            )),
        }
        Ok(true)
    }

    /// What follows the work, such as a dialog, is the action's doing too.
    fn prolong_last_action(&mut self, handle: usize) -> Result<()> {
        if let Some(acted) = &mut self.bound(handle).last_action {
            acted.ended = std::time::Instant::now();
        }
        self.settle_for_read(handle)
    }
}

/// It has the busy state, or is a short text such as "Saving the draft…".
fn says_busy(element: &Element) -> bool {
    let node = &element.node;
    let is_progress_text = || {
        let words = node.label.strip_suffix('…').or(node.label.strip_suffix("..."));
        let first = words.filter(|words| words.len() <= 60).and_then(|words| words.split(' ').next());
        first.is_some_and(|first| first.ends_with("ing") || first.eq_ignore_ascii_case("please"))
    };
    let may_announce = matches!(node.role, Role::Text | Role::StatusBar) || node.is(States::DISABLED);
    !node.is(States::IN_CLOSED_MENU) && (node.is(States::BUSY) || (may_announce && is_progress_text()))
}
