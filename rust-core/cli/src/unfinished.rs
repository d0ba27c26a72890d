//! Whether the REPL waits for another line.

/// A slash after one of these begins a regular expression, not a division.
const BEFORE_A_PATTERN: [&str; 12] = ["(", "[", "{", ",", ";", ":", "=", "=>", "!", "&", "|", "?"];

/// True while a bracket, a template, a comment or a continued string is open.
/// Code that no further line can mend is finished, so that the kernel reports its fault.
pub fn is_unfinished(code: &str) -> bool {
    let mut closers = Vec::new();
    let mut rest = code.chars();
    loop {
        let before = code[..code.len() - rest.as_str().len()].trim_end();
        let Some(character) = rest.next() else { return !closers.is_empty() };
        let after = rest.as_str();
        match (closers.last().copied(), character) {
            (Some('`' | '"' | '\''), '\\') => _ = rest.next(),
            (Some(closer), _) if closer == character => _ = closers.pop(),
            (Some('`'), '$') if after.starts_with('{') => {
                rest.next();
                closers.push('}');
            }
            (Some('"' | '\''), '\n') => return false,
            (Some('`' | '"' | '\''), _) => {}
            (_, '`' | '"' | '\'') => closers.push(character),
            (_, '(') => closers.push(')'),
            (_, '[') => closers.push(']'),
            (_, '{') => closers.push('}'),
            (_, ')' | ']' | '}') => return false,
            (_, '/') if after.starts_with('/') => rest = after.split_once('\n').unwrap_or_default().1.chars(),
            (_, '/') if after.starts_with('*') => match after[1..].split_once("*/") {
                Some((_, following)) => rest = following.chars(),
                None => return true,
            },
            (_, '/') if expects_a_value(before) => rest = after_pattern(after).unwrap_or(after).chars(),
            _ => {}
        }
    }
}

fn expects_a_value(before: &str) -> bool {
    before.is_empty()
        || before.ends_with("return")
        || BEFORE_A_PATTERN.iter().any(|end| before.ends_with(end))
}

fn after_pattern(text: &str) -> Option<&str> {
    let mut rest = text.chars();
    let mut in_class = false;
    loop {
        match rest.next()? {
            '\n' => return None,
            '\\' => _ = rest.next(),
            '[' => in_class = true,
            ']' => in_class = false,
            '/' if !in_class => return Some(rest.as_str()),
            _ => {}
        }
    }
}
