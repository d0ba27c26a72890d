//! Accessible objects, and the calls that can be made on them.

use std::sync::Arc;

use desktop::Rect;
use serde::Serialize;
use zbus::{DynamicType, Message, OwnedObjectPath, Variant};

use super::{Call, Reply, Toolkit};

pub const ACCESSIBLE: &str = "org.a11y.atspi.Accessible";
pub const ACTION: &str = "org.a11y.atspi.Action";
pub const APPLICATION: &str = "org.a11y.atspi.Application";
pub const COMPONENT: &str = "org.a11y.atspi.Component";
pub const EDITABLE_TEXT: &str = "org.a11y.atspi.EditableText";
pub const SELECTION: &str = "org.a11y.atspi.Selection";
pub const TABLE: &str = "org.a11y.atspi.Table";
pub const TEXT: &str = "org.a11y.atspi.Text";
pub const VALUE: &str = "org.a11y.atspi.Value";
const PROPERTIES: &str = "org.freedesktop.DBus.Properties";

/// An object's address as it travels.
pub type Reference = (String, OwnedObjectPath);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize, serde::Serialize)]
pub struct Object {
    pub bus: Arc<str>,
    pub path: Arc<str>,
}

impl Object {
    pub fn new(bus: &str, path: &str) -> Self {
        Self { bus: bus.into(), path: path.into() }
    }

    /// `None` for the reference that stands for no object.
    pub fn at((bus, path): Reference) -> Option<Self> {
        (!bus.is_empty() && !path.ends_with("/null")).then(|| Self::new(&bus, &path))
    }

    /// AccessKit numbers a node within its window, and lets each app choose the toolkit's name.
    pub fn is_from_accesskit(&self) -> bool {
        let numbers = self.path.strip_prefix("/org/a11y/atspi/accessible/").and_then(|it| it.split_once('/'));
        numbers.is_some_and(|(window, node)| window.parse::<u128>().is_ok() && node.parse::<u128>().is_ok())
    }

    pub fn call(&self, interface: &str, method: &str, arguments: &(impl Serialize + DynamicType)) -> Call {
        Message::method_call(&*self.path, method)
            .destination(&*self.bus)
            .interface(interface)
            .build(arguments)
            .ok()
    }

    pub fn get(&self, interface: &str, property: &str) -> Call {
        self.call(PROPERTIES, "Get", &(interface, property))
    }

    pub fn set_number(&self, number: f64) -> Call {
        self.call(PROPERTIES, "Set", &(VALUE, "CurrentValue", Variant::F64(number)))
    }

    /// A method of the Accessible interface that takes no arguments.
    pub fn ask(&self, method: &str) -> Call {
        self.call(ACCESSIBLE, method, &())
    }

    pub fn name(&self) -> Call {
        self.get(ACCESSIBLE, "Name")
    }

    pub fn extents(&self, toolkit: Toolkit) -> Call {
        self.call(COMPONENT, "GetExtents", &toolkit.coordinates())
    }

    pub fn cell(&self, row: i32, column: i32) -> Call {
        self.call(TABLE, "GetAccessibleAt", &(row, column))
    }

    pub fn child(&self, index: i32) -> Call {
        self.call(ACCESSIBLE, "GetChildAtIndex", &index)
    }

    pub fn action_name(&self, index: i32) -> Call {
        self.call(ACTION, "GetName", &index)
    }

    pub fn text(&self, end: i32) -> Call {
        self.call(TEXT, "GetText", &(0, end))
    }
}

impl Reply {
    pub fn object(&self) -> Option<Object> {
        Object::at(self.get()?)
    }

    pub fn objects(&self) -> Vec<Object> {
        self.get::<Vec<Reference>>().into_iter().flatten().filter_map(Object::at).collect()
    }

    pub fn state(&self) -> Option<State> {
        self.get::<Vec<u32>>().map(|words| State::from_words(&words))
    }

    pub fn interfaces(&self) -> Interfaces {
        Interfaces::from_names(self.get::<Vec<String>>().iter().flatten().map(String::as_str))
    }

    /// The width and height in a reply of extents, whether or not it has a place.
    pub fn size(&self) -> Option<(i32, i32)> {
        self.get::<(i32, i32, i32, i32)>().map(|(_, _, width, height)| (width, height))
    }

    /// Empty where the toolkit says that the object has no place.
    pub fn extents(&self) -> Option<Rect> {
        let (x, y, width, height) = self.get::<(i32, i32, i32, i32)>()?;
        let placed = x > i32::MIN / 2 && y > i32::MIN / 2;
        Some(if placed {
            Rect::new(x.into(), y.into(), width.into(), height.into())
        } else {
            Rect::default()
        })
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
    pub struct State: u64 {
        const ACTIVE = 1 << 1;
        const ARMED = 1 << 2;
        const BUSY = 1 << 3;
        const CHECKED = 1 << 4;
        const DEFUNCT = 1 << 6;
        const EDITABLE = 1 << 7;
        const ENABLED = 1 << 8;
        const EXPANDABLE = 1 << 9;
        const EXPANDED = 1 << 10;
        const FOCUSABLE = 1 << 11;
        const FOCUSED = 1 << 12;
        const HORIZONTAL = 1 << 14;
        const MODAL = 1 << 16;
        const MULTI_LINE = 1 << 17;
        const MULTISELECTABLE = 1 << 18;
        const PRESSED = 1 << 20;
        const SELECTABLE = 1 << 22;
        const SELECTED = 1 << 23;
        const SENSITIVE = 1 << 24;
        const SHOWING = 1 << 25;
        const VERTICAL = 1 << 29;
        const VISIBLE = 1 << 30;
        const MANAGES_DESCENDANTS = 1 << 31;
        const INDETERMINATE = 1 << 32;
        const REQUIRED = 1 << 33;
        const INVALID_ENTRY = 1 << 36;
        const IS_DEFAULT = 1 << 39;
        const CHECKABLE = 1 << 41;
        const READ_ONLY = 1 << 43;
    }

    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
    pub struct Interfaces: u8 {
        const ACTION = 1;
        const EDITABLE_TEXT = 1 << 1;
        const SELECTION = 1 << 2;
        const TABLE = 1 << 3;
        const TEXT = 1 << 4;
        const VALUE = 1 << 5;
    }
}

impl State {
    pub fn from_words(words: &[u32]) -> Self {
        Self::from_bits_truncate(
            words.iter().take(2).rev().fold(0, |bits, &word| bits << 32 | u64::from(word)),
        )
    }

    pub fn is_enabled(self) -> bool {
        self.intersects(Self::ENABLED | Self::SENSITIVE)
    }
}

impl Interfaces {
    pub fn from_names<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let known = |name| match name {
            ACTION => Self::ACTION,
            EDITABLE_TEXT => Self::EDITABLE_TEXT,
            SELECTION => Self::SELECTION,
            TABLE => Self::TABLE,
            TEXT => Self::TEXT,
            VALUE => Self::VALUE,
            _ => Self::empty(),
        };
        names.into_iter().map(known).collect()
    }
}
