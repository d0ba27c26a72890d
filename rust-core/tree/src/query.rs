//! Finding elements by what they are.

use std::fmt;

use desktop::{Role, States};

use crate::{Element, Index, Pattern, Tree};

/// The states that a query can ask about.
pub const STATE_FIELDS: &[(&str, States)] = &[
    ("focused", States::FOCUSED),
    ("selected", States::SELECTED),
    ("checked", States::CHECKED),
    ("disabled", States::DISABLED),
    ("expanded", States::EXPANDED),
    ("editable", States::EDITABLE),
    ("required", States::REQUIRED),
    ("invalid", States::INVALID),
    ("busy", States::BUSY),
];

#[derive(Clone, Debug, Default)]
pub struct Query {
    /// The word that the script used, and the roles that it stands for.
    pub role: Option<(Pattern, Vec<Role>)>,
    pub label: Option<Pattern>,
    pub id: Option<Pattern>,
    pub value: Option<Pattern>,
    pub placeholder: Option<Pattern>,
    pub help: Option<Pattern>,
    /// Looks inside the label, value and placeholder.
    pub text: Option<Pattern>,
    pub css: Option<String>,
    pub set: States,
    pub unset: States,
    pub within: Option<Index>,
    pub nth: Option<usize>,
}

impl Query {
    pub fn labelled(label: &str) -> Self {
        Self { label: Some(Pattern::words(label)), ..Self::default() }
    }

    pub(crate) fn accepts_role(&self, role: Role) -> bool {
        self.role.as_ref().is_none_or(|(_, roles)| roles.contains(&role))
    }

    /// `branch` is the element, and then all that it holds.
    fn accepts(&self, branch: &[Element]) -> bool {
        let (element, node) = (&branch[0], &branch[0].node);
        // A row with no name of its own goes by its cells, if the query asks for a row.
        let is_nameless_row = self.role.is_some() && node.role == Role::Row && element.name().is_empty();
        let cells = if is_nameless_row { &branch[1..] } else { &[] };
        let cell_texts = || cells.iter().map(|cell| cell.node.value.as_deref().unwrap_or(cell.name()));
        let words = (node.role == Role::Text).then_some(node.label.as_str());
        let value = node.value.as_deref().or(words).or(node.role.takes_text().then_some(""));
        let value = value.filter(|_| node.role != Role::PasswordField);
        let whole = |pattern: &Option<Pattern>, text: Option<&str>| {
            pattern.as_ref().is_none_or(|pattern| text.is_some_and(|text| pattern.matches(text)))
        };
        self.accepts_role(node.role)
            && node.states.contains(self.set)
            && !node.is(self.unset)
            && (whole(&self.label, Some(element.name()))
                || cell_texts().any(|it| whole(&self.label, Some(it))))
            && whole(&self.id, Some(&node.id))
            && whole(&self.value, value)
            && whole(&self.placeholder, Some(&node.placeholder))
            && whole(&self.help, Some(&node.help))
            && self.text.as_ref().is_none_or(|pattern| {
                let texts = [element.name(), value.unwrap_or_default(), &node.placeholder];
                texts.into_iter().chain(cell_texts()).any(|text| pattern.occurs_in(text))
            })
    }
}

impl Tree {
    /// The elements that a query searches. The window counts only when the query asks for a role:
    /// a dialog's title often repeats the label of its button.
    pub(crate) fn scope(&self, query: &Query) -> &[Element] {
        match query.within {
            Some(index) => self.get(index).map_or(&[], |container| &self.branch(container)[1..]),
            None => &self.elements()[usize::from(query.role.is_none())..],
        }
    }

    /// Every match, in reading order.
    pub fn search(&self, query: &Query) -> Vec<&Element> {
        let selection = query.css.as_ref().map(|selector| self.selections.get(selector));
        let is_selected = |key| selection.is_none_or(|keys| keys.is_some_and(|keys| keys.contains(key)));
        let mut matches =
            self.scope(query).iter().filter(|it| is_selected(&it.node.key) && query.accepts(self.branch(it)));
        match query.nth {
            Some(nth) => matches.nth(nth).into_iter().collect(),
            None => matches.collect(),
        }
    }
}

/// As a script would write it.
impl fmt::Display for Query {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let patterns = [
            ("role", self.role.as_ref().map(|role| &role.0)),
            ("label", self.label.as_ref()),
            ("id", self.id.as_ref()),
            ("value", self.value.as_ref()),
            ("placeholder", self.placeholder.as_ref()),
            ("help", self.help.as_ref()),
            ("text", self.text.as_ref()),
        ];
        let patterns =
            patterns.into_iter().filter_map(|(name, pattern)| Some(format!("{name}: {}", pattern?)));
        let states = STATE_FIELDS.iter().filter(|(_, state)| (self.set | self.unset).contains(*state));
        let fields: Vec<String> = patterns
            .chain(self.css.as_ref().map(|css| format!("css: {}", crate::quote(css, usize::MAX))))
            .chain(states.map(|(name, state)| format!("{name}: {}", self.set.contains(*state))))
            .chain(self.within.map(|index| format!("within: {index}")))
            .chain(self.nth.map(|nth| format!("nth: {nth}")))
            .collect();
        match (&self.label, fields.len()) {
            (Some(label), 1) => label.fmt(formatter),
            _ => write!(formatter, "{{{}}}", fields.join(", ")),
        }
    }
}
