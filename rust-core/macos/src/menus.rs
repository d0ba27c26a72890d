//! Picking from open menus, running the commands of closed ones, and finding the item behind a shortcut.

use std::collections::HashSet;
use std::time::Duration;

use desktop::{Chord, Delivery, Error, Key, Modifiers, Rect, Result};

use crate::attributes::{Attributes, rect};
use crate::ax::Ax;
use crate::late_dialog::{self, without_ellipsis};
use crate::native::{Handle, ListedWindow, Read};
use crate::windows::MENU_LAYER;
use crate::{press, wait};

const CLOSING_TIMEOUT: Duration = Duration::from_secs(1);
const POLL: Duration = Duration::from_millis(25);
/// How many items and menus may lie between a command and the menu bar.
const MAX_MENU_DEPTH: usize = 16;
pub const OF_SHORTCUT: &[&str] = &["AXMenuItemCmdChar", "AXMenuItemCmdVirtualKey", "AXMenuItemCmdModifiers"];

/// The frames of the app's open menus, learnt without asking the app, which may not answer while it runs one.
pub fn open_menus(ax: &Ax) -> Vec<Rect> {
    let listed = ax.native().window_list(true);
    let handles = ax.app.handles.lock();
    // Tooltips, viewers and alerts use the menus' level too. Accessibility calls those windows, and no AXMenu.
    let is_window = |id| handles.windows.values().any(|known| known.number == Some(id));
    let is_menu = |window: &&ListedWindow| is_at_menu_level(window, ax.pid()) && !is_window(window.id);
    listed.iter().filter(is_menu).map(|menu| rect(menu.bounds)).collect()
}

pub fn is_at_menu_level(window: &ListedWindow, pid: i32) -> bool {
    window.pid == pid && window.layer == MENU_LAYER && window.alpha > 0.0
}

/// Presses an item of an open menu. The command runs only once the menu has closed.
pub fn pick(ax: &Ax, item: &Attributes) -> Result<Delivery> {
    if !ax.get(item.element, &["AXChildren"])?.elements("AXChildren").is_empty() {
        return press::perform_unadvertised(ax, item, "AXPress");
    }
    late_dialog::wait_after(ax, item.text("AXTitle"), || {
        let delivery = press::perform_unadvertised(ax, item, "AXPress")?;
        if delivery != Delivery::Sent {
            return Ok(delivery);
        }
        // Some items leave their menu open, and the next read shows that.
        Ok(match wait::holds_every(ax.context, CLOSING_TIMEOUT, POLL, || Ok(open_menus(ax).is_empty())) {
            Ok(_) => Delivery::Sent,
            Err(error) => Delivery::Uncertain(error.message),
        })
    })
}

/// An item of a closed menu, as it is once the app has looked at its menu again.
pub struct Command {
    item: Attributes,
    pub is_enabled: bool,
}

impl Command {
    /// AppKit decides an item's state and title when its menu's children are read. Until then they can date
    /// from before the window was made key (inferred from reports by Cua; not seen by us).
    pub fn validate(ax: &Ax, item: Handle) -> Result<Self> {
        let mut path = vec![item];
        let mut above = ax.get(item, &["AXParent"])?.link("AXParent");
        while let Some(holder) = above.filter(|_| path.len() < MAX_MENU_DEPTH) {
            let holder = ax.get(holder, &["AXRole", "AXParent"])?;
            if !matches!(holder.role(), "AXMenu" | "AXMenuItem") {
                break;
            }
            path.push(holder.element);
            above = holder.link("AXParent");
        }
        let attributes = ["AXRole", "AXTitle", "AXEnabled", "AXChildren"];
        let mut levels = ax.read_all(path.iter().rev().map(|&it| Read::of(it, &attributes)).collect())?;
        if let Some(lost) = levels.iter().find(|level| level.error != 0) {
            return Err(ax.error(lost.error));
        }
        let is_disabled =
            |level: &Attributes| level.role() == "AXMenuItem" && level.flag("AXEnabled") == Some(false);
        let is_enabled = !levels.iter().any(is_disabled);
        Ok(Self { item: levels.remove(levels.len() - 1), is_enabled })
    }

    pub fn title(&self) -> &str {
        self.item.text("AXTitle")
    }

    /// "Show Sidebar" may have turned into "Hide Sidebar".
    pub fn check_title(&self, seen: &str) -> Result<()> {
        if without_ellipsis(self.title()) == without_ellipsis(seen) {
            return Ok(());
        }
        Err(Error::gone(format!(
            "That menu item now reads {:?}, so it was not run. Name it so, if it is the one that you mean.",
            self.title()
        )))
    }

    pub fn run(&self, ax: &Ax) -> Result<Delivery> {
        late_dialog::wait_after(ax, self.title(), || press::perform_unadvertised(ax, &self.item, "AXPress"))
    }
}

/// The menu bar's items that have a shortcut, without the Apple menu's.
pub struct Shortcuts(Vec<Attributes>);

impl Shortcuts {
    pub fn read(ax: &Ax) -> Result<Self> {
        let Some(bar) = ax.get(ax.root, &["AXMenuBar"])?.link("AXMenuBar") else {
            return Ok(Self(Vec::new()));
        };
        let mut level: Vec<Handle> =
            ax.get(bar, &["AXChildren"])?.elements("AXChildren").iter().skip(1).copied().collect();
        let (mut items, mut visited) = (Vec::new(), HashSet::from([bar]));
        let attributes = [OF_SHORTCUT, &["AXChildren"]].concat();
        while !level.is_empty() {
            let unread = level.drain(..).filter(|&element| visited.insert(element));
            for item in ax.read_all(unread.map(|element| Read::of(element, &attributes)).collect())? {
                level.extend(item.elements("AXChildren"));
                items.push(item);
            }
        }
        Ok(Self(items))
    }

    /// `code` is the chord's key code.
    pub fn items_for(&self, chord: Chord, code: u16) -> Vec<Handle> {
        let bits = [(Modifiers::SHIFT, 1), (Modifiers::ALT, 2), (Modifiers::CONTROL, 4)];
        let mask: u8 =
            bits.iter().filter(|(held, _)| chord.modifiers.contains(*held)).map(|(_, bit)| bit).sum();
        let has_key = |item: &Attributes| match chord.key {
            Key::Char(character) | Key::Keypad(character) => {
                item.text("AXMenuItemCmdChar").to_lowercase().chars().eq(character.to_lowercase())
            }
            _ => item.number("AXMenuItemCmdVirtualKey") == Some(code.into()),
        };
        let matches =
            |item: &&Attributes| item.number("AXMenuItemCmdModifiers") == Some(mask.into()) && has_key(item);
        self.0.iter().filter(matches).map(|item| item.element).collect()
    }
}
