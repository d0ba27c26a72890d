//! Requests and answers of accessibility reads, by attribute name.

use desktop::Rect;

use crate::native::{AxCode, Bounds, Handle, Read, Reading, TextRun, Value};
use crate::native_records::{AX_CANNOT_COMPLETE, AX_INVALID_ELEMENT};

/// To take one of these for absent would be to misreport: a field as empty, a password as text, an app as windowless.
const ESSENTIAL: &[&str] = &["AXRole", "AXSubrole", "AXValue", "AXChildren", "AXWindows"];

impl Read {
    pub(crate) fn of(element: Handle, attributes: &[&str]) -> Self {
        Self { element, attributes: names(attributes), ..Self::default() }
    }

    /// Also asks for another read's attributes, counts and actions.
    pub(crate) fn join(&mut self, other: &Self) {
        self.attributes.extend_from_slice(&other.attributes);
        self.counts.extend_from_slice(&other.counts);
        self.actions |= other.actions;
    }
}

pub fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.into()).collect()
}

pub fn rect([x, y, width, height]: Bounds) -> Rect {
    Rect::new(x, y, width, height)
}

/// The marks are invisible, and would keep a displayed "42" from being equal to "42".
pub fn without_direction_marks(text: &str) -> String {
    let is_mark = |it| matches!(it, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(is_mark, "")
}

/// What one element answered. An absent attribute reads as empty.
#[derive(Clone, Debug, Default)]
pub struct Attributes {
    pub element: Handle,
    pub error: AxCode,
    pub values: Vec<(String, Value)>,
    pub actions: Vec<String>,
    pub settable: Vec<String>,
    pub slice: Vec<Handle>,
    pub window_id: u32,
    pub runs: Vec<TextRun>,
    counts: Vec<(String, u64)>,
}

impl Attributes {
    pub fn new(read: Read, reading: Reading) -> Self {
        let Reading { error, values, actions, settable, counts, slice, window_id, runs } = reading;
        // A short answer cannot be matched to its names.
        let values = if values.len() == read.attributes.len() { values } else { Vec::new() };
        let error = if error == 0 { slot_error(&read.attributes, &values) } else { error };
        let is_present = |(_, value): &(String, Value)| !matches!(value, Value::Error(_));
        Self {
            element: read.element,
            error,
            values: read.attributes.into_iter().zip(values).filter(is_present).collect(),
            actions,
            settable: read
                .settable
                .into_iter()
                .zip(settable)
                .filter_map(|(name, is)| is.then_some(name))
                .collect(),
            slice,
            window_id,
            runs,
            counts: read.counts.into_iter().zip(counts).collect(),
        }
    }

    /// Adds a later read of the same element.
    pub fn merge(&mut self, later: Self) {
        self.values.extend(later.values);
        self.actions.extend(later.actions);
        self.settable.extend(later.settable);
        self.slice.extend(later.slice);
        self.counts.extend(later.counts);
    }

    /// Takes out the answers to a read that was joined to this one.
    pub fn split_off(&mut self, joined: &Read) -> Self {
        Self {
            values: self.values.extract_if(.., |(name, _)| joined.attributes.contains(name)).collect(),
            counts: self.counts.extract_if(.., |(name, _)| joined.counts.contains(name)).collect(),
            actions: std::mem::take(&mut self.actions),
            ..Self::default()
        }
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.values.iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }

    pub fn text(&self, name: &str) -> &str {
        if let Some(Value::Text(text)) = self.get(name) { text } else { "" }
    }

    /// The first of these attributes that is not blank.
    pub fn first_text(&self, names: &[&str]) -> &str {
        names.iter().map(|name| self.text(name)).find(|text| !text.trim().is_empty()).unwrap_or_default()
    }

    pub fn role(&self) -> &str {
        self.text("AXRole")
    }

    pub fn subrole(&self) -> &str {
        self.text("AXSubrole")
    }

    pub fn is_secure(&self) -> bool {
        [self.role(), self.subrole()].contains(&"AXSecureTextField")
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        match *self.get(name)? {
            Value::Number(number) => Some(number),
            Value::Flag(flag) => Some(flag.into()),
            _ => None,
        }
    }

    /// Apps give flags as booleans or as numbers.
    pub fn flag(&self, name: &str) -> Option<bool> {
        self.number(name).map(|number| number != 0.0)
    }

    pub fn is(&self, name: &str) -> bool {
        self.flag(name) == Some(true)
    }

    pub fn elements(&self, name: &str) -> &[Handle] {
        self.get(name).map_or(&[], handles_in)
    }

    pub fn link(&self, name: &str) -> Option<Handle> {
        self.elements(name).first().copied()
    }

    pub fn count(&self, name: &str) -> u64 {
        self.counts.iter().find(|(key, _)| key == name).map_or(0, |(_, count)| *count)
    }

    pub fn can(&self, action: &str) -> bool {
        self.actions.iter().any(|name| name == action)
    }

    pub fn can_set(&self, attribute: &str) -> bool {
        self.settable.iter().any(|name| name == attribute)
    }

    /// In screen points.
    pub fn frame(&self) -> Option<Rect> {
        match (self.get("AXPosition")?, self.get("AXSize")?) {
            (&Value::Point([x, y]), &Value::Size([width, height])) => Some(Rect::new(x, y, width, height)),
            _ => None,
        }
    }

    /// A closed menu and its items have no size.
    pub fn has_area(&self) -> bool {
        self.frame().is_some_and(|frame| !frame.is_empty())
    }

    pub fn handles(&self) -> impl Iterator<Item = Handle> {
        self.values.iter().flat_map(|(_, value)| handles_in(value)).chain(&self.slice).copied()
    }
}

/// The error that the call as a whole should have given. A busy app or a dead element may show in the slots alone
/// (agent-desktop allows for it; not seen by us).
fn slot_error(names: &[String], values: &[Value]) -> AxCode {
    let failed = |(name, value): (&String, &Value)| {
        ESSENTIAL.contains(&name.as_str())
            && matches!(value, Value::Error(AX_CANNOT_COMPLETE | AX_INVALID_ELEMENT))
    };
    if !names.iter().zip(values).any(failed) {
        0
    } else if values.iter().all(|value| *value == Value::Error(AX_INVALID_ELEMENT)) {
        AX_INVALID_ELEMENT
    } else {
        AX_CANNOT_COMPLETE
    }
}

fn handles_in(value: &Value) -> &[Handle] {
    match value {
        Value::Element(handle) => std::slice::from_ref(handle),
        Value::Elements(handles) => handles,
        _ => &[],
    }
}
