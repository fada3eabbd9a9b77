//! Test doubles that run the whole page natively. Each feature's `tests.rs` uses them to send
//! messages and assert on the markup and effects.

mod driver;
mod mock_store;

pub(crate) use self::driver::{PAGE_URL, PageDriver, build_path_list, select_all};
pub(crate) use self::mock_store::SharedStore;
