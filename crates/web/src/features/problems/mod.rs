//! The Problems tab: the lint findings, and the rules that block listed URLs for search engines.

mod job;
mod search_impact;
#[cfg(test)]
mod tests;
mod view;

use std::collections::HashMap;

use robots_tester_analysis::lint::{Finding, LintCode, LintReport, Severity};
use robots_tester_api::lint::{LintRequest, LintResult};

use self::job::LintJob;
use crate::app::{Panel, Registry, Tab};
use crate::components::AsyncResult;
use crate::workspace::Revision;

pub(crate) const TAB: Tab = Tab {
    get_badge_count: |page| page.problems.count_errors_and_warnings(),
    ..Tab::new("problems", "Problems", Panel::Region(view::render_panel))
};

pub(super) fn register(registry: &mut impl Registry) {
    registry.add_tab(TAB);
    registry.add_job::<LintJob>();
    registry.add_draft_reset(|page| page.problems = ProblemsState::default());
}

#[derive(Default)]
pub(crate) struct ProblemsState {
    lint_state: AsyncResult<LintFindings>,
    /// The findings received so far from the running lint job.
    pending_findings: Vec<Finding>,
}

struct LintFindings {
    /// Every finding, for the editor's diagnostics.
    all_findings: Vec<Finding>,
    /// The findings with repeated codes grouped, for the Problems list.
    grouped_result: LintResult,
    /// The line number of the last listed finding of each code that gets a "Fix all" button.
    last_line_by_code: HashMap<LintCode, u32>,
}

impl LintFindings {
    fn new(report: LintReport) -> Self {
        let grouped_result = LintRequest::default().group_findings(&report);
        let mut fix_score_by_code: HashMap<LintCode, usize> = HashMap::new();
        for finding in report.findings.iter().filter(|finding| finding.caused_by.is_none()) {
            // "Fix all" needs a score of 2. An unverified fix has no button of its own, so it
            // qualifies alone.
            let fix_score =
                if finding.has_unverified_fix { 2 } else { usize::from(finding.fix.is_some()) };
            *fix_score_by_code.entry(finding.code).or_default() += fix_score;
        }
        let bulk_fixable_findings = grouped_result
            .findings
            .iter()
            .filter(|finding| fix_score_by_code.get(&finding.code) > Some(&1));
        let last_line_by_code =
            bulk_fixable_findings.map(|finding| (finding.code, finding.line_number)).collect();
        Self { all_findings: report.findings, grouped_result, last_line_by_code }
    }
}

impl ProblemsState {
    /// Combines `report` with `pending_findings` and stores it as the result for `revision`.
    /// `report` is `None` if the worker failed.
    fn finish_lint(&mut self, revision: Revision, report: Option<LintReport>) {
        let findings = std::mem::take(&mut self.pending_findings);
        self.lint_state.set(
            revision,
            report.map(|report| LintFindings::new(LintReport { findings, ..report })),
        );
    }

    fn is_current(&self, revision: Revision) -> bool {
        self.lint_state.is_current(revision)
    }

    /// Returns the findings for `revision`. Returns an empty slice if the stored findings are for
    /// another revision, because their line numbers may be wrong.
    pub(crate) fn get_current_findings(&self, revision: Revision) -> &[Finding] {
        match self.lint_state.get() {
            Some(problems) if self.is_current(revision) => &problems.all_findings,
            _ => &[],
        }
    }

    fn count_errors_and_warnings(&self) -> usize {
        let Some(LintFindings { grouped_result, .. }) = self.lint_state.get() else { return 0 };
        grouped_result.count_findings(Severity::Error)
            + grouped_result.count_findings(Severity::Warning)
    }
}
