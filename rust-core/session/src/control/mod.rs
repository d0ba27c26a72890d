//! Windows and apps as wholes: arranging, closing, quitting, and saying which have come or gone.

mod arrange;
mod close;
mod notices;

use desktop::{Action, Error, Result, Window};
use serde_json::{Value, json};

use crate::Script;
use crate::args::Args;
use crate::scene::{ANSWER_TIME, Scene};
use crate::windows::Which;
pub use notices::Told;

impl Script<'_> {
    pub(crate) fn window(&mut self, args: &Args) -> Result<Value> {
        args.options(1, &[])?;
        self.settle_for_read(args.handle)?;
        let scene = self.scene_aside(args.handle, Which::parse(args.get(0))?.as_ref())?;
        Ok(self.bound(args.handle).windows.describe(&scene.window))
    }

    /// The window in a control's first argument. Handling a window does not make it the current one.
    fn controlled(&mut self, args: &Args) -> Result<Scene> {
        let which = Which::parse(args.get(0))?.ok_or_else(|| {
            Error::invalid(format!("{} needs a window. Get one with app.window().", args.call))
        })?;
        let scene = self.scene_aside(args.handle, Some(&which))?;
        self.step.subject = Some(self.mention_window(&scene));
        let index = self.bound(args.handle).windows.index(scene.window.id);
        self.step.note("window", json!(index));
        Ok(scene)
    }

    /// There is no other route, so `Unsupported` is the caller's answer.
    fn request(&mut self, scene: &Scene, action: &Action) -> Result<()> {
        let began = std::time::Instant::now();
        let delivery = self.backend.act(&self.context.within(ANSWER_TIME), scene.surface(), action)?;
        self.delivered(scene, began, "accessibility", delivery)
    }

    /// The scene's window as it is now, if it is still open.
    fn window_now(&mut self, scene: &Scene) -> Result<Option<Window>> {
        self.list_windows_of(scene.handle, &scene.permit)?;
        Ok(self.bound(scene.handle).windows.get(scene.window.id).cloned())
    }
}
