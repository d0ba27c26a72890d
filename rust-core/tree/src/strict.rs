//! Narrowing a query to the one element that an action may use, and explaining when it cannot be.

use desktop::{Cut, Node, Role, States, suggest};

use crate::{Element, Pattern, Query, Tree};

const MOST_LISTED: usize = 8;

#[derive(Debug)]
pub enum Pick<'a> {
    None,
    One(&'a Element),
    /// Equally good matches, in reading order.
    Several(Vec<&'a Element>),
}

impl Tree {
    /// The likeliest match, where several are no error.
    pub fn first(&self, query: &Query) -> Option<&Element> {
        match self.pick(query, |_| true) {
            Pick::None => None,
            Pick::One(element) => Some(element),
            Pick::Several(elements) => Some(elements[0]),
        }
    }

    /// `suits` says which kind of element the action is meant for, such as one that takes text.
    pub fn pick(&self, query: &Query, suits: fn(&Node) -> bool) -> Pick<'_> {
        let mut matches = self.search(query);
        // A selector says exactly what it means, so no match is likelier than another.
        if query.css.is_some() && matches.len() > 1 {
            return Pick::Several(matches);
        }
        let is_verbatim =
            |element: &Element| query.label.as_ref().is_some_and(|it| it.source() == element.name());
        let modal = self.modal_dialog().map(Element::span);
        let preferences: [&dyn Fn(&Element) -> bool; 5] = [
            &|element| modal.as_ref().is_none_or(|dialog| dialog.contains(&element.span().start)),
            &|element| !element.node.is(States::IN_CLOSED_MENU),
            &|element| suits(&element.node),
            &|element| element.node.role.is_control() || element.node.is(States::PRESSABLE),
            &is_verbatim,
        ];
        for prefers in preferences {
            if matches.iter().any(|element| prefers(element)) {
                matches.retain(|element| prefers(element));
            }
        }
        // A group box with a tick lends its name to the fields in it.
        if let [outer, ..] = matches[..]
            && outer.node.role == Role::Checkbox
        {
            matches.retain(|it| it.node.role == Role::Checkbox || !outer.span().contains(&it.span().start));
        }
        // A control inside another of the same name is one thing to a person.
        let nested = matches.windows(2).all(|pair| pair[0].span().contains(&pair[1].span().start));
        match matches.last() {
            None => Pick::None,
            Some(innermost) if nested => Pick::One(innermost),
            Some(_) => Pick::Several(matches),
        }
    }

    /// Lists equal matches, each with a query that picks it.
    pub fn explain_several(&self, query: &Query, matches: &[&Element]) -> String {
        let mut text =
            format!("{query} matches {} elements. Use an index, or one of these queries:", matches.len());
        for element in matches.iter().take(MOST_LISTED) {
            let container =
                self.lineage(element).skip(1).find(|above| above.depth > 0 && !above.name().is_empty());
            let place = match (self.row_title(element), container) {
                ("", None) => String::new(),
                ("", Some(container)) => format!(" in {}", container.mention()),
                (row, _) => format!(" in the row {}", crate::quote(row, 40)),
            };
            text += &format!("\n  {}{place}: {}", element.mention(), self.query_for(element));
        }
        if matches.len() > MOST_LISTED {
            text += &format!(
                "\n  and {} more, which find(query, {{all: true}}) lists",
                matches.len() - MOST_LISTED
            );
        }
        text
    }

    /// A short query that matches this element and no other.
    pub fn query_for(&self, element: &Element) -> Query {
        let role = element.node.role.name();
        let words = |text: &str| (!text.is_empty() && text.len() <= 120).then(|| Pattern::words(text));
        let by_label = Query {
            role: Some((Pattern::words(role), desktop::Role::named(role))),
            label: words(element.name()),
            ..Query::default()
        };
        let by_id = Query { id: words(&element.node.id), ..by_label.clone() };
        let nth = self.search(&by_label).iter().position(|other| other.index == element.index);
        let by_position = Query { nth, ..by_label.clone() };
        [by_label, by_id].into_iter().find(|query| self.search(query).len() == 1).unwrap_or(by_position)
    }

    /// A sentence on what comes closest to a query that matched nothing. It may be empty.
    pub fn explain_none(&self, query: &Query) -> String {
        let near = self.near_matches(query);
        if self.elements().iter().any(|element| element.node.cut == Some(Cut::Nodes)) {
            let count = self.elements().len();
            return format!(
                " Only {count} elements were searched, because reading stopped at its limit. Have the window show less.{near}"
            );
        }
        near
    }

    fn near_matches(&self, query: &Query) -> String {
        if query.nth.is_some() {
            let count = self.search(&Query { nth: None, ..query.clone() }).len();
            if count > 0 {
                return format!(" Without nth it has {count} matches, and nth counts from 0.");
            }
        }
        let wanted = [&query.label, &query.text, &query.value, &query.placeholder, &query.help, &query.id];
        let wanted = wanted.into_iter().flatten().next().map(Pattern::source);
        let score = |element: &Element| {
            let fits = query.role.is_some() && query.accepts_role(element.node.role);
            let texts = [element.name(), element.node.value.as_deref().unwrap_or_default(), &element.node.id];
            let likeness =
                texts.iter().filter_map(|text| suggest::resemblance(wanted?, text)).reduce(f64::max);
            likeness.map(|likeness| likeness + f64::from(fits) * 0.2).or(fits.then_some(0.0))
        };
        let mut near: Vec<_> =
            self.scope(query).iter().filter_map(|each| Some((score(each)?, each))).collect();
        near.sort_by(|a, b| b.0.total_cmp(&a.0));
        let lines: Vec<String> = near.iter().take(5).map(|(_, element)| element.describe(60)).collect();
        if lines.is_empty() { String::new() } else { format!(" Near matches: {}.", lines.join("; ")) }
    }
}
