//! What an action met on its way, which its entry in the record is made from.

use std::sync::Arc;

use desktop::{Node, Point, Role, States, Window, WindowId, WindowKind};
use tree::{Element, Tree};

use crate::Script;
use crate::args::Args;
use crate::scene::Scene;
use crate::target::{Located, Target};

#[derive(Default)]
pub struct Trail {
    handle: usize,
    /// The app's windows before the action, each with its latest tree.
    pub(super) before: Vec<(Window, Option<Arc<Tree>>)>,
    pub(super) current: Option<WindowId>,
    pub(super) aims: Vec<Aim>,
    /// For each item from `getText`: its middle, and an `{ocr}` query that picked it out.
    pub texts: Vec<(Point, serde_json::Value)>,
    /// The window that was first aimed at or typed in.
    pub(super) window: Option<Window>,
    /// The tree just before text was sent.
    pub(super) typed_in: Option<Arc<Tree>>,
    /// The call is a click, and its target a point.
    clicks_point: bool,
    /// Where the call takes its options.
    pub options_at: Option<usize>,
    /// The fields that a `fill` has set, by their positions in it.
    pub fields_set: Vec<usize>,
}

pub(super) struct Aim {
    pub asked: Target,
    pub located: Located,
    pub suits: fn(&Node) -> bool,
}

impl Trail {
    pub fn note_aim(&mut self, asked: &Target, located: &Located, suits: fn(&Node) -> bool) {
        self.window.get_or_insert_with(|| located.scene.window.clone());
        self.aims.push(Aim { asked: asked.clone(), located: located.clone(), suits });
    }

    pub(super) fn trees(&self) -> impl Iterator<Item = &Arc<Tree>> {
        let aimed = self.aims.iter().map(|aim| &aim.located.tree);
        aimed.chain(self.before.iter().filter_map(|(_, tree)| tree.as_ref()))
    }
}

impl Script<'_> {
    pub(crate) fn begin_trail(&mut self, args: &Args) -> Trail {
        let windows = &mut self.bound(args.handle).windows;
        let open = windows.open.clone().into_iter().filter(|window| window.kind != WindowKind::Accessory);
        let is_click = matches!(args.call, "click" | "doubleClick" | "rightClick" | "contextMenu");
        Trail {
            handle: args.handle,
            before: open.map(|window| (window.clone(), windows.memory(window.id).tree.clone())).collect(),
            current: windows.current().map(|window| window.id),
            clicks_point: is_click && matches!(Target::parse(args.call, args.get(0)), Ok(Target::Point(_))),
            ..Trail::default()
        }
    }

    /// Notes the window that is about to get text, as it is now.
    pub(crate) fn trail_typing(&mut self) {
        let windows = &mut self.bound(self.step.trail.handle).windows;
        let Some(window) = windows.current().cloned() else { return };
        self.step.trail.typed_in = windows.memory(window.id).tree.clone();
        self.step.trail.window.get_or_insert(window);
    }

    /// Notes the control at a point, if a click anywhere on it does the same.
    pub(crate) fn trail_point(&mut self, scene: &Scene, pixel: Point) {
        self.step.trail.window.get_or_insert_with(|| scene.window.clone());
        let known = self.bound(scene.handle).windows.memory(scene.window.id).tree.clone();
        // A click on a canvas does not pay for a fresh tree.
        if !self.step.trail.clicks_point
            || known.is_some_and(|tree| control_at(scene, &tree, pixel).is_none())
        {
            return;
        }
        let Ok(sight) = self.look(scene, false) else { return };
        if let Some(element) = control_at(scene, &sight.tree, pixel).cloned() {
            let located = Located { scene: scene.clone(), tree: sight.tree, element };
            self.step.trail.note_aim(&Target::Point(pixel), &located, |_| true);
        }
    }
}

fn control_at<'t>(scene: &Scene, tree: &'t Tree, pixel: Point) -> Option<&'t Element> {
    let (point, window) = (scene.view.to_point(pixel)?, scene.window.frame.local());
    let is_under =
        |element: &&Element| tree.visible_frame(element, window).is_some_and(|it| it.contains(point));
    let mut controls = tree.elements().iter().filter(|it| it.node.role.is_control()).filter(is_under);
    let innermost = controls.next_back()?;
    // Controls that overlap, as under a popover, leave it open which one got the click.
    let is_alone = controls.all(|other| tree.lineage(innermost).any(|above| above.index == other.index));
    (is_alone && is_one_piece(&innermost.node)).then_some(innermost)
}

/// In a field that holds text, the point also places the caret.
fn is_one_piece(node: &Node) -> bool {
    use Role::{Button, Link, MenuButton, MenuItem, Tab};
    let is_empty = node.value.as_deref().is_none_or(str::is_empty) && node.secret_length.unwrap_or(0) == 0;
    !node.is(States::DISABLED)
        && (node.role.is_checkable()
            || matches!(node.role, Button | Link | MenuButton | MenuItem | Tab)
            || (node.role.takes_text() && is_empty))
}
