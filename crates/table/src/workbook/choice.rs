//! Which sheet of a workbook holds the data.

use super::Workbook;
use crate::{
    base::{
        Problem, Remedy,
        text::{fold, quoted},
    },
    layout::Layout,
    names::Names,
    options::ReadOptions,
    sheet::Sheet,
};

const SHEETS_TRIED: usize = 30;
/// A sheet with fewer rows may be a cover or a legend.
const FEW_ROWS: usize = 10;

/// What is known of the sheet before any is read.
#[derive(Clone, Copy, Default)]
pub struct Wish<'a> {
    pub columns: &'a [String],
    /// A sheet that has another part.
    pub except: Option<&'a str>,
}

pub struct Chosen {
    pub name: String,
    pub sheet: Sheet,
    wished_columns: usize,
}

impl Workbook<'_> {
    /// The sheet that the options name. Otherwise, the first visible one with the most of the
    /// wished columns, or else the first that is more than a cover.
    pub fn choose(&mut self, options: &ReadOptions, wish: Wish) -> Result<Chosen, Problem> {
        let mut best: Option<Chosen> = None;
        for name in self.candidates(options.sheet.as_deref(), wish.except) {
            let sheet = match self.sheet(&name) {
                Ok(sheet) => sheet,
                Err(_) if best.as_ref().is_some_and(|best| best.wished_columns > 0) => continue,
                Err(problem) => return Err(problem),
            };
            let wished_columns = columns_found(&sheet, options, wish.columns);
            let next = Chosen { name, sheet, wished_columns };
            let leader = best.take().filter(|best| !next.beats(best)).unwrap_or(next);
            let is_ample = leader.sheet.filled_rows() >= FEW_ROWS && leader.sheet.width > 1;
            if leader.wished_columns == wish.columns.len()
                && (is_ample || leader.wished_columns > 0)
            {
                return Ok(leader);
            }
            best = Some(leader);
        }
        best.ok_or_else(|| {
            let names = self.names();
            let lacking = match &options.sheet {
                Some(name) => format!("sheet “{name}”"),
                None => "other sheet".into(),
            };
            let message = format!("The workbook has no {lacking}. It has {}.", quoted(&names));
            offer_sheets(Problem::new(message), &names)
        })
    }

    fn candidates(&self, named: Option<&str>, except: Option<&str>) -> Vec<String> {
        let shows_any = self.tabs.iter().any(|tab| tab.is_visible);
        let fitting = self.tabs.iter().filter(|tab| match named {
            Some(name) => fold(name) == fold(&tab.name),
            None => (tab.is_visible || !shows_any) && except.map(fold) != Some(fold(&tab.name)),
        });
        fitting.take(SHEETS_TRIED).map(|tab| tab.name.clone()).collect()
    }
}

impl Chosen {
    fn beats(&self, earlier: &Self) -> bool {
        if self.wished_columns.max(earlier.wished_columns) > 0 {
            return self.wished_columns > earlier.wished_columns;
        }
        let (rows, earlier_rows) = (self.sheet.filled_rows(), earlier.sheet.filled_rows());
        let dwarfs = earlier_rows < FEW_ROWS && rows > 3 * earlier_rows;
        let is_first_table = earlier.sheet.width < 2 && self.sheet.width >= 2 && rows >= 2;
        dwarfs || (is_first_table && (earlier_rows < FEW_ROWS || rows >= earlier_rows))
    }
}

fn columns_found(sheet: &Sheet, options: &ReadOptions, wished: &[String]) -> usize {
    let Ok(layout) = Layout::of_sheet(sheet, options) else { return 0 };
    let names = Names::new(&layout.header, &vec![true; layout.header.len()], layout.has_header);
    wished.iter().filter(|name| names.position(name).is_some()).count()
}

pub fn offer_sheets(problem: Problem, names: &[String]) -> Problem {
    names.iter().take(8).cloned().map(Remedy::Sheet).fold(problem, Problem::offer)
}
