//! Turning a browser's window to one of its tabs, by accessibility.

use std::time::Duration;

use api::WindowRef;
use desktop::{
    Action, Button, ElementAction, Input, Modifiers, Node, NodeKey, Origin, Point, Rect, Result, Role, Scope,
    States, TabId,
};

use super::browser_window::{address, front_document, strip};
use super::shown_pages::ShownPage;
use super::{ANSWER_TIME, Driver, Scene};

const SWITCHING_TIME: Duration = Duration::from_secs(3);

impl Driver<'_, '_> {
    /// Gives the tab that was in front, if that was another.
    pub(super) fn bring_tab_to_front(&mut self, page: &ShownPage) -> Result<Option<NodeKey>> {
        let scene = self.scene(Some(&WindowRef::Id(page.window)))?;
        let is_shown = |driver: &mut Self| {
            let root = driver.raw_snapshot(&scene, &Scope::default(), ANSWER_TIME)?.root;
            let has_page = front_document(&root).and_then(address).is_some_and(|url| url != Origin::BLANK);
            Ok((is_in_front(&root, page)?, has_page))
        };
        let Some(key) = page.key else { return Ok(None) };
        let Ok(snapshot) = self.raw_snapshot(&scene, &Scope::default(), ANSWER_TIME) else { return Ok(None) };
        if is_in_front(&snapshot.root, page) != Ok(false) {
            return Ok(None);
        }
        let former = strip(&snapshot.root).find(|tab| tab.is(States::SELECTED)).map(|tab| tab.key);
        let wanted = strip(&snapshot.root).find(|tab| tab.key == key).ok_or_else(|| closed(page.id))?;
        if is_in_use(&scene) {
            return Err(refused!(
                "The user is working in another tab of that window, which turning to tab {} would take from them. Ask \
                 them to show it, or to leave {}.",
                page.id,
                scene.app_name()
            ));
        }
        self.step.app = Some(scene.permit.app().clone());
        self.begin_action()?;
        self.press_tab(&scene, wanted)?;
        self.output.notice(&format!("Note: {}'s window was turned to tab {}.", scene.app_name(), page.id));
        self.retry(SWITCHING_TIME, |driver| {
            is_shown(driver).map(|shown| (shown == (true, true)).then_some(()))
        })?;
        self.settle_for_read().map(|()| former)
    }

    /// Chromium 156 offers no action on a tab (seen here). Its middle is clear of the button that closes it.
    fn press_tab(&mut self, scene: &Scene, tab: &Node) -> Result<()> {
        if self.try_act(scene, &Action::Element(tab.key, ElementAction::Press))? {
            return Ok(());
        }
        let is_clear = |at: &Point| {
            let mut buttons =
                tab.descendants().filter(|it| it.role == Role::Button).filter_map(|it| it.frame);
            scene.window.frame.local().contains(*at) && !buttons.any(|button| button.contains(*at))
        };
        let at = tab.frame.map(Rect::center).filter(is_clear).ok_or_else(|| {
            unsupported!("That tab is too narrow to click, or out of sight. Ask the user to show it.")
        })?;
        self.send(scene, &Input::Click { at, button: Button::Left, count: 1, modifiers: Modifiers::empty() })
    }

    /// The strip lies outside the page, to which a tab's handle is kept. `work` must print nothing that it reads.
    pub(super) fn with_tab_strip<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let held = self.bound_mut().shown_page.take();
        let outcome = work(self);
        self.bound_mut().shown_page = held;
        outcome
    }

    /// The window is being turned to a tab, and shows another meanwhile.
    pub(super) fn is_at_tab_strip(&self) -> bool {
        self.bound().app.only_for_tabs && self.bound().shown_page.is_none()
    }

    /// After the gate has refused the tab that the window was turned to.
    pub(super) fn turn_back(&mut self, page: &ShownPage, former: NodeKey) -> Result<()> {
        self.survey()?;
        let scene = self.scene_aside(Some(&WindowRef::Id(page.window)))?;
        if self.with_tab_strip(|driver| driver.show_former_tab(&scene, page, former))? {
            self.output.notice(&format!("Note: {}'s window was turned back.", scene.app_name()));
        }
        Ok(())
    }

    /// The user may have gone to the window, or changed its tabs, while they were being asked.
    fn show_former_tab(&mut self, scene: &Scene, page: &ShownPage, former: NodeKey) -> Result<bool> {
        let look = |driver: &mut Self| Ok(driver.raw_snapshot(scene, &Scope::default(), ANSWER_TIME)?.root);
        let root = look(self)?;
        let is_as_left = !is_in_use(scene) && is_in_front(&root, page)?;
        let Some(tab) = strip(&root).find(|tab| tab.key == former).filter(|_| is_as_left) else {
            return Ok(false);
        };
        self.press_tab(scene, tab)?;
        let is_former = |tab: &Node| tab.key == former && tab.is(States::SELECTED);
        let shown =
            self.retry(SWITCHING_TIME, |driver| Ok(strip(&look(driver)?).any(is_former).then_some(())))?;
        Ok(shown.is_some())
    }
}

fn is_in_use(scene: &Scene) -> bool {
    scene.permit.app().active && scene.window.main
}

pub(super) fn closed(id: TabId) -> desktop::Error {
    gone!(
        "Tab {id} has closed, or has moved to another window. gb.listTabs({{all: true}}) lists the open ones."
    )
}

pub(super) fn is_in_front(root: &Node, page: &ShownPage) -> Result<bool> {
    match page.key {
        Some(key) => {
            Ok(strip(root).find(|tab| tab.key == key).ok_or_else(|| closed(page.id))?.is(States::SELECTED))
        }
        // A window with one tab may have no strip until it gets a second.
        None => Ok(strip(root).count() <= 1),
    }
}
