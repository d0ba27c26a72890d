//! Setting a checkbox, a switch or a radio button.

use desktop::{Node, Point, Result, Role, States};
use tree::Element;

use super::press::{click_at, click_element};
use super::value::{READ_BACK_TIME, did_not_take};
use crate::driver::{Driver, Located, refuse_covered, visible_frame};

/// A box with three states comes to any of them in two clicks.
const MOST_CLICKS: usize = 2;
/// How far a tick's middle lies from the start of its checkbox.
const TICK_POINTS: f64 = 8.0;

pub fn set_checked(driver: &mut Driver, toggle: &Located, wanted: &str) -> Result<()> {
    let is_on = parse_flag(wanted).ok_or_else(|| invalid!("{toggle} takes true or false."))?;
    let goal = if is_on { States::CHECKED } else { States::empty() };
    if goal.is_empty() && state(toggle.node()) != goal && toggle.node().role == Role::RadioButton {
        return Err(invalid!("{toggle} is turned off only by choosing another of its group."));
    }
    if toggle.node().details().may_hide_tick {
        return set_doubtful(driver, toggle, is_on);
    }
    let mut now = toggle.clone();
    for _ in 0..MOST_CLICKS {
        let before = state(now.node());
        if before == goal {
            break;
        }
        click_element(driver, &now)?;
        let has_changed = |it: &Located| state(follow_row(toggle, it).node()) != before;
        let changed = driver.await_element(&now, READ_BACK_TIME, has_changed)?;
        now = follow_row(toggle, &changed.map_err(|now| did_not_take(toggle, now.as_deref()))?);
    }
    if state(now.node()) == goal { Ok(()) } else { Err(did_not_take(toggle, Some(&now))) }
}

/// A list may move a row as it is ticked, and give its elements to another (seen here in gThumb 3.12).
pub fn follow_row(before: &Located, now: &Located) -> Located {
    let meant = before.tree.identity(&before.element);
    let is_meant = |it: &&Element| now.tree.identity(it) == meant;
    if !before.node().role.is_checkable() || meant.row.is_empty() || is_meant(&&now.element) {
        return now.clone();
    }
    match now.tree.elements().iter().filter(is_meant).collect::<Vec<_>>()[..] {
        [moved] => now.beside(moved),
        _ => now.clone(),
    }
}

/// Only a click shows whether such a toggle tells its state. One that does not is put back.
fn set_doubtful(driver: &mut Driver, toggle: &Located, is_on: bool) -> Result<()> {
    const LOOK: &str = "getScreenshot() shows its tick, and click changes it.";
    if !is_on {
        driver
            .output
            .notice(&format!("Note: {toggle} was left alone, and may be on without saying so. {LOOK}"));
        return Ok(());
    }
    click_element(driver, toggle)?;
    match driver.await_element(toggle, READ_BACK_TIME, |now| now.node().is(States::CHECKED))? {
        Ok(_) => Ok(()),
        Err(Some(now)) if now.node().role == Role::Checkbox => {
            click_element(driver, &now)?;
            Err(failed!(
                "{toggle} does not say whether it is on. It was clicked twice, and so is as it was. {LOOK}"
            ))
        }
        Err(_) if toggle.node().role == Role::Checkbox => Err(failed!(
            "{toggle} was clicked, and closed without saying whether it is on. Open it again: {LOOK}"
        )),
        Err(_) => {
            driver.output.notice(&format!("Note: {toggle} was clicked, and does not say whether it is on."));
            Ok(())
        }
    }
}

/// A checkbox may be wider than its words, and takes a click only on those and on its tick.
pub fn click_tick(driver: &mut Driver, toggle: &Located) -> Result<()> {
    let toggle = &driver.within_reach(toggle)?;
    let middle = driver.aim_at(toggle)?;
    let start = visible_frame(toggle).map_or(middle.x, |shown| shown.x + TICK_POINTS);
    let at = Point::new(start.min(middle.x), middle.y);
    refuse_covered(&toggle.tree, at, &toggle.mention())?;
    click_at(driver, &toggle.scene, at)?;
    let before = state(toggle.node());
    // One of a group stays on.
    if before == States::CHECKED && toggle.node().role != Role::Checkbox {
        return Ok(());
    }
    match driver.await_element(toggle, READ_BACK_TIME, |now| state(now.node()) != before)? {
        Err(Some(_)) => {
            driver.output.notice(&format!("Note: {toggle} was clicked, and is as it was."));
            Ok(())
        }
        _ => Ok(()),
    }
}

fn state(node: &Node) -> States {
    if node.is(States::MIXED) { States::MIXED } else { node.states & States::CHECKED }
}

pub fn parse_flag(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "1" | "on" | "yes" | "checked" => Some(true),
        "false" | "0" | "off" | "no" | "unchecked" => Some(false),
        _ => None,
    }
}
