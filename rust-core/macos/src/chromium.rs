//! Chromium and Electron build the tree of a page only once they are asked to.

use std::path::Path;
use std::time::Duration;

use desktop::{ErrorKind, Node, Result, Role, Scope, Snapshot, Window, WindowKind};

use crate::ax::Ax;
use crate::native::{RunningApp, Value};
use crate::wait;
use crate::walk::walk;

const BROWSERS: &[&str] = &[
    "com.google.Chrome",
    "org.chromium.Chromium",
    "com.microsoft.edgemac",
    "com.brave.Browser",
    "company.thebrowser.Browser",
    "com.vivaldi.Vivaldi",
    "com.operasoftware.Opera",
];
const FRAMEWORKS: &[&str] = &["Electron Framework.framework", "Chromium Embedded Framework.framework"];
/// Electron's switch, then Chrome's, which comes second because it disturbs window moves.
const SWITCHES: [(&str, Duration); 2] = [
    ("AXManualAccessibility", Duration::from_millis(1500)),
    ("AXEnhancedUserInterface", Duration::from_secs(2)),
];
const GAP: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Default, PartialEq)]
pub enum WebTree {
    #[default]
    Unasked,
    /// Both switches were tried and waited for, in vain.
    Missing,
    Seen,
}

pub fn is_chromium(app: &RunningApp) -> bool {
    let has = |name: &&str| {
        app.bundle_path.iter().any(|it| Path::new(it).join("Contents/Frameworks").join(name).exists())
    };
    // Prefixes, which take in beta channels and installed web apps.
    BROWSERS.iter().any(|id| app.bundle_id.iter().any(|own| own.starts_with(id)))
        || FRAMEWORKS.iter().any(has)
}

/// Reads any app's window, first switching its page's tree on if it is built on Chromium.
pub fn snapshot(ax: &Ax, window: &Window, scope: &Scope) -> Result<Snapshot> {
    if let Some(request) = &scope.rows
        && let Some(rows) = crate::walk::rows::snapshot(ax, scope, request)?
    {
        return Ok(rows);
    }
    let mut root = walk(ax, window, scope)?;
    let state = *ax.app.web_tree.lock();
    if !ax.app.is_chromium || window.kind != WindowKind::Normal || state == WebTree::Seen {
        return Ok(Snapshot { note: emptiness(ax, &root), root });
    }
    for (switch, patience) in SWITCHES {
        if has_page(&root) || root.descendants().any(|node| node.cut.is_some()) {
            break;
        }
        // The answer is an error even where the switch works (reported for VS Code; not seen by us).
        ax.native().set(ax.root, switch, &Value::Flag(true));
        if state == WebTree::Unasked {
            let waited = wait::until(ax.context, patience, GAP, || {
                root = walk(ax, window, scope)?;
                Ok(has_page(&root))
            });
            match waited {
                Err(error) if error.kind != ErrorKind::Timeout => return Err(error),
                Ok(false) if switch == SWITCHES[1].0 => *ax.app.web_tree.lock() = WebTree::Missing,
                _ => {}
            }
        }
    }
    if has_page(&root) {
        *ax.app.web_tree.lock() = WebTree::Seen;
        return Ok(Snapshot { root, note: None });
    }
    let note =
        format!("{} has not shown its page to accessibility. Read again, or use getText().", ax.name());
    Ok(Snapshot { root, note: Some(note) })
}

fn has_page(root: &Node) -> bool {
    root.descendants().any(|node| node.role == Role::Document && !node.children.is_empty())
}

fn emptiness(ax: &Ax, root: &Node) -> Option<String> {
    (root.cut.is_none() && root.children.iter().all(|child| child.role == Role::MenuBar)).then(|| {
        format!(
            "{} shows nothing in this window to accessibility. Use getText() or getScreenshot().",
            ax.name()
        )
    })
}
