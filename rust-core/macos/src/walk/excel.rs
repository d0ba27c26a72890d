//! Excel's window as a sheet with a name box and a formula bar.
//!
//! Excel 16 lists no cells. Its sheet is a layout area, and it tells the rest in descriptions, in the user's
//! language (reported by xmux for 16.111, and by others; not seen by us).

use desktop::{CellRange, Grid, Node, Role};

use super::item::Item;

pub const BUNDLE_ID: &str = "com.microsoft.Excel";
const SHEET: Grid = Grid { rows: 1 << 20, columns: 1 << 14 };

pub fn mend(node: &mut Node, items: &[Item]) {
    let key = node.key.0;
    let description =
        || items.iter().find(|it| it.element() == key).map_or("", |it| it.attributes.text("AXDescription"));
    match (node.role, node.id.as_str()) {
        // A chart inside it may be a layout area too.
        (Role::Canvas, _) if items.iter().any(|it| it.attributes.text("AXIdentifier") == "NameBox") => {
            (node.role, node.grid) = (Role::Table, Some(SHEET));
            node.value = used_range(description()).map(|range| range.to_string());
        }
        (_, "NameBox") => node.label = "Name Box".into(),
        (_, "XLFormulaEditor") => {
            if let Some(text) = cell_text(description()) {
                (node.label, node.value) = ("Formula Bar".into(), Some(text.into()));
            }
        }
        _ => node.children.iter_mut().for_each(|child| mend(child, items)),
    }
}

/// From A1 to the last address in "Workbook area, Used range: A1 to B4". No sheet's name has a colon.
fn used_range(description: &str) -> Option<CellRange> {
    let words = description.rsplit_once(':')?.1.rsplit(|it: char| !it.is_ascii_alphanumeric());
    words.filter_map(CellRange::parse).next().map(|last| CellRange::A1.reaching(last))
}

/// What follows the address in "Formula Bar. B,2 =A1*2".
fn cell_text(description: &str) -> Option<&str> {
    let rest = description.split_once(". ")?.1;
    let (address, text) = rest.split_once(' ').unwrap_or((rest, ""));
    CellRange::parse(&address.replace(',', "")).map(|_| text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn descriptions_are_read_in_any_language() {
        assert_eq!(used_range("통합 문서 영역, Q1, 사용 범위: B2에서 C5까지"), CellRange::parse("A1:C5"));
        assert_eq!(used_range("Workbook area, Q1"), None);
        assert_eq!(cell_text("수식 입력줄. B,2 Dr. No"), Some("Dr. No"));
        assert_eq!([cell_text("Formula Bar. B,2"), cell_text("Formula Bar. Chart 1")], [Some(""), None]);
    }
}
