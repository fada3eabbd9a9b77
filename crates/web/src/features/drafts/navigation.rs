//! Navigation between drafts, examples and share links. The previous draft is saved, not replaced.

use std::mem::take;
use std::rc::Rc;

use robots_tester_text::truncate_with_ellipsis;

use super::contents;
use crate::app::{Effect, Page};
use crate::features::examples::{self, EXAMPLES, is_example_file};
use crate::features::logs;
use crate::features::undo::UndoHistory;
use crate::storage::{
    Draft, DraftContents, DraftKind, DraftRecord, LegacyDraft, Snapshot, SnapshotError, VersionKey,
};
use crate::workspace::ImportedList;

/// Opens `draft` with `snapshot` and `list` as its contents. Leaves `page` unchanged on error.
fn switch_draft(
    page: &mut Page,
    draft: Draft,
    snapshot: Snapshot,
    list: Rc<ImportedList>,
) -> Result<(), SnapshotError> {
    let old_contents = contents::capture_draft(page);
    let missing_list_name =
        Some(snapshot.list_name.clone()).filter(|name| !name.is_empty() && list.targets.is_empty());
    let is_leaving_example = is_example_file(&page.workspace);
    contents::restore_snapshot(page, snapshot, list)?;

    // Remove the fragment, so that a reload does not reopen the share link that the user has
    // closed.
    if page.drafts.open_draft.kind == DraftKind::Link && draft.kind != DraftKind::Link {
        page.effects.push(Effect::RemoveUrlFragment);
    }
    page.effects.extend(draft.get_latest_version().cloned().map(Effect::SetSessionDraft));
    let is_reopening_previous =
        draft.iter_keys().any(|key| Some(key) == page.drafts.previous_key.as_ref());
    // An example with edited paths is also a draft, but it must not become the previous draft.
    let preserved_previous_key =
        page.drafts.previous_key.clone().filter(|_| is_leaving_example && !is_reopening_previous);
    let is_leaving_draft =
        page.drafts.open_draft.kind == DraftKind::User && preserved_previous_key.is_none();
    page.drafts.switch_to(draft, old_contents, &mut page.effects);
    if preserved_previous_key.is_some() {
        page.drafts.previous_key = preserved_previous_key;
    }

    // Preserve the previous draft's undo history, so that it survives viewing another draft.
    let history = if is_reopening_previous {
        take(&mut page.previous_draft_history)
    } else {
        UndoHistory::default()
    };
    let old_history = std::mem::replace(&mut page.history, history);
    if is_leaving_draft {
        page.previous_draft_history = old_history;
    }
    page.reset_draft_state();
    // A log belongs to one site, so close it with its draft. Retain it when leaving an example,
    // because the user may have opened the log before that site's robots.txt.
    if is_leaving_draft {
        logs::close_log(page);
    }
    if let Some(import) = page.import.take() {
        page.notice.show_error(format!(
            "{} was not imported, as you left its draft.",
            import.format_name()
        ));
    }
    if let Some(name) = missing_list_name {
        page.notice.show_error(format!(
            "{} was not kept with the draft. Import it again.",
            truncate_with_ellipsis(&name)
        ));
    }
    Ok(())
}

/// Opens `draft` from a `snapshot` that embeds its imported list.
fn open_snapshot(
    page: &mut Page,
    draft: Draft,
    mut snapshot: Snapshot,
) -> Result<(), SnapshotError> {
    let list = snapshot.take_list();
    switch_draft(page, draft, snapshot, list)
}

/// Opens `draft` with `contents` that were loaded before and are therefore within the size limits.
fn reopen_draft(page: &mut Page, draft: Draft, contents: DraftContents) {
    switch_draft(page, draft, contents.snapshot, contents.list)
        .expect("contents that were loaded before must be within the size limits");
}

fn report_open_error(page: &mut Page, subject: &str, result: Result<(), SnapshotError>) {
    if let Err(error) = result {
        page.notice.show_error(format!("{subject} was not opened: {error}."));
    }
}

/// Builds a snapshot of `robots` and `paths` that inherits the workspace's agents and reading.
fn build_snapshot_with_current_agents(page: &Page, robots: &str, paths: &str) -> Snapshot {
    Snapshot {
        robots: robots.into(),
        paths: paths.into(),
        agents: page.workspace.agents.clone(),
        custom_agent: page.workspace.custom_agent.clone(),
        reading: page.workspace.reading(),
        ..Snapshot::default()
    }
}

pub(crate) fn open_first_example(page: &mut Page) {
    let result = open_snapshot(
        page,
        Draft::with_kind(DraftKind::Example),
        examples::build_default_snapshot(),
    );
    report_open_error(page, "The example", result);
}

pub(crate) fn open_example(page: &mut Page, index: usize) {
    let Some(example) = EXAMPLES.get(index) else { return };
    let snapshot = build_snapshot_with_current_agents(page, example.robots, example.paths());
    let result = open_snapshot(page, Draft::with_kind(DraftKind::Example), snapshot);
    report_open_error(page, "The example", result);
}

/// Opens a blank draft, which is not saved until its first edit.
pub(super) fn open_blank_draft(page: &mut Page) {
    let result = open_snapshot(
        page,
        Draft::with_kind(DraftKind::Blank),
        build_snapshot_with_current_agents(page, "", ""),
    );
    report_open_error(page, "The draft", result);
}

/// Opens the share link whose URL fragment, without the `#`, is `fragment`.
pub(crate) fn open_link(page: &mut Page, fragment: &str) {
    let result = Snapshot::decode(fragment)
        .and_then(|snapshot| open_snapshot(page, Draft::with_kind(DraftKind::Link), snapshot));
    if result.is_err() {
        page.effects.push(Effect::RemoveUrlFragment);
    }
    report_open_error(page, "The link", result);
}

/// Closes the open share link, if any, and opens the previous draft or else the first example.
pub(super) fn close_link(page: &mut Page) {
    if page.drafts.open_draft.kind != DraftKind::Link {
        return;
    }
    match page.drafts.find_previous_draft() {
        Some(metadata) => open_draft(page, metadata.key.clone()),
        None => open_first_example(page),
    }
}

pub(super) fn open_draft_file(page: &mut Page, name: &str, bytes: &[u8]) {
    let result = Snapshot::from_draft_file(bytes)
        .and_then(|snapshot| open_snapshot(page, Draft::new(snapshot.name.clone()), snapshot));
    report_open_error(page, name, result);
}

/// Opens `legacy_draft` as a new draft. Its local storage entries remain until that is saved.
pub(crate) fn migrate_legacy_draft(page: &mut Page, legacy_draft: &LegacyDraft) {
    let mut draft = Draft::new(String::new());
    draft.is_migrating = true;
    let result =
        legacy_draft.decode_snapshot().and_then(|snapshot| open_snapshot(page, draft, snapshot));
    report_open_error(page, "Your earlier draft", result);
}

pub(super) fn open_draft(page: &mut Page, key: VersionKey) {
    match page.drafts.take_closed_draft(&key) {
        Some((draft, contents)) => reopen_draft(page, draft, contents),
        None => page.effects.push(Effect::LoadDraft(key)),
    }
}

pub(crate) fn open_record(page: &mut Page, DraftRecord { metadata, body, list }: DraftRecord) {
    // Ignore a repeated request, as from a double click, because the open draft may have newer
    // edits.
    if page.drafts.open_draft.iter_keys().any(|key| *key == metadata.key) {
        return;
    }
    let subject = format!("The draft “{}”", truncate_with_ellipsis(&metadata.name));
    let result = Snapshot::from_draft_file(&body).and_then(|snapshot| {
        let list = list
            .map_or(Ok(Snapshot::default()), |list| Snapshot::from_draft_file(&list))?
            .take_list();
        switch_draft(
            page,
            Draft::from_stored_version(metadata, snapshot.name.clone(), &list),
            snapshot,
            list,
        )
    });
    report_open_error(page, &subject, result);
}

pub(crate) fn duplicate_draft(page: &mut Page) {
    let contents = contents::capture_draft(page);
    reopen_draft(page, Draft::new(contents.snapshot.name.clone()), contents);
    page.notice.show("You are now in the copy.".into());
}

pub(super) fn delete_draft(page: &mut Page) {
    page.drafts.delete_open_draft(contents::capture_draft(page), &mut page.effects);
    open_first_example(page);
    page.notice.show("Deleted the draft. Undo brings it back.".into());
}

pub(crate) fn restore_deleted_draft(page: &mut Page) {
    if let Some(contents) = page.drafts.deleted_drafts.pop() {
        reopen_draft(page, Draft::new(contents.snapshot.name.clone()), contents);
    }
}

pub(super) fn delete_all_drafts(page: &mut Page) {
    page.drafts.delete_all(&mut page.effects);
    open_first_example(page);
}
