//! A stack's pages. One that has been shown keeps its place and its states when another comes (seen here in 4.8).

use desktop::{Result, Role};

use crate::atspi::{COMPONENT, Object};
use crate::walk::Walk;
use crate::walk::item::{Item, Standing};

const MOST_LEVELS: usize = 64;

impl Walk<'_> {
    /// Only the page in front has anything at a point.
    pub fn leave_out_hidden_pages(&mut self) -> Result<()> {
        for stack in 0..self.items.len() {
            let pages = self.items[stack].children.iter().copied();
            let pages: Vec<usize> = pages.filter(|&page| self.is_placed_page(&self.items[page])).collect();
            let Some(middle) = self.items[stack].extents.filter(|_| pages.len() > 1).map(|it| it.center())
            else {
                continue;
            };
            let point = (middle.x as i32, middle.y as i32, self.peer.toolkit.coordinates());
            let hit = self.bus.call(
                &self.context,
                self.items[stack].object.call(COMPONENT, "GetAccessibleAtPoint", &point),
            )?;
            if let Some(front) = self.page_around(hit.object(), &pages)? {
                pages
                    .iter()
                    .filter(|&&page| page != front)
                    .for_each(|&page| self.items[page].standing = Standing::LeftOut);
            }
        }
        Ok(())
    }

    /// A page is no widget, so only its one child has a place.
    fn is_placed_page(&self, item: &Item) -> bool {
        let is_page = item.standing == Standing::Shown && item.role() == Role::Group && item.size.is_none();
        is_page && matches!(item.children[..], [child] if self.items[child].standing == Standing::Shown)
    }

    fn page_around(&self, mut next: Option<Object>, pages: &[usize]) -> Result<Option<usize>> {
        for _ in 0..MOST_LEVELS {
            let Some(object) = next else { break };
            if let Some(known) = self.items.iter().position(|item| item.object == object) {
                let mut lineage = std::iter::successors(Some(known), |&index| self.items[index].parent);
                return Ok(lineage.find(|index| pages.contains(index)));
            }
            next = self.peer.parent_of(&self.context, &object)?;
        }
        Ok(None)
    }
}
