//! Conversion between the page's state and a snapshot.

use std::rc::Rc;

use robots_tester_batch::expectations::ExpectationSet;
use robots_tester_batch::grid::AGENT_LIMIT;
use robots_tester_core::Target;
use robots_tester_core::limits::OverLimit;
use robots_tester_url_lists::limits::MAX_TARGETS;

use crate::app::{Effect, Page, REGISTRY};
use crate::features::grid::CellPosition;
use crate::features::{compare, url_list};
use crate::storage::{DraftContents, Snapshot, last_import};
use crate::workspace::{ImportedList, ImportedLists, RobotsSource, TargetRows, Workspace};

/// Maximum number of rows that [`infer_host`] searches for an absolute URL.
const MAX_ROWS_FOR_HOST_INFERENCE: usize = 20;

pub(crate) fn capture_draft(page: &Page) -> DraftContents {
    let workspace = &page.workspace;
    let lists = &workspace.rows.lists;
    let snapshot = Snapshot {
        name: page.drafts.open_draft.custom_name.clone(),
        robots: workspace.robots().bytes().into(),
        baseline: workspace.baseline().map(|source| source.robots.bytes().into()),
        paths: workspace.rows.text().into(),
        list_name: lists.long_list_name.clone(),
        last_import: last_import::to_json(&workspace.rows),
        short_list: lists.short_list.targets.as_str().into(),
        short_list_numbers: lists.short_list.numeric_columns.clone(),
        weight_header: workspace.rows.weight_header.clone(),
        expectations: workspace.expectations.to_text(),
        agents: workspace.agents.clone(),
        custom_agent: workspace.custom_agent.clone(),
        reading: workspace.reading(),
        tab: page.active_tab.name.into(),
        filter: page.evaluation.filter.clone(),
        selected_cell: page.grid.position().map(|position| (position.row, position.column)),
        ..Snapshot::default()
    };
    DraftContents {
        snapshot,
        list: lists.long_list.clone(),
        host: infer_host(workspace),
        url_count: workspace.rows.len(),
    }
}

/// Returns the host of the first absolute URL in the leading rows, otherwise of the first sitemap.
fn infer_host(workspace: &Workspace) -> Option<String> {
    let parse_host = |url: &str| Some(Target::parse(url).ok()?.host()?.to_string());
    let mut rows =
        (0..MAX_ROWS_FOR_HOST_INFERENCE).map_while(|row_index| workspace.rows.get(row_index));
    rows.find_map(|entry| parse_host(entry.text))
        .or_else(|| parse_host(&workspace.robots().sitemaps(workspace.reading()).next()?))
}

/// Loads `snapshot` and its imported `list` into `page`.
///
/// # Errors
///
/// Returns [`OverLimit`] if any part exceeds its size limit. `page` is then unchanged.
pub(super) fn restore_snapshot(
    page: &mut Page,
    snapshot: Snapshot,
    list: Rc<ImportedList>,
) -> Result<(), OverLimit> {
    AGENT_LIMIT.check(snapshot.agents.len())?;
    MAX_TARGETS.check(list.targets.len().max(snapshot.paths.lines().count()))?;
    let expectations = ExpectationSet::from_text(&snapshot.expectations);
    expectations.check_size()?;
    let source = RobotsSource::parse(&snapshot.robots)?;
    let baseline = snapshot.baseline.map(|bytes| RobotsSource::parse(&bytes)).transpose()?;
    let mut rows = TargetRows::from_text(&snapshot.paths);
    rows.lists = ImportedLists {
        long_list_name: if list.targets.is_empty() { String::new() } else { snapshot.list_name },
        long_list: list,
        short_list: Rc::new(ImportedList::from_stored(
            &snapshot.short_list,
            snapshot.short_list_numbers,
        )),
    };
    rows.weight_header = snapshot.weight_header;
    rows.origin = last_import::from_json(&snapshot.last_import, &rows.lists);

    page.workspace.set_source(source);
    page.workspace.set_baseline(baseline);
    page.workspace.set_reading(snapshot.reading);
    page.workspace.expectations = expectations.into();
    page.workspace.agents = snapshot.agents;
    page.workspace.custom_agent = snapshot.custom_agent;
    page.effects.push(Effect::ResetEditor);
    compare::sync_baseline_input(page);
    url_list::set_rows(page, rows);
    page.evaluation.filter = snapshot.filter;
    // Fall back to the default tab, since a snapshot from a newer release may name an unknown one.
    page.active_tab = REGISTRY.find_tab(&snapshot.tab).unwrap_or_default();
    if let Some((row, column)) = snapshot.selected_cell {
        page.grid.select_with_deferred_reveal(CellPosition { row, column });
    }
    page.restart_evaluation();
    Ok(())
}
