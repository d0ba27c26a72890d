//! Turns what was read into nodes, in window coordinates.

use desktop::{Node, NodeKey, Point, Rect, Role, States, is_date_or_time};

use super::gtk4::{self, padding::Correction};
use super::item::{Item, Standing};
use super::meaning::{bounds, describe, finish};
use super::toplevel::{Tops, scaled};
use super::web::{self, Part};
use super::{Raw, file_choosers, gtk3_panes, habits, office_widgets, qt_menus, swing, writer_pages};
use crate::atspi::{Element, Locator, State, Toolkit, key_of};
use crate::roles;

/// How much wider or taller than a popover its X window can be, in the toolkit's units.
const MOST_EXCESS: f64 = 100.0;

struct Builder<'a> {
    items: &'a [Item],
    toolkit: Toolkit,
    tops: &'a Tops,
    window: Rect,
    origin: Point,
    minor_version: u32,
    is_dialog: bool,
    /// One for each item, in GTK 4.
    corrections: Vec<Correction>,
    elements: Vec<(NodeKey, Element)>,
}

/// What a node takes over from its ancestors.
#[derive(Clone, Copy)]
struct Around {
    /// Where the toolkit's origin lies in the window.
    origin: Point,
    /// The area in view.
    clip: Option<Rect>,
    disabled: bool,
}

impl Around {
    fn in_view(self, frame: Rect) -> Option<Rect> {
        self.clip?.intersection(frame)
    }
}

/// The tree, and the way back from each of its keys.
pub fn tree(raw: &Raw) -> (Node, Vec<(NodeKey, Element)>) {
    let Raw { frame: window, toolkit, minor_version, ref tops, ref items, .. } = *raw;
    let origin = match items[0].extents {
        // GTK 4 counts from inside the border that it draws around the window.
        Some(own) if toolkit == Toolkit::Gtk4 => {
            let own = scaled(own, tops.scale);
            let border = |outer: f64, inner: f64| {
                Some((outer - inner) / 2.0).filter(|width| (0.0..=16.0).contains(width))
            };
            let border = border(window.width, own.width).unwrap_or(0.0).floor();
            Point::new(border - own.x.min(0.0), border - own.y.min(0.0))
        }
        _ => Point::new(-window.x, -window.y),
    };
    let mut builder = Builder {
        is_dialog: raw.is_dialog,
        items,
        toolkit,
        tops,
        window,
        origin,
        minor_version,
        corrections: Vec::new(),
        elements: Vec::new(),
    };
    if toolkit == Toolkit::Gtk4 {
        builder.corrections = gtk4::padding::corrections(items, minor_version, |item| builder.floats(item));
    }
    let mut root = builder.node(0, Around { origin, clip: Some(window.local()), disabled: false });
    root.role = if raw.is_dialog { Role::Dialog } else { Role::Window };
    (root.frame, root.label) = (Some(window.local()), raw.title.clone());
    if toolkit == Toolkit::LibreOffice {
        super::sheet_bounds::mark(&root, &mut builder.elements);
    }
    if toolkit == Toolkit::Gtk4 {
        gtk4::dialogs::mark_modal(&mut root, &mut builder.elements);
    }
    (root, builder.elements)
}

impl Builder<'_> {
    fn node(&mut self, index: usize, mut around: Around) -> Node {
        let item = &self.items[index];
        let mut node = describe(item, self.toolkit);
        let floats = self.floats(item);
        if floats && self.toolkit == Toolkit::Gtk4 {
            around.origin = self.popover_origin(item).unwrap_or(around.origin);
        }
        if self.toolkit == Toolkit::LibreOffice {
            around.origin = self.office_origin(item).unwrap_or(around.origin);
        }
        let parent = item.parent.map(|parent| &self.items[parent]);
        let has_place = item.standing == Standing::Shown
            && !parent.is_some_and(|parent| qt_menus::speaks_for_another_menu(item, parent, self.toolkit));
        let extents = item.extents.filter(|extents| !extents.is_empty() && has_place);
        let correction = self.corrections.get(index).copied().unwrap_or_default();
        node.frame =
            extents.map(|own| self.placed(own.moved_by(correction.shift.x, correction.shift.y), around));
        node.states.set(States::ROUGH_FRAME, extents.is_some_and(|own| correction.may_miss(own)));
        if floats {
            node.states |= States::POPUP;

            around.clip = node.frame;
        }

        if item.standing == Standing::InClosedMenu {
            node.states |= States::IN_CLOSED_MENU;
        } else if self.is_gtk3(item) && gtk3_panes::has_no_place(item) {
            node.states.set(States::OFFSCREEN, item.role_number != roles::VIEWPORT && index > 0);
        } else if node
            .frame
            .map_or(item.place.is_some() && !item.is_row(), |frame| around.in_view(frame).is_none())
        {
            node.states |= States::OFFSCREEN;
        }
        let scrolls = matches!(node.role, Role::ScrollArea | Role::Table | Role::Tree | Role::Document);
        let is_view =
            item.role_number == roles::VIEWPORT || self.is_list_view(item) || self.is_qt_viewport(item);
        if let Some(frame) = node.frame.filter(|_| scrolls || is_view) {
            around.clip = around.in_view(frame);
        }
        // GTK 4.8 marks only the widget that was switched off, and not what it holds.
        around.disabled |=
            self.toolkit == Toolkit::Gtk4 && item.extents.is_some() && !item.is(State::SENSITIVE);
        node.states
            .set(States::DISABLED, node.is(States::DISABLED) || around.disabled && node.role.is_control());
        let drops_down = self.drops_down(item);
        if drops_down {
            around.clip = Some(Rect::new(-1e6, -1e6, 2e6, 2e6));
        }
        if self.toolkit.is_browser() {
            let parts = self.parts(item, &node, around);
            web::arrange(&mut node, item, parts);
        } else {
            let children = gtk4::list_views::real_rows(item, self.items);
            node.children = children.iter().filter_map(|&child| self.child(child, around)).collect();
        }
        finish(&mut node, item, self.toolkit);
        file_choosers::mark(&mut node, item, self.toolkit, self.is_dialog);
        if self.toolkit == Toolkit::LibreOffice {
            writer_pages::mark(&mut node, item);
        }
        if self.toolkit == Toolkit::Gtk4 {
            gtk4::finish(&mut node, item, self.items, self.minor_version);
        }
        if self.toolkit == Toolkit::Qt && node.role.is_table() {
            super::qt_checkboxes::mark(&mut node);
        }
        // Many Qt apps listen only for `editingFinished`, and a date is commonly read only once it is whole.
        let is_date = node.role == Role::TextField && node.value.as_deref().is_some_and(is_date_or_time);
        if self.toolkit == Toolkit::Qt && node.role == Role::Stepper || is_date && !self.toolkit.is_browser()
        {
            node.details.get_or_insert_default().applies_on_leaving = true;
        }
        habits::mark(
            &mut node,
            item,
            self.toolkit,
            !self.tops.is_native || self.tops.has_focus,
            self.is_dialog,
        );
        if drops_down {
            let children = std::mem::take(&mut node.children);
            let (key, frame) = (key_of((node.key, "list")), bounds(&children));
            node.children = vec![Node {
                key,
                role: Role::Menu,
                states: States::POPUP,
                frame,
                children,
                ..Node::default()
            }];
            node.states |= States::EXPANDED;
        }
        let stand_in =
            gtk4::scroll_bars::stand_in(item, self.items).filter(|_| self.toolkit == Toolkit::Gtk4);
        let object = &stand_in.unwrap_or(item).object;
        let locator = item.place.clone().unwrap_or_else(|| Locator::Object(object.clone()));
        let gathered = node.value.as_ref().filter(|_| self.toolkit.is_browser() && item.has_embedded());
        let gathered_length = gathered.map(|text| text.encode_utf16().count());
        self.elements.push((
            node.key,
            Element { in_sheet: item.in_sheet, gathered_length, ..Element::plain(locator, node.role) },
        ));
        match self.toolkit {
            Toolkit::LibreOffice => office_widgets::finish(&mut node, item, self.items, &mut self.elements),
            Toolkit::Swing => swing::finish(&mut node, item, self.items, &mut self.elements),
            _ => {}
        }
        node
    }

    fn is_gtk3(&self, item: &Item) -> bool {
        self.toolkit == Toolkit::Gtk3 || item.is_gtk_widget
    }

    fn child(&mut self, index: usize, around: Around) -> Option<Node> {
        let item = &self.items[index];
        // Until a list has its X window its place is unknown, and a click could hit another choice.
        let is_unplaced = self.is_gtk4_choices(item) && !self.tops.is_native && !self.floats(item);
        if self.is_gtk3(item) && gtk3_panes::is_hidden(item, self.items) {
            return None;
        }
        (item.standing != Standing::LeftOut && !is_unplaced).then(|| self.node(index, around))
    }

    /// A browser object's children, with the text that Firefox keeps between them.
    fn parts(&mut self, item: &Item, parent: &Node, around: Around) -> Vec<Part> {
        let text = item.text.as_deref().filter(|_| self.toolkit == Toolkit::Firefox && item.has_embedded());
        let (mut stretches, mut places) = (text.into_iter().flat_map(web::stretches), item.stretches.iter());
        let mut parts = Vec::new();
        for position in 0..=item.children.len() {
            if let Some((_, words)) = stretches.next().filter(|(_, words)| !words.is_empty()) {
                let place = if words.trim().is_empty() { None } else { places.next().copied().flatten() };
                let mut run =
                    Node { key: key_of((parent.key, position)), role: Role::Text, ..Node::default() };
                run.frame = place.filter(|place| !place.is_empty()).map(|own| self.placed(own, around));
                run.states = parent.states & States::IN_CLOSED_MENU;
                run.states
                    .set(States::OFFSCREEN, run.frame.is_some_and(|frame| around.in_view(frame).is_none()));
                let locator = Locator::Object(item.object.clone());
                self.elements.push((run.key, Element::plain(locator, Role::Text)));
                parts.push(Part::run(run, words));
            }
            if let Some(&child) = item.children.get(position) {
                parts.extend(self.child(child, around).map(|node| Part::element(node, &self.items[child])));
            }
        }
        parts
    }

    fn placed(&self, own: Rect, around: Around) -> Rect {
        scaled(own, self.tops.scale).moved_by(around.origin.x, around.origin.y)
    }

    /// LibreOffice 7.4 places its own widgets as if GTK's menu bar took no room (seen here). The GTK widget
    /// that holds them says where they are.
    fn office_origin(&self, item: &Item) -> Option<Point> {
        if item.is_gtk_widget {
            return Some(self.origin);
        }
        let holder = Some(&self.items[item.parent?]).filter(|parent| parent.is_gtk_widget)?.extents?;
        let own = item.extents.filter(|own| (own.width, own.height) == (holder.width, holder.height))?;
        let (holder, own) = (scaled(holder, self.tops.scale), scaled(own, self.tops.scale));
        Some(Point::new(self.origin.x + holder.x - own.x, self.origin.y + holder.y - own.y))
    }

    fn is_list_view(&self, item: &Item) -> bool {
        self.toolkit == Toolkit::Qt && item.role() == Role::List
    }

    /// Qt has no role for a scroll area. Its view lies beside the holders of its scroll bars (seen here in 5.15).
    fn is_qt_viewport(&self, item: &Item) -> bool {
        let is_bar = |index: usize| self.items[index].role() == Role::ScrollBar;
        let holds_bar = |&index: &usize| matches!(self.items[index].children[..], [only] if is_bar(only));
        let parts = item.parent.map_or(&[][..], |parent| &self.items[parent].children);
        self.toolkit == Toolkit::Qt
            && item.role() == Role::Group
            && parts.len() <= 4
            && parts.iter().any(holds_bar)
    }

    /// Whether this is the root of an open menu or list.
    fn floats(&self, item: &Item) -> bool {
        let Some(parent) = item.parent.map(|parent| self.items[parent].role()) else { return false };
        let is_list = matches!(item.role(), Role::Menu | Role::List);
        let is_menu = item.role() == Role::Menu && parent != Role::Menu;
        let opened = match self.toolkit {
            // Not every compositor tells of a native window's pop-ups.
            Toolkit::Gtk4 if self.tops.is_native && (is_menu || self.is_gtk4_choices(item)) => true,
            Toolkit::Gtk4 => self.popover_origin(item).is_some(),
            Toolkit::Qt => is_list && matches!(parent, Role::MenuItem | Role::ComboBox | Role::Button),
            _ => is_list && parent == Role::ComboBox,
        };
        item.standing == Standing::Shown && (opened || self.tops.popups.contains(&item.object))
    }

    /// GTK 3 and LibreOffice hang an open menu's items straight under its title.
    fn drops_down(&self, item: &Item) -> bool {
        let is_title = |parent: usize| matches!(self.items[parent].role(), Role::MenuBar | Role::Menu);
        item.role() == Role::Menu
            && self.toolkit != Toolkit::Gtk4
            && item.parent.is_some_and(is_title)
            && item.children.iter().any(|&child| self.items[child].standing == Standing::Shown)
    }

    /// The popover that holds a GTK 4 drop-down's list.
    fn is_gtk4_choices(&self, item: &Item) -> bool {
        self.toolkit == Toolkit::Gtk4 && gtk4::popovers::holds_choices(item, self.items)
    }

    /// In GTK 4.8 a drop-down's X window is larger than its popover, by a margin and any shadow (seen here).
    fn surface_around(&self, popover: Rect) -> Option<Rect> {
        let excess = |frame: &Rect| [frame.width - popover.width, frame.height - popover.height];
        let fits =
            |frame: &Rect| excess(frame).iter().all(|it| (-2.0..=MOST_EXCESS * self.tops.scale).contains(it));
        let frames = self.tops.surfaces.iter().map(|surface| surface.frame);
        frames.filter(fits).min_by_key(|frame| (frame.width + frame.height) as i64)
    }

    /// A GTK 4 popover has an X window of its own, and only that says where it is.
    fn popover_origin(&self, item: &Item) -> Option<Point> {
        let own = scaled(item.extents?, self.tops.scale);
        if self.is_gtk4_choices(item) {
            let middle = self.surface_around(own)?.center();
            return Some(Point::new(
                middle.x - self.window.x - own.center().x,
                middle.y - self.window.y - own.center().y,
            ));
        }
        let same_size =
            |frame: &Rect| (frame.width - own.width).abs() <= 2.0 && (frame.height - own.height).abs() <= 2.0;
        let surface = self.tops.surfaces.iter().map(|surface| surface.frame).find(same_size)?;
        let parent = &self.items[item.parent?];
        (parent.extents != item.extents)
            .then(|| Point::new(surface.x - self.window.x - own.x, surface.y - self.window.y - own.y))
    }
}
