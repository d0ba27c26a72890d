//! Targets: what a script points at, and how that becomes one element or one point.

mod locate;
mod parse;
mod point;
mod reveal;

use std::sync::Arc;
use std::time::Duration;

use desktop::{Node, Point, Result};
use tree::{Element, Index, Query, Tree};

use crate::args::Options;
use crate::ocr::TextQuery;
use crate::scene::Scene;
use crate::windows::Which;

pub(crate) use locate::out_of_time;
pub(crate) use parse::refuse_null_fields;
pub(crate) use point::{refuse_covered, to_point, visible_frame};
pub(crate) use reveal::wheel_point;

/// The options of every call that takes a target.
pub const TARGET_OPTIONS: &[&str] = &["window", "timeout"];
const QUERY_TIME: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub enum Target {
    /// In the pixels of the window's screenshot.
    Point(Point),
    Index(Index, Claim),
    Query(Box<Query>, Option<Box<Target>>),
    /// Words found by OCR.
    Text(Box<TextQuery>),
}

impl Target {
    /// It names a place in the picture, and not an element.
    pub fn is_place(&self) -> bool {
        matches!(self, Self::Point(_) | Self::Text(_))
    }
}

/// The fields of an element that a script passed back.
#[derive(Clone, Default)]
pub struct Claim {
    role: Option<String>,
    label: Option<String>,
    row: Option<String>,
}

/// How to look for a target.
#[derive(Clone)]
pub struct Search {
    pub window: Option<Which>,
    pub timeout: Duration,
    /// It is about to be acted on, so it must be enabled and its window must take input.
    pub to_act: bool,
    /// Among equal matches, the kind of element that the call is meant for.
    pub suits: fn(&Node) -> bool,
}

impl Search {
    pub fn to_read(options: &Options) -> Result<Self> {
        let (window, timeout) =
            (Which::parse(options.raw("window"))?, options.duration("timeout", QUERY_TIME)?);
        Ok(Self { window, timeout, to_act: false, suits: |_| true })
    }

    pub fn to_act(options: &Options) -> Result<Self> {
        Ok(Self { to_act: true, ..Self::to_read(options)? })
    }

    pub fn suiting(self, suits: fn(&Node) -> bool) -> Self {
        Self { suits, ..self }
    }
}

/// An element as it was a moment ago.
#[derive(Clone)]
pub struct Located {
    pub scene: Scene,
    pub tree: Arc<Tree>,
    pub element: Element,
}

impl Located {
    pub fn node(&self) -> &Node {
        &self.element.node
    }

    pub fn mention(&self) -> String {
        self.element.mention()
    }
}
