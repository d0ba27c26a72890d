//! Targets, written so that they outlast the session's indices.

use desktop::{Node, Role};
use serde_json::Value;
use tree::{Element, Index};

use super::code;
use super::trail::{Aim, Trail};
use crate::target::Target;

pub(super) struct Targets<'t> {
    trail: &'t Trail,
    /// A point had to stay one.
    pub kept_point: bool,
    /// An index had no element to make a query from.
    pub lost_index: bool,
    pub has_query: bool,
}

impl<'t> Targets<'t> {
    pub fn new(trail: &'t Trail) -> Self {
        Self { trail, kept_point: false, lost_index: false, has_query: false }
    }

    pub fn write(&mut self, target: &Value) -> String {
        self.write_suiting(target, |_| true)
    }

    fn write_suiting(&mut self, target: &Value, suits: fn(&Node) -> bool) -> String {
        let parsed = Target::parse("export", target).ok();
        if let Some(Target::Index(..) | Target::Point(_)) = parsed
            && let Some(aim) = self.aim(target)
        {
            self.has_query = true;
            return aim.located.tree.lasting_query(&aim.located.element, aim.suits).to_string();
        }
        match parsed {
            Some(Target::Index(index, _)) => return self.write_index(index, suits),
            Some(Target::Point(_)) => self.kept_point = true,
            Some(Target::Text(item)) if item.seen_at().is_some() => {
                match self.trail.texts.iter().find(|(at, _)| Some(*at) == item.seen_at()) {
                    Some((_, query)) => return self.write(query),
                    None => self.kept_point = true,
                }
            }
            Some(_) => self.has_query = true,
            None => {}
        }
        let Some(fields) = target.as_object().filter(|fields| fields.contains_key("within")) else {
            return code::literal(target);
        };
        code::object(fields.iter().map(|(name, value)| match name.as_str() {
            "within" => ("within", self.write_suiting(value, |node| node.role != Role::Text)),
            name => (name, code::literal(value)),
        }))
    }

    fn write_index(&mut self, index: Index, suits: fn(&Node) -> bool) -> String {
        let query = self.trail.trees().find_map(|tree| Some(tree.lasting_query(tree.get(index)?, suits)));
        self.has_query = true;
        self.lost_index |= query.is_none();
        query.map(|query| query.to_string()).unwrap_or_default()
    }

    /// The element that the action found for this target.
    pub fn element(&self, target: &Value) -> Option<&'t Element> {
        self.aim(target).map(|aim| &aim.located.element)
    }

    fn aim(&self, target: &Value) -> Option<&'t Aim> {
        let target = Target::parse("export", target).ok()?;
        self.trail.aims.iter().find(|aim| is_same(&aim.asked, &target))
    }
}

fn is_same(one: &Target, other: &Target) -> bool {
    match (one, other) {
        (Target::Point(one), Target::Point(other)) => one == other,
        (Target::Index(one, _), Target::Index(other, _)) => one == other,
        (Target::Query(one, inside), Target::Query(other, within)) => {
            let same_container = match (inside, within) {
                (Some(inside), Some(within)) => is_same(inside, within),
                (inside, within) => inside.is_none() && within.is_none(),
            };
            same_container && one.to_string() == other.to_string()
        }
        _ => false,
    }
}
