//! One element as one line of text.

use std::fmt::Write;

use desktop::{Cut, Role, States};

use crate::Element;
use crate::clip;
use crate::text::push_quoted;

pub(crate) const STATE_WORDS: &[(States, &str)] = &[
    (States::FOCUSED, "focused"),
    (States::SELECTED, "selected"),
    (States::CHECKED, "checked"),
    (States::MIXED, "mixed"),
    (States::DISABLED, "disabled"),
    (States::MODAL, "modal"),
    (States::EXPANDED, "expanded"),
    (States::COLLAPSED, "collapsed"),
    (States::REQUIRED, "required"),
    (States::INVALID, "invalid"),
    (States::BUSY, "busy"),
    (States::OFFSCREEN, "off screen"),
];

/// Actions that go without saying, because most elements that could have them do.
const USUAL_ACTIONS: &[&str] = &[
    "activate",
    "cancel",
    "click",
    "confirm",
    "decrease",
    "decrement",
    "edit",
    "expand or contract",
    "focus",
    "increase",
    "increment",
    "pick",
    "press",
    "raise",
    "scroll to visible",
    "select",
    "set focus",
    "show menu",
    "toggle",
];

impl Element {
    /// The index and role, with room for `more` bytes.
    fn head(&self, more: usize) -> String {
        let mut head = String::with_capacity(24 + more);
        head.extend([itoa::Buffer::new().format(self.index), " ", self.node.role.name()]);
        head
    }

    /// The index, role and name: enough to refer to it in a sentence.
    pub fn mention(&self) -> String {
        let mut text = self.head(self.name().len().min(60));
        if !self.name().is_empty() {
            text.push(' ');
            push_quoted(&mut text, self.name(), 60);
        }
        text
    }

    /// The line, without indentation or frame. Each text is cut at `longest` characters.
    pub fn describe(&self, longest: usize) -> String {
        let node = &self.node;
        let value = node.value.as_deref().unwrap_or_default();
        let mut line = self.head(8 + (node.label.len() + value.len()).min(longest));
        let is_masked = node.role == Role::PasswordField;
        let fields = [
            (" ", node.label.as_str(), true),
            (" value=", value, true),
            (" id=", &node.id, !node.id.eq_ignore_ascii_case(&node.label)),
            (
                " placeholder=",
                &node.placeholder,
                (value.is_empty() || is_masked) && node.placeholder != node.label,
            ),
            (" help=", &node.help, node.label.is_empty()),
        ];
        for (name, text, _) in fields.into_iter().filter(|(_, text, wanted)| *wanted && !text.is_empty()) {
            line.push_str(name);
            push_quoted(&mut line, text, longest);
            let rest = &text[clip(text, longest).len()..];
            if !rest.is_empty() {
                let _ = write!(line, " (+{} chars)", rest.chars().count());
            }
        }
        self.push_states(&mut line);
        let unusual = node.actions.iter().filter(|action| !USUAL_ACTIONS.contains(&action.as_str()));
        for (position, action) in unusual.enumerate() {
            line.push_str(if position == 0 { " actions=" } else { "," });
            push_quoted(&mut line, action, longest);
        }
        let _ = match (node.cut, node.grid) {
            (Some(Cut::Time), _) => write!(line, " (not fully read: out of time)"),
            (Some(Cut::Nodes), _) => write!(line, " (not fully read: too many elements)"),
            (None, Some(grid)) if grid.is_sheet() => {
                write!(
                    line,
                    " (filled cells in view follow; empty ones also go by address; table() reads all)"
                )
            }
            (None, Some(grid)) => {
                write!(line, " ({} rows; those in view follow, table() reads all)", grid.rows)
            }
            (None, None) => Ok(()),
        };
        line
    }

    fn push_states(&self, line: &mut String) {
        let node = &self.node;
        let mut opened = false;
        let mut push = |word: &str| {
            line.push_str(if std::mem::replace(&mut opened, true) { ", " } else { " [" });
            line.push_str(word);
        };
        // The window's own focus follows the user, and is no news about the app.
        let states = if self.depth == 0 { node.states - States::FOCUSED } else { node.states };
        for (_, word) in STATE_WORDS.iter().filter(|(state, _)| states.contains(*state)) {
            push(word);
        }
        if node.role.takes_text() && !node.is(States::EDITABLE | States::DISABLED) {
            push("read-only");
        }
        if node.is(States::PRESSABLE) && matches!(node.role, Role::Group | Role::Text | Role::Image) {
            push("clickable");
        }
        if node.details().may_hide_tick {
            push("may be checked");
        }
        if node.secret_length.is_some_and(|length| length > 0) {
            push("filled");
        }
        if let Some(percent) = self.scrolled.down {
            push(&format!("scrolled {percent}%"));
        }
        if let Some(percent) = self.scrolled.across {
            push(&format!("scrolled {percent}% across"));
        }
        if opened {
            line.push(']');
        }
    }
}

/// Its mention.
impl std::fmt::Display for Element {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.mention())
    }
}
