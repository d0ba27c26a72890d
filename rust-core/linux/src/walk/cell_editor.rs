//! The field in which a cell of a table is being edited. The table lists only its cells, so that field is known
//! only from the event that gave it the focus (seen here in Qt 5.15 and GTK 3.24).

use desktop::{Result, Role};

use super::item::Standing;
use super::{Walk, tables};
use crate::roles;

/// The field may lie in a combo box, which lies in the table's viewport.
const MOST_STEPS_UP: usize = 3;

impl Walk<'_> {
    pub fn adopt_cell_editor(&mut self) -> Result<()> {
        let is_table = |&index: &usize| {
            let item = &self.items[index];
            item.standing == Standing::Shown && tables::makes_cells(item, self.peer.toolkit)
        };
        let tables: Vec<usize> = (0..self.items.len()).filter(is_table).collect();
        let focused = self.peer.heard.lock().focused.clone();
        let Some(editor) = focused.filter(|it| !tables.is_empty() && !self.seen.contains(it)) else {
            return Ok(());
        };
        let mut above = editor.clone();
        for _ in 0..MOST_STEPS_UP {
            let Some(parent) = self.peer.parent_of(&self.context, &above)? else { break };
            above = parent;
            let table = tables.iter().find(|&&index| self.items[index].object == above);
            if let Some(&table) = table {
                // It may be a cell that is out of view, or a header.
                let role = self.peer.role_of(&self.context, &editor)?;
                if roles::is_item(role) || matches!(role, Role::ColumnHeader | Role::RowHeader) {
                    break;
                }
                let first = self.adopt(Some(table), editor, None);
                return first.map_or(Ok(()), |first| self.structure(first));
            }
        }
        Ok(())
    }
}
