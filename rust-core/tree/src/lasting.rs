//! Queries that find an element again after its app has restarted.

use std::fmt;

use desktop::{Node, Role, States};

use crate::{Element, Pattern, Pick, Query, Tree};

/// Longer text would be cut when the query is written.
const MOST_CHARS: usize = 120;

/// A query whose container, if it needs one, is a query too.
pub struct LastingQuery {
    query: Query,
    within: Option<Query>,
}

impl Tree {
    /// The plainest query that picks the element for an action that `suits` describes. None goes by a value.
    pub fn lasting_query(&self, element: &Element, suits: fn(&Node) -> bool) -> LastingQuery {
        let picks = |query: &Query, wanted: &Element, suits| matches!(self.pick(query, suits), Pick::One(found) if found.index == wanted.index);
        let [by_name, by_role] = descriptions(element);
        let alone = |queries: &[Query], within: Option<&Element>| {
            let within = within.map(|container| container.index);
            let fits = |query: &&Query| picks(&Query { within, ..(*query).clone() }, element, suits);
            queries.iter().find(fits).cloned()
        };
        if let Some(query) = alone(&by_name, None).or_else(|| alone(&by_role, None)) {
            return LastingQuery { query, within: None };
        }
        for container in self.lineage(element).skip(1).filter(|above| above.depth > 0) {
            let [named, _] = descriptions(container);
            let within = named.into_iter().find(|it| picks(it, container, |node| node.role != Role::Text));
            if within.is_some()
                && let Some(query) =
                    alone(&by_name, Some(container)).or_else(|| alone(&by_role, Some(container)))
            {
                return LastingQuery { query, within };
            }
        }
        let kind = Query { label: steady_name(element), ..of_role(element) };
        let nth = self.search(&kind).iter().position(|other| other.index == element.index);
        LastingQuery { query: Query { nth, ..kind }, within: None }
    }
}

/// The queries that name the element, plainest first, and for one with no name the query for its role.
fn descriptions(element: &Element) -> [Vec<Query>; 2] {
    let (label, id, role) = (steady_name(element), words(&element.node.id), of_role(element));
    let mut named = Vec::new();
    // Only a query with a role reaches into a closed menu, or finds the window.
    if label.is_some() && !element.node.is(States::IN_CLOSED_MENU) && element.depth > 0 {
        named.push(Query { label: label.clone(), ..Query::default() });
    }
    if label.is_some() {
        named.push(Query { label: label.clone(), ..role.clone() });
    }
    if id.is_some() {
        named.push(Query { label: label.clone(), id, ..role.clone() });
    }
    [named, if label.is_none() { vec![role] } else { Vec::new() }]
}

fn of_role(element: &Element) -> Query {
    let role = element.node.role.name();
    Query { role: Some((Pattern::words(role), Role::named(role))), ..Query::default() }
}

/// Some toolkits name a field that has no label after what it holds.
fn steady_name(element: &Element) -> Option<Pattern> {
    let (name, node) = (element.name(), &element.node);
    let is_field =
        node.role.takes_text() || matches!(node.role, Role::ComboBox | Role::Slider | Role::Stepper);
    words(name).filter(|_| !is_field || node.value.as_deref() != Some(name))
}

fn words(text: &str) -> Option<Pattern> {
    (!text.trim().is_empty() && text.chars().count() <= MOST_CHARS).then(|| Pattern::words(text))
}

/// As a script would write it.
impl fmt::Display for LastingQuery {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let query = self.query.to_string();
        let Some(within) = &self.within else { return formatter.write_str(&query) };
        match query.strip_suffix('}') {
            Some(open) => write!(formatter, "{open}, within: {within}}}"),
            None => write!(formatter, "{{label: {query}, within: {within}}}"),
        }
    }
}
