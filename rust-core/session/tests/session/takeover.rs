use std::time::Duration;

use desktop::{UserEvent, WindowId};
use serde_json::json;

use crate::{FORM, Rig, begin, run};

/// Types a long text, and does `meanwhile` once it has begun.
fn interrupted(
    config: serde_json::Value,
    meanwhile: impl FnOnce(&crate::Fake, &std::path::Path) + Send,
) -> String {
    let mut rig = Rig::bound_with(config);
    rig.world().types_slowly = true;
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while !rig.fake.0.lock().sent.contains(&"begun".into()) {
                std::thread::yield_now();
            }
            meanwhile(&rig.fake, rig.home.path());
        });
        run(&mut rig.session, json!([["typeText", "x".repeat(100)]])).0.text
    })
}

#[test]
fn a_revoked_approval_stops_a_long_text_and_says_how_far_it_got() {
    let text = interrupted(json!({}), |_, home| {
        std::fs::write(home.join("config.json"), r#"{"deny": ["Forms"]}"#).unwrap()
    });
    assert!(
        text.contains("took back the approval of Forms") && text.contains("9 characters were sent"),
        "{text}"
    );
}

#[test]
fn switching_away_stops_foreground_input() {
    let text = interrupted(json!({ "input": "foreground" }), |fake, _| {
        let listener = fake.0.lock().listener.clone().unwrap();
        listener(UserEvent::Focus { pid: Some(8) });
    });
    assert!(text.contains("the focus moved away from Forms"), "{text}");
}

#[test]
fn only_what_concerns_the_script_stops_it() {
    let click = |id| UserEvent::Click { window: WindowId(id) };
    for (config, acts, event, stops) in [
        (json!({}), false, UserEvent::Escape, true),
        (json!({ "escapeStops": false }), true, UserEvent::Escape, false),
        (json!({}), true, click(1), true),
        (json!({}), false, click(1), false),
        (json!({}), true, click(2), false),
        (json!({}), true, UserEvent::Focus { pid: Some(8) }, false),
    ] {
        let mut rig = Rig::bound_with(config);
        let mut script = begin(&mut rig.session, Duration::from_secs(60));
        script.call(if acts { "click" } else { "text" }, json!({ "app": 0, "args": [1] })).unwrap();
        // An action begins the watch at once. For a script that only reads, it begins by itself.
        let patience = if acts { Duration::ZERO } else { Duration::from_secs(5) };
        let listener = || Ok(rig.fake.0.lock().listener.clone());
        let context = desktop::Context::new(Duration::from_secs(60), Default::default());
        desktop::wait::until(&context, patience, listener).unwrap().unwrap()(event);
        assert_eq!(script.stop_reason().is_some(), stops, "{event:?}");
    }
}

#[test]
fn the_next_read_says_when_background_input_left_no_trace() {
    let mut rig = Rig::bound();
    assert!(rig.ok(json!([["typeText", "a"], ["getAXState"]])).contains("{foreground: true}"));
    assert!(rig.ok(json!([["getAXState"]])).ends_with("no change"));
    rig.world().reaction = Some(|world| _ = world.open(1, &FORM.replace("Ada", "Adam")));
    assert!(!rig.ok(json!([["typeText", "m"], ["getAXState"]])).contains("foreground"));
}
