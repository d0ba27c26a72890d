//! Which nodes are worth a line. A node is kept, replaced by its children, or dropped.

use desktop::{Node, NodeKey, Role, States};

use crate::text::normalize;

/// How far a node's content is scrolled, in percent, along each axis that can scroll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scrolled {
    pub down: Option<u8>,
    pub across: Option<u8>,
}

/// A node that gets a line. Its own `children` are empty.
#[derive(Debug)]
pub struct Kept {
    pub node: Node,
    pub scrolled: Scrolled,
    /// The scroll bars that `scrolled` stands for, with their offsets.
    pub bars: Vec<(NodeKey, f64)>,
    pub children: Vec<Kept>,
}

impl Kept {
    pub fn size(&self) -> usize {
        1 + self.children.iter().map(Self::size).sum::<usize>()
    }
}

pub fn filter(root: Node) -> Kept {
    let mut kept = gather(root);
    absorb_scroll_bars(&mut kept);
    tidy_children(&mut kept);
    kept
}

fn gather(mut node: Node) -> Kept {
    let mut children = Vec::with_capacity(node.children.len());
    for child in std::mem::take(&mut node.children) {
        sift(child, &mut children);
    }
    clean(&mut node);
    Kept { node, scrolled: Scrolled::default(), bars: Vec::new(), children }
}

fn sift(node: Node, siblings: &mut Vec<Kept>) {
    if node.is(States::HIDDEN) {
        return;
    }
    if node.role == Role::ScrollBar {
        if percent(&node).is_some() {
            siblings.push(gather(Node { children: Vec::new(), ..node }));
        }
        return;
    }
    let mut kept = gather(node);
    // Qt wraps each scroll bar in a group of its own.
    if kept.node.role == Role::Group && kept.children.iter().all(|child| child.node.role == Role::ScrollBar) {
        let bars = std::mem::take(&mut kept.children);
        let keeps_itself = !is_wrapper(&kept);
        siblings.extend(keeps_itself.then_some(kept).into_iter().chain(bars));
        return;
    }
    absorb_scroll_bars(&mut kept);
    tidy_children(&mut kept);
    if fronts_for_first_child(&kept) {
        let first = &mut kept.children[0].node;
        if first.help.is_empty() {
            first.help = kept.node.help;
        }
        siblings.append(&mut kept.children);
        return;
    }
    let only_nests = kept.children.len() < 2 || kept.children.iter().all(is_wrapper);
    if is_wrapper(&kept) && only_nests {
        siblings.append(&mut kept.children);
    } else {
        siblings.push(kept);
    }
}

/// GTK wraps a tool button in a group that has its tooltip, and a menu button in another of the same name.
fn fronts_for_first_child(kept: &Kept) -> bool {
    let (outer, Some(inner)) = (&kept.node, kept.children.first().map(|first| &first.node)) else {
        return false;
    };
    let is_twin = outer.role == Role::Button
        && (outer.role, &outer.label, &outer.help) == (inner.role, &inner.label, &inner.help)
        && inner.is(States::PRESSABLE);
    let holds_tooltip = outer.role == Role::Group
        && outer.label.is_empty()
        && kept.children.len() == 1
        && !has_own_state(kept);
    // A page often makes a button's whole row or card clickable too.
    let repeats_control = outer.role == Role::Group
        && outer.is(States::PRESSABLE)
        && !outer.is(States::MATCHED | States::FOCUSED)
        && kept.children.len() == 1
        && inner.role.is_control()
        && inner.is(States::PRESSABLE)
        && (outer.label.is_empty() || outer.label == inner.label);
    is_twin || holds_tooltip || repeats_control
}

fn clean(node: &mut Node) {
    if node.role == Role::PasswordField {
        node.value = None;
    }
    if node.label.trim().len() != node.label.len() {
        node.label = node.label.trim().to_owned();
    }
    if node.help.trim().is_empty() {
        node.help.clear();
    }
    if node.role == Role::Text && node.label.is_empty() {
        node.label = node.value.take().unwrap_or_default().trim().to_owned();
    }
    if !node.role.takes_text() && !node.is(States::EDITABLE) {
        node.value.take_if(|value| value.trim().is_empty() || value.trim() == node.label);
    }
    if node.value.is_none() && node.role != Role::ScrollBar {
        node.value = node.range.filter(|_| has_number(node.role)).map(|range| crate::number(range.now));
    }
    if is_generated(&node.id) {
        node.id.clear();
    }
}

fn has_number(role: Role) -> bool {
    matches!(role, Role::Slider | Role::Stepper | Role::ProgressBar)
}

/// An id that a toolkit made up, and that will differ next time.
fn is_generated(id: &str) -> bool {
    let is_serial = |part: &str| {
        let digits = part.bytes().filter(u8::is_ascii_digit).count();
        digits >= 4 && part.trim_start_matches("0x").bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    id.starts_with(['_', ':', '«'])
        || id.len() > 48
        || id.bytes().all(|byte| byte.is_ascii_digit())
        || id.split(['-', '_', ':', '.']).any(is_serial)
}

/// It says nothing and does nothing itself.
fn is_wrapper(kept: &Kept) -> bool {
    let node = &kept.node;
    let passive = matches!(
        node.role,
        Role::Group | Role::ScrollArea | Role::Splitter | Role::Separator | Role::Text | Role::Image
    );
    let empty_frame =
        kept.children.is_empty() && matches!(node.role, Role::StatusBar | Role::Toolbar | Role::TabList);
    // Menus draw their separators as blank, disabled items.
    let blank_item = kept.children.is_empty() && node.role == Role::MenuItem && node.is(States::DISABLED);
    let drawn_on = kept.children.is_empty() && node.role == Role::Group && node.is(States::FOCUSABLE);
    let is_inert = (passive || empty_frame) && !drawn_on && !has_own_state(kept);
    (is_inert || blank_item) && node.label.is_empty() && node.help.is_empty()
}

fn has_own_state(kept: &Kept) -> bool {
    let node = &kept.node;
    let telling = States::FOCUSED | States::PRESSABLE | States::POPUP | States::EDITABLE | States::SELECTED;
    node.is(telling | States::MATCHED)
        || node.value.is_some()
        || node.cut.is_some()
        || node.omitted > 0
        || node.grid.is_some()
        || kept.scrolled != Scrolled::default()
}

fn percent(bar: &Node) -> Option<u8> {
    let range = bar.range.filter(|range| range.max > range.min)?;
    let exact = (range.now - range.min) / (range.max - range.min) * 100.0;
    // 0 and 100 mean that there is nothing further.
    Some(if exact > 0.0 && exact < 100.0 { exact.round().clamp(1.0, 99.0) } else { exact.clamp(0.0, 100.0) }
        as u8)
}

fn absorb_scroll_bars(parent: &mut Kept) {
    let (scrolled, bars) = (&mut parent.scrolled, &mut parent.bars);
    parent.children.retain_mut(|Kept { node, scrolled: own, .. }| {
        if node.role != Role::ScrollBar {
            return true;
        }
        let (axis, own_axis) = match node.is(States::HORIZONTAL) {
            true => (&mut scrolled.across, &mut own.across),
            false => (&mut scrolled.down, &mut own.down),
        };
        let taken = axis.is_some();
        *(if taken { own_axis } else { axis }) = percent(node);
        if !taken {
            bars.extend(node.range.map(|range| (node.key, range.now)));
        }
        taken
    });
}

/// Where the only child is, if it is a wrapper. An open menu does not count, so that opening one moves nothing.
fn lone_wrapper(children: &[Kept]) -> Option<usize> {
    let mut lasting = children.iter().enumerate().filter(|(_, child)| !child.node.is(States::POPUP));
    lasting.next().filter(|(_, child)| is_wrapper(child) && lasting.next().is_none()).map(|(at, _)| at)
}

fn tidy_children(parent: &mut Kept) {
    while let Some(at) = lone_wrapper(&parent.children) {
        let inside = std::mem::take(&mut parent.children[at].children);
        parent.children.splice(at..=at, inside);
    }
    let is_caption = |child: &Kept| {
        matches!(child.node.role, Role::Text | Role::Image)
            && child.children.is_empty()
            && !has_own_state(child)
    };
    let node = &mut parent.node;
    let named_by_content = node.role.is_control() && !node.role.takes_text() && node.role != Role::ComboBox;
    if let [only] = parent.children.as_slice()
        && named_by_content
        && node.label.is_empty()
        && node.omitted == 0
        && is_caption(only)
    {
        node.label.clone_from(&only.node.label);
    }
    if !node.label.is_empty() && parent.children.iter().any(is_caption) {
        let label = normalize(&node.label);
        parent.children.retain(|child| !(is_caption(child) && normalize(&child.node.label) == label));
    }
}
