//! Telling a frame's script what only the protocol can see: closed shadow roots and click listeners.

use std::collections::BTreeSet;

use desktop::{Context, Result};
use serde_json::{Value, json};

use crate::frames::Frame;
use crate::tab::Tab;

const CLICK_EVENTS: [&str; 6] = ["click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup"];
const OBJECT_GROUP: &str = "survey";
/// Each round finds the closed roots inside those of the last.
const MOST_ROUNDS: usize = 12;
/// A call's arguments go on the page's stack.
const NODES_PER_CALL: usize = 1000;

/// Calls one of our functions once the script knows the document's present structure.
pub fn run(tab: &Tab, context: &Context, frame: &Frame, function: &str, argument: &Value) -> Result<Value> {
    let unless_due = format!("((argument) => isSurveyDue() ? null : [{function}(argument)])");
    if let Some(answer) = tab.run(context, frame, &unless_due, json!([argument]))?.get_mut(0) {
        return Ok(answer.take());
    }
    let survey = Survey { tab, context, frame };
    survey.find_closed_roots()?;
    // The protocol visits every node for this, which on a big page takes ten times as long as the read.
    if tab.run(context, frame, "isBigPage", json!([]))? != true {
        survey.find_listeners()?;
    }
    tab.run(context, frame, function, json!([argument]))
}

struct Survey<'a> {
    tab: &'a Tab,
    context: &'a Context,
    frame: &'a Frame,
}

impl Survey<'_> {
    fn find_closed_roots(&self) -> Result<()> {
        // Unlike the DOM domain's trees, this describes only the elements asked about.
        let parameters = json!({ "maxNodeDepth": 0, "includeShadowTree": "all" });
        let options = json!({ "serialization": "deep", "maxDepth": 2, "additionalParameters": parameters });
        for _ in 0..MOST_ROUNDS {
            let hosts =
                self.evaluate(json!({ "expression": "possibleHosts()", "serializationOptions": options }))?;
            self.release(&hosts["objectId"]);
            let hosts = hosts["deepSerializedValue"]["value"].as_array().into_iter().flatten();
            let roots: Vec<u64> = hosts
                .filter_map(|host| host["value"]["shadowRoot"]["value"]["backendNodeId"].as_u64())
                .collect();
            if roots.is_empty() {
                break;
            }
            self.introduce("learnRoots", &roots)?;
        }
        Ok(())
    }

    fn find_listeners(&self) -> Result<()> {
        // Asking about the document as our own world knows it crashes the renderer after some dozen times.
        let Some(page) = &self.frame.page_context else { return Ok(()) };
        let call = json!({ "expression": "document", "uniqueContextId": page });
        let document = self.call("Runtime.evaluate", call)?["result"]["objectId"].take();
        // `pierce` enters shadow roots, and also the frames that share this process.
        let wanted = json!({ "objectId": document, "depth": -1, "pierce": true });
        let found = self.call("DOMDebugger.getEventListeners", wanted);
        self.release(&document);
        let found = found?;
        let listeners = found["listeners"].as_array().into_iter().flatten();
        let clicks = listeners.filter(|it| CLICK_EVENTS.iter().any(|name| it["type"] == *name));
        let nodes: BTreeSet<u64> = clicks.filter_map(|it| it["backendNodeId"].as_u64()).collect();
        let unmet = self.tab.run(self.context, self.frame, "keepListeners", json!([nodes]))?;
        let mut unmet: Vec<u64> = serde_json::from_value(unmet).unwrap_or_default();
        // A node that is first handed to another frame's script keeps that frame's prototypes for good.
        if !unmet.is_empty() && self.tab.state.lock().frames.all().len() > 1 {
            let is_own = |(_, object): &(u64, Value)| context_of(object) == context_of(&document);
            let (own, foreign): (Vec<_>, Vec<_>) = self.resolve(&unmet, None).into_iter().partition(is_own);
            self.release_resolved();
            let foreign: Vec<u64> = foreign.into_iter().map(|(node, _)| node).collect();
            self.tab.run(self.context, self.frame, "learnListeners", json!([[], foreign]))?;
            unmet = own.into_iter().map(|(node, _)| node).collect();
        }
        self.introduce("learnListeners", &unmet)
    }

    /// Calls a function with these nodes and their numbers, less any that have gone.
    fn introduce(&self, function: &str, nodes: &[u64]) -> Result<()> {
        let world = self.frame.world()?;
        for nodes in nodes.chunks(NODES_PER_CALL) {
            let resolved = self.resolve(nodes, Some(world.context_id)).into_iter();
            let (numbers, objects): (Vec<u64>, Vec<Value>) =
                resolved.map(|(node, object)| (node, json!({ "objectId": object }))).unzip();
            let call = json!({
                "functionDeclaration": format!("(...nodes) => {function}(nodes, {})", json!(numbers)),
                "arguments": objects,
                "uniqueContextId": world.unique_id,
            });
            let pending = self.tab.cdp.send(&self.frame.session, "Runtime.callFunctionOn", call);
            self.release_resolved();
            self.tab.finish_run(self.context, &pending)?;
        }
        Ok(())
    }

    /// Each node's object id in this context, else in that of its own page.
    fn resolve(&self, nodes: &[u64], context_id: Option<u64>) -> Vec<(u64, Value)> {
        let ask = |&node: &u64| {
            let mut wanted = json!({ "backendNodeId": node, "objectGroup": OBJECT_GROUP });
            if let Some(id) = context_id {
                wanted["executionContextId"] = id.into();
            }
            (node, self.tab.cdp.send(&self.frame.session, "DOM.resolveNode", wanted))
        };
        let asked: Vec<_> = nodes.iter().map(ask).collect();
        let answers = asked.iter().filter_map(|(node, pending)| {
            Some((*node, self.tab.wait(self.context, pending).ok()?["object"]["objectId"].take()))
        });
        answers.filter(|(_, object)| object.is_string()).collect()
    }

    fn release_resolved(&self) {
        let group = json!({ "objectGroup": OBJECT_GROUP });
        self.tab.cdp.send(&self.frame.session, "Runtime.releaseObjectGroup", group);
    }

    fn evaluate(&self, mut call: Value) -> Result<Value> {
        call["uniqueContextId"] = self.frame.world()?.unique_id.as_str().into();
        Ok(self.call("Runtime.evaluate", call)?["result"].take())
    }

    fn call(&self, method: &str, params: Value) -> Result<Value> {
        self.tab.call_in(self.context, &self.frame.session, method, params)
    }

    fn release(&self, object: &Value) {
        self.tab.cdp.send(&self.frame.session, "Runtime.releaseObject", json!({ "objectId": object }));
    }
}

/// An object's id is that of its context, a dot and a serial number.
fn context_of(object: &Value) -> Option<&str> {
    Some(object.as_str()?.rsplit_once('.')?.0)
}
