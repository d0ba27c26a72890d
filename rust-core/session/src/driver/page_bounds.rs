//! Keeps keys and the pointer in the page of a tab whose browser is not approved as an app.
//! The browser's own controls and shortcuts lead to other sites, and to the history.

use desktop::{App, Chord, Input, Key, Modifiers, NamedKey, Platform, Point, Result};

use super::browser_window::Keyboard;
use super::{Driver, Scene};

impl Driver<'_, '_> {
    pub(super) fn is_kept_to_page(&self, scene: &Scene) -> bool {
        !self.rules().still_allow(&App { only_for_tabs: false, ..scene.permit.app().clone() })
    }

    /// A key may move the focus out of the page, or turn to another tab, so each gets a check of its own.
    pub(super) fn parts_to_check(&self, scene: &Scene, input: &Input) -> Option<Vec<Input>> {
        Some(split_into_keys(input)).filter(|parts| parts.len() > 1 && self.is_kept_to_page(scene))
    }

    /// Goes by the snapshot that was just taken.
    pub(super) fn keep_to_page(&self, scene: &Scene, input: &Input) -> Result<()> {
        let Some(page) = self.bound().shown_page.as_ref().filter(|_| self.is_kept_to_page(scene)) else {
            return Ok(());
        };
        let is_inside = |at: &Point| {
            let popups = scene.window.popups.iter().map(|popup| popup.frame);
            page.frame.into_iter().chain(popups).any(|frame| frame.contains(*at))
        };
        let why = match input {
            Input::Keys(chords) if !chords.iter().all(|chord| is_for_page(chord, self.platform())) => {
                "The browser may take that shortcut for itself"
            }
            Input::Keys(_) | Input::Text(_) if page.keyboard == Keyboard::InBar => {
                "The keyboard is in the browser's own bar; a click in the page takes it from there"
            }
            _ if has_tab(input) && page.keyboard == Keyboard::Unknown => {
                "Tab could leave the page unseen, so give the next field as a target"
            }
            _ if !input.points().iter().all(is_inside) => "That point is outside the page",
            _ => return Ok(()),
        };
        Err(refused!(
            "{why}. The user has approved only the tabs of {}; gb.getApp({}) asks for all of it.",
            scene.app_name(),
            tree::quote(&page.browser.id, 120)
        ))
    }
}

fn has_tab(input: &Input) -> bool {
    match input {
        Input::Keys(chords) => chords.iter().any(|chord| chord.key == Key::Named(NamedKey::Tab)),
        Input::Text(text) => text.contains('\t'),
        _ => false,
    }
}

/// Letters turn to no other tab, so a text is cut only at Tab and Return.
fn split_into_keys(input: &Input) -> Vec<Input> {
    match input {
        Input::Keys(chords) => chords.iter().map(|&chord| Input::Keys(vec![chord])).collect(),
        Input::Text(text) => {
            text.split_inclusive(['\t', '\n']).map(|part| Input::Text(part.into())).collect()
        }
        _ => Vec::new(),
    }
}

/// Plain keys, and the shortcuts for editing text.
fn is_for_page(chord: &Chord, platform: Platform) -> bool {
    use NamedKey::{Backspace, Delete, Down, End, Escape, Home, Left, Return, Right, Up};
    let has_shift = chord.modifiers.contains(Modifiers::SHIFT);
    let held = chord.modifiers - Modifiers::SHIFT;
    let is_mac = platform == Platform::MacOs;
    let is_command = held == if is_mac { Modifiers::SUPER } else { Modifiers::CONTROL };
    let edits = is_command || is_mac && held == Modifiers::ALT;
    match chord.key {
        Key::Function(_) => false,
        // With Shift, it opens the browser's list of processes.
        Key::Named(Escape) => chord.modifiers.is_empty(),
        _ if held.is_empty() => chord.key != Key::Named(NamedKey::Alt),
        Key::Named(Left | Right | Up | Down | Home | End | Return) => edits,
        Key::Named(Backspace | Delete) => edits && !has_shift,
        Key::Char('v' | 'z') => is_command,
        Key::Char('a' | 'c' | 'x') => is_command && !has_shift,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_plain_keys_and_those_for_editing_are_for_the_page() {
        for platform in [Platform::Linux, Platform::MacOs, Platform::Windows] {
            let passing = |keys: &str| {
                let chords = desktop::parse_keys(keys, platform).unwrap();
                chords.iter().map(|chord| is_for_page(chord, platform)).collect::<Vec<_>>()
            };
            let own = "x shift+Tab Escape mod+a mod+v mod+shift+z mod+shift+Left mod+BackSpace mod+Return";
            assert_eq!(passing(own), [true; 9]);
            let browsers =
                "ctrl+Tab alt+1 mod+2 mod+l F6 mod+shift+a mod+shift+Delete shift+Escape super+alt+Right";
            assert_eq!(passing(browsers), [false; 9]);
        }
    }
}
