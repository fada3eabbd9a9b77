//! File picking, drag and drop, and downloads.

use gloo_file::futures::read_as_bytes;
use gloo_file::{Blob, ObjectUrl};
use gloo_timers::callback::Timeout;
use gloo_utils::document;
use robots_tester_core::limits;
use robots_tester_url_lists::{DetectedContent, SAMPLE_BYTES};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{File, FileList, HtmlElement};

use super::dom;
use super::queue::send_message;
use crate::app::Message;
use crate::components::{DropZone, FilePicker, classify_dropped_file};
use crate::features::drafts::DraftEvent;
use crate::features::editor::EditorEvent;
use crate::features::logs::LogEvent;
use crate::features::url_list::ReplaceScope;
use crate::storage::{DRAFT_FILE_LIMIT, DRAFT_MAGIC};
use crate::workspace::ListFile;

/// Delay before a download's object URL is revoked, which gives the browser time to start reading.
const OBJECT_URL_LIFETIME_MS: u32 = 60_000;

pub(super) fn open_file_picker(picker: FilePicker) {
    // Defer the click, because a synchronous one would re-enter the running click listener.
    Timeout::new(0, move || dom::get_element(picker.into()).click()).forget();
}

pub(super) fn collect_files(file_list: Option<FileList>) -> Vec<File> {
    let Some(file_list) = file_list else { return Vec::new() };
    (0..file_list.length()).filter_map(|index| file_list.get(index)).collect()
}

/// Opens `files` as the kind of input that `picker` selects.
pub(super) fn open_files(files: Vec<File>, picker: FilePicker) {
    if files.is_empty() {
        return;
    }
    let to_list_files =
        |files: Vec<File>| files.into_iter().map(ListFile::from_picked_file).collect();
    match picker {
        FilePicker::List => {
            send_message(Message::Import(to_list_files(files), ReplaceScope::AllRows))
        }
        FilePicker::Logs => send_message(Message::Logs(LogEvent::LogsOpened(to_list_files(files)))),
        _ => files.into_iter().for_each(|file| read_and_open_file(file, picker)),
    }
}

/// Classifies each of `files` by its first bytes and by `zone`, then opens it.
pub(super) fn open_dropped_files(files: Vec<File>, zone: DropZone) {
    spawn_local(async move {
        let mut list_files = Vec::new();
        let mut log_files = Vec::new();
        let mut other_files = Vec::new();
        for file in files {
            let prefix_blob = Blob::from(file.clone()).slice(0, SAMPLE_BYTES as u64);
            // An unreadable file, such as a directory, goes to the list parser, which reports the
            // error.
            let prefix = read_as_bytes(&prefix_blob).await;
            if prefix.as_ref().is_ok_and(|prefix| prefix.starts_with(DRAFT_MAGIC.as_bytes())) {
                read_and_open_file(file, FilePicker::Draft);
                continue;
            }
            let content = prefix
                .map_or(DetectedContent::ListInput, |prefix| DetectedContent::from_prefix(&prefix));
            match classify_dropped_file(content, zone) {
                FilePicker::List => list_files.push(file),
                FilePicker::Logs => log_files.push(file),
                picker => other_files.push((file, picker)),
            }
        }
        if let [(first_file, _), (second_file, _), ..] = &other_files[..] {
            let (first_name, second_name) = (first_file.name(), second_file.name());
            return send_message(Message::Failed(format!(
                "Nothing was opened, as {first_name} and {second_name} could each be the \
                 robots.txt. Drop one on the editor and, to compare them, the other on Compare."
            )));
        }
        if let Some((file, picker)) = other_files.pop() {
            read_and_open_file(file, picker);
        }
        // A gzipped file dropped together with a log is probably a rotated log.
        if !log_files.is_empty() {
            log_files.extend(list_files.extract_if(.., |file| {
                file.name().ends_with(".gz") && !file.name().contains(".xml")
            }));
        }
        open_files(list_files, FilePicker::List);
        open_files(log_files, FilePicker::Logs);
    });
}

/// Reads `file` into memory and opens it as the robots.txt, the baseline, a draft or an IP range
/// list, according to `picker`. A file that starts with `DRAFT_MAGIC` always opens as a draft.
fn read_and_open_file(file: File, picker: FilePicker) {
    let file_name = file.name();
    let limit = if picker == FilePicker::Draft { &DRAFT_FILE_LIMIT } else { &limits::ROBOTS };
    if let Err(error) = limit.check(file.size() as usize) {
        return send_message(Message::Failed(format!("{file_name} was not opened: {error}.")));
    }
    let blob = Blob::from(file);
    spawn_local(async move {
        send_message(match read_as_bytes(&blob).await {
            Ok(bytes)
                if picker == FilePicker::Draft || bytes.starts_with(DRAFT_MAGIC.as_bytes()) =>
            {
                Message::Drafts(DraftEvent::FileOpened { name: file_name, bytes })
            }
            Ok(bytes) if picker == FilePicker::Ranges => {
                Message::Logs(LogEvent::RangesOpened { name: file_name, bytes })
            }
            Ok(bytes) if picker == FilePicker::Baseline => Message::BaselineOpened(bytes),
            Ok(bytes) => Message::Editor(EditorEvent::FileOpened { name: file_name, bytes }),
            Err(_) => Message::Failed(format!("{file_name} could not be read. Is it a folder?")),
        });
    });
}

pub(super) fn download_blob(file_name: &str, blob: Blob) {
    let url = ObjectUrl::from(blob);
    let link: HtmlElement =
        document().create_element("a").expect("failed to create an `a` element").unchecked_into();
    dom::set_attribute(&link, "href", Some(&url));
    dom::set_attribute(&link, "download", Some(file_name));
    link.click();
    Timeout::new(OBJECT_URL_LIFETIME_MS, move || drop(url)).forget();
}
