// Patches a region's DOM in place. Most of a region is unchanged after a keystroke or a scroll, and an unchanged
// element needs no new style or layout, and retains its focus, scroll position and selection.

import morphdom from "morphdom";

const TEXT_BOX_SELECTOR = "textarea, input:is([type=text], [type=search], [type=date])";

function isTextBox(element: Element): element is HTMLInputElement | HTMLTextAreaElement {
  return element.matches(TEXT_BOX_SELECTOR);
}

/** Copies the state that only the user changes from `current` to `next`, so that morphdom does not reset it. */
function preserveUserState(current: HTMLElement, next: HTMLElement): void {
  if (current instanceof HTMLDetailsElement && next instanceof HTMLDetailsElement) {
    // Elements with no ID are matched by position, so a different summary means a different list item.
    next.open = current.open && current.firstElementChild?.textContent === next.firstElementChild?.textContent;
  } else if (isTextBox(current) && isTextBox(next) && current.defaultValue === next.defaultValue) {
    next.value = current.value;
  }
}

/**
 * Sets every dropdown, checkbox and radio button in `element` to the state in its attributes. The user's change to a
 * control does not alter its attributes, so a control whose change was rejected compares equal and is not patched.
 */
function syncSelectionControls(element: HTMLElement): void {
  for (const select of element.querySelectorAll("select")) {
    const selectedIndex = [...select.options].findIndex((option) => option.defaultSelected);
    select.selectedIndex = Math.max(selectedIndex, 0);
  }
  for (const input of element.querySelectorAll("input")) input.checked = input.defaultChecked;
}

/** Updates the children of `element` to match `markup`. Elements with an ID are matched by it. */
export function patch(element: HTMLElement, markup: string): void {
  const target = document.createElement(element.tagName);
  target.innerHTML = markup;
  // Remove the rows that have scrolled out of view first. Otherwise morphdom would move every other row past them.
  const targetIds = new Set([...target.children].map(({ id }) => id));
  for (const child of [...element.children]) if (!targetIds.has(child.id)) child.remove();
  morphdom(element, target, {
    childrenOnly: true,
    onBeforeElUpdated: (current, next) => {
      if (current.isEqualNode(next)) return false;
      preserveUserState(current, next);
      return true;
    },
  });
  syncSelectionControls(element);
}
