//! [`LintContext`], the parsed file and shared state that every lint check receives.

use std::borrow::Cow;

use robots_tester_core::inspect::{InspectAgent, InspectRobots, LineKind, ParsedLine};
use robots_tester_core::{Agent, Reading, Robots};

use super::suppression::Suppressions;
use crate::agents::{AgentClass, collect_agent_names, partition_agents, resolve_agent};
use crate::budget::{Budget, BudgetResult, OutOfBudgetError};
use crate::edit::TextEditor;
use crate::groups::{FileOutline, Group, GroupModel, parse_agent_name};
use crate::symbolic::budgeted_agent::BudgetedAgent;

/// Maximum number of records that are checked. Blank lines and comments do not count.
const MAX_RECORDS: usize = 400_000;

/// The input of a lint check: the file, its groups, its ignore comments and the work budget.
pub(super) struct LintContext<'a> {
    pub(super) robots: &'a Robots,
    pub(super) budget: &'a Budget,
    pub(super) editor: TextEditor<'a>,
    pub(super) groups: GroupModel,
    pub(super) suppressions: Suppressions,
    /// The agent classes, or an error if the file exceeds `MAX_RECORDS` or the budget ran out.
    agent_classes: BudgetResult<AgentClasses>,
}

/// The sets of agents that follow the same groups, in each reading.
struct AgentClasses {
    rfc: Vec<AgentClass<1>>,
    google: Vec<AgentClass<1>>,
}

impl AgentClasses {
    fn from_robots(robots: &Robots, budget: &Budget) -> BudgetResult<Self> {
        let agent_names = collect_agent_names(&[robots], budget)?;
        Ok(Self {
            rfc: partition_agents([robots], &agent_names, Reading::Rfc9309, budget)?,
            google: partition_agents([robots], &agent_names, Reading::Google, budget)?,
        })
    }
}

impl<'a> LintContext<'a> {
    pub(super) fn new(robots: &'a Robots, suppressions: Suppressions, budget: &'a Budget) -> Self {
        // The result is ignored because the first lint detects an exhausted budget.
        _ = budget.charge(robots.bytes().len() * 2);
        let groups = GroupModel::with_all_records(robots, MAX_RECORDS);
        let agent_classes = if groups.get_outline(Reading::Rfc9309).first_omitted_line.is_some() {
            Err(OutOfBudgetError)
        } else {
            budget.run_with_half(|| AgentClasses::from_robots(robots, budget))
        };
        Self {
            robots,
            budget,
            editor: TextEditor::new(robots.bytes()),
            groups,
            suppressions,
            agent_classes,
        }
    }

    /// Returns the records and groups in the RFC 9309 reading, which most lints use.
    pub(super) fn get_rfc_outline(&self) -> &FileOutline {
        self.groups.get_outline(Reading::Rfc9309)
    }

    pub(super) fn get_records(&self) -> &[ParsedLine] {
        self.get_rfc_outline().records()
    }

    /// Returns the group that contains `line_number`, which must be a rule or a `User-agent` line.
    /// Charges the budget one unit for each record in the group.
    pub(super) fn get_group(&self, line_number: u32) -> BudgetResult<Group<'_>> {
        let group = self
            .get_rfc_outline()
            .find_group(line_number)
            .expect("`line_number` is a rule or User-agent line, so it is in a group");
        self.budget.charge(group.records().len())?;
        Ok(group)
    }

    pub(super) fn resolve_agent(&self, agent_name: &str, reading: Reading) -> BudgetResult<Agent> {
        resolve_agent(self.robots, agent_name, reading, self.budget)
    }

    pub(super) fn attach_budget<'m>(&'m self, agent: &'m Agent) -> BudgetedAgent<'m> {
        BudgetedAgent::new(agent, self.budget)
    }

    /// Iterates over the classes of single-token agents that follow the same groups in `reading`.
    /// Each item holds the names in the class and one representative agent.
    pub(super) fn iter_agent_classes(
        &self,
        reading: Reading,
    ) -> BudgetResult<impl Iterator<Item = (&[String], BudgetedAgent<'_>)>> {
        let Ok(agent_classes) = &self.agent_classes else { return Err(OutOfBudgetError) };
        let agent_classes =
            if reading == Reading::Google { &agent_classes.google } else { &agent_classes.rfc };
        let single_token_classes =
            agent_classes.iter().filter(|class| class.agents[0].combined_agent().is_none());
        Ok(single_token_classes
            .map(|class| (&class.names[..], self.attach_budget(&class.agents[0]))))
    }

    pub(super) fn get_field(&self, line: &ParsedLine) -> Cow<'a, str> {
        self.robots.get_text(&line.field)
    }

    pub(super) fn get_value(&self, line: &ParsedLine) -> Cow<'a, str> {
        self.robots.get_text(&line.value)
    }

    /// Returns the value of the `User-agent` record `line`, without any version suffix.
    pub(super) fn get_agent_name(&self, line: &ParsedLine) -> Cow<'a, str> {
        parse_agent_name(self.robots, line)
    }

    /// Returns the field that Google parses `line` as, or `None` if Google ignores that field.
    pub(super) fn get_google_field(&self, line: &ParsedLine) -> Option<&'static str> {
        match self.groups.get_outline(Reading::Google).find_record(line.number)?.kind {
            LineKind::UserAgent { .. } => Some("User-agent"),
            LineKind::Rule(rule_kind) => Some(rule_kind.field()),
            LineKind::Sitemap => Some("Sitemap"),
            _ => None,
        }
    }

    /// Returns a message clause that says whether Google obeys `line`, which RFC 9309 parsers drop.
    pub(super) fn describe_parser_support(&self, line: &ParsedLine) -> &'static str {
        match self.get_google_field(line) {
            Some(_) => "Google obeys the line, but crawlers that follow RFC 9309 drop it",
            None => "both Google and crawlers that follow RFC 9309 drop the line",
        }
    }
}
