//! Where a view is scrolled to, for a read that moves it and must put it back.

use desktop::{Node, NodeKey, Result, Role, Scope};

use crate::driver::{ANSWER_TIME, Driver, Located};

pub struct ScrollPosition(Vec<(NodeKey, f64)>);

impl ScrollPosition {
    /// Goes by the scroll bars that are nearest to the view.
    pub fn of(driver: &mut Driver, view: &Located) -> Result<Self> {
        let window = driver.raw_snapshot(&view.scene, &Scope::default(), ANSWER_TIME)?.root;
        let holds_view = |node: &&Node| node.descendants().any(|it| it.key == view.node().key);
        let bars_of = |holder: &Node| -> Vec<_> {
            let bars = holder.descendants().filter(|it| it.role == Role::ScrollBar);
            bars.filter_map(|bar| Some((bar.key, bar.range?.now))).collect()
        };
        let nearest =
            window.descendants().filter(holds_view).map(bars_of).filter(|bars| !bars.is_empty()).last();
        Ok(Self(nearest.unwrap_or_default()))
    }

    pub fn restore(self, driver: &mut Driver, view: &Located) -> Result<()> {
        self.0
            .into_iter()
            .try_for_each(|(bar, offset)| driver.scroll_for_reading(&view.scene, bar, offset).map(drop))
    }
}
