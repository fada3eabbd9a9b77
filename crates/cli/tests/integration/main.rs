//! Tests of the `robots-tester` binary, with one module for each subcommand or topic.
//!
//! Tests of very large inputs are ignored by default, and their names start with `slow_`.

#![cfg(unix)]

mod ai;
mod check;
mod diff;
mod docs;
mod escaping;
mod expectations;
mod help;
mod limits;
mod lint;
mod live_sites;
mod logs;
mod multiple_files;
mod parse;
mod policy;
mod report;
mod serve;
mod suggest;
mod support;
