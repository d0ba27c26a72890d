//! The steps that need more of a platform than its backend.

use std::sync::Arc;

use desktop::*;
use glovebox_session::{Session, Shared};
use serde_json::json;

use crate::Rig;
use crate::fake::Fake;

/// Records a loan and its end among what the app is sent.
#[derive(Clone)]
struct FakeClipboard {
    fake: Arc<Fake>,
    counts_fetches: bool,
}

impl Clipboard for FakeClipboard {
    fn read(&self, _: &Context) -> Result<Option<String>> {
        Ok(Some("the user's".into()))
    }

    fn write(&self, _: &Context, text: &str) -> Result<()> {
        self.fake.0.lock().sent.push(format!("write {text}"));
        Ok(())
    }

    fn lend(&self, _: &Context, _: Surface<'_>, (_, text): (ClipForm, &str)) -> Result<Box<dyn Loan>> {
        self.fake.0.lock().sent.push(format!("lend {text}"));
        Ok(Box::new(FakeLoan(self.clone())))
    }
}

struct FakeLoan(FakeClipboard);

impl Loan for FakeLoan {
    fn paste_chord(&self) -> Chord {
        parse_keys("ctrl+v", Platform::Linux).unwrap().remove(0)
    }

    fn expect_copy(&self) -> Chord {
        Chord { key: Key::Char('c'), ..self.paste_chord() }
    }

    fn copied(&self, _: &Context, _: ClipForm) -> Result<Option<String>> {
        Ok(None)
    }

    fn fetches(&self) -> Option<usize> {
        let fetches = self.0.fake.0.lock().sent.iter().filter(|sent| *sent == "fetch").count();
        self.0.counts_fetches.then_some(fetches)
    }
}

impl Drop for FakeLoan {
    fn drop(&mut self) {
        self.0.fake.0.lock().sent.push("give back".into());
    }
}

/// Sees "Launch" once and "Abort" twice, in a picture of two pixels to the point.
struct FakeOcr;

impl Ocr for FakeOcr {
    fn recognize(&self, _: &Context, _: &Bitmap, _: f64, _: &[String]) -> Result<RecognizedText> {
        let run = |(text, y): (&str, f64)| TextRun {
            words: vec![Word { text: text.into(), frame: Rect::new(400.0, y, 80.0, 20.0) }],
            confidence: 1.0,
        };
        let runs = [("Launch", 190.0), ("Abort", 250.0), ("Abort", 310.0)].map(run).into();
        Ok(RecognizedText { runs, is_provisional: false })
    }
}

fn rig(counts_fetches: bool) -> Rig {
    let mut rig = Rig::new(json!({ "approval": "allow-all" }));
    let services = Services {
        clipboard: Some(Arc::new(FakeClipboard { fake: rig.fake.clone(), counts_fetches })),
        ocr: Some(Arc::new(FakeOcr)),
        ..Services::new(rig.fake.clone(), rig.fake.clone())
    };
    rig.shared = Shared::new(services, &state::Home::at(rig.home.path()).unwrap(), None);
    rig.session = Session::new(rig.shared.clone(), "one".into());
    rig.ok(json!([["getApp", "Forms"]]));
    rig
}

#[test]
fn the_clipboard_goes_back_only_after_the_app_has_fetched_the_text() {
    let mut rig = rig(true);
    rig.world().reaction = Some(|world| world.sent.push("fetch".into()));
    rig.sends(json!([["paste", "Grace"]]), &["lend Grace", "1 keys in 1", "fetch", "give back"]);
}

#[test]
fn a_paste_that_the_app_ignores_fails_and_gives_the_clipboard_back() {
    let mut rig = rig(true);
    rig.fails(json!([["paste", "Grace"]]), "did not take the text");
    assert_eq!(rig.world().sent, ["lend Grace", "1 keys in 1", "give back"]);
}

#[test]
fn where_fetches_cannot_be_seen_only_the_text_or_its_field_proves_a_paste() {
    let mut rig = rig(false);
    rig.world().reaction = Some(|world| world.windows[0].1.children[0].label = "12:01".into());
    rig.fails(json!([["paste", "Grace"]]), "no sign of the pasted text");
    rig.world().reaction = Some(|world| world.windows[0].1.children[1].value = Some("AdaGrace".into()));
    rig.ok(json!([["paste", "Grace"]]));
}

#[test]
fn words_in_the_picture_are_clicked_in_points_and_only_if_they_are_unique() {
    let mut rig = rig(true);
    rig.refuses(json!(["click", { "ocr": "Abort" }]), "nth");
    rig.refuses(json!(["click", { "ocr": "Lunch" }, { "timeout": 0 }]), "Launch");
    rig.sends(json!([["click", { "ocr": "Launch" }]]), &["point 220,100 in 1"]);
}

#[test]
fn words_in_a_pop_up_are_clicked_left_of_the_window_only_while_it_is_open() {
    let mut rig = rig(true);
    let popup = Popup { id: WindowId(9), frame: Rect::new(-300.0, 20.0, 310.0, 100.0), is_menu: true };
    rig.world().windows[0].0.popups.push(popup);
    rig.sends(json!([["click", { "ocr": "Launch" }]]), &["point -80,100 in 1"]);
    rig.world().windows[0].0.popups.clear();
    rig.refuses(json!(["click", [-160, 200]]), "outside the window");
}

#[test]
fn a_label_is_read_from_pixels_only_where_the_tree_says_nothing() {
    let with = |lines: &str| {
        let rig = rig(true);
        rig.world().open(1, &format!("1 window \"Files\"\n\t2 button \"Up\" @0,0 40x20\n\t{lines}"));
        rig
    };
    let (canvas, click) =
        ("3 image \"Icons\" @0,30 400x170", |label| json!(["click", label, { "timeout": 0 }]));
    with(canvas).sends(json!([click("Launch")]), &["point 220,100 in 1"]);
    with(canvas).refuses(click("Abort"), "Nothing in");
    with(canvas)
        .refuses(json!(["click", { "label": "Launch", "role": "button" }, { "timeout": 0 }]), "Nothing in");
    with("3 text area value=\"Launch\" @0,30 400x170").refuses(click("Launch"), "Nothing in");
    with("3 image \"Icons\" @0,30 190x170").refuses(click("Launch"), "Nothing in");
    with(&format!("{canvas}\n\t4 button \"Launch\" [disabled] @50,0 40x20"))
        .refuses(click("Launch"), "disabled");
    let mut rig = with(canvas);
    rig.world().open(2, "5 window \"Tools\"\n\t6 button \"Launch\" @0,0 40x20");
    rig.refuses(json!(["click", "Launch", { "timeout": 0, "window": "Files" }]), "It is in window");
}
