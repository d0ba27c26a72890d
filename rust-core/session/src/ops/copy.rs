//! Reading what an app copies, through the user's clipboard, which is theirs again afterwards.

use std::time::Duration;

use api::{ActionOptions, KeyTarget, Target};
use desktop::{ClipForm, Result, Role, States};

use super::keyboard::keyboard_scene;
use crate::driver::{Driver, Scene};
use crate::widgets::focus::{focus_element, takes_typing};
use crate::widgets::press::click_with_pointer;

/// No script can raise it, since a copy by the user in this time may be taken for the app's.
const COPY_TIME: Duration = Duration::from_secs(2);

pub fn copy(driver: &mut Driver, target: Option<Target>, options: ActionOptions) -> Result<String> {
    driver.check_can_paste()?;
    let scene = match target {
        Some(target) if !target.is_place() => focus_alone(driver, &target, &options)?,
        place => keyboard_scene(driver, KeyTarget(place), &options)?,
    };
    let tree = driver.snapshot_in_view(&scene, &[])?.tree;
    if let Some(field) = tree.focused().filter(|it| it.node.role == Role::PasswordField) {
        return Err(refused!("{field} holds a password, which is never read."));
    }
    let copied = if driver.bound().abilities.is_on_desktop {
        driver.with_clipboard(&scene, (ClipForm::Text, ""), |driver, loan| {
            driver.copy_lent(&scene, loan, COPY_TIME)
        })?
    } else {
        driver.copy_in_page(&scene, true)?
    };
    copied
        .ok_or_else(|| failed!("No text was copied in {}. Select some first.", driver.mention_window(&scene)))
}

/// A cell of a selected range has the focus already, and the app would copy all the range.
fn focus_alone(driver: &mut Driver, target: &Target, options: &ActionOptions) -> Result<Scene> {
    let search = driver.search_to_act(options).suiting(takes_typing);
    let located = driver.locate_for_step(target, &search)?;
    if located.node().role == Role::Cell && located.node().is(States::SELECTED) {
        click_with_pointer(driver, &located)?;
        driver.settle_for_action()?;
    } else {
        focus_element(driver, &located)?;
    }
    Ok(located.scene)
}
