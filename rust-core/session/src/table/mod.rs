//! `table()`: the rows of a list, tree, table or sheet as text, in view or not.

mod choose;
mod content;
mod sheet;
mod words;

use std::ops::Range;

use desktop::{Error, Extent, Grid, Node, Result, RowRequest, Scope, Snapshot};
use serde_json::{Value, json};

use crate::Script;
use crate::args::{Args, Options};
use crate::target::{Located, Search, TARGET_OPTIONS, Target};
pub(crate) use choose::hidden_rows_hint;
use content::Content;

const OPTIONS: &[&[&str]] = &[&["from", "limit"], TARGET_OPTIONS];
const USUAL_LIMIT: usize = 2_000;
const MOST_ROWS: usize = 100_000;
/// A page holds every row of its table, and may need more nodes than a read allows.
const MOST_NODES: usize = 200_000;

/// The rows that a script asked for.
#[derive(Clone, Copy)]
struct Span {
    from: i64,
    limit: u64,
}

impl Span {
    fn parse(options: &Options) -> Result<Self> {
        let from = options.get("from", "a whole number; a negative one counts from the end")?.unwrap_or(0);
        Ok(Self { from, limit: options.count("limit", 0..=MOST_ROWS)?.unwrap_or(USUAL_LIMIT) as u64 })
    }

    fn among(self, total: u64) -> Range<u64> {
        let start = u64::try_from(self.from).unwrap_or(total.saturating_add_signed(self.from)).min(total);
        start..(start + self.limit).min(total)
    }
}

struct Answer {
    content: Content,
    asked: Range<u64>,
    total: Option<u64>,
    /// Why the rows may not be all or right, and what to do about it.
    doubt: Option<String>,
}

impl Answer {
    /// `None` if it holds every row from the first that was asked for to the table's end.
    fn shortfall(&self) -> Option<String> {
        let count = self.content.rows.len() as u64;
        let next = self.asked.start + count;
        let advice = match &self.doubt {
            Some(doubt) => doubt.clone(),
            None if self.total.is_some_and(|total| next >= total) => return None,
            None if next < self.asked.end => {
                format!("The rest could not be read in time: go on with {{from: {next}}} in another call.")
            }
            None => format!("Go on with {{from: {next}}}, or raise limit."),
        };
        let of = self.total.map(|total| format!(" of {total}")).unwrap_or_default();
        Some(format!("table() gave {count}{of} rows. {advice}"))
    }
}

impl Script<'_> {
    pub(crate) fn table(&mut self, args: &Args) -> Result<Value> {
        let is_option = |name: &String| OPTIONS.concat().contains(&name.as_str());
        let leads = args.get(0).as_object().is_some_and(|fields| fields.keys().any(is_option));
        let options = args.options(usize::from(!leads), OPTIONS)?;
        let target = if leads { None } else { Target::parse_optional(args.call, args.get(0))? };
        let (span, search) = (Span::parse(&options)?, Search::to_read(&options)?);
        self.settle_for_read(args.handle)?;
        let table = self.choose_table(args.handle, target.as_ref(), search)?;
        let mut answer = match table.node().grid {
            Some(grid) if grid.is_sheet() => self.read_sheet(&table, grid, span)?,
            Some(grid) => self.read_long(&table, grid, span)?,
            None => among_present(&table, &self.fetch(&table, None)?, span)?,
        };
        let shortfall = answer.shortfall();
        if let Some(shortfall) = &shortfall {
            self.output.notice(shortfall);
        }
        answer.content.align();
        let Content { columns, rows } = answer.content;
        Ok(
            json!({ "columns": columns, "rows": rows, "total": answer.total, "complete": shortfall.is_none() }),
        )
    }

    fn read_long(&mut self, table: &Located, grid: Grid, span: Span) -> Result<Answer> {
        let asked = span.among(grid.rows);
        let request = RowRequest { table: table.node().key, rows: asked.clone(), sheet_columns: 0 };
        let snapshot = self.fetch(table, Some(request))?;
        if snapshot.root.key != table.node().key {
            return among_present(table, &snapshot, span);
        }
        let total = snapshot.root.grid.map(|now| now.rows);
        let changed =
            (total != Some(grid.rows)).then(|| "The table changed meanwhile: read it again.".into());
        Ok(Answer { content: Content::of(&snapshot.root), asked, total, doubt: snapshot.note.or(changed) })
    }

    /// Unfiltered nodes, since the filter drops the empty texts that keep a row aligned.
    fn fetch(&mut self, table: &Located, rows: Option<RowRequest>) -> Result<Snapshot> {
        // The script is left some time to use what was read.
        let context = self.context.within(self.context.remaining().mul_f32(0.8));
        let scope = Scope { rows, max_nodes: MOST_NODES, ..Scope::default() };
        self.backend.snapshot(&context, table.scene.surface(), &scope)
    }
}

/// Answers from the rows that are in the window's tree.
fn among_present(table: &Located, window: &Snapshot, span: Span) -> Result<Answer> {
    let found = window.root.descendants().find(|node| node.key == table.node().key);
    let node = found.ok_or_else(|| {
        Error::gone(format!("{} went away while it was read. Call getAXState().", table.mention()))
    })?;
    let mut content = Content::of(node);
    let count = content.rows.len() as u64;
    let doubt = why_partial(node, count);
    if doubt.is_some() && span.from != 0 {
        return Err(Error::unsupported(format!(
            "Only some rows of {} can be read, so from has nothing to count by. Scroll it, and leave from out.",
            table.mention()
        )));
    }
    let asked = span.among(count);
    content.align();
    content.rows = content.rows.drain(asked.start as usize..asked.end as usize).collect();
    let total = node.grid.map(|grid| grid.rows).or(doubt.is_none().then_some(count));
    Ok(Answer { content, asked, total, doubt: doubt.map(String::from) })
}

fn why_partial(table: &Node, count: u64) -> Option<&'static str> {
    if table.extent == Some(Extent::Unknown) || table.grid.is_some_and(|grid| grid.rows > count) {
        Some("This app offers only the rows near its view: scroll() it and call table() again for others.")
    } else if table.descendants().any(|node| node.cut.is_some()) {
        Some("The table was not read to its end: try again, or filter it in the app.")
    } else {
        None
    }
}
