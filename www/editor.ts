// A wrapper around CodeMirror. It does not parse the robots.txt: Rust computes the decorations and completions.

import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory, redo, undo } from "@codemirror/commands";
import { openSearchPanel, search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import { decorationExtension, setDecorations, type LineDecorations } from "./decorations.ts";

/** The signature of `get_completions` in crates/web/src/features/editor/completion.rs. */
type Completer = (textBefore: string, textAfter: string) => { prefixLength: number; options: Completion[] };

/** Handles a multi-line `insertText` event, as from dictation, for which a browser's default takes quadratic time. */
function insertLines({ inputType, data }: InputEvent, { state, dispatch }: EditorView): boolean {
  if (inputType !== "insertText" || !data?.includes("\n")) return false;
  dispatch(state.replaceSelection(data), { userEvent: "input.paste", scrollIntoView: true });
  return true;
}

/** Returns the change from `oldText` to `text` without their common prefix and suffix, which preserves the cursor. */
function computeChange(oldText: string, text: string): { from: number; to: number; insert: string } {
  const maxLength = Math.min(oldText.length, text.length);
  let prefixLength = 0;
  while (prefixLength < maxLength && oldText[prefixLength] === text[prefixLength]) prefixLength++;
  let suffixLength = 0;
  while (prefixLength + suffixLength < maxLength && oldText.at(-1 - suffixLength) === text.at(-1 - suffixLength))
    suffixLength++;
  return {
    from: prefixLength,
    to: oldText.length - suffixLength,
    insert: text.slice(prefixLength, text.length - suffixLength),
  };
}

/** Fires `editor-edit`, `editor-undo` and `editor-scroll` on `parent`. */
export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;
  /** True while Rust changes the text, so that the change fires no edit event. */
  private isApplyingExternalChange = false;
  private completer?: Completer;

  constructor(private readonly parent: HTMLElement) {
    this.extensions = [
      decorationExtension,
      lineNumbers(),
      history(),
      highlightSpecialChars({ addSpecialChars: /[\u00a0\u2060]/ }),
      search({ top: true }),
      autocompletion({ override: [this.getCompletions.bind(this)], icons: false }),
      keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...searchKeymap, ...historyKeymap]),
      EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
      EditorView.domEventHandlers({ beforeinput: insertLines }),
      EditorView.contentAttributes.of({ "aria-label": "robots.txt", tabindex: "0" }),
      EditorView.updateListener.of((update) => this.handleUpdate(update)),
    ];
    this.view = new EditorView({ parent, state: EditorState.create({ extensions: this.extensions }) });
  }

  private getCompletions({ state, pos, explicit }: CompletionContext): CompletionResult | null {
    const { from, to } = state.doc.lineAt(pos);
    const completions = this.completer?.(state.sliceDoc(from, pos), state.sliceDoc(pos, to));
    if (!completions || (completions.prefixLength === 0 && !explicit)) return null;
    return { from: pos - completions.prefixLength, options: completions.options, filter: false };
  }

  setCompleter(completer: Completer): void {
    this.completer = completer;
  }

  private handleUpdate({ transactions, viewportChanged }: ViewUpdate): void {
    const edit = transactions.find((transaction) => transaction.docChanged && !this.isApplyingExternalChange);
    if (edit) this.dispatchDeferredEvent(edit.isUserEvent("undo") ? "editor-undo" : "editor-edit");
    else if (viewportChanged) this.dispatchDeferredEvent("editor-scroll");
  }

  private dispatchDeferredEvent(eventType: string): void {
    // Listeners dispatch to the editor, which is not allowed until the current update has ended.
    queueMicrotask(() => this.parent.dispatchEvent(new Event(eventType)));
  }

  getBytes(): Uint8Array {
    return new TextEncoder().encode(this.view.state.doc.toString());
  }

  /** Replaces the document with `text` and clears the undo history. */
  resetText(text: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
    this.view.scrollDOM.scrollTo(0, 0);
  }

  /** Sets the document to `text` as one undo step, or by the editor's own undo or redo if either produces `text`. */
  setText(text: string): void {
    const oldText = this.view.state.doc.toString();
    if (text === oldText) return;
    const { state } = this.view;
    let transaction = state.update({ changes: computeChange(oldText, text), annotations: isolateHistory.of("full") });
    for (const command of [undo, redo]) {
      command({ state, dispatch: (candidate) => candidate.newDoc.toString() === text && (transaction = candidate) });
    }
    this.isApplyingExternalChange = true;
    this.view.dispatch(transaction);
    this.isApplyingExternalChange = false;
  }

  focus(): void {
    this.view.focus();
  }

  getFirstVisibleLine(): number {
    return this.view.state.doc.lineAt(this.view.viewport.from).number;
  }

  getLastVisibleLine(): number {
    return this.view.state.doc.lineAt(this.view.viewport.to).number;
  }

  setDecorations(lines: LineDecorations[]): void {
    setDecorations(this.view, lines);
  }

  openSearch(): void {
    openSearchPanel(this.view);
  }

  /** Scrolls to the 1-based `lineNumber`. If `shouldFocus` is false, only the editor scrolls, and not the window. */
  revealLine(lineNumber: number, shouldFocus: boolean): void {
    const { view } = this;
    const { from } = view.state.doc.line(Math.min(lineNumber, view.state.doc.lines));
    if (shouldFocus) {
      view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { yMargin: 80 }) });
      view.focus();
      return;
    }
    const { top, bottom } = view.lineBlockAt(from);
    const { scrollTop, clientHeight } = view.scrollDOM;
    if (top < scrollTop || bottom + view.defaultLineHeight > scrollTop + clientHeight) {
      view.scrollDOM.scrollTo(0, top - clientHeight / 2);
    }
  }
}
