//! Noticing, between the keys of a text, that the app has moved its focus to another element.

use std::time::Duration;

use desktop::{Diversion, FocusHolder, NodeKey, Result, Role};

use crate::ax::Ax;
use crate::native::{Handle, Read};
use crate::native_records::AX_INVALID_ELEMENT;
use crate::text::{Field, focused_element};
use crate::{roles, wait};

/// How late the move that a Tab or a Return makes may show.
const MOVE_TIME: Duration = Duration::from_millis(250);
const POLL: Duration = Duration::from_millis(10);

pub struct FocusWatch<'a> {
    ax: &'a Ax<'a>,
    window: Handle,
    /// The field that the keys are meant for.
    field: Handle,
    is_in_page: bool,
    has_lines: bool,
}

impl<'a> FocusWatch<'a> {
    pub fn new(ax: &'a Ax<'a>, window: Handle, field: &Field) -> Self {
        Self {
            ax,
            window,
            field: field.handle(),
            is_in_page: field.is_in_page(),
            has_lines: field.has_lines(),
        }
    }

    /// Call it after a Tab or a Return, so that the move which it makes is not taken for a theft later.
    pub fn await_move(&self, key: char) -> Result<()> {
        if key == '\n' && self.has_lines {
            return Ok(());
        }
        let has_moved = || Ok(focused_element(self.ax)? != Some(self.field));
        wait::holds_every(self.ax.context, MOVE_TIME, POLL, has_moved).map(drop)
    }

    /// Call it after the last key. A move may be that key's doing, so it is no failure.
    pub fn note_if_left(&mut self, sent: usize) {
        if let Ok(Some(_)) = self.check(sent) {
            self.ax.context.remark(
                "Note: the focus left the field as typing ended, and the last key may have followed it. Read the field.",
            );
        }
    }

    pub fn is_on(&self, field: &Field) -> bool {
        self.field == field.handle()
    }

    /// Call it after `sent` characters, and before the next.
    pub fn check(&mut self, sent: usize) -> Result<Option<Diversion>> {
        let Some(focused) = focused_element(self.ax)?.filter(|&it| it != self.field) else { return Ok(None) };
        let read = |element| Read::of(element, &["AXRole", "AXSubrole", "AXPosition", "AXSize"]);
        let answers = self.ax.read_all(vec![read(self.field), read(focused)])?;
        let (meant, other) = (&answers[0], &answers[1]);
        let mut holder =
            FocusHolder { role: roles::role(other, Role::Group), frame: other.frame(), is_field: false };
        // Browsers give an option of a list box the role of plain text.
        if holder.is_suggestion() || self.is_in_page && holder.role == Role::Text {
            return Ok(None);
        }
        holder.is_field = Field::focused(self.ax, self.window)?.is_some_and(|it| it.handle() == focused);
        let field =
            FocusHolder { role: roles::role(meant, Role::Group), frame: meant.frame(), is_field: true };
        let was_rebuilt = meant.error == AX_INVALID_ELEMENT && holder.is_field;
        if was_rebuilt || field.hands_on_to(holder) {
            self.field = focused;
            return Ok(None);
        }
        // Keys and accessibility requests reach the app by different queues, so a key may have followed the focus.
        Ok(Some(Diversion { from: NodeKey(self.field), to: NodeKey(focused), sent, is_exact: false }))
    }
}
