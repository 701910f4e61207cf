import { EditorView } from "@codemirror/view";
import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Node, Place } from "../protocol";
import { breakpoints } from "../state/show";
import { isIn } from "./breakpoints";
import { destination, stop } from "./going";
import { type Mark, setMarks } from "./marks";
import { positionOf } from "./problems";
import type { Sheet } from "./sheet";

function marksFromTheShow(sheet: Sheet, tree: Node[]): Mark[] {
    const marks: Mark[] = [];
    const mark = (place: Omit<Place, "column"> | null, kind: Mark["kind"], title: string): void => {
        const line = place?.file === sheet.file ? sheet.edits.value.follow(place.line) : null;
        if (line !== null) marks.push({ line, kind, title });
    };
    for (const each of breakpoints.value.filter(isIn(sheet.file))) {
        mark(each, "breakpoint", each.who ? `Breakpoint for ${each.who}` : "Breakpoint");
    }
    if (stop.value) mark(stop.value.place, "stop", `Stopped: ${stop.value.who} ${stop.value.text}`);
    for (const { place, state, text } of tree) {
        if (state !== "idle") mark(place, state, `${text} is ${state}`);
    }
    return marks;
}

/** Keeps a view up to date, until the function that it returns is called. */
function attend(view: EditorView, sheet: Sheet, tree: ReadonlySignal<Node[]>): () => void {
    // The line that was gone to stays marked until there is an edit.
    const arrival = signal<{ line: number; text: string } | null>(null);
    const marks = computed(() => {
        const all = marksFromTheShow(sheet, tree.value);
        if (arrival.value?.text === sheet.text.value)
            all.push({ line: arrival.value.line, kind: "wanted", title: "" });
        return all;
    });
    const stopMarking = marks.subscribe((all) => view.dispatch({ effects: setMarks.of(all) }));
    const stopGoing = effect(() => {
        const wanted = destination.value;
        if (wanted?.sheet !== sheet) return;
        untracked(() => {
            destination.value = null;
            if (wanted.takesFocus) view.focus();
            if (wanted.line === 0) return;
            const [line, anchor] = positionOf(view.state.doc, wanted.line, wanted.column);
            const effects = EditorView.scrollIntoView(anchor, { y: "center" });
            view.dispatch({ selection: { anchor }, effects });
            arrival.value = { line: line.number, text: sheet.text.value };
        });
    });
    return () => {
        stopMarking();
        stopGoing();
    };
}

interface Props {
    sheet: Sheet;
    /** What the selected character is doing. */
    tree: ReadonlySignal<Node[]>;
}

export function Editor({ sheet, tree }: Props): JSX.Element {
    const parent = useRef<HTMLDivElement>(null);
    useLayoutEffect(() => {
        if (!parent.current) return undefined;
        const leave = attend(sheet.show(parent.current), sheet, tree);
        return () => {
            leave();
            sheet.hide();
        };
    }, [sheet, tree]);
    return <div class="editor" ref={parent} />;
}
