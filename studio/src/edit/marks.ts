// What the show has to say about lines: breakpoints, where it stopped, and what is being run.
import {
    type EditorState,
    type Extension,
    type Range,
    RangeSet,
    StateEffect,
    StateField,
} from "@codemirror/state";
import {
    Decoration,
    EditorView,
    gutter,
    GutterMarker,
    keymap,
    lineNumbers,
} from "@codemirror/view";

export type MarkKind = "breakpoint" | "stop" | "wanted" | "running" | "waiting" | "suspended";

export interface Mark {
    line: number;
    kind: MarkKind;
    /** What it means, for a tooltip. */
    title: string;
}

class Symbols extends GutterMarker {
    constructor(readonly marks: Mark[]) {
        super();
    }

    override eq(other: Symbols): boolean {
        return JSON.stringify(this.marks) === JSON.stringify(other.marks);
    }

    override toDOM(): Node {
        const symbol = document.createElement("div");
        symbol.className = ["line-symbol", ...this.marks.map(({ kind }) => `is-${kind}`)].join(" ");
        symbol.title = [...new Set(this.marks.map(({ title }) => title))].join("\n").trim();
        return symbol;
    }
}

/** Replaces them all. */
export const setMarks = StateEffect.define<Mark[]>();

function drawn(state: EditorState, marks: Mark[]) {
    const byLine = new Map<number, Mark[]>();
    for (const mark of marks) {
        if (mark.line < 1 || mark.line > state.doc.lines) continue;
        byLine.set(mark.line, [...(byLine.get(mark.line) ?? []), mark]);
    }
    const lines: Range<Decoration>[] = [];
    const symbols: Range<GutterMarker>[] = [];
    for (const [line, own] of byLine) {
        const { from } = state.doc.line(line);
        const classes = own.map(({ kind }) => `line-${kind}`).join(" ");
        lines.push(Decoration.line({ class: classes }).range(from));
        symbols.push(new Symbols(own).range(from));
    }
    return { lines: Decoration.set(lines, true), symbols: RangeSet.of(symbols, true) };
}

const marks = StateField.define({
    create: (state) => drawn(state, []),
    update({ lines, symbols }, { effects, changes, state }) {
        const fresh = effects.findLast((effect) => effect.is(setMarks));
        if (fresh) return drawn(state, fresh.value);
        return { lines: lines.map(changes), symbols: symbols.map(changes) };
    },
    provide: (field) => EditorView.decorations.from(field, ({ lines }) => lines),
});

/** The gutters. `toggle` is told of a click on one, or of F9. */
export function markedLines(toggle: (line: number) => void): Extension {
    const toggleAt = (view: EditorView, position: number): boolean => {
        toggle(view.state.doc.lineAt(position).number);
        return true;
    };
    const domEventHandlers = {
        click: (view: EditorView, line: { from: number }) => toggleAt(view, line.from),
    };
    return [
        marks,
        gutter({
            class: "symbol-gutter",
            markers: (view) => view.state.field(marks).symbols,
            renderEmptyElements: true,
            domEventHandlers,
        }),
        lineNumbers({ domEventHandlers }),
        keymap.of([{ key: "F9", run: (view) => toggleAt(view, view.state.selection.main.head) }]),
    ];
}
