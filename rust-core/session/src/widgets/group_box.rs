//! A checkbox that is the heading of a box of controls, and has the whole box as its frame.

use desktop::{Point, Result, States};

use super::focus::await_focus;
use super::press::{click_at, press};
use super::value::send_keys;
use crate::driver::{Driver, Located, refuse_covered, visible_frame};

const MARGIN_POINTS: f64 = 2.0;

/// Nothing says where the tick is drawn. A click on the box's margin gives it the focus, for the space bar.
pub fn tick_group_box(driver: &mut Driver, group: &Located) -> Result<()> {
    let group = &driver.within_reach(group)?;
    if !group.node().is(States::FOCUSED) {
        let Some(margin) = margin_of(group) else {
            let unreachable = || unsupported!("{group} has no margin to click. Click its tick by a point.");
            return press(driver, group)?.then_some(()).ok_or_else(unreachable);
        };
        refuse_covered(&group.tree, margin, &group.mention())?;
        click_at(driver, &group.scene, margin)?;
        driver.settle_for_action()?;
        await_focus(driver, group)?;
    }
    send_keys(driver, group, "space")
}

fn margin_of(group: &Located) -> Option<Point> {
    let shown = visible_frame(group)?;
    let bottom = shown.y + shown.height - MARGIN_POINTS;
    let is_clear =
        |at: &Point| !group.inside().iter().filter_map(|part| part.node.frame).any(|part| part.contains(*at));
    [shown.x + shown.width - MARGIN_POINTS, shown.x + MARGIN_POINTS]
        .map(|x| Point::new(x, bottom))
        .into_iter()
        .find(is_clear)
}
