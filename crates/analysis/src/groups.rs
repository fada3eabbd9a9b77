//! The model of a file's groups that lints and edits share.
//!
//! The readings can split a file into different groups: Google parses `User agent: a` as the start
//! of a group, and RFC 9309 ignores that line. So [`GroupModel`] holds one [`FileOutline`] for each
//! reading.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use robots_tester_core::inspect::{self, InspectRobots, LineKind, ParsedLine};
use robots_tester_core::{Reading, Robots};

pub(crate) struct GroupModel {
    rfc_outline: FileOutline,
    google_outline: FileOutline,
}

/// A file's records in one reading, and the index at which each group starts.
pub(crate) struct FileOutline {
    records: Vec<ParsedLine>,
    /// Index in `records` of the first `User-agent` line of each group.
    group_start_indexes: Vec<usize>,
    /// Line number of the first record beyond `max_records`, or `None` if all records are stored.
    pub(crate) first_omitted_line: Option<u32>,
}

/// The records from a group's first `User-agent` line up to the start of the next group.
#[derive(Clone, Copy)]
pub(crate) struct Group<'a> {
    records: &'a [ParsedLine],
}

/// Consecutive `User-agent` lines and the records that follow them. Only a rule ends a group's
/// agent list, so a group has several runs if a record such as `Crawl-delay` splits that list.
#[derive(Clone, Copy)]
pub(crate) struct AgentRun<'a> {
    pub(crate) agent_lines: &'a [ParsedLine],
    pub(crate) last_record: &'a ParsedLine,
}

impl GroupModel {
    /// Builds a model of the first `max_records` lines that are neither blank nor comments.
    pub(crate) fn with_all_records(robots: &Robots, max_records: usize) -> Self {
        Self::new(robots, ParsedLine::has_content, max_records)
    }

    /// Builds a model of only the `User-agent` lines and rules, with no limit on their count.
    pub(crate) fn with_agents_and_rules(robots: &Robots) -> Self {
        Self::new(robots, |line| line.is_agent() || line.is_rule(), usize::MAX)
    }

    fn new(robots: &Robots, should_include: fn(&ParsedLine) -> bool, max_records: usize) -> Self {
        let build_outline =
            |reading| FileOutline::new(robots.lines(reading).filter(should_include), max_records);
        Self {
            rfc_outline: build_outline(Reading::Rfc9309),
            google_outline: build_outline(Reading::Google),
        }
    }

    pub(crate) fn get_outline(&self, reading: Reading) -> &FileOutline {
        if reading == Reading::Google { &self.google_outline } else { &self.rfc_outline }
    }
}

impl FileOutline {
    fn new(mut lines: impl Iterator<Item = ParsedLine>, max_records: usize) -> Self {
        let records: Vec<ParsedLine> = lines.by_ref().take(max_records).collect();
        let is_group_start = |&index: &usize| {
            matches!(records[index].kind, LineKind::UserAgent { is_group_start: true, .. })
        };
        let group_start_indexes = (0..records.len()).filter(is_group_start).collect();
        Self {
            records,
            group_start_indexes,
            first_omitted_line: lines.next().map(|line| line.number),
        }
    }

    pub(crate) fn records(&self) -> &[ParsedLine] {
        &self.records
    }

    pub(crate) fn find_record(&self, line_number: u32) -> Option<&ParsedLine> {
        let index = self.records.binary_search_by_key(&line_number, |record| record.number).ok()?;
        Some(&self.records[index])
    }

    pub(crate) fn iter_groups(&self) -> impl Iterator<Item = Group<'_>> {
        (0..self.group_start_indexes.len()).map(|index| self.get_group(index))
    }

    /// Returns the group that contains `line_number`, or `None` if it precedes the first group.
    pub(crate) fn find_group(&self, line_number: u32) -> Option<Group<'_>> {
        let started_group_count = self
            .group_start_indexes
            .partition_point(|&start_index| self.records[start_index].number <= line_number);
        Some(self.get_group(started_group_count.checked_sub(1)?))
    }

    fn get_group(&self, index: usize) -> Group<'_> {
        let end = self.group_start_indexes.get(index + 1).copied().unwrap_or(self.records.len());
        Group { records: &self.records[self.group_start_indexes[index]..end] }
    }
}

impl<'a> Group<'a> {
    pub(crate) fn records(self) -> &'a [ParsedLine] {
        self.records
    }

    pub(crate) fn get_line_range(self) -> RangeInclusive<u32> {
        self.records[0].number..=self.records[self.records.len() - 1].number
    }

    pub(crate) fn iter_agents(self) -> impl DoubleEndedIterator<Item = &'a ParsedLine> {
        self.records.iter().filter(|line| line.is_agent())
    }

    pub(crate) fn iter_rules(self) -> impl DoubleEndedIterator<Item = &'a ParsedLine> {
        self.records.iter().filter(|line| line.is_rule())
    }

    /// Returns the group's rule if it has exactly one. Deleting that rule would merge the group
    /// with the next one.
    pub(crate) fn get_only_rule(self) -> Option<&'a ParsedLine> {
        let mut rules = self.iter_rules();
        let first_rule = rules.next()?;
        rules.next().is_none().then_some(first_rule)
    }

    pub(crate) fn iter_runs(self) -> impl DoubleEndedIterator<Item = AgentRun<'a>> {
        split_into_runs(self.records).map(|records| AgentRun {
            agent_lines: &records[..records.partition_point(ParsedLine::is_agent)],
            last_record: &records[records.len() - 1],
        })
    }
}

/// Splits `records` into one slice for each [`AgentRun`]. A run starts at each `User-agent` line
/// that follows a different kind of record.
pub(crate) fn split_into_runs(
    records: &[ParsedLine],
) -> impl DoubleEndedIterator<Item = &[ParsedLine]> {
    records.chunk_by(|line, next_line| line.is_agent() || !next_line.is_agent())
}

/// Returns the value of the `User-agent` line `line`, without any version suffix.
pub(crate) fn parse_agent_name<'a>(robots: &'a Robots, line: &ParsedLine) -> Cow<'a, str> {
    inspect::to_text(inspect::extract_full_name(&robots.bytes()[line.value.clone()]))
}

/// Returns the two names that the `User-agent` line `line` matches: the full name, such as
/// `MJ12bot`, and its product token, such as `MJ`.
pub(crate) fn parse_selected_names<'a>(robots: &'a Robots, line: &ParsedLine) -> [Cow<'a, str>; 2] {
    let token = inspect::extract_product_token(&robots.bytes()[line.value.clone()]);
    [parse_agent_name(robots, line), inspect::to_text(token)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_file_into_groups_and_runs_per_reading() {
        let text = "Sitemap: /s\nUser-agent: a\nCrawl-delay: 1\n\nUser-agent: b\nUser-agent: c\nDisallow: /\n\
                    User agent: d\nAllow: /";
        let groups =
            GroupModel::with_all_records(&robots_tester_core::parse_robots(text).unwrap(), 100);
        let collect_line_ranges = |reading| {
            Vec::from_iter(groups.get_outline(reading).iter_groups().map(Group::get_line_range))
        };
        assert_eq!(collect_line_ranges(Reading::Rfc9309), [RangeInclusive::new(2, 9)]);
        assert_eq!(collect_line_ranges(Reading::Google), [2..=7, 8..=9]);

        let google_outline = groups.get_outline(Reading::Google);
        assert!(google_outline.find_group(1).is_none());
        let first_group = google_outline.find_group(4).unwrap();
        let runs =
            first_group.iter_runs().map(|run| (run.agent_lines.len(), run.last_record.number));
        assert_eq!(Vec::from_iter(runs), [(1, 3), (2, 7)]);
        assert_eq!(first_group.get_only_rule().unwrap().number, 7);
        assert!(
            groups.get_outline(Reading::Rfc9309).find_group(4).unwrap().get_only_rule().is_none()
        );
    }
}
