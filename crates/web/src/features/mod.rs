//! The page's features, one per directory.

pub(crate) mod access;
pub(crate) mod columns;
pub(crate) mod compare;
pub(crate) mod drafts;
pub(crate) mod editor;
pub(crate) mod examples;
pub(crate) mod expectations;
pub(crate) mod explanation;
pub(crate) mod export;
pub(crate) mod fetch_status;
pub(crate) mod grid;
pub(crate) mod logs;
pub(crate) mod preview;
pub(crate) mod problems;
pub(crate) mod quick_fixes;
pub(crate) mod report;
pub(crate) mod rules;
pub(crate) mod share;
pub(crate) mod summary;
pub(crate) mod undo;
pub(crate) mod url_list;

use crate::app::Registry;

/// Registers every feature. Tabs are displayed in this order.
pub(crate) fn register_all(registry: &mut impl Registry) {
    editor::register(registry);
    examples::register(registry);
    drafts::register(registry);
    share::register(registry);
    undo::register(registry);
    summary::register(registry);
    preview::register(registry);

    // The Test tab and the features inside its panel.
    grid::register(registry);
    url_list::register(registry);
    columns::register(registry);
    expectations::register(registry);
    export::register(registry);
    explanation::register(registry);
    quick_fixes::register(registry);
    report::register(registry);

    // The other tabs.
    rules::register(registry);
    problems::register(registry);
    access::register(registry);
    compare::register(registry);
    logs::register(registry);
    fetch_status::register(registry);
}
