//! The conformance suite, on a page in real Chromium.

mod site;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use conformance::{Case, Fixture, context};
use desktop::{App, Error, Navigation, Policy, Result, TabId, TabRequest, Web};
use glovebox_browser::Browser;
use site::Site;

struct AnyOrigin;

impl Policy for AnyOrigin {
    fn allows(&self, _: &str) -> bool {
        true
    }

    fn admit_file(&self, _: &Path) -> Result<PathBuf> {
        Err(Error::refused("These tests give a page no file."))
    }
}

struct Page<'a> {
    browser: &'a Browser,
    site: Arc<Site>,
    tab: App,
}

impl Page<'_> {
    fn id(&self) -> TabId {
        self.tab.tab.as_ref().unwrap().id
    }
}

impl Fixture for Page<'_> {
    fn pid(&self) -> u32 {
        self.tab.pid().unwrap()
    }

    fn state(&self, name: &str) -> String {
        self.site.reports.lock().get(name).cloned().unwrap_or_default()
    }

    fn set_frozen(&self, frozen: bool) {
        self.site.hold_pulse(frozen);
    }

    fn quit(&self) {
        self.browser.close(&context(), self.id()).unwrap();
    }

    fn consent(&self) -> &str {
        "OK"
    }
}

fn run(case: Case) {
    let (home, (site, url)) = (tempfile::tempdir().unwrap(), Site::start());
    let browser = Browser::new(home.path());
    let request = TabRequest {
        owner: 1,
        policy: Arc::new(AnyOrigin),
        profile: None,
        headless: true,
        program: None,
        arguments: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-gpu"]
            .map(String::from)
            .into(),
    };
    let page = Page { browser: &browser, site, tab: browser.open(&context(), &request).unwrap() };
    browser.navigate(&context(), page.id(), &Navigation::To(url)).unwrap();
    case(&browser, &page);
}

conformance::suite!(@shared run);
