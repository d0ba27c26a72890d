//! Telling a frame's script what only the protocol can see: closed shadow roots and click listeners.

use std::collections::BTreeSet;

use desktop::{Context, Result};
use serde_json::{Value, json};

use crate::frames::Frame;
use crate::tab::Tab;

const CLICK_EVENTS: [&str; 6] = ["click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup"];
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
    survey.find_listeners()?;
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
        let mut nodes = self.listening_nodes()?;
        // A node that is first handed to the script of another frame keeps that frame's prototypes for good.
        let frames = self.tab.state.lock().frames.all().to_vec();
        let is_included =
            |it: &&Frame| it.parent.as_ref() == Some(&self.frame.id) && it.session == self.frame.session;
        for frame in frames.iter().filter(is_included) {
            if !nodes.is_empty() {
                nodes = &nodes - &Survey { frame, ..*self }.listening_nodes().unwrap_or_default();
            }
        }
        let unmet = self.tab.run(self.context, self.frame, "keepListeners", json!([nodes]))?;
        self.introduce("learnListeners", &serde_json::from_value::<Vec<u64>>(unmet).unwrap_or_default())
    }

    /// Those of the frames below it in the same process too.
    fn listening_nodes(&self) -> Result<BTreeSet<u64>> {
        let document = self.evaluate(json!({ "expression": "document" }))?["objectId"].take();
        // Only with `pierce` does it report the listeners of the page's own world.
        let wanted = json!({ "objectId": document, "depth": -1, "pierce": true });
        let found = self.call("DOMDebugger.getEventListeners", wanted);
        self.release(&document);
        let found = found?;
        let listeners = found["listeners"].as_array().into_iter().flatten();
        let clicks = listeners.filter(|it| CLICK_EVENTS.iter().any(|name| it["type"] == *name));
        Ok(clicks.filter_map(|it| it["backendNodeId"].as_u64()).collect())
    }

    /// Calls a function with these nodes and their numbers, less any that have gone.
    fn introduce(&self, function: &str, nodes: &[u64]) -> Result<()> {
        let (world, session) = (self.frame.world()?, &self.frame.session);
        for nodes in nodes.chunks(NODES_PER_CALL) {
            let resolve = |node| {
                let wanted = json!({ "backendNodeId": node, "executionContextId": world.context_id, "objectGroup": function });
                (node, self.tab.cdp.send(session, "DOM.resolveNode", wanted))
            };
            let (mut numbers, mut objects) = (Vec::new(), Vec::new());
            for (node, pending) in nodes.iter().map(resolve).collect::<Vec<_>>() {
                let answer = self.tab.wait(self.context, &pending).unwrap_or_default();
                if let Some(object) = answer["object"]["objectId"].as_str() {
                    numbers.push(node);
                    objects.push(json!({ "objectId": object }));
                }
            }
            let call = json!({
                "functionDeclaration": format!("(...nodes) => {function}(nodes, {})", json!(numbers)),
                "arguments": objects,
                "uniqueContextId": world.unique_id,
            });
            let pending = self.tab.cdp.send(session, "Runtime.callFunctionOn", call);
            self.tab.cdp.send(session, "Runtime.releaseObjectGroup", json!({ "objectGroup": function }));
            self.tab.finish_run(self.context, &pending)?;
        }
        Ok(())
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
