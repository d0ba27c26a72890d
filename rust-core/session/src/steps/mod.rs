//! Steps that check themselves: each does what would otherwise take a look between two calls.

mod entries;
mod expect;
mod fill;
mod leap;
mod menu_bar;
mod offer;
mod open_menu;
mod rows;
mod scroll_to;
mod scroll_to_text;
mod select;
mod sweep;

use tree::{Element, Tree};

use crate::scene::Scene;
use crate::target::Located;
pub(crate) use offer::Offer;
pub(crate) use rows::hides_rows;

impl Located {
    pub(crate) fn new(scene: &Scene, tree: &std::sync::Arc<Tree>, element: &Element) -> Self {
        Self { scene: scene.clone(), tree: tree.clone(), element: element.clone() }
    }

    /// Another element of the same tree.
    pub(crate) fn beside(&self, element: &Element) -> Self {
        Self::new(&self.scene, &self.tree, element)
    }

    /// The elements below it.
    pub(crate) fn inside(&self) -> &[Element] {
        &self.tree.branch(&self.element)[1..]
    }
}
