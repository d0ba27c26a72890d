//! Waiting for a window to change, or to stop changing.

use std::sync::Arc;
use std::time::{Duration, Instant};

use desktop::{ErrorKind, Result, Scope, WindowId};
use serde_json::{Value, json};
use tree::{Selections, Tree};

use crate::Script;
use crate::args::Args;
use crate::windows::Which;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);
const DEFAULT_STABLE_FOR: Duration = Duration::from_millis(300);

/// As much of an app as a wait compares.
struct Appearance {
    windows: Vec<WindowId>,
    tree: Option<Arc<Tree>>,
    /// Only where the tree is empty.
    pixels: Option<u64>,
}

impl Appearance {
    /// What one of them has not seen is no difference.
    fn differs_from(&self, other: &Self) -> bool {
        self.windows != other.windows
            || self
                .tree
                .as_ref()
                .zip(other.tree.as_ref())
                .is_some_and(|(ours, theirs)| !ours.reads_like(theirs))
            || self.pixels.zip(other.pixels).is_some_and(|(ours, theirs)| ours != theirs)
    }
}

impl Script<'_> {
    /// Compares with the session's last look, so that a change which the last action has made already counts.
    pub(crate) fn wait_for_change(&mut self, args: &Args) -> Result<Value> {
        let options = args.options(0, &[&["timeout", "window"]])?;
        let (timeout, which) =
            (options.duration("timeout", DEFAULT_TIMEOUT)?, Which::parse(options.raw("window"))?);
        let began = Instant::now();
        let (mut before, mut scope) = self.remembered(args.handle, which.as_ref())?;
        let changed = self.retry(args.handle, timeout, |script| {
            let now = script.appearance(args.handle, which.as_ref(), None)?;
            // The last look may have been at a part of a page, which says nothing of the rest.
            let changed = match scope.take() {
                Some(scope) => {
                    script.appearance(args.handle, which.as_ref(), Some(scope))?.differs_from(&before)
                }
                None => now.differs_from(&before),
            };
            before = now;
            Ok(changed.then_some(()))
        })?;
        Ok(json!({ "changed": changed.is_some(), "ms": began.elapsed().as_millis() as u64 }))
    }

    pub(crate) fn wait_until_stable(&mut self, args: &Args) -> Result<Value> {
        let options = args.options(0, &[&["timeout", "stableFor", "window"]])?;
        let (timeout, which) =
            (options.duration("timeout", DEFAULT_TIMEOUT)?, Which::parse(options.raw("window"))?);
        let stable_for = options.duration("stableFor", DEFAULT_STABLE_FOR)?;
        let began = Instant::now();
        self.scene(args.handle, which.as_ref())?;
        let (mut since, mut before) = (began, self.appearance(args.handle, which.as_ref(), None)?);
        let stable = self.retry(args.handle, timeout, |script| {
            let now = script.appearance(args.handle, which.as_ref(), None)?;
            if now.differs_from(&before) {
                (since, before) = (Instant::now(), now);
            }
            Ok((since.elapsed() >= stable_for).then_some(()))
        })?;
        Ok(json!({ "stable": stable.is_some(), "ms": began.elapsed().as_millis() as u64 }))
    }

    /// For a tab, also the scope of that look.
    fn remembered(&mut self, handle: usize, which: Option<&Which>) -> Result<(Appearance, Option<Scope>)> {
        let is_tab = self.is_tab(handle);
        let windows = &mut self.bound(handle).windows;
        let open = windows.open.iter().map(|window| window.id).collect();
        let id = match which {
            Some(which) => Some(self.scene(handle, Some(which))?.window.id),
            None => windows.current().map(|window| window.id),
        };
        let memory = id.map(|id| self.bound(handle).windows.memory(id));
        let scope = memory.as_ref().filter(|_| is_tab).map(|memory| memory.scope.clone());
        let (tree, pixels) = memory.map_or((None, None), |memory| (memory.tree.clone(), memory.pixels));
        Ok((Appearance { windows: open, tree, pixels }, scope))
    }

    fn appearance(
        &mut self,
        handle: usize,
        which: Option<&Which>,
        scope: Option<Scope>,
    ) -> Result<Appearance> {
        let seen = self.scene(handle, which).and_then(|scene| {
            let tree = match scope {
                Some(scope) => self.look_with(&scene, scope, Selections::new())?.tree,
                None => self.look(&scene, false)?.tree,
            };
            if !tree.is_empty() {
                return Ok((Some(tree), None));
            }
            self.capture(&scene)?;
            Ok((Some(tree), self.bound(handle).windows.memory(scene.window.id).pixels))
        });
        let (tree, pixels) = match seen {
            Err(error) if error.kind == ErrorKind::Gone => {
                return Ok(Appearance { windows: Vec::new(), tree: None, pixels: None });
            }
            seen => seen?,
        };
        let windows = self.bound(handle).windows.open.iter().map(|window| window.id).collect();
        Ok(Appearance { windows, tree, pixels })
    }
}
