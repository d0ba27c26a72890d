//! The clipboard forms that every spreadsheet has: an HTML table, and text divided by tabs.

use api::CellValue;

/// Excel takes such a cell as text, whatever it looks like.
const TEXT_CELL: &str = r#"<td style="mso-number-format:'\@';white-space:pre-wrap">"#;
/// Without the style, Excel begins a new row.
const LINE_BREAK: &str = r#"<br style="mso-data-placement:same-cell">"#;

pub fn write_html(rows: &[Vec<CellValue>]) -> String {
    let cell = |value: &CellValue| {
        let start = if matches!(value, CellValue::Text(_)) { TEXT_CELL } else { "<td>" };
        format!("{start}{}</td>", html_escape::encode_text(&source(value)).replace('\n', LINE_BREAK))
    };
    let row = |cells: &Vec<CellValue>| format!("<tr>{}</tr>", cells.iter().map(cell).collect::<String>());
    format!(r#"<meta charset="utf-8"><table>{}</table>"#, rows.iter().map(row).collect::<String>())
}

/// What a person would type for it.
pub fn source(value: &CellValue) -> String {
    match value {
        CellValue::Empty => String::new(),
        CellValue::Text(text) | CellValue::Formula(text) => text.clone(),
        CellValue::Number(number) => number.to_string(),
    }
}

/// Only a cell with a tab or a line break is in quotes, and an empty line is a row. So this is no CSV.
pub fn read_quoted(text: &str) -> Vec<Vec<String>> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (mut rest, mut rows) = (text.strip_suffix('\n').unwrap_or(&text), vec![Vec::new()]);
    loop {
        let (cell, after) = quoted_cell(rest).unwrap_or_else(|| {
            let (cell, after) = rest.split_at(rest.find(['\t', '\n']).unwrap_or(rest.len()));
            (cell.into(), after)
        });
        rows.last_mut().into_iter().for_each(|row| row.push(cell.clone()));
        match after.chars().next() {
            None => return rows,
            Some('\n') => rows.push(Vec::new()),
            Some(_) => {}
        }
        rest = &after[1..];
    }
}

/// The cell at the start of `text`, and what follows it.
fn quoted_cell(text: &str) -> Option<(String, &str)> {
    let inside = text.strip_prefix('"')?;
    let mut end = inside.find('"')?;
    while inside[end + 1..].starts_with('"') {
        end += 2 + inside[end + 2..].find('"')?;
    }
    let (cell, after) = (&inside[..end], &inside[end + 1..]);
    let ends_cell = after.is_empty() || after.starts_with(['\t', '\n']);
    (ends_cell && cell.contains(['\t', '\n'])).then(|| (cell.replace("\"\"", "\""), after))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_count_only_around_a_tab_or_a_line_break() {
        assert_eq!(
            read_quoted("\"a\"\t\"b\r\n\"\"c\"\"\"\r\n\t5\"\r\n"),
            [["\"a\"", "b\n\"c\""], ["", "5\""]]
        );
        assert_eq!(read_quoted("a\n\n\n"), [["a"], [""], [""]]);
    }

    #[test]
    fn markup_in_a_cell_stays_text() {
        assert!(write_html(&[vec![CellValue::Text("</td>&".into())]]).contains(">&lt;/td&gt;&amp;</td>"));
    }
}
