use crate::{Rect, Role};

/// A backend's name for an element: unique within its app, and the same in every snapshot for as
/// long as the element lives. Cells that a toolkit makes on demand are keyed by table, row and column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
pub struct NodeKey(pub u64);

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct States: u32 {
        const FOCUSED = 1;
        const SELECTED = 1 << 1;
        /// Also a toggle button that is down.
        const CHECKED = 1 << 2;
        const MIXED = 1 << 3;
        const DISABLED = 1 << 4;
        const EXPANDED = 1 << 5;
        /// It can expand, and has not.
        const COLLAPSED = 1 << 6;
        const REQUIRED = 1 << 7;
        const INVALID = 1 << 8;
        const BUSY = 1 << 9;
        /// Its text can be changed.
        const EDITABLE = 1 << 10;
        const FOCUSABLE = 1 << 11;
        /// `ElementAction::Select` applies.
        const SELECTABLE = 1 << 12;
        /// `ElementAction::Press` does what one click would.
        const PRESSABLE = 1 << 13;
        /// Not shown, and no scrolling would show it: a page of another tab, say.
        const HIDDEN = 1 << 14;
        /// Inside a closed menu. Such nodes are sent only for `Scope::closed_menus`, and are not `HIDDEN`.
        const IN_CLOSED_MENU = 1 << 15;
        /// Scrolled out of view.
        const OFFSCREEN = 1 << 16;
        const HORIZONTAL = 1 << 17;
        /// The root of an open menu or list that floats outside the window's own surface.
        const POPUP = 1 << 18;
        /// A cell that draws a checkbox of its own, ticked or not.
        const CHECKABLE = 1 << 19;
        /// It can hold several choices at once.
        const MULTIPLE = 1 << 20;
        /// A selector matched it, so it needs an element of its own however plain it is.
        const MATCHED = 1 << 21;
        /// A dialog drawn inside its window, the rest of which takes no input meanwhile.
        const MODAL = 1 << 22;
        /// Its frame is an estimate, whose middle may lie on a neighbour.
        const ROUGH_FRAME = 1 << 23;
        /// Its app may act only on a real click, and miss a `Select` or a `Press`.
        const WANTS_CLICK = 1 << 24;
    }
}

/// The numbers behind a slider, stepper, progress bar or scroll bar.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub min: f64,
    /// The highest that `now` can reach.
    pub max: f64,
    pub now: f64,
}

/// The true size of a table or list whose children are only the rows in view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
pub struct Grid {
    pub rows: u64,
    pub columns: u64,
}

impl Grid {
    /// A spreadsheet's grid is as big as its format allows, whatever it holds.
    pub fn is_sheet(self) -> bool {
        self.columns >= 256 && self.rows >= 65_536
    }

    /// A sheet's name for a column: "A" for 0, and "AA" for 26.
    pub fn column_name(column: u64) -> String {
        let digits = std::iter::successors(Some(column), |&rest| (rest >= 26).then(|| rest / 26 - 1));
        let letters: Vec<char> = digits.map(|digit| char::from(b'A' + (digit % 26) as u8)).collect();
        letters.iter().rev().collect()
    }
}

/// What is known of how far a table's content goes, where neither its children nor its grid say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// The app offers only the rows or lines near its view.
    Unknown,
}

/// A part of a file dialog that takes a path only in a sheet of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub enum PanelPart {
    OpenPanel,
    SavePanel,
    PathSheet,
    PathField,
    NameField,
    /// Its value is the name of the folder that the panel shows.
    Folder,
}

/// What few nodes have, and only steps need.
#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Details {
    /// A window's commands, such as "page.save", which `ElementAction::Named` runs with no menu open.
    pub commands: Vec<String>,
    /// Keys for this window would take the user's focus, which `ElementAction::InsertText` does not.
    pub keys_take_focus: bool,
    /// The list or menu that it opens.
    pub controls: Option<NodeKey>,
    /// It opens a list of choices, whatever its role.
    pub opens_list: bool,
    /// It acts at once on a choice from its list, but on a typed text only at Return.
    pub acts_on_pick: bool,
    /// Its caret may move only by keys. The backend still confirms a selection that is there already.
    pub selects_by_keys: bool,
    /// Its app may take a value that was set only when the focus leaves it.
    pub applies_on_leaving: bool,
    /// Its app may read its text only at `ElementAction::EndEdit`, which needs it to have the focus.
    pub is_read_at_end_of_edit: bool,
    /// Its app may miss a text that was set, unless a key has changed it too.
    pub waits_for_key: bool,
    /// This table does not say which of its cells can be edited. F2 opens a field over one that can.
    pub edits_cells_by_key: bool,
    /// The same, where a click on the current cell opens the field.
    pub edits_cells_by_click: bool,
    /// This view slides a branch open, takes no click meanwhile, and tells of no end.
    pub slides_branches: bool,
    /// Whether a right click makes a row this view's selection, which its context menu is about. `None` if unknown.
    pub selects_at_right_click: Option<bool>,
    /// This view does not say which of its items have a tick. The space bar changes that of the current one.
    pub ticks_items_by_key: bool,
    /// This toggle may read as off although it is on.
    pub may_hide_tick: bool,
    /// Setting its text moves the keyboard there, and no state shows that.
    pub takes_focus_unseen: bool,
    /// Its action "show menu" opens its own menu, and a click may run a command.
    pub has_menu_beside_command: bool,
    /// How much of a split button's right end opens its menu. The rest runs a command.
    pub arrow_width: Option<f64>,
    /// The words that a combo box shows beside those typed in it, such as its chips.
    pub chosen: Vec<String>,
    /// The frame that is drawn around a combo box and its chips.
    #[serde(skip)]
    pub surround: Option<Rect>,
    /// `chosen` comes from the control that keeps the value, and so holds all the choices and nothing else.
    pub keeps_choices: bool,
    /// The place that the app gives a row among all rows, or a cell among all columns, from 1.
    pub position: Option<u64>,
    /// How many rows the app says that a table has, perhaps with its headers.
    pub rows: Option<u64>,
    pub columns: Option<u64>,
    /// How many whole rows of a table are selected, with those that are out of view.
    pub selected_rows: Option<u64>,
    /// Its value is only what is drawn. A copy of all its text gives the true one.
    pub copies_text: bool,
    /// Such an editor has room to spare, so it draws all its lines.
    pub draws_all: bool,
    /// An item's first words, where a description or a shortcut follows them.
    pub title: Option<String>,
    /// How deep the app says that a tree's item lies, from 1.
    pub level: Option<u64>,
    /// The app may list only its part in view, and scrolling cannot join the parts.
    pub lists_only_view: bool,
    /// Its toolkit has no placeholder for it, so its app may show a hint as its text.
    pub has_no_placeholder: bool,
    /// Its app may hear only the pointer, and take a press without a word.
    pub may_miss_press: bool,
    /// This field of an open or save dialog takes a full path.
    pub takes_path: bool,
    /// Its dialog may answer with the folder on show, whatever this field holds. These keys ask for another folder.
    pub asks_for_folder_at: Option<String>,
    /// This part of an open or save dialog focuses a field for a full path at one of these keys, tried in turn.
    pub asks_for_path_at: Vec<String>,
    /// It may accept no folder while it lists recent files, which these keys leave.
    pub browses_at: Option<String>,
    pub panel_part: Option<PanelPart>,
    /// This button accepts its dialog, where the toolkit says so.
    pub is_default: bool,
    /// The URL of a browser's document.
    pub address: Option<String>,
    /// The longest text that a field takes.
    pub most_characters: Option<u64>,
}

/// Why some of a node's children were not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
pub enum Cut {
    Time,
    Nodes,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    pub key: NodeKey,
    pub role: Role,
    /// Its name, else the words of the element that labels it. A static text's words go here too.
    pub label: String,
    /// The whole text or value. Always `None` for a password field, whose text is never fetched.
    pub value: Option<String>,
    /// How many characters a password field holds, where the toolkit says. It only confirms a write.
    pub secret_length: Option<usize>,
    /// With `Scope::formulas`, where the app tells: a cell's formula, or "" if it has none. One that ends in a
    /// colon was cut there.
    pub formula: Option<Box<str>>,
    pub id: String,
    pub placeholder: String,
    pub help: String,
    pub states: States,
    /// The names that `ElementAction::Named` takes, as lower-case words: "show menu", "activate".
    /// The one behind `PRESSABLE` is left out.
    pub actions: Vec<String>,
    /// In window points. `None` where the toolkit gives no real position.
    pub frame: Option<Rect>,
    pub range: Option<Range>,
    pub grid: Option<Grid>,
    pub extent: Option<Extent>,
    pub cut: Option<Cut>,
    /// About how many elements inside it were left out for `Scope::in_view`.
    pub omitted: usize,
    /// For a frame whose content is left out because its origin is not approved, that origin.
    pub withheld_origin: Option<String>,
    pub details: Option<Box<Details>>,
    pub children: Vec<Node>,
}

impl Node {
    pub fn is(&self, states: States) -> bool {
        self.states.intersects(states)
    }

    pub fn is_sheet(&self) -> bool {
        self.grid.is_some_and(Grid::is_sheet)
    }

    pub fn details(&self) -> &Details {
        static NONE: std::sync::LazyLock<Details> = std::sync::LazyLock::new(Details::default);
        self.details.as_deref().unwrap_or(&NONE)
    }

    /// This node and all below it, in reading order.
    pub fn descendants(&self) -> impl Iterator<Item = &Node> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.children.iter().rev());
            Some(node)
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    /// The window, with the app's open menus among its descendants.
    pub root: Node,
    /// Why the tree is empty or doubtful, and what to do about it.
    pub note: Option<String>,
}

impl Snapshot {
    /// Backends cut a tree at this depth, so that the code above them may recurse.
    pub const MAX_DEPTH: usize = 200;
}
