//! Where a view is scrolled to, for a read that moves it and must put it back.

use desktop::{NodeKey, Result};
use tree::Element;

use crate::driver::{Driver, Located};

pub struct ScrollPosition(Vec<(NodeKey, f64)>);

impl ScrollPosition {
    /// Goes by the scroll bars that were nearest to the view when it was located.
    pub fn of(view: &Located) -> Self {
        let bars_in =
            |holder| view.tree.branch(holder).iter().flat_map(Element::scroll_bars).collect::<Vec<_>>();
        Self(view.tree.lineage(&view.element).map(bars_in).find(|bars| !bars.is_empty()).unwrap_or_default())
    }

    pub fn restore(self, driver: &mut Driver, view: &Located) -> Result<()> {
        self.0
            .into_iter()
            .try_for_each(|(bar, offset)| driver.scroll_for_reading(&view.scene, bar, offset).map(drop))
    }
}
