//! Undo and redo within one draft. Each step records one action and stores only the workspace part
//! that the action changed.

use std::collections::HashSet;
use std::mem::discriminant;
use std::rc::Rc;

use robots_tester_batch::expectations::ExpectationSet;

use crate::workspace::{RobotsSource, TargetRows, Workspace};

const MAX_UNDO_STEPS: usize = 30;
/// Maximum number of undo steps that store rows, each of which can hold a million URLs.
const MAX_UNDO_STEPS_WITH_ROWS: usize = 5;

/// A part of the workspace that an action replaces as a unit.
#[derive(Clone)]
pub(crate) enum WorkspacePart {
    Source(RobotsSource),
    Baseline(Option<RobotsSource>),
    Rows(Box<TargetRows>),
    Expectations(Rc<ExpectationSet>),
}

struct UndoStep {
    /// The action's name in "Undo" and "Redo" messages, such as `the fix`.
    label: String,
    /// The value that applying this step writes to the workspace.
    restored_state: WorkspacePart,
    /// The part's value when the step was recorded. Any later difference comes from typing.
    expected_state: WorkspacePart,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UndoDirection {
    Undo,
    Redo,
}

#[derive(Default)]
pub(crate) struct UndoHistory {
    undo_stack: Vec<UndoStep>,
    redo_stack: Vec<UndoStep>,
}

impl UndoHistory {
    /// Records an undo step named `label`. Call this before writing `new_state` to `workspace`.
    pub(crate) fn record_step(
        &mut self,
        label: String,
        new_state: &WorkspacePart,
        workspace: &Workspace,
    ) {
        // Parts are independent, so redo steps for the other parts remain valid.
        self.redo_stack
            .retain(|step| discriminant(&step.restored_state) != discriminant(new_state));
        self.undo_stack.push(UndoStep {
            label,
            restored_state: new_state.capture_from(workspace),
            expected_state: new_state.clone(),
        });

        let has_rows = |step: &UndoStep| matches!(step.restored_state, WorkspacePart::Rows(_));
        if self.undo_stack.iter().filter(|step| has_rows(step)).count() > MAX_UNDO_STEPS_WITH_ROWS
            && let Some(oldest_index) = self.undo_stack.iter().position(has_rows)
        {
            self.undo_stack.remove(oldest_index);
        }
        self.undo_stack.drain(..self.undo_stack.len().saturating_sub(MAX_UNDO_STEPS));
    }

    /// Returns the label of the next step in `direction`, or `None` if that stack is empty.
    pub(crate) fn peek_label(&self, direction: UndoDirection) -> Option<&str> {
        let steps =
            if direction == UndoDirection::Undo { &self.undo_stack } else { &self.redo_stack };
        steps.last().map(|step| step.label.as_str())
    }

    /// Moves the next step in `direction` to the opposite stack. Returns its label and the value
    /// that the caller must write to `workspace`, or `None` if there is no step.
    pub(crate) fn pop_step(
        &mut self,
        direction: UndoDirection,
        workspace: &Workspace,
    ) -> Option<(String, WorkspacePart)> {
        let (source_stack, destination_stack) = match direction {
            UndoDirection::Undo => (&mut self.undo_stack, &mut self.redo_stack),
            UndoDirection::Redo => (&mut self.redo_stack, &mut self.undo_stack),
        };
        let step = source_stack.pop()?;
        let current_state = step.restored_state.capture_from(workspace);
        let (label, restored_state) = match (&step.restored_state, &step.expected_state) {
            (WorkspacePart::Rows(restored_rows), WorkspacePart::Rows(expected_rows)) => (
                step.label,
                WorkspacePart::Rows(
                    merge_typed_lines(restored_rows, expected_rows, &workspace.rows).into(),
                ),
            ),
            // Text typed into a robots.txt after the step cannot be merged, so undo it first as a
            // separate step.
            _ if direction == UndoDirection::Undo
                && current_state.get_robots_bytes() != step.expected_state.get_robots_bytes() =>
            {
                let state_before_typing = step.expected_state.clone();
                source_stack.push(step);
                ("the typing".to_owned(), state_before_typing)
            }
            _ => (step.label, step.restored_state),
        };
        destination_stack.push(UndoStep {
            label: label.clone(),
            restored_state: current_state,
            expected_state: restored_state.clone(),
        });
        Some((label, restored_state))
    }

    /// Synchronises this history with the editor's built-in undo. If `text` equals the file that
    /// the latest `Source` step restores, moves that step to the redo stack and returns the file
    /// with its original bytes. Otherwise returns `None`.
    pub(crate) fn pop_step_undone_by_editor(
        &mut self,
        text: &str,
        workspace: &Workspace,
    ) -> Option<WorkspacePart> {
        let step_index = self
            .undo_stack
            .iter()
            .rposition(|step| matches!(step.restored_state, WorkspacePart::Source(_)))?;
        let restored_state = &self.undo_stack[step_index].restored_state;
        if !matches!(restored_state, WorkspacePart::Source(file) if file.to_editor_text() == text) {
            return None;
        }
        let UndoStep { label, restored_state, .. } = self.undo_stack.remove(step_index);
        self.redo_stack.push(UndoStep {
            label,
            restored_state: restored_state.capture_from(workspace),
            expected_state: restored_state.clone(),
        });
        Some(restored_state)
    }
}

impl WorkspacePart {
    /// Returns the current value in `workspace` of the same part as `self`.
    fn capture_from(&self, workspace: &Workspace) -> Self {
        match self {
            Self::Source(_) => Self::Source(workspace.source().clone()),
            Self::Baseline(_) => Self::Baseline(workspace.baseline().cloned()),
            Self::Expectations(_) => Self::Expectations(workspace.expectations.clone()),
            Self::Rows(_) => Self::Rows(workspace.rows.clone().into()),
        }
    }

    /// Returns the robots.txt bytes of a source or baseline, or `None` if the part holds no file.
    fn get_robots_bytes(&self) -> Option<&[u8]> {
        match self {
            Self::Source(source) | Self::Baseline(Some(source)) => Some(source.robots.bytes()),
            Self::Baseline(None) | Self::Rows(_) | Self::Expectations(_) => None,
        }
    }
}

/// Returns `restored_rows` plus the non-blank text box lines of `current_rows` that are in neither
/// `expected_rows` nor `restored_rows`.
fn merge_typed_lines(
    restored_rows: &TargetRows,
    expected_rows: &TargetRows,
    current_rows: &TargetRows,
) -> TargetRows {
    let known_lines: HashSet<&str> =
        expected_rows.text().lines().chain(restored_rows.text().lines()).collect();
    let is_new = |line: &&str| !line.trim().is_empty() && !known_lines.contains(line);
    let typed_lines: Vec<&str> = current_rows.text().lines().filter(is_new).collect();
    let mut rows = restored_rows.clone();
    if !typed_lines.is_empty() {
        rows.set_text(
            format!("{}\n{}", restored_rows.text().trim_end(), typed_lines.join("\n"))
                .trim_start()
                .into(),
        );
    }
    rows
}
