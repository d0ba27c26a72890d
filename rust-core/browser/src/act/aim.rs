//! Finding the point at which the pointer reaches an element, through every frame around it.

use std::time::{Duration, Instant};

use desktop::{Aim, Context, ErrorKind, NodeKey, Point, Result};
use serde_json::json;

use super::borders::{Border, borders_around};
use super::gesture::unless_objected;
use crate::frames::Frame;
use crate::tab::Tab;

/// An aim that no input has followed in this time belongs to an action that failed.
const LIFETIME: Duration = Duration::from_secs(30);

pub struct Aimed {
    pub aim: Aim,
    pub key: NodeKey,
    pub frame: Frame,
    pub node: u32,
    pub borders: Vec<Border>,
    /// Other controls fill it, so the pointer has to land on one of them.
    pub is_filled: bool,
    made: Instant,
}

impl Aimed {
    pub fn is_for(&self, at: Point) -> bool {
        self.aim.at == at && self.made.elapsed() < LIFETIME
    }
}

pub fn aim(tab: &Tab, context: &Context, key: NodeKey) -> Result<Aimed> {
    let (frame, node) = tab.locate(key)?;
    let borders = borders_around(tab, context, &frame)?;
    let attempt = |scrolled: bool| {
        let reached = unless_objected(tab.run(context, &frame, "reachNode", json!([node, scrolled]))?)?;
        let mut spots = reached["spots"].clone();
        for Border { parent, owner } in &borders {
            let outside = tab.run(context, parent, "spotsOutOfFrame", json!([owner, spots, scrolled]))?;
            spots = unless_objected(outside)?["spots"].take();
        }
        let [x, y] = [0, 1].map(|axis| spots[0][axis].as_f64().unwrap_or_default());
        let aim =
            Aim { at: Point::new(x, y), name: reached["name"].as_str().unwrap_or_default().into(), scrolled };
        Ok((aim, reached["isFilled"] == true))
    };
    // A scroll reaches the frames of other processes a little later, so there it gets a second look.
    let mut outcome: Result<_> = attempt(false);
    for _ in 0..if borders.is_empty() { 1 } else { 2 } {
        if outcome.as_ref().is_err_and(|error| error.kind == ErrorKind::Refused) {
            outcome = attempt(true);
        }
    }
    let (aim, is_filled) = outcome?;
    Ok(Aimed { aim, key, frame, node, borders, is_filled, made: Instant::now() })
}
