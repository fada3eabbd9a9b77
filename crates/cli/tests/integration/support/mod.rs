//! Helpers that the test modules share.

mod api_server;
mod assertions;
mod command;
mod files;
mod mock_site;

pub(crate) use self::api_server::*;
pub(crate) use self::assertions::*;
pub(crate) use self::command::*;
pub(crate) use self::files::*;
pub(crate) use self::mock_site::*;
