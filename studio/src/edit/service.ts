// Completion, hover, going to a definition, references, renaming and layout, from the same service
// as `greenroom lsp`.
import {
    autocompletion,
    type CompletionContext,
    type CompletionResult,
} from "@codemirror/autocomplete";
import type { Extension, Text as Document } from "@codemirror/state";
import { type EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import { signal } from "@preact/signals";
import type { Cursor, Location, Position, TextEdit } from "../protocol";
import { call } from "../state/connection";
import { attempt, notify } from "../state/notices";
import { current, ignoreRefusal, open, unsaved } from "./desk";
import { destination } from "./going";
import type { Sheet } from "./sheet";

const NAME = /\??[\p{L}\p{M}\p{N}_]*/u;
// The show waits while the server compiles, so nothing is asked until typing pauses.
const PAUSE_MS = 250;

/** What the panel under the editor is showing. */
export const enquiry = signal<
    | { kind: "places"; title: string; places: Location[] }
    | { kind: "rename"; name: string; cursor: Cursor }
    | null
>(null);

function cursorAt(file: string, document: Document, offset: number): Cursor {
    const line = document.lineAt(offset);
    const drafts = unsaved.value.map((sheet) => ({ file: sheet.file, text: sheet.text.value }));
    return { drafts, file, line: line.number - 1, character: offset - line.from };
}

function offsetOf(document: Document, { line, character }: Position): number {
    const found = document.line(Math.min(line + 1, document.lines));
    return Math.min(found.from + character, found.to);
}

function apply(sheet: Sheet, edits: TextEdit[]): void {
    const { doc } = sheet.editorState;
    const changes = edits.map(({ range, newText }) => ({
        from: offsetOf(doc, range.start),
        to: offsetOf(doc, range.end),
        insert: newText,
    }));
    sheet.apply({ changes, userEvent: "service" });
}

export async function visit({ uri, range: { start } }: Location): Promise<void> {
    const sheet = await open(uri);
    if (!sheet) return;
    const { doc } = sheet.editorState;
    const before = doc.sliceString(offsetOf(doc, { ...start, character: 0 }), offsetOf(doc, start));
    destination.value = {
        sheet,
        line: start.line + 1,
        column: Array.from(before).length + 1,
        takesFocus: true,
    };
}

/** The edits are left unsaved, so that each can be looked at or undone. */
export async function rename(cursor: Cursor, name: string): Promise<void> {
    const shown = current.value;
    const reply = await attempt("rename", { ...cursor, name });
    if (!reply) return;
    const changes = Object.entries(reply.result.changes);
    const edited = [];
    for (const [file] of changes) edited.push(await open(file));
    if (shown) await open(shown.file);
    const drafts = unsaved.value.map(({ file, text }) => ({ file, text: text.value }));
    if (JSON.stringify(drafts) !== JSON.stringify(cursor.drafts)) {
        notify("the scripts have been edited meanwhile", {
            help: "try again",
            isError: true,
        });
        return;
    }
    if (edited.some((sheet) => !sheet?.saved.value.writable)) {
        notify("it is named in a file that cannot be written", { isError: true });
        return;
    }
    edited.forEach((sheet, i) => sheet && apply(sheet, changes[i]?.[1] ?? []));
    enquiry.value = null;
    notify(`Renamed in ${changes.map(([file]) => file).join(", ")}`, {
        help: "save each to keep it",
    });
}

async function complete(
    file: string,
    context: CompletionContext,
): Promise<CompletionResult | null> {
    if (!context.explicit && !context.matchBefore(/[?.]|[\p{L}_][\p{L}\p{M}\p{N}_]+/u)) return null;
    const reply = await call("completion", cursorAt(file, context.state.doc, context.pos)).catch(
        ignoreRefusal,
    );
    const [first] = reply?.result ?? [];
    if (!reply || !first) return null;
    return {
        from: offsetOf(context.state.doc, first.textEdit.range.start),
        options: reply.result.map(({ label, detail, documentation }, i) => ({
            label,
            info: [detail, documentation].filter(Boolean).join("\n") || undefined,
            boost: -Math.min(i / 8, 99),
        })),
        validFor: new RegExp(`^${NAME.source}$`, "u"),
    };
}

async function explain(file: string, view: EditorView, offset: number): Promise<Tooltip | null> {
    const { doc } = view.state;
    const found = (await call("hover", cursorAt(file, doc, offset)).catch(ignoreRefusal))?.result;
    if (!found) return null;
    const [, heading = "", comment = ""] =
        /^```\w*\n(.*?)\n```\n(.*)$/s.exec(found.contents.value) ?? [];
    const dom = Object.assign(document.createElement("div"), { className: "explanation" });
    dom.append(Object.assign(document.createElement("code"), { textContent: heading }), comment);
    return {
        pos: offsetOf(doc, found.range.start),
        end: offsetOf(doc, found.range.end),
        create: () => ({ dom }),
    };
}

async function findPlaces(name: "definition" | "references", cursor: Cursor): Promise<void> {
    const places = (await attempt(name, cursor))?.result;
    if (!places) return;
    if (!places[0]) {
        notify("There is no name here that the scripts declare");
        return;
    }
    const isOnly = name === "definition" && places.length === 1;
    enquiry.value = isOnly
        ? null
        : { kind: "places", title: name === "definition" ? "Declared at" : "Named at", places };
    if (name === "definition") await visit(places[0]);
}

async function layOut(sheet: Sheet | null): Promise<void> {
    const text = sheet?.text.value ?? "";
    const reply = await attempt("formatting", { text });
    if (reply && sheet?.text.value === text && sheet.saved.value.writable)
        apply(sheet, reply.result);
}

export function languageService(file: string): Extension {
    const cursorIn = ({ state }: EditorView): Cursor =>
        cursorAt(file, state.doc, state.selection.main.head);
    const askForName = (view: EditorView): boolean => {
        const word = view.state.wordAt(view.state.selection.main.head);
        enquiry.value = {
            kind: "rename",
            name: word ? view.state.sliceDoc(word.from, word.to) : "",
            cursor: cursorIn(view),
        };
        return true;
    };
    return [
        // Nothing is chosen until an arrow key is pressed, so Enter still ends a line.
        autocompletion({
            override: [(context) => complete(file, context)],
            icons: false,
            selectOnOpen: false,
            activateOnTypingDelay: PAUSE_MS,
        }),
        hoverTooltip((view, offset) => explain(file, view, offset), { hideOnChange: true }),
        keymap.of([
            { key: "F12", run: (view) => (void findPlaces("definition", cursorIn(view)), true) },
            {
                key: "Shift-F12",
                run: (view) => (void findPlaces("references", cursorIn(view)), true),
            },
            { key: "F2", run: askForName },
            { key: "Shift-Alt-f", run: () => (void layOut(current.value), true) },
        ]),
    ];
}
