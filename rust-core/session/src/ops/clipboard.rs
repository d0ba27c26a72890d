//! The user's own clipboard, which is approved like an app.

use api::{PastedText, Rest};
use desktop::Result;

use crate::driver::Desktop;

pub fn read_clipboard(desktop: &mut Desktop, _: Rest) -> Result<Option<String>> {
    desktop.with_users_clipboard(|clipboard, context| clipboard.read(context))
}

pub fn write_clipboard(desktop: &mut Desktop, PastedText(text): PastedText) -> Result<()> {
    desktop.with_users_clipboard(|clipboard, context| clipboard.write(context, &text))
}
