//! The `report` operation: computes every value that the HTML report shows.

use robots_tester_analysis::agents::MAIN_SEARCH_ENGINES;
use robots_tester_batch::grid::Grid;
use robots_tester_batch::search_impact::SearchImpact;
use robots_tester_batch::totals::{RowFilter, VerdictTotals, WeightedCount};
use robots_tester_batch::verdict_changes::{ChangeList, ListVerdictChanges};
use robots_tester_batch::weighting::Weighting;
use robots_tester_core::inspect::NonRobotsContent;
use robots_tester_core::{Reading, Robots, Target};
use robots_tester_text::format_count;
use robots_tester_url_lists::{NumericColumn, TargetList};

use crate::access::{AccessOverview, AccessRequest};
use crate::lint::{LintRequest, LintResult};
use crate::logs::LogResult;
use crate::status::ExitStatus;

/// Maximum rows in each list of the report. Together with the limit on the file listing, this keeps
/// a report under 1 MB.
pub const MAX_SECTION_ROWS: usize = 20;

#[derive(Clone, Copy)]
pub struct ReportRequest<'a> {
    pub robots: &'a Robots,
    pub reading: Reading,
    pub baseline: Option<&'a Robots>,
    pub list: &'a TargetList,
    /// Weight column, which must have one value for each row of `list`.
    pub weights: Option<&'a NumericColumn>,
    pub log: Option<&'a LogResult>,
    /// One message per sitemap that could not be read, with its location and the error.
    pub sitemap_errors: &'a [String],
}

pub struct ReportResult<'a> {
    pub request: ReportRequest<'a>,
    pub totals: VerdictTotals,
    pub search_impact: SearchImpact,
    pub comparison: Option<BaselineComparison>,
    pub lint_result: LintResult,
    pub access: AccessOverview,
}

pub struct BaselineComparison {
    pub changes: ChangeList,
    pub url_changes: ListVerdictChanges,
    /// Total of the URLs that the baseline permits to a search engine and the new file refuses.
    pub newly_blocked_total: WeightedCount,
}

impl<'a> ReportRequest<'a> {
    pub fn run(self) -> ReportResult<'a> {
        let Self { robots, reading, list, weights, .. } = self;
        let get_weight =
            |row_index: usize| weights.map_or(0.0, |column| f64::from(column.values[row_index]));
        let iter_rows = || {
            list.iter_entries().enumerate().map(|(row_index, entry)| (entry, get_weight(row_index)))
        };

        let mut totals = VerdictTotals::default();
        totals.add_rows(iter_rows(), &Grid::default(), None, &RowFilter::default());
        let mut search_impact = SearchImpact::new(robots, reading);
        search_impact.add_rows(iter_rows());
        let comparison = self.baseline.map(|baseline| {
            let mut url_changes = ListVerdictChanges::new(baseline, robots, reading);
            url_changes.add_rows(iter_rows());
            let engine_pairs = MAIN_SEARCH_ENGINES
                .map(|name| [baseline, robots].map(|robots_file| robots_file.agent(name, reading)));
            let is_newly_blocked = |target: &Target<'_>| {
                engine_pairs.iter().any(|[old, new]| !new.allows(target) && old.allows(target))
            };
            let mut newly_blocked_total = WeightedCount::default();
            iter_rows()
                .filter(|(entry, _)| entry.target.as_ref().is_ok_and(is_newly_blocked))
                .for_each(|(_, weight)| newly_blocked_total.add_target(weight));
            BaselineComparison {
                changes: ChangeList::new(baseline, robots, reading, MAX_SECTION_ROWS),
                url_changes,
                newly_blocked_total,
            }
        });
        let lint_result = LintRequest { reading, ..LintRequest::default() }.run(robots);
        ReportResult {
            request: self,
            totals,
            search_impact,
            comparison,
            lint_result,
            access: AccessRequest { reading }.build_overview(robots),
        }
    }
}

impl ReportResult<'_> {
    pub fn get_weighting(&self) -> Option<Weighting<'_>> {
        self.request.weights.map(|column| Weighting::new(&column.header, &self.totals))
    }

    /// Returns the most severe status of all sections. `Fail` means a listed URL is refused to a
    /// search engine, a lint error exists, a verdict changed, or a crawler fetched a refused URL.
    pub fn get_exit_status(&self) -> ExitStatus {
        let list_status =
            match (self.totals.error_count, self.search_impact.refused_total.target_count) {
                (1.., _) => ExitStatus::Inconclusive,
                (_, 1..) => ExitStatus::Fail,
                _ => ExitStatus::Pass,
            };
        let changes_status = match self.comparison.as_ref().map(|comparison| &comparison.changes) {
            Some(change_list) if !change_list.verdict_changes.is_empty() => ExitStatus::Fail,
            Some(change_list) if !change_list.is_equivalent => ExitStatus::Inconclusive,
            _ => ExitStatus::Pass,
        };
        let log_status = self.request.log.map_or(ExitStatus::Pass, LogResult::get_exit_status);
        list_status.max(changes_status).max(log_status).max(self.lint_result.exit_status())
    }

    /// Returns the sentences of the "Not checked" section, which state what the report omits.
    pub fn collect_limitations(&self) -> Vec<String> {
        let ReportRequest { baseline, weights, log, sitemap_errors, .. } = self.request;
        let mut limitations = Vec::new();
        let mut push_if = |condition: bool, sentence: &str| {
            limitations.extend(condition.then(|| sentence.to_owned()))
        };
        push_if(self.totals.row_count == 0, "Which pages are refused: no list of URLs was given.");
        push_if(
            self.totals.row_count > 0,
            "URLs that are not in the list, and whether a refusal is meant.",
        );
        push_if(
            self.totals.row_count > 0 && weights.is_none(),
            "What the pages are worth: no weight, such as clicks, was given.",
        );
        push_if(
            self.totals.error_count > 0,
            &format!(
                "{} of the list, which could not be read as URLs.",
                format_count(self.totals.error_count, "row")
            ),
        );
        push_if(
            self.totals.hosts.len() > 1,
            "The list has several hosts, and one robots.txt governs one host. All were judged by this file.",
        );
        push_if(baseline.is_none(), "What has changed: no earlier file was given.");
        push_if(log.is_none(), "Whether crawlers obey: no access log was given.");
        push_if(
            !self.access.is_complete(),
            "The access of some crawlers: the work budget ran out.",
        );
        push_if(
            true,
            "Other ways in which a page is kept out of search, such as noindex, a login or a firewall.",
        );
        let non_robots_content =
            baseline.and_then(|baseline| NonRobotsContent::detect(baseline.bytes()));
        limitations.extend(
            non_robots_content.map(|kind| format!("The earlier file: {}", kind.describe())),
        );
        limitations.extend(
            sitemap_errors
                .iter()
                .take(MAX_SECTION_ROWS)
                .map(|error| format!("The sitemap {error}.")),
        );
        limitations.extend(self.lint_result.unchecked.iter().cloned());
        limitations
    }
}
