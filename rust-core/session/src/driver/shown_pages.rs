//! The tabs of a browser that is driven as an app, by accessibility. A handle to one is a handle to the browser,
//! which holds only while that tab is the one that its window shows.

use std::time::Duration;

use api::WindowRef;
use desktop::{
    App, ErrorKind, LogError, Node, NodeKey, Origin, Rect, Result, Scope, States, TabId, TabInfo, Window,
    WindowId, WindowKind,
};

use super::browser_window::{Keyboard, address, front_document, outside_pages, pass_on_hidden, strip};
use super::tab_strip::closed;
use super::{ANSWER_TIME, Desktop, Driver, Scene, unless_gone};
use crate::gate::{Permit, Verdict, is_browser, users_browser};

/// How long a tab may show no page as it goes to the next.
const BETWEEN_PAGES_TIME: Duration = Duration::from_secs(1);

/// Whether the user may be asked about a browser's tabs.
#[derive(Clone, Copy)]
pub enum Asking {
    Yes,
    No,
}

#[derive(Clone)]
pub struct ShownPage {
    pub id: TabId,
    pub browser: App,
    pub window: WindowId,
    /// Its tab in the window's strip, if that has one.
    pub(super) key: Option<NodeKey>,
    /// Chromium and Safari tell it only for the tab in front.
    pub url: Option<String>,
    pub title: String,
    /// Its window's, when it was last seen in front.
    pub(super) window_title: Option<String>,
    /// Where the page lies in its window, as of the last snapshot.
    pub(super) frame: Option<Rect>,
    pub(super) keyboard: Keyboard,
    /// A bar may drop a list over the page, of other tabs and of the history.
    pub(super) covered: Vec<Rect>,
}

impl<'s> Desktop<'s> {
    /// Of the `wanted` ones among the browsers whose tabs are approved.
    pub(super) fn list_shown_pages(
        &mut self,
        wanted: impl Fn(&App) -> bool,
        asking: Asking,
    ) -> Result<Vec<ShownPage>> {
        let mut pages = Vec::new();
        // With no display, there are no apps.
        let running = self.running_apps().unwrap_or_default().into_iter();
        for browser in running.filter(|app| is_browser(app) && !app.part_of_glovebox && wanted(app)) {
            let browser = &App { only_for_tabs: true, ..browser };
            let Some(permit) = self.admit_to_list(browser, asking)? else { continue };
            for window in self.windows_for_listing(browser).iter().filter(|it| it.kind == WindowKind::Normal)
            {
                match self.pages_in(&permit, window) {
                    Ok(found) => pages.extend(found),
                    Err(error) => self.output.notice(&format!("Note: some tabs are not listed. {error}")),
                }
                self.context.check()?;
            }
        }
        Ok(pages)
    }

    /// A blank page may be any site's, which accessibility does not tell.
    pub(super) fn is_approved_page(&self, url: Option<&str>) -> bool {
        match url.and_then(|url| self.tab_at(url).ok()).filter(|origin| origin.id != Origin::BLANK) {
            Some(origin) => self.admit_silently(&origin).is_some(),
            None => self.rules().allow_every_site(&self.config),
        }
    }

    /// A refusal is only a notice, since other tabs may still be listed.
    fn admit_to_list(&mut self, browser: &App, asking: Asking) -> Result<Option<Permit>> {
        let would_ask =
            self.admit_silently(browser).is_none() && matches!(self.judge(&users_browser()), Verdict::Ask);
        let admitted = match asking {
            Asking::No if would_ask => Err(refused!("gb.listTabs({{all: true}}) asks the user about them.")),
            _ => self.admit(browser.clone()),
        };
        self.context.check()?;
        let name = printable::on_one_line(&browser.name);
        let tell = |why: &_| self.output.notice(&format!("Note: {name}'s tabs are not listed. {why}"));
        Ok(admitted.inspect_err(tell).ok())
    }

    pub(super) fn bind_shown_page(&mut self, page: ShownPage) -> Result<Driver<'_, 's>> {
        let permit = self.admit(page.browser.clone())?;
        if let Some(url) = &page.url {
            self.admit_url(url)?;
        }
        let mut driver = self.bind(permit.app())?;
        // Whatever fails, the result's notices are those of a tab's handle.
        driver.bound_mut().set_shown_page(Some(page.clone()));
        driver.turn_to(None)?;
        let former = driver.with_tab_strip(|driver| driver.bring_tab_to_front(&page))?;
        // The window is taken anew, even if this tab's handle made the last call.
        driver.bound_mut().set_shown_page(None);
        if let Err(error) = driver.turn_to_page(Some(page.id)) {
            if let Some(former) = former.filter(|_| error.kind == ErrorKind::Refused) {
                driver.turn_back(&page, former).debug_on_error("turn back to the user's tab");
            }
            return Err(error);
        }
        // The agent has not seen this page, though it may have seen the browser.
        driver.bound_mut().introduced = false;
        Ok(driver)
    }

    pub(super) fn pages_in(&mut self, permit: &Permit, window: &Window) -> Result<Vec<ShownPage>> {
        let (scope, context) =
            (Scope { hidden_pages: true, ..Scope::default() }, self.context.within(ANSWER_TIME));
        let mut snapshot = self.services().backend.snapshot(&context, permit.surface(window), &scope)?;
        pass_on_hidden(&mut snapshot.root);
        let (root, front) = (&snapshot.root, front_document(&snapshot.root));
        let hidden: Vec<&Node> =
            outside_pages(root).filter(|it| address(it).is_some() && it.is(States::HIDDEN)).collect();
        let document_of = |tab: &Node| {
            if tab.is(States::SELECTED) {
                return front;
            }
            let mut same = hidden.iter().copied().filter(|document| document.label == tab.label);
            same.next().filter(|first| same.all(|other| address(other) == address(first)))
        };
        let mut found: Vec<_> = strip(root).map(|tab| (Some(tab), document_of(tab))).collect();
        if found.is_empty() {
            found.extend(front.map(|document| (None, Some(document))));
        }
        if let Some(note) = snapshot.note.as_ref().filter(|_| found.is_empty()) {
            return Err(unsupported!("{}: {note}", permit.title()));
        }
        let mut pages = Vec::new();
        for (tab, document) in found {
            let (browser, key) = (permit.app().clone(), tab.map(|tab| tab.key));
            let is_same = |it: &mut ShownPage| {
                (it.browser.process, it.window, it.key) == (browser.process, window.id, key)
            };
            let known = self.session.shown_pages.extract_if(.., is_same).next();
            let id = known.map_or_else(|| self.web().map(|web| web.new_tab_id()), |known| Ok(known.id))?;
            let named = document.filter(|it| !it.label.is_empty()).or(tab);
            let (url, title) =
                (document.and_then(address).map(String::from), named.map(|it| it.label.clone()));
            let title = title.unwrap_or_default();
            let page = ShownPage {
                id,
                browser,
                window: window.id,
                key,
                url,
                title,
                window_title: tab.is_none_or(|tab| tab.is(States::SELECTED)).then(|| window.title.clone()),
                frame: None,
                keyboard: Keyboard::Unknown,
                covered: Vec::new(),
            };
            self.session.shown_pages.push(page.clone());
            pages.push(page);
        }
        Ok(pages)
    }
}

impl Driver<'_, '_> {
    /// The tab that the calling handle is for, as the gate has just passed it.
    pub fn shown_tab(&self) -> Option<TabInfo> {
        let page = self.bound().shown_page.clone()?;
        Some(TabInfo {
            id: page.id,
            url: page.url.unwrap_or_default(),
            title: page.title,
            ..TabInfo::default()
        })
    }

    /// `page` is the id of the calling handle's tab, if it is for one.
    pub fn turn_to_page(&mut self, page: Option<TabId>) -> Result<()> {
        let page = self.session.shown_pages.iter().find(|known| Some(known.id) == page).cloned();
        let is_same = self.bound().shown_page.as_ref().map(|it| it.id) == page.as_ref().map(|it| it.id);
        self.bound_mut().set_shown_page(page.clone());
        let Some(page) = page else { return Ok(()) };
        self.survey()?;
        if self.bound().windows.get(page.window).is_none() {
            return Err(closed(page.id));
        }
        if !is_same {
            let windows = &mut self.bound_mut().windows;
            windows.stay_with(page.window);
            // These may be about another tab's window.
            windows.lost = None;
            windows.last_pictured.take_if(|window| *window != page.window);
        }
        self.look_at_shown_page()
    }

    /// Keys and points need no snapshot, so this one is only for the checks that each snapshot gets.
    pub fn look_at_shown_page(&mut self) -> Result<()> {
        let Some(window) = self.bound().shown_page.as_ref().map(|page| page.window) else { return Ok(()) };
        self.settle_for_action()?;
        let scene = self.scene_aside(Some(&WindowRef::Id(window)))?;
        if self.bound().windows.blocker(&scene.window).is_some() {
            return self.check_page_behind_dialog(&scene);
        }
        let look = |driver: &mut Self| driver.raw_snapshot(&scene, &Scope::default(), ANSWER_TIME).map(drop);
        match self.retry(BETWEEN_PAGES_TIME, |driver| unless_gone(look(driver)))? {
            Some(()) => Ok(()),
            None => look(self),
        }
    }

    pub(super) fn is_window_of_shown_page(&self, scene: &Scene) -> bool {
        self.bound().shown_page.as_ref().is_some_and(|page| page.window == scene.window.id)
    }
}
