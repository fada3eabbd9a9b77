// Applies the decorations that Rust computes: syntax highlighting, line classes, gutter counts and diagnostics.

import { forEachDiagnostic, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import {
  RangeSet,
  StateEffect,
  StateField,
  type EditorState,
  type Extension,
  type Line,
  type Range,
} from "@codemirror/state";
import { Decoration, EditorView, gutter, GutterMarker, type DecorationSet } from "@codemirror/view";

/** `LineDecorations` in crates/web/src/features/editor/decorations.rs. */
export interface LineDecorations {
  number: number;
  classes: string[];
  note?: string;
  count?: string;
  spans: { columns: ColumnRange; class: string }[];
  underlines: Underline[];
}

interface Underline {
  columns: ColumnRange;
  severity: "error" | "warning" | "note";
  title: string;
  message: string;
  fix?: { label: string; action: string };
}

interface ColumnRange {
  start: number;
  end: number;
}

const replaceDecorations = StateEffect.define<DecorationSet>();

const decorationField = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (current, transaction) =>
    transaction.effects.find((effect) => effect.is(replaceDecorations))?.value ?? current.map(transaction.changes),
  provide: (field) => EditorView.decorations.from(field),
});

class CountMarker extends GutterMarker {
  constructor(private readonly text: string) {
    super();
  }

  override eq(other: CountMarker): boolean {
    return other.text === this.text;
  }

  override toDOM(): Node {
    const title = `This rule decides ${this.text} of your list`;
    return Object.assign(document.createElement("span"), { textContent: this.text, title });
  }
}

/** The gutter that displays the `data-count` attribute of each line decoration. */
const countGutter = gutter({
  class: "counts",
  lineMarker: (view, { from }) => {
    let marker: CountMarker | null = null;
    view.state.field(decorationField).between(from, from, (start, _end, { spec }) => {
      const count: string | undefined = spec.attributes?.["data-count"];
      if (start === from && count) marker = new CountMarker(count);
    });
    return marker;
  },
  lineMarkerChange: ({ startState, state }) => startState.field(decorationField) !== state.field(decorationField),
});

export const decorationExtension: Extension = [decorationField, countGutter];

/** Replaces all decorations with `lines`. Dispatches nothing if mapping the old ones through the edit gave the same. */
export function setDecorations(view: EditorView, lines: LineDecorations[]): void {
  const { doc } = view.state;
  const decorations = Decoration.set(
    lines.flatMap((entry) => buildDecorations(entry, doc.line(entry.number))),
    true,
  );
  if (!RangeSet.eq([decorations], [view.state.field(decorationField)]))
    view.dispatch({ effects: replaceDecorations.of(decorations) });

  const diagnostics = lines.flatMap((entry) => buildDiagnostics(entry, doc.line(entry.number)));
  if (!hasSameDiagnostics(view.state, diagnostics)) view.dispatch(setDiagnostics(view.state, diagnostics));
}

function buildDecorations({ classes, note, count, spans }: LineDecorations, line: Line): Range<Decoration>[] {
  const ranges: Range<Decoration>[] = [];
  if (classes.length > 0 || note || count) {
    const attributes: Record<string, string> = {};
    if (note) attributes["data-note"] = note;
    if (count) attributes["data-count"] = count;
    ranges.push(Decoration.line({ class: classes.join(" "), attributes }).range(line.from));
  }
  for (const span of spans) {
    const { from, to } = toOffsets(span.columns, line);
    if (from < to) ranges.push(Decoration.mark({ class: span.class }).range(from, to));
  }
  return ranges;
}

function buildDiagnostics({ underlines }: LineDecorations, line: Line): Diagnostic[] {
  return underlines.map(({ columns, severity, title, message, fix }) => ({
    ...toOffsets(columns, line),
    severity: severity === "note" ? "info" : severity,
    // `fix.action` contains a line number, so include it to make a diagnostic that has moved compare unequal.
    message: `${title}. ${message} ${fix?.action}`,
    renderMessage: () => createTooltip(`${title}. ${message}`, fix),
  }));
}

/** Creates a diagnostic's tooltip. The page's click listener dispatches the `data-do` action of the `fix` button. */
function createTooltip(text: string, fix: Underline["fix"]): Node {
  const content = document.createElement("div");
  content.textContent = text;
  if (fix) {
    const button = content.appendChild(document.createElement("button"));
    button.textContent = fix.label;
    button.dataset.do = fix.action;
  }
  return content;
}

/** Converts columns to document offsets, clamped to `line` because the editor re-encodes invalid UTF-8 bytes. */
function toOffsets({ start, end }: ColumnRange, line: Line): { from: number; to: number } {
  return { from: line.from + Math.min(start, line.length), to: line.from + Math.min(end, line.length) };
}

function hasSameDiagnostics(state: EditorState, diagnostics: Diagnostic[]): boolean {
  const currentKeys: string[] = [];
  forEachDiagnostic(state, ({ message }, from, to) => currentKeys.push(`${from} ${to} ${message}`));
  return (
    currentKeys.length === diagnostics.length &&
    diagnostics.every(({ from, to, message }) => currentKeys.includes(`${from} ${to} ${message}`))
  );
}
