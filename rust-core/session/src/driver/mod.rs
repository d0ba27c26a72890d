//! The only holder of a backend. A `Desktop` is what `gb` reaches, and a `Driver` what one handle does.

mod activity;
mod admit;
mod apps;
mod browser_window;
mod clipboard;
mod devtools;
mod documents;
mod elements;
mod elsewhere;
mod foreground;
mod journal;
mod locate;
mod locks;
mod lookup;
mod notices;
mod ocr;
mod other_sites;
mod page;
mod page_bounds;
mod point;
mod print;
mod reread;
mod route;
mod saves;
mod scene;
mod script;
mod search;
mod session;
mod settle;
mod shown_pages;
mod snapshot;
mod suite;
mod tab_strip;
mod tabs;
mod takeover;
mod users_tabs;
mod windows;

use std::ops::{Deref, DerefMut};

use api::ActionOptions;
use desktop::{Error, ErrorKind, Result, TabHome};

pub use elements::{action_names, not_on_screen};
pub use elsewhere::{closed_branch_advice, is_closed_branch};
pub use locate::out_of_time;
pub use locks::Resource;
pub use ocr::{Found, Picture, Run, drawn_parts, in_rows};
pub use page::{LONG_ANSWER_TIME, withheld_frames_hint};
pub use point::wheel_point;
pub use point::{refuse_covered, to_point, visible_frame};
pub use saves::AwaitedSave;
pub use scene::{ANSWER_TIME, Scene};
pub use script::{Call, Desktop};
pub use search::{Located, Search};
use session::{Acted, Bound};
pub use session::{SessionState, Shared, Subjects};
pub use shown_pages::Asking;
pub use snapshot::{Include, TreeSnapshot};
pub use tabs::show_url;
pub use users_tabs::ListedTab;
pub use windows::{BeforeSort, frame_json};

/// One app or tab. Whatever it reads or sends needs a `Permit`, which only the gate makes.
pub struct Driver<'d, 's> {
    desktop: &'d mut Desktop<'s>,
    handle: usize,
}

impl<'s> Deref for Driver<'_, 's> {
    type Target = Desktop<'s>;

    fn deref(&self) -> &Self::Target {
        self.desktop
    }
}

impl DerefMut for Driver<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.desktop
    }
}

impl Driver<'_, '_> {
    pub fn handle(&self) -> usize {
        self.handle
    }

    pub fn bound(&self) -> &Bound {
        &self.desktop.session.apps[self.handle]
    }

    pub fn bound_mut(&mut self) -> &mut Bound {
        &mut self.desktop.session.apps[self.handle]
    }

    /// This script has sent something to the app.
    pub fn has_acted(&self) -> bool {
        self.acted_on.contains(&self.handle)
    }

    /// A read would neither ask the user again nor wait again on a frozen app.
    pub fn can_be_read_quietly(&self) -> bool {
        !self.bound().is_frozen && self.rules().still_allow(&self.bound().app)
    }

    /// Passes the gate, takes the app's lock, and waits for the last action to take effect.
    pub fn begin_action(&mut self) -> Result<()> {
        self.step.is_action = true;
        self.take_turn()?;
        self.guard_focus_from_browser();
        self.trail_windows();
        Ok(())
    }

    /// For a read that borrows the keyboard and the clipboard, and then puts things back. `None`, with a note of the
    /// cause, if it cannot have them: as when a dialog or another script has the app.
    pub fn while_reading<T>(
        &mut self,
        scene: &Scene,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        let windows = &self.bound().windows;
        let outcome = match windows.blocker(&scene.window).map(|dialog| windows.mention(dialog)) {
            Some(dialog) => Err(refused!("The app waits for {dialog}. Answer or close that first.")),
            None => self.check_can_paste().and_then(|()| self.take_turn()).and_then(|()| work(self)),
        };
        let is_hindrance = |error: &Error| matches!(error.kind, ErrorKind::Refused | ErrorKind::Unsupported);
        match outcome {
            // An app that is no longer approved must not be read in another way.
            Err(error) if is_hindrance(&error) && self.rules().still_allow(&self.bound().app) => {
                self.output.notice(&format!("Note: the read could not use the app's selection. {error}"));
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }

    fn take_turn(&mut self) -> Result<()> {
        let permit = self.permit()?;
        if let Some(process) = permit.app().process {
            self.hold(Resource::App(process), permit.title())?;
        }
        self.settle_for_action()
    }

    /// Like `begin_action`, except that a page in our own browser need not be approved to be left.
    pub fn begin_leaving(&mut self) -> Result<()> {
        if self.bound().app.tab_home() != Some(TabHome::Own) {
            return self.begin_action();
        }
        self.reload_config()?;
        self.settle_for_action()
    }

    /// Takes in the options that every action has.
    pub fn search_to_act(&mut self, options: &ActionOptions) -> Search {
        self.step.foreground = options.foreground.unwrap_or(self.step.foreground);
        self.step.timeout = options.timeout;
        Search { to_act: true, accepts_new_label: false, ..Search::to_read(options) }
    }
}

/// `None` in place of the error that something has closed or gone.
pub fn unless_gone<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.kind == ErrorKind::Gone => Ok(None),
        outcome => outcome.map(Some),
    }
}
