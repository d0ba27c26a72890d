//! Performing an element's action once, and finding out whether it arrived when the app's answer does not say.

use std::collections::HashSet;
use std::time::Duration;

use desktop::{Delivery, Result};

use crate::attributes::Attributes;
use crate::ax::Ax;
use crate::native::{AxCode, Read, Value};
use crate::native_records::{AX_ACTION_UNSUPPORTED, AX_API_DISABLED, AX_CANNOT_COMPLETE, AX_INVALID_ELEMENT};
use crate::wait;
use crate::windows::MENU_LAYER;

const EFFECT_TIMEOUT: Duration = Duration::from_millis(300);
const POLL: Duration = Duration::from_millis(25);
/// The roles whose value a press changes. Any other value could be a password.
const TOGGLES: &[&str] = &["AXCheckBox", "AXRadioButton", "AXDisclosureTriangle"];

/// Performs an action that the element advertises. `element` has its role and its actions.
pub fn perform(ax: &Ax, element: &Attributes, action: &str) -> Result<Delivery> {
    if !element.can(action) {
        return Err(ax.error(AX_ACTION_UNSUPPORTED));
    }
    perform_unadvertised(ax, element, action)
}

/// Once the call is made, no code but a missing permission shows that nothing happened: Contacts and Finder
/// act and then answer that they cannot (reported by Cua; not seen by us).
pub fn perform_unadvertised(ax: &Ax, element: &Attributes, action: &str) -> Result<Delivery> {
    let before = Appearance::read(ax, element)?;
    ax.context.check()?;
    match ax.native().perform(element.element, action) {
        0 => Ok(Delivery::Sent),
        AX_API_DISABLED => Err(ax.error(AX_API_DISABLED)),
        // An app does not answer while it runs the menu or the dialog that the action opened.
        AX_CANNOT_COMPLETE if !shown_windows(ax).is_subset(&before.windows) => Ok(Delivery::Sent),
        AX_CANNOT_COMPLETE => ax.delivery(AX_CANNOT_COMPLETE),
        code => Ok(judge_by_effect(ax, element, &before, code)),
    }
}

fn judge_by_effect(ax: &Ax, element: &Attributes, before: &Appearance, code: AxCode) -> Delivery {
    // With this code the element may have gone before the action reached it.
    let has_effect = || Ok(code != AX_INVALID_ELEMENT && Appearance::read(ax, element)? != *before);
    match wait::holds_every(ax.context, EFFECT_TIMEOUT, POLL, has_effect) {
        Ok(true) => Delivery::Sent,
        _ => Delivery::Uncertain(format!(
            "{} answered with error {code}, which apps also do after they have acted.",
            ax.name()
        )),
    }
}

/// What an action is likely to change, and little else is. A clock or a title that ticks would prove nothing.
#[derive(PartialEq)]
struct Appearance {
    /// Empty once the element has gone.
    element: Vec<(String, Value)>,
    windows: HashSet<u32>,
}

impl Appearance {
    fn read(ax: &Ax, element: &Attributes) -> Result<Self> {
        let mut own =
            Read::of(element.element, &["AXRole", "AXTitle", "AXDescription", "AXSelected", "AXExpanded"]);
        if TOGGLES.contains(&element.role()) {
            own.attributes.push("AXValue".into());
        }
        Ok(Self { element: ax.read_all(vec![own])?.remove(0).values, windows: shown_windows(ax) })
    }
}

/// The app's windows and open menus, learnt without asking the app. Tooltips lie above those.
fn shown_windows(ax: &Ax) -> HashSet<u32> {
    let listed = ax.native().window_list(true);
    listed
        .iter()
        .filter(|window| window.pid == ax.pid() && window.layer <= MENU_LAYER)
        .map(|window| window.id)
        .collect()
}
