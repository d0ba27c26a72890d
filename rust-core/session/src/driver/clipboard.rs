//! Borrowing the user's clipboard for a paste or a copy, and using it with their approval.

use std::ops::DerefMut;
use std::time::Duration;

use desktop::{App, ClipForm, Clipboard, Context, Error, ErrorKind, Input, Loan, Result, wait};

use super::{ANSWER_TIME, Desktop, Driver, Resource, Scene};

/// What the gate and the config know the clipboard as.
const NAME: &str = "clipboard";

impl Driver<'_, '_> {
    pub fn check_can_paste(&self) -> Result<()> {
        if self.bound().abilities.is_on_desktop { self.clipboard().map(drop) } else { Ok(()) }
    }

    /// The clipboard holds `contents` during the work, and is the user's again afterwards.
    pub fn with_clipboard<T>(
        &mut self,
        scene: &Scene,
        contents: (ClipForm, &str),
        work: impl FnOnce(&mut Self, &dyn Loan) -> Result<T>,
    ) -> Result<T> {
        // Sending no key gets the consent and the focus, until which the user's own paste would get the contents.
        if self.keys_take_focus(scene) {
            match self.send(scene, &Input::Keys(Vec::new())) {
                // The loan or its key will fail too, and say more.
                Err(error) if error.kind == ErrorKind::Unsupported => {}
                sent => sent?,
            }
        }
        holding_clipboard(self, |driver| {
            let loan =
                driver.clipboard()?.lend(&driver.context.within(ANSWER_TIME), scene.surface(), contents)?;
            work(driver, &*loan)
        })
    }

    /// Has the app copy its selection, and gives the text if that comes within `limit`.
    pub fn copy_lent(&mut self, scene: &Scene, loan: &dyn Loan, limit: Duration) -> Result<Option<String>> {
        self.send(scene, &Input::Keys(vec![loan.expect_copy()]))?;
        // A copy changes nothing in the window.
        self.bound_mut().unconfirmed = None;
        wait::until(&self.context, limit, || loan.copied(&self.context, ClipForm::Text))
    }
}

impl Desktop<'_> {
    pub fn with_users_clipboard<T>(
        &mut self,
        work: impl FnOnce(&dyn Clipboard, &Context) -> Result<T>,
    ) -> Result<T> {
        let app = App { name: NAME.into(), id: NAME.into(), ..App::default() };
        // The user's log has reads of it too.
        (self.step.is_action, self.step.app) = (true, Some(app.clone()));
        self.admit(app)?;
        holding_clipboard(&mut &mut *self, |desktop| {
            work(desktop.clipboard()?, &desktop.context.within(ANSWER_TIME))
        })
    }

    fn clipboard(&self) -> Result<&dyn Clipboard> {
        let clipboard = self.services().clipboard.as_deref();
        clipboard.ok_or_else(|| Error::unsupported("There is no clipboard here. Use typeText or setValue."))
    }
}

/// No other script has the clipboard during the work.
fn holding_clipboard<'s, H: DerefMut<Target = Desktop<'s>>, T>(
    holder: &mut H,
    work: impl FnOnce(&mut H) -> Result<T>,
) -> Result<T> {
    holder.hold(Resource::Clipboard, "The clipboard")?;
    let outcome = work(holder);
    holder.release(Resource::Clipboard);
    outcome
}
