//! Markup and view state that several features share. maud escapes every interpolated value.

mod async_result;
mod change_list;
mod file_picker;
mod inline;
mod notice;
mod pagination;

pub(crate) use self::async_result::{AsyncResult, render_stale_indicator};
pub(crate) use self::change_list::{EditorSide, render_change_list};
pub(crate) use self::file_picker::{DropZone, FilePicker, classify_dropped_file};
pub(crate) use self::inline::{
    get_verdict_class, render_crawler_names, render_example_path, render_line_link,
    render_rich_text, render_rich_text_without_links, render_untested_count,
};
pub(crate) use self::notice::NoticeState;
pub(crate) use self::pagination::{ListLimits, PaginatedList, render_show_more_button};
