//! SYLK in LibreOffice's dialect, where a cell has a type and an address, and a paste keeps its format.

use api::CellValue;

/// This name makes Calc take quotes as they are, and formulas with English names and A1 addresses.
const HEADER: &str = "ID;PCALCOOO32\n";
const LINE_BREAK: &str = "\u{1b} :";
/// Calc 7.4 writes this for a tab in a cell of several lines and leaves it out of a saved file (seen here).
pub const LOST_TAB: char = '\u{1}';

/// A filled cell, counted from the first of the range. A formula comes as its result.
#[derive(Debug, PartialEq)]
pub struct Record {
    pub row: usize,
    pub column: usize,
    pub value: CellValue,
}

pub fn write(rows: &[Vec<CellValue>]) -> String {
    let mut sylk = String::from(HEADER);
    for (row, cells) in (1..).zip(rows) {
        for (column, cell) in (1..).zip(cells) {
            let field = match cell {
                CellValue::Empty => "K\"\"".into(),
                CellValue::Text(text) => format!("K\"{}\"", text.replace('\n', LINE_BREAK)),
                CellValue::Number(number) => format!("K{number}"),
                CellValue::Formula(formula) => format!("E{}", with_semicolons(&formula[1..])),
            };
            sylk += &format!("C;X{column};Y{row};{}\n", field.replace(';', ";;"));
        }
    }
    sylk + "E\n"
}

/// `None` if it is in another dialect.
pub fn read(sylk: &str) -> Option<Vec<Record>> {
    let record = |line: &str| {
        let (column, rest) = line.split_once(";Y")?;
        let (row, value) = rest.split_once(";K")?;
        let value = match value.strip_prefix('"').and_then(|it| it.strip_suffix('"')) {
            Some(text) => CellValue::Text(text.replace(";;", ";").replace(LINE_BREAK, "\n")),
            None => CellValue::Number(value.parse().ok()?),
        };
        let place = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        Some(Record { row: place(row)?, column: place(column)?, value })
    };
    sylk.strip_prefix(HEADER)?.lines().filter_map(|line| line.strip_prefix("C;X")).map(record).collect()
}

/// The dialect has semicolons between arguments.
fn with_semicolons(formula: &str) -> String {
    let mut open_quote = None;
    let convert = |character| {
        match (open_quote, character) {
            (None, ',') => return ';',
            (None, '"' | '\'') => open_quote = Some(character),
            (Some(quote), _) if quote == character => open_quote = None,
            _ => {}
        }
        character
    };
    formula.chars().map(convert).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_cannot_pass_for_a_record() {
        let text = CellValue::Text("a\";K1\nC;X2;Y1;E1+1".into());
        assert_eq!(
            read(&write(&[vec![text.clone()]])),
            Some(vec![Record { row: 0, column: 0, value: text }])
        );
    }

    #[test]
    fn only_commas_between_arguments_become_semicolons() {
        assert_eq!(with_semicolons(r#"IF('a,b'.A1,"it's, ""x,""",2)"#), r#"IF('a,b'.A1;"it's, ""x,""";2)"#);
    }
}
