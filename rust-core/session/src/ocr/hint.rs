//! Telling the agent where only OCR can read.

use desktop::{Role, States};
use tree::{Element, Tree};

use crate::Script;
use crate::scene::Scene;

/// Of the window's area.
const LEAST_SHARE: f64 = 0.25;

impl Script<'_> {
    /// A line for the first read of a window that is drawn, wholly or for a large part, without elements.
    pub(crate) fn ocr_hint(&mut self, scene: &Scene, tree: &Tree) -> Option<String> {
        self.session.shared.services.ocr.as_ref()?;
        let window = scene.window.frame.local();
        let is_drawn = |element: &&Element| {
            let node = &element.node;
            let is_large = |frame: desktop::Rect| {
                frame.width * frame.height >= LEAST_SHARE * window.width * window.height
            };
            let speaks = node.role.takes_text() || node.is(States::EDITABLE) || node.value.is_some();
            let is_readable = speaks || node.role == Role::Text || node.grid.is_some() || node.cut.is_some();
            let is_bare =
                || tree.branch(element)[1..].iter().all(|inside| inside.node.role == Role::ScrollBar);
            !is_readable && is_bare() && tree.visible_frame(element, window).is_some_and(is_large)
        };
        let subject = match tree.is_empty() {
            true => "this window".into(),
            false => format!("what is drawn in {}", tree.elements().iter().rfind(is_drawn)?.mention()),
        };
        let is_news = !std::mem::replace(&mut self.text_memory(scene).hinted, true);
        is_news.then(|| format!("(getText() reads {subject}, and {{ocr: \"words\"}} is a target there.)"))
    }
}
