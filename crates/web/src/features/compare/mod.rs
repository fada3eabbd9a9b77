//! The Compare tab: the baseline, the listed URLs whose verdict differs from it, and the changes
//! over all possible paths.

mod job;
#[cfg(test)]
mod tests;
mod view;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use self::job::CompareJob;
use crate::app::{Action, Effect, Input, Page, Panel, Region, Registry, Tab};
use crate::components::{AsyncResult, PaginatedList};
use crate::features::undo::{WorkspacePart, apply_change, apply_undoable_change};
use crate::workspace::RobotsSource;

pub(crate) const TAB: Tab = Tab::new("compare", "Compare", Panel::Layout(view::render_panel));
const CHANGE_LIST: PaginatedList = PaginatedList { name: "changes", initial_limit: 500 };

const HEADLINE_REGION: Region = Region::in_tab(TAB, "compare-answer", |page| {
    view::render_totals_summary(&page.comparison, &page.workspace, &page.evaluation)
});
const ACTIONS_REGION: Region =
    Region::in_tab(TAB, "baseline-actions", |page| view::render_baseline_actions(&page.workspace));
const ALL_PATHS_REGION: Region = Region::in_tab(TAB, "comparison", |page| {
    view::render_comparison(&page.comparison, &page.workspace)
});
const LISTED_URLS_REGION: Region = Region::in_tab(TAB, "flips", |page| {
    view::render_verdict_changes(&page.workspace, &page.evaluation, &page.list_limits)
});

pub(super) fn register(registry: &mut impl Registry) {
    registry.add_tab(TAB);
    registry.add_regions(&[HEADLINE_REGION, ACTIONS_REGION, ALL_PATHS_REGION, LISTED_URLS_REGION]);
    registry.add_actions::<CompareAction>();
    registry.add_inputs::<CompareInput>();
    registry.add_job::<CompareJob>();
    registry.add_draft_reset(|page| page.comparison = AsyncResult::default());
}

#[derive(Serialize, Deserialize)]
pub(crate) enum CompareAction {
    /// Copies the editor's robots.txt to the baseline.
    SetBaseline,
    ClearBaseline,
    ShowMoreChanges,
}

impl Action for CompareAction {
    const NAMESPACE: &str = "compare";

    fn apply(self, page: &mut Page) {
        match self {
            Self::SetBaseline => replace_baseline(page, Some(page.workspace.source().clone())),
            Self::ClearBaseline => replace_baseline(page, None),
            Self::ShowMoreChanges => {
                page.list_limits.increase_limit(CHANGE_LIST.name);
                page.comparison.mark_outdated();
            }
        }
    }
}

#[derive(Display, EnumString)]
enum CompareInput {
    #[strum(serialize = "baseline")]
    Baseline,
}

impl Input for CompareInput {
    fn apply(self, page: &mut Page, value: String) {
        if value.is_empty() {
            replace_baseline(page, None);
        } else if let Some(baseline) = parse_baseline(page, value.as_bytes()) {
            apply_change(page, WorkspacePart::Baseline(Some(baseline)));
        }
    }
}

/// Writes the baseline to its text box. A baseline can be 16 MiB, so it is written only when it
/// changes, and not on every `Effect::SyncInputs`.
pub(crate) fn sync_baseline_input(page: &mut Page) {
    let value = page.workspace.baseline().map(RobotsSource::to_editor_text).unwrap_or_default();
    page.effects.push(Effect::SetInputValue { id: CompareInput::Baseline.to_string(), value });
}

pub(crate) fn open_baseline(page: &mut Page, bytes: &[u8]) {
    if let Some(baseline) = parse_baseline(page, bytes) {
        replace_baseline(page, Some(baseline));
    }
}

/// Parses `bytes` as a baseline. Displays an error notice and returns `None` if it is too large.
fn parse_baseline(page: &mut Page, bytes: &[u8]) -> Option<RobotsSource> {
    let result = RobotsSource::parse(bytes);
    if let Err(error) = &result {
        page.notice.show_error(format!("The baseline was not changed: {error}."));
    }
    result.ok()
}

fn replace_baseline(page: &mut Page, baseline: Option<RobotsSource>) {
    let notice = if baseline.is_some() { "Set the baseline." } else { "Cleared the baseline." };
    apply_undoable_change(
        page,
        WorkspacePart::Baseline(baseline),
        "the change of baseline",
        notice.into(),
    );
}
