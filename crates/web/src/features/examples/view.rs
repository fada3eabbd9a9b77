//! The buttons and the link that open an example.

use maud::{Html, html};

use super::{EXAMPLES, ExampleAction, GUIDE_EXAMPLE_INDEX};
use crate::app::Action;
use crate::workspace::Workspace;

pub(super) fn render_examples(workspace: &Workspace) -> Html {
    html! {
        @for (index, example) in EXAMPLES.iter().enumerate() {
            button.chip.current[example.robots.as_bytes() == workspace.robots().bytes()]
                id={ "example-" (index) } data-do=(ExampleAction::Open(index).encode()) {
                (example.title)
            }
        }
    }
}

pub(super) fn render_guide_link() -> Html {
    html! {
        a href="#top" data-do=(ExampleAction::Open(GUIDE_EXAMPLE_INDEX).encode()) {
            "refuse training and still permit assistants"
        }
    }
}
