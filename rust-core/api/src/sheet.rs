//! What a script writes into a spreadsheet.

use desktop::{CellRange, Result};
use serde_json::Value;

use crate::Place;
use crate::argument::{is_undefined, kind};
use crate::text::string;

const MOST_CELLS: usize = 100_000;
/// Excel's limit, in UTF-16 units.
const LONGEST_TEXT: usize = 32_767;

argument!(CellRange, "string", |place, value| {
    CellRange::parse(&string(place, value)?.to_uppercase())
        .ok_or_else(|| place.wrong(r#"an address on the sheet that is showing, such as "B2" or "B2:D9""#))
});

#[derive(Clone, Debug, PartialEq)]
pub enum CellValue {
    Empty,
    Text(String),
    Number(f64),
    /// With its equals sign.
    Formula(String),
}

/// Rows of one length. There is at least one cell.
pub struct Block(pub Vec<Vec<CellValue>>);

argument!(Block, "CellValue[][]", parse_block);

fn parse_block(place: &Place, given: &Value) -> Result<Block> {
    let rows: Option<Vec<_>> = given.as_array().and_then(|rows| rows.iter().map(Value::as_array).collect());
    let rows = rows.filter(|rows| rows.first().is_some_and(|first| !first.is_empty()));
    let rows = rows.ok_or_else(|| place.wrong(r#"a list of rows, such as [["Pen", 2], ["Ink", 5]]"#))?;
    let width = rows[0].len();
    if let Some(at) = rows.iter().position(|row| row.len() != width) {
        return Err(invalid!(
            "In setRange, rows[{at}] has {} cells and rows[0] has {width}. Make them equal; null empties a cell.",
            rows[at].len()
        ));
    }
    if rows.len() * width > MOST_CELLS {
        return Err(invalid!("setRange takes up to {MOST_CELLS} cells. Write the rows in several parts."));
    }
    let parse_row = |(row, cells): (usize, &&Vec<Value>)| {
        let parse = |(column, cell)| {
            parse_cell(cell).map_err(|fault| invalid!("In setRange, rows[{row}][{column}] {fault}."))
        };
        cells.iter().enumerate().map(parse).collect()
    };
    rows.iter().enumerate().map(parse_row).collect::<Result<_>>().map(Block)
}

/// The error completes a sentence about the cell.
fn parse_cell(given: &Value) -> std::result::Result<CellValue, String> {
    let formula = given.as_object().filter(|it| it.len() == 1).and_then(|it| it.get("formula")?.as_str());
    match given {
        Value::Null => Ok(CellValue::Empty),
        Value::Bool(flag) => Ok(CellValue::Formula(format!("={flag}()").to_uppercase())),
        Value::Number(number) => Ok(CellValue::Number(number.as_f64().unwrap_or_default())),
        Value::String(text) => parse_text(text),
        _ if is_undefined(given) => Err("is undefined. Give it a value; null empties a cell".into()),
        _ => match formula.map(|it| it.trim().trim_start_matches('=')) {
            Some(body) if body.is_empty() || body.contains(char::is_control) => {
                Err("needs a formula of one line".into())
            }
            Some(body) => Ok(CellValue::Formula(format!("={body}"))),
            None => Err(format!(
                r#"is {}. A cell is a string, a number, a boolean, null or {{formula: "=B1*2"}}"#,
                kind(given)
            )),
        },
    }
}

fn parse_text(text: &str) -> std::result::Result<CellValue, String> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if let Some(control) = text.chars().find(|it| it.is_control() && !matches!(it, '\n' | '\t')) {
        return Err(format!("holds the control character U+{:04X}. Leave it out", control as u32));
    }
    if text.encode_utf16().count() > LONGEST_TEXT {
        return Err(format!("is longer than {LONGEST_TEXT} characters. Divide it among cells"));
    }
    Ok(if text.is_empty() { CellValue::Empty } else { CellValue::Text(text) })
}
