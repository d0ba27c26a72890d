//! The JSON that the scripts inside GNOME Shell and KWin are asked, and answer.

use desktop::{Error, Point, Result};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use zbus::Message;

use super::{News, Order, Pane};

/// The D-Bus interface of both scripts.
pub const INTERFACE: &str = "app.glovebox.Adapter";
/// It goes up when a script that an earlier release installed would no longer do.
pub const VERSION: u32 = 1;

pub fn stage_request() -> Value {
    json!({ "do": "stage" })
}

pub fn order_request(pane: &Pane, order: Order) -> Value {
    let mut request = json!(order);
    request["id"] = pane.id.as_str().into();
    request
}

pub fn hit_request(at: Point) -> Value {
    json!({ "do": "hit", "x": at.x, "y": at.y })
}

#[derive(serde::Deserialize)]
#[serde(rename_all = "lowercase")]
enum Answer<T> {
    Value(T),
    /// The script threw.
    Error(String),
    /// The window has closed.
    Gone(bool),
}

pub fn read_answer<T: DeserializeOwned>(answer: &str) -> Result<T> {
    let failed = |why: &dyn std::fmt::Display| {
        Error::failed(format!("The desktop's adapter failed ({why}). Run `glovebox doctor`."))
    };
    match serde_json::from_str(answer).map_err(|error| failed(&error))? {
        Answer::Value(value) => Ok(value),
        Answer::Error(why) => Err(failed(&why)),
        Answer::Gone(true) => Err(crate::x11::closed()),
        Answer::Gone(false) => Err(failed(&"no answer")),
    }
}

/// The member's name and its one text, if the message is of our interface and from the compositor.
pub fn read_message(message: &Message, compositor: &str) -> Option<(String, String)> {
    let header = message.header();
    let is_ours = header.interface()?.as_str() == INTERFACE && header.sender()?.as_str() == compositor;
    is_ours.then(|| Some((header.member()?.to_string(), message.body().deserialize().ok()?)))?
}

pub fn read_news(word: &str) -> News {
    if word == "escape" { News::Escape } else { News::Changed }
}
