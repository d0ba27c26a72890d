//! How a target is looked for, and what is found.

use std::sync::Arc;
use std::time::Duration;

use api::{WaitOptions, WindowOptions, WindowRef};
use desktop::{Node, WindowId};
use tree::{Element, Tree};

use super::Scene;

const QUERY_TIME: Duration = Duration::from_secs(3);

/// How to look for a target.
#[derive(Clone)]
pub struct Search {
    pub window: Option<WindowRef>,
    pub timeout: Duration,
    /// It is about to be acted on, so it must be enabled and its window must take input.
    pub to_act: bool,
    /// A read follows an element whose text has changed, as a status line's does. An action does not.
    pub accepts_new_label: bool,
    /// For the pointer, a label that the tree lacks may be found by OCR.
    pub reads_pixels: bool,
    /// Among equal matches, the kind of element that the call is meant for.
    pub suits: fn(&Node) -> bool,
}

impl Search {
    pub fn in_window(options: &WindowOptions) -> Self {
        let window = options.window.clone();
        Self {
            window,
            timeout: QUERY_TIME,
            to_act: false,
            accepts_new_label: true,
            reads_pixels: true,
            suits: |_| true,
        }
    }

    pub fn to_read(options: &WaitOptions) -> Self {
        Self { timeout: options.timeout.unwrap_or(QUERY_TIME), ..Self::in_window(options) }
    }

    /// The end of an error about a search that waited in vain.
    pub fn waited(&self) -> String {
        let waited = Some(self.timeout.as_millis()).filter(|&ms| ms > 0);
        waited.map(|ms| format!(" Waited {ms} ms.")).unwrap_or_default()
    }

    pub fn in_window_of(&self, id: WindowId) -> Self {
        Self { window: Some(WindowRef::Id(id)), ..*self }
    }

    pub fn suiting(self, suits: fn(&Node) -> bool) -> Self {
        Self { suits, ..self }
    }
}

/// An element as it was a moment ago.
#[derive(Clone)]
pub struct Located {
    pub scene: Scene,
    pub tree: Arc<Tree>,
    pub element: Element,
}

impl Located {
    pub fn node(&self) -> &Node {
        &self.element.node
    }

    pub fn mention(&self) -> String {
        self.element.mention()
    }

    pub fn new(scene: &Scene, tree: &std::sync::Arc<Tree>, element: &Element) -> Self {
        Self { scene: scene.clone(), tree: tree.clone(), element: element.clone() }
    }

    /// Another element of the same tree.
    pub fn beside(&self, element: &Element) -> Self {
        Self::new(&self.scene, &self.tree, element)
    }

    /// The elements below it.
    pub fn inside(&self) -> &[Element] {
        &self.tree.branch(&self.element)[1..]
    }
}

impl std::fmt::Display for Located {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.element.fmt(formatter)
    }
}
