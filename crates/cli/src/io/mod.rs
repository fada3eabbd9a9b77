//! File and terminal I/O that several subcommands share.

pub(crate) mod atomic_write;
pub(crate) mod batch;
pub(crate) mod input;
pub(crate) mod output;
pub(crate) mod url_lists;
