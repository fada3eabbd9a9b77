//! A file parsed in one reading: its groups, and a cache of the rule indexes built from them.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::range::Range;
use std::sync::{Arc, Mutex, PoisonError};

use super::lines::{self, ExtensionKind, LineKind, ParsedLine};
use crate::matcher::index::{RuleIndex, RuleLine};
use crate::offsets::{to_u32_range, to_usize_range};
use crate::reading::Reading;

/// Maximum number of rules in a multi-agent group that is copied into each agent's index. A larger
/// group is indexed once and shared, so memory use stays linear in the file size.
const MAX_RULES_TO_COPY: usize = 8;
/// Maximum total pattern length of a group that is copied. See [`MAX_RULES_TO_COPY`].
const MAX_PATTERN_BYTES_TO_COPY: usize = 256;

/// The [`AgentLine::run_id`] of a record that precedes every `User-agent` line.
pub(crate) const NO_RUN_ID: u32 = 0;

#[derive(Debug)]
pub(crate) struct Document {
    pub(crate) file: Arc<[u8]>,
    pub(crate) reading: Reading,
    pub(crate) groups: Vec<DocumentGroup>,
    /// All `User-agent` lines, sorted by product token, full name and line number.
    agent_lines: Vec<AgentLine>,
    rules: Vec<RuleLine>,
    pub(crate) extension_lines: Vec<ExtensionLine>,
    /// The rule indexes built so far, keyed by the indexes of the groups that each one contains.
    index_cache: Mutex<HashMap<Vec<u32>, Arc<RuleIndex>>>,
}

#[derive(Debug)]
pub(crate) struct DocumentGroup {
    pub(crate) line_range: Range<u32>,
    /// The range of this group's rules in [`Document::rules`].
    rules: Range<u32>,
    has_multiple_agents: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct AgentLine {
    pub(crate) value: Range<u32>,
    pub(crate) line_number: u32,
    token_length: u32,
    name_length: u32,
    pub(crate) group_index: u32,
    /// The 1-based ID of the run of consecutive `User-agent` lines that contains this line. A delay
    /// or signal belongs to the nearest preceding run, and a group may contain several runs.
    pub(crate) run_id: u32,
}

#[derive(Debug)]
pub(crate) struct ExtensionLine {
    pub(crate) kind: ExtensionKind,
    pub(crate) value: Range<u32>,
    pub(crate) line_number: u32,
    pub(crate) run_id: u32,
}

impl Document {
    pub(crate) fn parse(
        file: &Arc<[u8]>,
        reading: Reading,
        lines: impl Iterator<Item = ParsedLine>,
    ) -> Self {
        let mut document = Self {
            file: file.clone(),
            reading,
            groups: Vec::new(),
            agent_lines: Vec::new(),
            rules: Vec::new(),
            extension_lines: Vec::new(),
            index_cache: Mutex::default(),
        };
        let mut run_id = NO_RUN_ID;
        let mut is_after_agent_line = false;
        for line in lines {
            let value = to_u32_range(line.value.clone());
            match line.kind {
                // Blank lines and comments do not end a run.
                LineKind::Blank | LineKind::Comment => continue,
                LineKind::UserAgent { is_group_start, .. } => {
                    if !is_after_agent_line {
                        run_id += 1;
                    }
                    document.add_agent_line(&line, is_group_start, run_id);
                    document.extend_last_group(line.number);
                }
                LineKind::Rule(kind) => {
                    document.rules.push(RuleLine {
                        kind,
                        pattern: value,
                        line_number: line.number,
                    });
                    document.extend_last_group(line.number);
                }
                LineKind::Extension(kind) => {
                    document.extension_lines.push(ExtensionLine {
                        kind,
                        value,
                        line_number: line.number,
                        run_id,
                    });
                    document.extend_last_group(line.number);
                }
                LineKind::Sitemap | LineKind::Unknown | LineKind::Invalid(_) => {}
            }
            is_after_agent_line = matches!(line.kind, LineKind::UserAgent { .. });
        }
        document.agent_lines.sort_unstable_by(|a, b| {
            compare_names(a.get_token(file), b.get_token(file))
                .then_with(|| compare_names(a.get_full_name(file), b.get_full_name(file)))
                .then(a.line_number.cmp(&b.line_number))
        });
        document.rules.shrink_to_fit();
        document
    }

    fn add_agent_line(&mut self, line: &ParsedLine, is_group_start: bool, run_id: u32) {
        match self.groups.last_mut() {
            Some(group) if !is_group_start => group.has_multiple_agents = true,
            _ => self.groups.push(DocumentGroup {
                line_range: Range { start: line.number, end: line.number },
                rules: to_u32_range(self.rules.len()..self.rules.len()),
                has_multiple_agents: false,
            }),
        }
        let value = &self.file[line.value.clone()];
        self.agent_lines.push(AgentLine {
            value: to_u32_range(line.value.clone()),
            line_number: line.number,
            token_length: lines::extract_product_token(value).len() as u32,
            name_length: lines::extract_full_name(value).len() as u32,
            group_index: self.groups.len() as u32 - 1,
            run_id,
        });
    }

    /// Extends the last group to include `line_number` and every rule parsed so far.
    #[inline]
    fn extend_last_group(&mut self, line_number: u32) {
        if let Some(group) = self.groups.last_mut() {
            group.line_range.end = line_number + 1;
            group.rules.end = self.rules.len() as u32;
        }
    }

    /// Returns the `User-agent` lines that match `name`, in unspecified order.
    ///
    /// If `name` is a valid product token, it is compared with each line's token. Any other `name`,
    /// such as `MJ12bot`, is compared with each line's full name.
    pub(crate) fn find_agent_lines(&self, name: &str) -> &[AgentLine] {
        let name = name.as_bytes();
        let token = lines::extract_product_token(name);
        let is_token = token == name;
        // Google's parser compares product tokens only.
        if name.is_empty() || !is_token && self.reading == Reading::Google {
            return &[];
        }
        let compare_to_name = |agent_line: &AgentLine| {
            let token_ordering = compare_names(agent_line.get_token(&self.file), token);
            if is_token {
                return token_ordering;
            }
            token_ordering.then_with(|| compare_names(agent_line.get_full_name(&self.file), name))
        };
        let candidates = &self.agent_lines
            [self.agent_lines.partition_point(|agent_line| compare_to_name(agent_line).is_lt())..];
        &candidates[..candidates.partition_point(|agent_line| compare_to_name(agent_line).is_eq())]
    }

    /// Returns rule indexes that together contain the rules of the groups at `group_indexes`. Each
    /// index is built on first use and cached.
    pub(crate) fn get_or_build_indexes(&self, group_indexes: &[u32]) -> Vec<Arc<RuleIndex>> {
        let mut cache = self.index_cache.lock().unwrap_or_else(PoisonError::into_inner);
        let mut get_or_build_index = |group_indexes: Vec<u32>| {
            cache
                .entry(group_indexes)
                .or_insert_with_key(|group_indexes| self.build_index(group_indexes))
                .clone()
        };
        let mut indexes = Vec::new();
        let mut groups_to_merge = Vec::new();
        for &group_index in group_indexes {
            if self.should_share_index(&self.groups[group_index as usize]) {
                indexes.push(get_or_build_index(vec![group_index]));
            } else {
                groups_to_merge.push(group_index);
            }
        }
        if !groups_to_merge.is_empty() {
            indexes.push(get_or_build_index(groups_to_merge));
        }
        indexes
    }

    fn should_share_index(&self, group: &DocumentGroup) -> bool {
        let rules = &self.rules[to_usize_range(group.rules)];
        let count_pattern_bytes =
            || rules.iter().map(|rule| to_usize_range(rule.pattern).len()).sum::<usize>();
        group.has_multiple_agents
            && (rules.len() > MAX_RULES_TO_COPY
                || count_pattern_bytes() > MAX_PATTERN_BYTES_TO_COPY)
    }

    fn build_index(&self, group_indexes: &[u32]) -> Arc<RuleIndex> {
        let mut rules = Vec::new();
        for &group_index in group_indexes {
            rules.extend_from_slice(
                &self.rules[to_usize_range(self.groups[group_index as usize].rules)],
            );
        }
        Arc::new(RuleIndex::new(self.file.clone(), self.reading, rules))
    }
}

impl AgentLine {
    fn get_token<'a>(&self, file: &'a [u8]) -> &'a [u8] {
        &file[self.value.start as usize..][..self.token_length as usize]
    }

    fn get_full_name<'a>(&self, file: &'a [u8]) -> &'a [u8] {
        &file[self.value.start as usize..][..self.name_length as usize]
    }
}

/// Orders names by length, then case-insensitively by content (RFC 9309 §2.2.1).
fn compare_names(a: &[u8], b: &[u8]) -> Ordering {
    let to_lowercase = u8::to_ascii_lowercase;
    a.len().cmp(&b.len()).then_with(|| a.iter().map(to_lowercase).cmp(b.iter().map(to_lowercase)))
}
