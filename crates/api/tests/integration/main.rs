//! Tests of the operations, through their public interface.

mod agents;
mod crawlers;
mod diff;
mod expectations;
mod explanations;
mod lint;
mod previews;
