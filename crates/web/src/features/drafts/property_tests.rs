//! Random action sequences in two browser tabs, with deferred and sometimes failing writes.
//!
//! Each edit inserts a unique marker. Every marker must stay reachable: either visible in a tab, or
//! stored in a draft that the draft switcher lists. A marker may be lost only if the user undoes,
//! replaces or deletes it, or closes a tab that warns of unsaved changes.

use std::cell::Cell;
use std::collections::HashSet;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{RngSeed, TestRunner};

use super::{DraftAction, DraftEvent};
use crate::app::Message;
use crate::features::editor::EditorEvent;
use crate::features::examples::{EXAMPLES, ExampleAction};
use crate::features::undo::{UndoAction, UndoDirection};
use crate::storage::{SaveStatus, Snapshot};
use crate::testing::{PageDriver, build_path_list};

const STEPS_PER_SEQUENCE: usize = 30;

#[derive(Clone, Debug)]
struct Step {
    tab_index: usize,
    should_defer_writes: bool,
    operation: Operation,
}

#[derive(Clone, Debug)]
enum Operation {
    Save,
    TypeInEditor,
    TypePath,
    ImportList { path_count: usize },
    OpenFile,
    OpenBaseline,
    Undo,
    Redo,
    OpenExample(usize),
    OpenLink,
    CreateDraft,
    DuplicateDraft,
    OpenDraft(Index),
    DeleteDraft,
    SetStorageFull(bool),
    SyncDraftIndex,
    FlushWrites,
    Reload,
}

impl Operation {
    fn inserts_marker(&self) -> bool {
        use Operation::*;
        matches!(self, TypeInEditor | TypePath | ImportList { .. } | OpenFile | OpenBaseline)
    }

    /// Returns true if the user intends the operation to discard visible input.
    fn is_destructive(&self) -> bool {
        use Operation::*;
        matches!(self, ImportList { .. } | OpenFile | OpenBaseline | Undo | Redo | DeleteDraft)
    }
}

fn generate_step() -> impl Strategy<Value = Step> {
    let operation = prop_oneof![
        5 => Just(Operation::Save),
        2 => Just(Operation::TypeInEditor),
        2 => Just(Operation::TypePath),
        1 => Just(Operation::ImportList { path_count: 1 }),
        1 => Just(Operation::ImportList { path_count: 120 }),
        2 => Just(Operation::OpenFile),
        2 => Just(Operation::OpenBaseline),
        4 => Just(Operation::Undo),
        2 => Just(Operation::Redo),
        2 => (0..EXAMPLES.len()).prop_map(Operation::OpenExample),
        2 => Just(Operation::OpenLink),
        1 => Just(Operation::CreateDraft),
        1 => Just(Operation::DuplicateDraft),
        2 => any::<Index>().prop_map(Operation::OpenDraft),
        1 => Just(Operation::DeleteDraft),
        2 => prop::bool::weighted(1.0 / 3.0).prop_map(Operation::SetStorageFull),
        2 => Just(Operation::SyncDraftIndex),
        2 => Just(Operation::FlushWrites),
        4 => Just(Operation::Reload),
    ];
    (0..2usize, any::<bool>(), operation).prop_map(|(tab_index, should_defer_writes, operation)| {
        Step { tab_index, should_defer_writes, operation }
    })
}

/// Returns the text of the robots.txt, the baseline, the text box and the imported list of `tab`.
fn capture_inputs(tab: &PageDriver) -> [String; 4] {
    let workspace = &tab.page.workspace;
    let baseline = workspace.baseline().map(|source| source.to_editor_text()).unwrap_or_default();
    [
        tab.get_robots_text().into(),
        baseline,
        tab.get_paths_text().into(),
        workspace.rows.get_imported_targets().as_str().into(),
    ]
}

fn parse_markers(text: &str) -> impl Iterator<Item = u32> {
    text.split("mark-").skip(1).filter_map(|rest| rest.split('.').next()?.parse().ok())
}

fn collect_visible_markers(tab: &PageDriver) -> HashSet<u32> {
    parse_markers(&capture_inputs(tab).concat()).collect()
}

/// Returns the markers visible in `tab` or in any draft of its switcher, by opening each draft.
fn collect_reachable_markers(tab: &mut PageDriver) -> HashSet<u32> {
    tab.should_defer_writes = false;
    tab.flush_writes();
    let mut markers = collect_visible_markers(tab);
    tab.dispatch_action(DraftAction::Create);
    tab.sync_draft_index();
    // Collect the keys first, because opening a draft can rename the previous one and reorder them.
    let entries = tab.page.drafts.list_entries();
    let keys = Vec::from_iter(entries.iter().map(|entry| entry.metadata.key.clone()));
    for key in keys {
        tab.dispatch_action(DraftAction::Open(key));
        markers.extend(collect_visible_markers(tab));
    }
    markers
}

/// Runs `operation` in `tab`. An operation that inserts text includes `marker` in it.
fn run_operation(tab: &mut PageDriver, operation: &Operation, marker: &str) {
    let comment = format!("# {marker}");
    match *operation {
        Operation::Save => tab.send_message(Message::Drafts(DraftEvent::SaveRequested)),
        Operation::TypeInEditor => {
            tab.set_robots_text(&format!("{}\n{comment}", tab.get_robots_text()))
        }
        Operation::TypePath => {
            tab.fill_input("paths", &format!("{}\n/{marker}", tab.get_paths_text()))
        }
        Operation::ImportList { path_count } => {
            tab.import_file("urls.txt", format!("/{marker}\n{}", build_path_list(path_count)))
        }
        Operation::OpenFile => tab.send_message(Message::Editor(EditorEvent::FileOpened {
            name: "a".into(),
            bytes: comment.into(),
        })),
        Operation::OpenBaseline => tab.send_message(Message::BaselineOpened(comment.into())),
        Operation::Undo => {
            let inputs_before = capture_inputs(tab);
            if tab.page.history.peek_label(UndoDirection::Undo).is_some() {
                tab.dispatch_action(UndoAction::Undo);
                tab.dispatch_action(UndoAction::Redo);
                assert_eq!(capture_inputs(tab), inputs_before, "redo must invert undo");
                tab.dispatch_action(UndoAction::Undo);
            }
        }
        Operation::Redo => tab.dispatch_action(UndoAction::Redo),
        Operation::OpenExample(index) => tab.dispatch_action(ExampleAction::Open(index)),
        Operation::OpenLink => {
            let snapshot = Snapshot { robots: "# theirs".into(), ..Snapshot::default() };
            tab.send_message(Message::Drafts(DraftEvent::LinkOpened(snapshot.encode())));
        }
        Operation::CreateDraft => tab.dispatch_action(DraftAction::Create),
        Operation::DuplicateDraft => tab.dispatch_action(DraftAction::Duplicate),
        Operation::OpenDraft(index) => {
            let entries = tab.page.drafts.list_entries();
            if !entries.is_empty() {
                let key = index.get(&entries).metadata.key.clone();
                tab.dispatch_action(DraftAction::Open(key));
            }
        }
        Operation::DeleteDraft => tab.dispatch_action(DraftAction::Delete),
        Operation::SetStorageFull(is_full) => tab.store.borrow_mut().is_full = is_full,
        Operation::SyncDraftIndex => tab.sync_draft_index(),
        Operation::FlushWrites => tab.flush_writes(),
        Operation::Reload => {
            tab.sync_draft_index();
            tab.send_message(Message::Drafts(DraftEvent::SaveRequested));
            tab.flush_writes();
            let drafts = &tab.page.drafts;
            // Reload only if the page shows no warning about unsaved changes.
            if drafts.get_save_status() != SaveStatus::Failed
                && drafts.count_unsaved_closed_drafts() == 0
            {
                *tab = tab.reload_page();
            }
        }
    }
}

/// Runs `steps` and returns the markers that must be reachable, and those that are.
fn run_sequence(steps: &[Step]) -> (HashSet<u32>, HashSet<u32>) {
    let first_tab = PageDriver::new();
    let mut tabs = [first_tab.open_new_tab(), first_tab];
    let mut expected_markers = HashSet::new();
    for (marker_id, Step { tab_index, should_defer_writes, operation }) in (0..).zip(steps) {
        let tab = &mut tabs[*tab_index];
        tab.should_defer_writes = *should_defer_writes;
        let markers_before = collect_visible_markers(tab);
        run_operation(tab, operation, &format!("mark-{marker_id}."));
        if operation.inserts_marker() {
            expected_markers.insert(marker_id);
        }
        if operation.is_destructive() {
            let discarded_markers = &markers_before - &collect_visible_markers(tab);
            expected_markers = &expected_markers - &discarded_markers;
        }
    }
    (expected_markers, tabs.iter_mut().flat_map(collect_reachable_markers).collect())
}

#[test]
fn random_actions_lose_no_input_and_redo_inverts_undo() {
    check_random_sequences(300);
}

#[test]
#[ignore = "slow: runs 2,000 sequences"]
fn slow_random_actions_lose_no_input() {
    check_random_sequences(2000);
}

fn check_random_sequences(sequence_count: u32) {
    let config = ProptestConfig {
        cases: sequence_count,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    // Each step is optional, so that shrinking can remove it from a failing sequence.
    let step = prop::option::weighted(0.999, generate_step());
    let sequences = prop::collection::vec(step, STEPS_PER_SEQUENCE);
    let checked_marker_count = Cell::new(0);
    let result = TestRunner::new(config).run(&sequences, |steps| {
        let (expected_markers, reachable_markers) =
            run_sequence(&Vec::from_iter(steps.into_iter().flatten()));
        prop_assert_eq!(&expected_markers - &reachable_markers, HashSet::new());
        checked_marker_count.update(|count| count + expected_markers.len());
        Ok(())
    });
    result.unwrap();
    let marker_count = checked_marker_count.get();
    assert!(marker_count > 3 * sequence_count as usize, "only {marker_count} markers were checked");
}
