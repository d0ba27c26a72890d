//! Which key, with which modifiers, gives a symbol under an XKB keymap.

use desktop::{Chord, Error, Key, Modifiers, Result};
use kbvm::lookup::LookupTable;
use kbvm::xkb::diagnostic::WriteToLog;
use kbvm::{GroupIndex, Keycode, ModifierMask};
use xkeysym::key;

use crate::input::symbol;

const SHIFT: u32 = 1;
const CAPS_LOCK: u32 = 2;
const ALT_GR: u32 = 0x80;
/// Each modifier's bit, and the symbol of its key.
const MODIFIERS: [(u32, u32); 4] =
    [(SHIFT, key::Shift_L), (4, key::Control_L), (8, key::Alt_L), (ALT_GR, key::ISO_Level3_Shift)];
const MOST_GROUPS: u32 = 4;

pub struct Layout {
    table: LookupTable,
    codes: Vec<Keycode>,
    /// The user's present layout and locks.
    pub group: u32,
    pub locks: u32,
}

pub struct Stroke {
    /// As the kernel numbers keys.
    pub code: u32,
    pub mask: u32,
}

impl Layout {
    pub fn parse(keymap: &[u8]) -> Result<Self> {
        let text = keymap.strip_suffix(b"\0").unwrap_or(keymap);
        let keymap =
            kbvm::xkb::Context::default().keymap_from_bytes(WriteToLog, None, text).map_err(|error| {
                Error::unsupported(format!("The keyboard's layout cannot be read ({error}). Use setValue."))
            })?;
        let mut codes: Vec<Keycode> = keymap.keys().map(|key| key.keycode()).collect();
        codes.sort_by_key(|code| code.raw());
        Ok(Self { table: keymap.to_builder().build_lookup_table(), codes, group: 0, locks: 0 })
    }

    pub fn stroke(&self, chord: &Chord) -> Option<Stroke> {
        let wanted = symbol(chord.key);
        let stroke = if chord.modifiers.is_empty() || !matches!(chord.key, Key::Char(_)) {
            self.find(wanted, self.group, self.locks)
        } else {
            // Apps match a shortcut whatever Caps Lock says, and look for its letter in the other layouts too.
            let mut groups = [self.group].into_iter().chain(0..MOST_GROUPS);
            groups.find_map(|group| self.find(wanted, group, self.locks & !CAPS_LOCK))
        }?;
        Some(Stroke { mask: stroke.mask | mask_of(chord.modifiers), ..stroke })
    }

    /// The keys that give the modifiers of a mask.
    pub fn modifier_keys(&self, mask: u32) -> Vec<u32> {
        let held = MODIFIERS.iter().filter(|(bit, _)| mask & bit != 0);
        held.filter_map(|&(_, symbol)| Some(self.find(symbol, self.group, 0)?.code)).collect()
    }

    fn find(&self, wanted: u32, group: u32, locks: u32) -> Option<Stroke> {
        [0, SHIFT, ALT_GR, SHIFT | ALT_GR].into_iter().find_map(|mask| {
            let gives_it = |&&code: &&Keycode| {
                let lookup = self.table.lookup(GroupIndex(group), ModifierMask(mask | locks), code);
                lookup.into_iter().map(|it| it.keysym().0).eq([wanted])
            };
            Some(Stroke { code: self.codes.iter().find(gives_it)?.to_evdev(), mask })
        })
    }
}

pub fn mask_of(modifiers: Modifiers) -> u32 {
    let named = [Modifiers::SHIFT, Modifiers::CONTROL, Modifiers::ALT].into_iter().zip(MODIFIERS);
    named.filter(|(modifier, _)| modifiers.contains(*modifier)).map(|(_, (bit, _))| bit).sum()
}

/// A keymap of the system's own parts, with `extra` among its symbols.
pub fn keymap_text(layouts: &str, extra: &str) -> String {
    format!(
        r#"xkb_keymap {{ xkb_keycodes {{ include "evdev" }}; xkb_types {{ include "complete" }};
        xkb_compat {{ include "complete" }}; xkb_symbols {{ include "pc+{layouts}+inet(evdev)" {extra} }}; }};"#
    )
}

#[cfg(test)]
mod tests {
    use desktop::{Platform, parse_keys};

    use super::*;

    fn stroke(layout: &Layout, keys: &str) -> Option<(u32, u32)> {
        layout.stroke(&parse_keys(keys, Platform::Linux).unwrap()[0]).map(|it| (it.code, it.mask))
    }

    #[test]
    fn a_stroke_follows_the_layout_the_group_and_caps_lock() {
        let mut layout = Layout::parse(keymap_text("de+ru:2", "").as_bytes()).unwrap();
        assert_eq!(
            ["z", "@", "ß", "日"].map(|it| stroke(&layout, it)),
            [Some((21, 0)), Some((16, ALT_GR)), Some((12, 0)), None]
        );
        layout.locks = CAPS_LOCK;
        assert_eq!(["z", "ctrl+z"].map(|it| stroke(&layout, it)), [Some((21, SHIFT)), Some((21, 4))]);
        (layout.group, layout.locks) = (1, 0);
        assert_eq!(["z", "я", "ctrl+s"].map(|it| stroke(&layout, it)), [None, Some((44, 0)), Some((31, 4))]);
    }
}
