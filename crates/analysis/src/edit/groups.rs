//! Edits that move crawlers between groups without affecting any other crawler.

use indexmap::IndexMap;
use robots_tester_core::inspect::{ExtensionKind, InspectRobots, LineKind, ParsedLine};
use robots_tester_core::{Reading, Robots};

use crate::edit::{Edit, TextEditor};
use crate::groups::{Group, GroupModel, parse_selected_names, split_into_runs};

pub(crate) struct GroupEditor<'a> {
    robots: &'a Robots,
    pub(crate) text_editor: TextEditor<'a>,
    pub(crate) groups: GroupModel,
}

/// Map from a crawler name to the crawl delay and signal lines that move with it to a new group.
/// Each line ends with `\n`.
pub(crate) type CarriedRecords<'a> = IndexMap<&'a str, String>;

impl<'a> GroupEditor<'a> {
    pub(crate) fn new(robots: &'a Robots) -> Self {
        let groups = GroupModel::with_all_records(robots, usize::MAX);
        Self { robots, text_editor: TextEditor::new(robots.bytes()), groups }
    }

    pub(crate) fn iter_rfc_groups(&self) -> impl Iterator<Item = Group<'_>> {
        self.groups.get_outline(Reading::Rfc9309).iter_groups()
    }

    /// Returns the entry of `names` that the `User-agent` line `line` matches, if any.
    pub(crate) fn find_matching_name<'n>(
        &self,
        line: &ParsedLine,
        names: &[&'n str],
    ) -> Option<&'n str> {
        let selected_names = parse_selected_names(self.robots, line);
        let find_name = |selected_name: &str| {
            names.iter().copied().find(|name| name.eq_ignore_ascii_case(selected_name))
        };
        selected_names.iter().find_map(|selected_name| find_name(selected_name))
    }

    /// Returns true if `group` has the same agent and rule lines in Google's reading. Otherwise
    /// some of its lines may apply to another crawler in that reading, and must not be removed.
    pub(crate) fn is_reading_independent(&self, group: Group<'_>) -> bool {
        let collect_line_numbers = |group: Group<'_>| {
            Vec::from_iter(group.iter_agents().chain(group.iter_rules()).map(|line| line.number))
        };
        let google_group =
            self.groups.get_outline(Reading::Google).find_group(*group.get_line_range().start());
        google_group.is_some_and(|google_group| {
            collect_line_numbers(google_group) == collect_line_numbers(group)
        })
    }

    /// Returns edits that remove `names` from `group`, and the whole group if no agent remains.
    /// Appends their delays and signals to `carried_records`. Comments are preserved.
    pub(crate) fn remove_agents<'n>(
        &self,
        group: Group<'_>,
        names: &[&'n str],
        carried_records: &mut CarriedRecords<'n>,
    ) -> Vec<Edit> {
        // Retain a line such as `GPTBot, CCBot`: it matches only `GPTBot`, but is meant for both.
        let should_remove = |line: &ParsedLine| {
            self.find_matching_name(line, names).is_some()
                && !self.robots.get_text(&line.value).contains(',')
        };
        let should_remove_group = group.iter_agents().all(should_remove);
        if should_remove_group && !self.is_reading_independent(group) {
            return Vec::new();
        }
        let mut removed_lines: Vec<&ParsedLine> =
            group.iter_agents().filter(|line| should_remove(line)).collect();
        for run in split_into_runs(group.records()) {
            let iter_agents = || run.iter().filter(|line| line.is_agent());
            let iter_run_records = || run.iter().filter(|line| is_delay_or_signal(line));
            for name in iter_agents().filter_map(|line| self.find_matching_name(line, names)) {
                carried_records
                    .entry(name)
                    .or_default()
                    .extend(iter_run_records().map(|line| self.copy_record(line)));
            }
            // If every `User-agent` line of this run is removed, remove its `Crawl-delay` and
            // signal lines too. Otherwise they would apply to the preceding run.
            if iter_agents().all(should_remove) {
                removed_lines.extend(iter_run_records());
            }
        }
        if should_remove_group {
            removed_lines.extend(group.iter_rules());
        }
        let mut edits: Vec<Edit> =
            removed_lines.iter().map(|line| self.text_editor.remove_line(line)).collect();
        if should_remove_group && let Some(last_edit) = edits.iter_mut().max_by_key(|edit| edit.end)
        {
            self.text_editor.extend_over_blank_line(last_edit);
        }
        edits
    }

    /// Returns the delay and signal lines that stop applying to a crawler that no longer follows
    /// `*`. Excludes `Content-Signal`, which also applies to named crawlers.
    pub(crate) fn collect_wildcard_records(&self) -> String {
        let runs = split_into_runs(self.groups.get_outline(Reading::Rfc9309).records());
        let wildcard_runs = runs.filter(|run| {
            run.iter()
                .any(|line| line.is_agent() && self.find_matching_name(line, &["*"]).is_some())
        });
        let should_copy = |line: &&ParsedLine| {
            is_delay_or_signal(line)
                && line.kind != LineKind::Extension(ExtensionKind::ContentSignal)
        };
        wildcard_runs.flatten().filter(should_copy).map(|line| self.copy_record(line)).collect()
    }

    /// Returns the text of `line` without its comment, terminated by `\n`.
    pub(crate) fn copy_record(&self, line: &ParsedLine) -> String {
        format!("{}\n", self.robots.get_text(&line.get_record_span()))
    }

    /// Returns an edit that inserts `group_texts` above the first group, where they can neither
    /// merge with another group nor exceed Google's size limit. Appends them if there is no group.
    pub(crate) fn add_groups(&self, group_texts: &[String]) -> Vec<Edit> {
        let (file_bytes, text) = (self.robots.bytes(), group_texts.join("\n"));
        let edit = match self.find_first_group_offset() {
            _ if group_texts.is_empty() => return Vec::new(),
            Some(start) => self.text_editor.insert(start, &format!("{text}\n")),
            None if self.robots.lines(Reading::Rfc9309).next().is_none() => {
                self.text_editor.insert(file_bytes.len(), &text)
            }
            None => self.text_editor.insert(file_bytes.len(), &format!("\n{text}")),
        };
        vec![edit]
    }

    /// Returns the byte offset of the first group, including the comment lines directly above it.
    fn find_first_group_offset(&self) -> Option<usize> {
        let mut comment_block_start = None;
        for line in self.robots.lines(Reading::Rfc9309) {
            let start = comment_block_start.unwrap_or(line.span.start);
            if line.is_agent() {
                return Some(start);
            }
            comment_block_start = if line.kind == LineKind::Comment { Some(start) } else { None };
        }
        None
    }
}

pub(crate) fn is_delay_or_signal(line: &ParsedLine) -> bool {
    matches!(line.kind, LineKind::Extension(kind) if kind != ExtensionKind::Informational)
}

/// Formats one `User-agent` line for each of `names`, each terminated by `\n`.
pub(crate) fn format_agent_lines(names: &[&str]) -> String {
    names.iter().map(|name| format!("User-agent: {name}\n")).collect()
}
