//! Opening, listing and finding tabs: the session's own, and the user's.

use std::time::{Duration, Instant};

use api::{AttachOptions, GetTabOptions, ListTabsOptions, TabOptions, TabQuery, TabWords};
use desktop::{Context, Error, ErrorKind, Result};
use serde_json::{Value, json};
use tree::quote;

use crate::driver::{Asking, Desktop, Driver, ListedTab, show_url};
use crate::output::printed;

/// A person may have hundreds open.
const MOST_NAMED: usize = 30;
const BETWEEN_LISTINGS: Duration = Duration::from_millis(200);

pub fn open_tab(desktop: &mut Desktop, url: api::Url, options: TabOptions) -> Result<Value> {
    let (url, target) = desktop.destination(&url.0)?;
    desktop.step.app = Some(target.clone());
    desktop.admit_destination(&url, &target)?;
    let open = if options.reuse { tab_showing(desktop, &url, &options)? } else { None };
    let mut driver = match open {
        Some(tab) => desktop.bind_tab(tab)?,
        None => desktop.open_at(&url, options.profile.map(|name| name.0), options.headless)?,
    };
    driver.step.handle = Some(driver.handle());
    Ok(tab_binding(&mut driver, options.emit))
}

/// The session's own come first. A profile or a kind of browser is one of ours, and so rules out the user's.
fn tab_showing(desktop: &mut Desktop, url: &str, options: &TabOptions) -> Result<Option<ListedTab>> {
    let wanted = url::Url::parse(url).ok();
    let profile = options.profile.as_ref().map(|name| &name.0);
    let shows_it = |tab: &ListedTab| {
        let mut shown =
            tab.url.as_ref().filter(|_| tab.title.is_some()).and_then(|it| url::Url::parse(it).ok());
        shown.iter_mut().filter(|_| !url.contains('#')).for_each(|it| it.set_fragment(None));
        shown.is_some() && shown == wanted && profile.is_none_or(|name| tab.profile.as_ref() == Some(name))
    };
    match desktop.list_own_tabs()?.into_iter().find(shows_it) {
        None if profile.is_none() && options.headless.is_none() => {
            Ok(desktop.list_users_tabs(Asking::No)?.into_iter().find(shows_it))
        }
        own => Ok(own),
    }
}

pub fn get_tab(desktop: &mut Desktop, query: TabQuery, options: GetTabOptions) -> Result<Value> {
    let give_up = Instant::now() + options.timeout;
    let (mut matches, others) = loop {
        let (is_last, own) = (Instant::now() >= give_up, desktop.list_own_tabs()?);
        // A popup of our own browser's that is on its way must not be taken for a tab of the user's.
        let awaits_popup = !is_last && own.iter().any(|tab| tab.browser.is_none());
        let (matches, mut others) = matching(own, &query);
        if !matches.is_empty() {
            break (matches, others);
        }
        if !awaits_popup || matches!(query, TabQuery::Id(_)) {
            let (matches, rest) = matching(desktop.list_users_tabs(Asking::No)?, &query);
            others.extend(rest);
            if !matches.is_empty() || is_last || others.is_empty() {
                break (matches, others);
            }
        }
        desktop.context.pause(if awaits_popup { Context::POLL } else { BETWEEN_LISTINGS })?;
    };
    let (kind, problem, tabs) = match matches.len() {
        1 => return Ok(tab_binding(&mut desktop.bind_tab(matches.remove(0))?, options.emit)),
        0 => (ErrorKind::Gone, "No tab of this session or of the user's matches. Open now", others),
        _ => (ErrorKind::Invalid, "Several tabs match. Give the id of one", matches),
    };
    let mut lines: String = tabs.iter().take(MOST_NAMED).map(|tab| format!("\n{}", tab_line(tab))).collect();
    if tabs.len() > MOST_NAMED {
        lines += &format!("\ngb.listTabs({{all: true}}) has {} more.", tabs.len() - MOST_NAMED);
    }
    let lines = if lines.is_empty() { " none. gb.openTab(url) opens one." } else { &lines };
    Err(Error { kind, message: format!("{problem}:{lines}") })
}

/// Those that match, and the rest. A tab is matched as it is listed, so that guessing reveals nothing about it.
fn matching(tabs: Vec<ListedTab>, query: &TabQuery) -> (Vec<ListedTab>, Vec<ListedTab>) {
    let (url, title) = match query {
        TabQuery::Id(id) => return tabs.into_iter().partition(|tab| tab.id == *id),
        TabQuery::Described { url, title } => (url, title),
    };
    let passes = |tab: &ListedTab, wholly: bool| {
        fits(url, &tab.url, wholly, str::to_owned) && fits(title, &tab.title, wholly, str::to_lowercase)
    };
    let wholly = tabs.iter().any(|tab| passes(tab, true));
    tabs.into_iter().partition(|tab| passes(tab, wholly))
}

/// `fold` makes a part and the listed text comparable.
fn fits(wanted: &Option<TabWords>, listed: &Option<String>, wholly: bool, fold: fn(&str) -> String) -> bool {
    match (wanted, listed) {
        (None, _) => true,
        (Some(_), None) => false,
        (Some(TabWords::Regex(pattern)), Some(listed)) => pattern.matches(listed),
        (Some(TabWords::Text(text)), Some(listed)) if wholly => {
            listed.trim_end_matches('/') == text.trim_end_matches('/')
        }
        (Some(TabWords::Text(text)), Some(listed)) => fold(listed).contains(&fold(text)),
    }
}

pub fn attach_browser(
    desktop: &mut Desktop,
    AttachOptions { data_dir, emit }: AttachOptions,
) -> Result<Value> {
    desktop.attach_browser(data_dir.as_deref())?;
    let tabs = desktop.list_attached_tabs()?;
    if emit {
        desktop.output.write_line(
            "Attached. gb.getTab(id) takes one of the user's tabs, and asks them about its site.",
        );
    }
    Ok(printed(tab_listing(desktop, &tabs, emit), emit))
}

pub fn list_tabs(desktop: &mut Desktop, ListTabsOptions { all, emit }: ListTabsOptions) -> Result<Value> {
    let mut tabs = desktop.list_own_tabs()?;
    if all {
        tabs.extend(desktop.list_users_tabs(Asking::Yes)?);
    }
    if emit && tabs.is_empty() {
        let nothing = if all { "No tab was found." } else { "This session has no tab." };
        desktop.output.write_line(&format!("{nothing} gb.openTab(url) opens one."));
    }
    Ok(printed(tab_listing(desktop, &tabs, emit), emit))
}

pub fn tab_listing(desktop: &mut Desktop, tabs: &[ListedTab], print: bool) -> Vec<Value> {
    let list = |tab: &ListedTab| {
        if print {
            desktop.output.write_line(&tab_line(tab));
        }
        let url = tab.url.as_deref().unwrap_or_default();
        let mut listed = json!({ "id": tab.id, "url": url, "title": tab.title, "profile": tab.profile });
        if let Some(browser) = &tab.browser {
            listed["browser"] = browser.as_str().into();
        }
        listed
    };
    tabs.iter().map(list).collect()
}

fn tab_line(tab: &ListedTab) -> String {
    let title = tab.title.as_ref().map_or("(not approved)".into(), |title| quote(title, 80));
    let url = tab.url.as_deref().map_or("(its browser tells the URL once the tab is shown)".into(), show_url);
    let browser = tab.browser.as_ref().map(|name| format!(" — the user's, {}", printable::on_one_line(name)));
    format!("Tab {} — {title} — {url}{}", tab.id, browser.unwrap_or_default())
}

pub fn tab_binding(driver: &mut Driver, emit: bool) -> Value {
    let (shown, page) = (driver.plan_first_look(emit), driver.shown_tab().map(|tab| tab.id));
    let app = &driver.bound().app;
    let id = page.or(app.tab.as_ref().map(|tab| tab.id));
    json!({ "app": driver.handle(), "id": id, "page": page, "pid": app.pid(), "shown": shown })
}
