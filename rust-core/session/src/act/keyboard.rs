//! Keys and text.

use std::sync::Arc;

use desktop::{
    Chord, Error, Input, Key, Modifiers, NamedKey, Node, Platform, Result, Role, States, parse_keys,
};
use serde_json::Value;
use tree::Tree;

use super::shortcuts::refuse_system_shortcuts;
use crate::Script;
use crate::args::Args;
use crate::scene::Scene;
use crate::target::{Search, Target};

const MOST_REPEATS: usize = 1000;

impl Script<'_> {
    pub(crate) fn type_text(&mut self, args: &Args) -> Result<Value> {
        let (scene, tree, text) = self.prepare_text(args)?;
        if !text.is_empty() {
            let characters: Vec<char> = text.chars().collect();
            self.send_paced(&scene, &tree, &characters, |some| Input::Text(some.iter().collect()))?;
        }
        Ok(Value::Null)
    }

    /// Focuses the target of a call that enters text, and applies the rules for passwords and the log.
    pub(super) fn prepare_text(&mut self, args: &Args) -> Result<(Scene, Arc<Tree>, String)> {
        let position = text_position(args);
        let text = typable(args.string(position, "the text")?)?;
        let (_, search) = self.action_options(args, position + 1, &[])?;
        let scene = self.keyboard_scene(args, position, search)?;
        // The tree also gives waitForChange its "before".
        let tree = self.look_in_view(&scene, false, &[])?.tree;
        let may_be_secret =
            may_reach_password(&tree, text.trim_end_matches(['\t', '\n']).contains(['\t', '\n']));
        self.check_password_rule(may_be_secret)?;
        self.note_text("text", &text, may_be_secret || has_password_field(&tree));
        Ok((scene, tree, text))
    }

    pub(crate) fn press_key(&mut self, args: &Args) -> Result<Value> {
        let position = text_position(args);
        let keys = args.string(position, "the keys")?;
        let chords = parse_keys(keys, self.platform())?;
        // A tab's keys do not pass through the system.
        if !self.is_tab(args.handle) {
            refuse_system_shortcuts(&chords, self.platform())?;
        }
        let (options, search) = self.action_options(args, position + 1, &["repeat"])?;
        let repeat = options.count("repeat", 1..=MOST_REPEATS)?.unwrap_or(1);
        let scene = self.keyboard_scene(args, position, search)?;
        let tree = self.look_in_view(&scene, false, &[])?.tree;
        let chords = chords.repeat(repeat);
        let may_be_secret = may_reach_password(&tree, chords.len() > 1);
        self.check_password_rule(may_be_secret && !chords.iter().all(only_navigates))?;
        // Single characters spell text, and are logged as text is.
        if may_be_secret || chords.iter().any(spells) {
            self.note_text("keys", keys, may_be_secret || has_password_field(&tree));
        } else {
            self.step.note("keys", keys);
        }
        if repeat > 1 {
            self.step.note("repeat", repeat);
        }
        self.send_paced(&scene, &tree, &chords, |some| Input::Keys(some.to_vec())).map(|()| Value::Null)
    }

    /// The window that gets the keys, after focusing the call's target if it has one.
    fn keyboard_scene(&mut self, args: &Args, text_position: usize, search: Search) -> Result<Scene> {
        let target = if text_position == 1 { Target::parse_optional(args.call, args.get(0))? } else { None };
        match target {
            Some(target) => self.focus_target(args.handle, &target, &search.suiting(takes_typing)),
            None => self.ready_scene(args.handle, search.window.as_ref(), true),
        }
    }

    pub(crate) fn check_password_rule(&self, may_be_secret: bool) -> Result<()> {
        if may_be_secret && !self.config.type_into_passwords {
            return Err(Error::refused(
                "This could enter a password field, and the user's config has typeIntoPasswords: false. \
                 Ask the user to type the password; fill other fields with setValue.",
            ));
        }
        Ok(())
    }

    pub(crate) fn platform(&self) -> Platform {
        *self.session.shared.platform.get_or_init(|| self.backend.status(&self.context).platform)
    }
}

pub(super) fn takes_typing(node: &Node) -> bool {
    node.role.takes_text() || node.is(States::EDITABLE)
}

/// A string in second place makes the first argument a target.
fn text_position(args: &Args) -> usize {
    usize::from(args.get(1).is_string())
}

/// The text with its line ends as `\n`.
pub(super) fn typable(text: &str) -> Result<String> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    match text.chars().find(|&character| character.is_control() && !matches!(character, '\n' | '\t')) {
        Some(control) => Err(Error::invalid(format!(
            "The text holds the control character U+{:04X}, which no key types. Use pressKey for keys such as BackSpace or Escape.",
            control as u32
        ))),
        None => Ok(text),
    }
}

fn has_password_field(tree: &Tree) -> bool {
    tree.elements().iter().any(|element| element.node.role == Role::PasswordField)
}

fn may_reach_password(tree: &Tree, moves_focus: bool) -> bool {
    let focus_is_safe = tree.focused().is_some_and(|element| element.node.role != Role::PasswordField);
    has_password_field(tree) && (moves_focus || !focus_is_safe)
}

fn spells(chord: &Chord) -> bool {
    matches!(chord.key, Key::Char(_) | Key::Keypad(_)) && Modifiers::SHIFT.contains(chord.modifiers)
}

fn only_navigates(chord: &Chord) -> bool {
    matches!(chord.key, Key::Named(NamedKey::Tab | NamedKey::Return | NamedKey::Escape))
}
