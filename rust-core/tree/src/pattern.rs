//! What a query compares text with: a string or a script's RegExp.

use std::fmt;

use desktop::{Error, Result};
use fancy_regex::Regex;

use crate::text::{fold, normalize};

#[derive(Clone, Debug)]
pub struct Pattern {
    source: String,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    Words { normalized: String, folded: String },
    Regex { regex: Box<Regex>, flags: String },
}

impl Pattern {
    pub fn words(text: &str) -> Self {
        Self { source: text.into(), kind: Kind::Words { normalized: normalize(text), folded: fold(text) } }
    }

    /// From a JavaScript RegExp. Matching runs in the host, so the engine is one that bounds its backtracking.
    pub fn regex(source: &str, flags: &str) -> Result<Self> {
        let modes: String =
            flags.chars().filter(|flag| "ims".contains(*flag)).map(|f| format!("(?{f})")).collect();
        let regex = Regex::new(&(modes + &from_javascript(source))).map_err(|error| {
            Error::invalid(format!("/{source}/ cannot be used in a query ({error}). Write it more simply."))
        })?;
        Ok(Self { source: source.into(), kind: Kind::Regex { regex: Box::new(regex), flags: flags.into() } })
    }

    /// A string matches the whole text; a RegExp matches anywhere.
    pub fn matches(&self, text: &str) -> bool {
        match &self.kind {
            Kind::Words { normalized, .. } => normalize(text) == *normalized,
            Kind::Regex { regex, .. } => regex.is_match(text).unwrap_or(false),
        }
    }

    pub fn occurs_in(&self, text: &str) -> bool {
        match &self.kind {
            Kind::Words { folded, .. } => fold(text).contains(folded),
            Kind::Regex { .. } => self.matches(text),
        }
    }

    pub fn is_regex(&self) -> bool {
        matches!(self.kind, Kind::Regex { .. })
    }

    /// The bytes of each match of a RegExp that is not empty.
    pub fn places_in(&self, text: &str) -> Vec<std::ops::Range<usize>> {
        let Kind::Regex { regex, .. } = &self.kind else { return Vec::new() };
        let found = regex.find_iter(text).map_while(|found| found.ok());
        found.map(|found| found.range()).filter(|range| !range.is_empty()).collect()
    }

    /// The string, or the RegExp's source.
    pub fn source(&self) -> &str {
        &self.source
    }
}

/// As a script would write it.
impl fmt::Display for Pattern {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.kind {
            Kind::Words { .. } => formatter.write_str(&crate::quote(&self.source, 120)),
            Kind::Regex { flags, .. } => write!(formatter, "/{}/{flags}", self.source),
        }
    }
}

/// Rewrites the spellings that mean something else in Rust's syntax.
fn from_javascript(source: &str) -> String {
    let mut rewritten = String::new();
    let mut in_class = false;
    let mut rest = source;
    while let Some(character) = rest.chars().next() {
        if !in_class && let Some(after) = rest.strip_prefix("[^]") {
            rewritten.push_str(r"[\s\S]");
            rest = after;
            continue;
        }
        rest = &rest[character.len_utf8()..];
        match character {
            '\\' => {
                let escaped = crate::clip(rest, 1);
                rewritten.push_str(if matches!(escaped, "<" | ">") { "" } else { "\\" });
                rewritten.push_str(escaped);
                rest = &rest[escaped.len()..];
                continue;
            }
            '[' | '&' | '~' if in_class => rewritten.push('\\'),
            '[' | ']' => in_class = character == '[',
            _ => {}
        }
        rewritten.push(character);
    }
    rewritten
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn javascript_spellings_keep_their_meaning() {
        let matches = |source, flags, text| Pattern::regex(source, flags).unwrap().matches(text);
        assert!(matches("^save(?! as)", "gi", "Save all"));
        assert!(!matches("^save(?! as)", "i", "Save As"));
        assert!(matches(r"^[[(]a\/b[^]\<$", "", "[a/b\n<"));
        assert!(matches(r"caf\u00e9", "", "café"));
    }

    #[test]
    fn a_runaway_pattern_ends() {
        assert!(!Pattern::regex("^(a+)+$", "").unwrap().matches(&format!("{}b", "a".repeat(5000))));
    }
}
