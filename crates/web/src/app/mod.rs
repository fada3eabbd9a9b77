//! The update loop: the page's state, its messages and effects, and the registry through which
//! features add tabs, regions, actions, inputs and jobs.

mod controls;
mod effect;
mod jobs;
mod message;
mod page;
mod regions;
mod registry;
mod shell;
mod startup;
#[cfg(test)]
mod tests;

pub(crate) use self::controls::{Action, EncodedAction, Input};
pub(crate) use self::effect::Effect;
pub(crate) use self::jobs::start_next_jobs;
pub(crate) use self::message::Message;
pub(crate) use self::page::{Page, TaskProgress};
pub(crate) use self::regions::{Layout, Panel, Region, Tab};
pub(crate) use self::registry::{REGISTRY, Registry};
pub(crate) use self::shell::{ShellAction, get_tab_for_key};
pub(crate) use self::startup::{InitialInput, InitialStorage, initialize_page};
