//! Pasting text into an app or a page.

use api::{ActionOptions, KeyTarget, PastedText};
use desktop::Result;

use super::keyboard::prepare_text;
use crate::driver::Driver;
use crate::widgets::pasting::paste_in_app;

pub fn paste(driver: &mut Driver, target: KeyTarget, text: PastedText, options: ActionOptions) -> Result<()> {
    driver.check_can_paste()?;
    let (scene, before, text) = prepare_text(driver, target, &text.0, &options)?;
    if text.is_empty() {
        return Ok(());
    }
    if !driver.bound().abilities.is_on_desktop {
        return driver.paste_in_page(&scene, &text);
    }
    paste_in_app(driver, &scene, &before, &text)
}
