use desktop::WindowKind;
use serde_json::json;

use crate::Rig;

const DIALOG: &str = "60 dialog \"Sure?\"\n 61 button \"Yes\"";

#[test]
fn a_window_is_announced_once_without_a_read_and_a_tooltip_never() {
    let mut rig = Rig::bound();
    rig.world().reaction = Some(|world| {
        world.open(2, DIALOG);
        world.open(3, "70 tooltip").kind = WindowKind::Accessory;
    });
    assert_eq!(rig.ok(json!([["click", 1]])), "opened: dialog 1 \"Sure?\"");
    assert_eq!(rig.ok(json!([])), "");
    rig.world().windows.truncate(1);
    assert_eq!(rig.ok(json!([])), "closed: dialog 1 \"Sure?\"");
    assert_eq!(rig.ok(json!([])), "");
}

#[test]
fn a_window_that_the_result_prints_is_not_announced_as_well() {
    let mut rig = Rig::bound();
    rig.world().reaction = Some(|world| _ = world.open(2, DIALOG));
    let text = rig.ok(json!([["click", 1], ["getAXState"]]));
    assert!(text.contains("button \"Yes\"") && !text.contains("open"), "{text}");
}

#[test]
fn a_first_look_names_the_other_windows() {
    let mut rig = Rig::new(json!({ "approval": "allow-all" }));
    rig.world().open(2, "50 window \"Other\"");
    assert!(rig.ok(json!([["getApp", "forms"]])).ends_with("\nalso open: window 1 \"Other\""));
    assert!(!rig.ok(json!([["getAXState"]])).contains("open"));
}

#[test]
fn an_app_that_is_no_longer_approved_gives_no_notice_and_no_question() {
    let mut rig = Rig::bound();
    rig.configure(json!({ "approval": "ask" }));
    rig.world().open(2, DIALOG);
    assert_eq!(rig.ok(json!([])), "");
    assert_eq!(rig.world().asked, 0);
    rig.refuses(json!(["closeWindow", { "id": 2 }]), "not approved");
}

#[test]
fn a_crowd_of_windows_takes_one_short_line() {
    let mut rig = Rig::bound();
    (2..32).for_each(|id| _ = rig.world().open(id, "50 window \"W\""));
    assert!(rig.ok(json!([])).ends_with("window 4 \"W\", 26 more"));
}

#[test]
fn a_key_that_changes_nothing_is_doubted_unless_it_would_leave_no_trace() {
    let mut rig = Rig::bound();
    rig.world().has_background = true;
    let is_doubted =
        |rig: &mut Rig, keys| rig.ok(json!([["pressKey", keys], ["getAXState"]])).contains("no effect");
    assert_eq!(["mod+b", "mod+c", "mod+s"].map(|keys| is_doubted(&mut rig, keys)), [true, false, false]);
    rig.world().windows[0].0.title.insert(0, '*');
    assert!(is_doubted(&mut rig, "mod+s"));
}
