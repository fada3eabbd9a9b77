//! Formatting of totals as shares of a numeric column, such as clicks.

use robots_tester_core::Robots;
use robots_tester_core::inspect::{InspectRobots, ParsedLine};
use robots_tester_text::{RichText, format_count, format_thousands, truncate_with_ellipsis};

use crate::grid::Grid;
use crate::rule_usage::{RuleUsage, RuleUsageEntry};
use crate::totals::{VerdictTotals, WeightedCount};

/// Name of the weight column that the user selected, and its sum over the whole list.
#[derive(Clone, Copy)]
pub struct Weighting<'a> {
    column_name: &'a str,
    total_weight: f64,
}

impl<'a> Weighting<'a> {
    pub fn new(column_name: &'a str, totals: &VerdictTotals) -> Self {
        Self { column_name, total_weight: totals.total_weight }
    }

    /// Formats `total.weight` as a rounded percentage of `total_weight`, such as `76%`. A partial
    /// share that would round to 0 or 100 is formatted as `<1%` or `>99%`.
    pub fn format_percentage(self, total: WeightedCount) -> String {
        if total.weight <= 0.0 {
            return "0%".into();
        }
        match (total.weight / self.total_weight * 100.0).round() as u32 {
            0 => "<1%".into(),
            100.. if total.weight < self.total_weight => ">99%".into(),
            percent => format!("{percent}%"),
        }
    }

    /// Formats `total` as a share of the weight column, such as `76% of your clicks`.
    pub fn format_share(self, total: WeightedCount) -> String {
        format!(
            "{} of your {}",
            self.format_percentage(total),
            truncate_with_ellipsis(self.column_name).to_lowercase()
        )
    }

    /// Describes the impact of the `Disallow` rule on `line`, such as
    /// `line 108 refuses 242 URLs with 76% of your clicks`.
    pub fn describe_rule(self, line: &ParsedLine, total: WeightedCount) -> RichText {
        let url_count_text = format_count(total.target_count, "URL");
        RichText::default()
            .line(line.number)
            .text(format!(" refuses {url_count_text} with "))
            .names(self.format_share(total))
    }

    /// Returns one sentence per agent, then one per `Disallow` rule that decided a target. The
    /// rules are sorted by descending weight.
    pub fn format_sentences(
        self,
        robots: &Robots,
        grid: &Grid,
        totals: &VerdictTotals,
    ) -> Vec<String> {
        let agent_sentences =
            grid.columns().iter().zip(&totals.refused_by_column).map(|(column, &total)| {
                let ratio_text = format!(
                    "{} of {}",
                    format_thousands(total.target_count),
                    format_count(totals.row_count, "URL")
                );
                format!(
                    "{} is refused {ratio_text}, with {}",
                    column.get_title(),
                    self.format_share(total)
                )
            });
        let usage = RuleUsage::new(totals, robots, grid.requested_reading(), usize::MAX);
        let disallow_rules = usage.used_rules.iter().filter(|rule| rule.line.is_disallow());
        let rule_sentences = disallow_rules.map(|RuleUsageEntry { line, total, .. }| {
            format!("{} ({})", self.describe_rule(line, *total), robots.get_text(&line.span).trim())
        });
        agent_sentences.chain(rule_sentences).collect()
    }
}
