//! What sort of window an element is. Its subrole alone misleads: see the recordings in tests/data/ax.

use desktop::{PanelPart, WindowKind};

use super::MENU_LAYER;
use crate::attributes::{Attributes, rect};
use crate::file_panels;
use crate::native::Display;

/// In square points. The caps-lock bubble and tooltips are smaller; alerts are larger.
const SMALLEST_AREA: f64 = 20_000.0;

pub fn is_file_panel(window: &Attributes) -> bool {
    matches!(
        file_panels::part(window),
        Some(PanelPart::OpenPanel | PanelPart::SavePanel | PanelPart::PathSheet)
    )
}

pub fn is_modal(window: &Attributes) -> bool {
    window.role() == "AXSheet" || window.is("AXModal")
}

/// What the kind of a window depends on.
pub struct Traits<'a> {
    pub element: &'a Attributes,
    /// Its level in the window server. Ordinary windows have 0.
    pub layer: i32,
    /// It is the one that gets the app's keys.
    pub is_focused: bool,
    pub displays: &'a [Display],
}

impl Traits<'_> {
    pub fn kind(&self) -> WindowKind {
        match self.kind_without_focus() {
            WindowKind::Accessory if self.is_focused && self.is_usable() => WindowKind::FocusedAccessory,
            kind => kind,
        }
    }

    fn kind_without_focus(&self) -> WindowKind {
        let window = self.element;
        match window.subrole() {
            _ if is_modal(window) || is_file_panel(window) => WindowKind::Dialog,
            _ if self.layer >= MENU_LAYER => WindowKind::Accessory,
            // A window that is kept on top can be closed, and an overlay cannot.
            "AXStandardWindow" if self.floats() && window.link("AXCloseButton").is_none() => {
                WindowKind::Accessory
            }
            "AXStandardWindow" => WindowKind::Normal,
            _ if self.is_tiny() => WindowKind::Accessory,
            // A minimized document window can call itself a dialog.
            _ if window.is("AXMinimized") || window.is("AXFullScreen") => WindowKind::Normal,
            "AXDialog" | "AXSystemDialog" => WindowKind::Dialog,
            _ if window.is("AXMain") => WindowKind::Normal,
            "" | "AXUnknown" | "AXFloatingWindow" | "AXSystemFloatingWindow" => WindowKind::Accessory,
            _ => WindowKind::Dialog,
        }
    }

    pub fn floats(&self) -> bool {
        self.layer > 0
    }

    /// It would do as the main window of an app that has no better: a game, a borderless player, a menu-bar app.
    pub fn can_stand_alone(&self) -> bool {
        let is_in_use = self.is_focused || self.element.is("AXMain") || !self.floats();
        is_in_use && self.is_usable() && !self.is_tiny()
    }

    /// Firefox, Java and Qt draw menus and panels as untitled windows that never get the focus.
    pub fn is_popup(&self) -> bool {
        self.kind() == WindowKind::Accessory
            && matches!(self.element.subrole(), "" | "AXUnknown" | "AXDialog")
            && self.is_untitled()
            && self.is_usable()
            && (self.layer == MENU_LAYER || !self.is_tiny())
    }

    /// Not so the blank layer that a screenshot tool lays over a display, above even the menus.
    fn is_usable(&self) -> bool {
        let Some(frame) = self.element.frame().filter(|frame| !frame.is_empty()) else { return false };
        let covers =
            |display: &Display| frame.intersection(rect(display.bounds)) == Some(rect(display.bounds));
        !(self.layer > MENU_LAYER && self.is_untitled() && self.displays.iter().any(covers))
    }

    fn is_untitled(&self) -> bool {
        self.element.text("AXTitle").is_empty()
    }

    fn is_tiny(&self) -> bool {
        self.element.frame().is_none_or(|frame| frame.width * frame.height < SMALLEST_AREA)
    }
}
