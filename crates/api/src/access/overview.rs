//! Human-readable overview of AI access for one file, grouping crawlers with the same access.

use indexmap::IndexMap;
use robots_tester_analysis::access::{self, AccessLevel, AccessSummary, CrawlerAccess};
use robots_tester_analysis::policy::Policy;
use robots_tester_core::crawlers::{Purpose, TRAINING_TOKEN};
use robots_tester_core::inspect::{
    CONTENT_SIGNAL, CONTENT_USAGE, GroupMatchKind, InspectAgent, InspectRobots, LineKind,
    SignalSyntax,
};
use robots_tester_core::{Reading, Robots};
use robots_tester_text::{RichText, format_thousands, join_with_and, truncate_with_ellipsis};
use serde::{Deserialize, Serialize};

use super::result::{filter_by_purpose, format_purpose_summary};
use crate::warnings;

const MAX_LISTED_NAMES: usize = 12;

#[derive(Debug, Serialize, Deserialize)]
pub struct AccessOverview {
    /// One overview for each of [`Policy::PURPOSES`], in that order.
    pub purposes: Vec<PurposeOverview>,
    /// Access of the training token, or `None` if no group in the file names it.
    pub training_group: Option<CrawlerGroup>,
    /// Contradictions between rules and signals, and crawler behaviour that is undocumented.
    pub warnings: Vec<RichText>,
    pub signals: Vec<SignalLines>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct PurposeOverview {
    pub summary: String,
    pub groups: Vec<CrawlerGroup>,
}

/// Crawlers that have the same access level for the same reason.
#[derive(Debug, Serialize, Deserialize)]
pub struct CrawlerGroup {
    /// Product tokens of the members, with the main crawlers first.
    pub tokens: Vec<String>,
    /// The main crawlers' tokens as an English list, with the others abbreviated to `N more`.
    pub names_text: String,
    pub access: AccessSummary,
    /// Phrase that names the applicable group, such as `by the * group on line 3`.
    pub reason: RichText,
}

/// All lines of one signal field, such as `Content-Signal`.
#[derive(Debug, Serialize, Deserialize)]
pub struct SignalLines {
    pub field: String,
    /// `(line_number, value)` pairs in file order.
    pub lines: Vec<(u32, String)>,
}

impl AccessOverview {
    pub(super) fn new(robots: &Robots, reading: Reading) -> Self {
        let access = access::analyze_access(robots, reading);
        let crawlers = &access.crawlers;
        let build_purpose_overview = |purpose| PurposeOverview {
            summary: format_purpose_summary(crawlers, purpose),
            groups: group_crawlers(crawlers, purpose),
        };
        let training_access = crawlers.iter().find(|crawler_access| {
            crawler_access.crawler.token == TRAINING_TOKEN && crawler_access.named
        });
        let caveats = crawlers
            .iter()
            .filter_map(|crawler_access| {
                warnings::get_inherited_rules_warning(&crawler_access.agent)
            })
            .map(RichText::new);
        Self {
            purposes: Policy::PURPOSES.map(build_purpose_overview).into(),
            training_group: training_access
                .map(|crawler_access| CrawlerGroup::new(vec![crawler_access])),
            warnings: access.contradictions.iter().cloned().chain(caveats).collect(),
            signals: [&CONTENT_SIGNAL, &CONTENT_USAGE]
                .map(|syntax| SignalLines::new(robots, syntax))
                .into(),
        }
    }

    pub fn is_complete(&self) -> bool {
        self.purposes
            .iter()
            .flat_map(|purpose| &purpose.groups)
            .all(|group| group.access.level != AccessLevel::Unchecked)
    }

    /// Returns one sentence per signal line, and one for the training group if it exists.
    pub fn describe_signals(&self) -> Vec<RichText> {
        let lines = self.signals.iter().flat_map(|signal| {
            signal.lines.iter().map(|(line_number, value)| {
                RichText::new(signal.field.clone())
                    .text(" on ")
                    .line(*line_number)
                    .text(": ")
                    .code(value)
            })
        });
        lines.chain(self.training_group.as_ref().map(CrawlerGroup::describe_access)).collect()
    }
}

fn group_crawlers(crawlers: &[CrawlerAccess], purpose: Purpose) -> Vec<CrawlerGroup> {
    let mut groups: IndexMap<_, Vec<&CrawlerAccess>> = IndexMap::new();
    for crawler_access in filter_by_purpose(crawlers, purpose) {
        // Group all crawlers that are fully blocked by name, regardless of the group's line.
        let is_blocked_by_name =
            crawler_access.named && crawler_access.summary.level == AccessLevel::Refused;
        let group_line = crawler_access
            .agent
            .main_selection()
            .get_first_agent_line()
            .filter(|_| !is_blocked_by_name)
            .map(|(line_number, _)| line_number);
        groups
            .entry((crawler_access.summary.get_label(), crawler_access.named, group_line))
            .or_default()
            .push(crawler_access);
    }
    groups.into_values().map(CrawlerGroup::new).collect()
}

impl CrawlerGroup {
    fn new(mut members: Vec<&CrawlerAccess>) -> Self {
        members.sort_by_key(|member| !member.crawler.is_main);
        let tokens: Vec<String> =
            members.iter().map(|member| member.crawler.token.to_owned()).collect();
        let listed_count = members
            .iter()
            .filter(|member| member.crawler.is_main)
            .count()
            .clamp(1, MAX_LISTED_NAMES);
        let mut names = tokens[..listed_count].to_vec();
        match &tokens[listed_count..] {
            [] => {}
            [last_token] => names.push(last_token.clone()),
            rest => names.push(format!("{} more", format_thousands(rest.len()))),
        }

        let selection = members[0].agent.main_selection();
        let get_group_line = |member: &CrawlerAccess| {
            member.agent.main_selection().get_first_agent_line().map(|(line, _)| line)
        };
        let reason = match (selection.match_kind(), get_group_line(members[0])) {
            (_, None) => RichText::new("as no group applies"),
            (GroupMatchKind::ProductToken, line_number)
                if members.iter().any(|member| get_group_line(member) != line_number) =>
            {
                RichText::new("by name")
            }
            (GroupMatchKind::ProductToken, Some(line_number)) => {
                RichText::new("by name, on ").line(line_number)
            }
            (_, Some(line_number)) => RichText::new("by the ")
                .code(selection.get_matched_group().unwrap_or_default())
                .text(" group on ")
                .line(line_number),
        };
        Self {
            tokens,
            names_text: join_with_and(&names),
            access: members[0].summary.clone(),
            reason,
        }
    }

    /// Returns an introductory phrase and an example path whose verdict differs from that of most
    /// paths, or `None` unless the level is [`AccessLevel::PartlyRefused`].
    pub fn get_exception_example(&self) -> Option<(&'static str, &str)> {
        match self.access.level {
            AccessLevel::PartlyRefused if self.access.mostly_open => {
                Some(("but not paths such as", self.access.refused_path.as_ref()?))
            }
            AccessLevel::PartlyRefused => {
                Some(("but for paths such as", self.access.permitted_path.as_ref()?))
            }
            _ => None,
        }
    }

    pub fn describe_access(&self) -> RichText {
        let mut description =
            RichText::new(self.access.get_label()).text(" ").append(self.reason.clone());
        if let Some((prefix, path)) = self.get_exception_example() {
            description = description.text(format!(", {prefix} ")).code(path);
        }
        description.text(": ").names(self.names_text.clone()).text(".")
    }
}

impl SignalLines {
    fn new(robots: &Robots, syntax: &SignalSyntax) -> Self {
        let lines = robots.lines(Reading::Rfc9309).filter(|line| {
            matches!(line.kind, LineKind::Extension(kind) if SignalSyntax::from_extension(kind) == Some(syntax))
        });
        let lines = lines.map(|line| {
            (line.number, truncate_with_ellipsis(&robots.get_text(&line.value)).into_owned())
        });
        Self { field: syntax.field.into(), lines: lines.collect() }
    }
}
