// Forms edit the Script tab's own sheets, so they share its history, drafts, conflicts and saving.
import { isolateHistory, redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { ChangeSet, type StateCommand } from "@codemirror/state";
import { batch, signal } from "@preact/signals";
import { current, diskRevision, ignoreRefusal, open, save, sheets, unsaved } from "../edit/desk";
import type { Sheet } from "../edit/sheet";
import type { Problem } from "../protocol";
import { call, CallError } from "../state/connection";
import { type Change, counterpart, linkUp, type Piece, Refusal, type Script } from "./model/pieces";

export interface Reading {
    /** Empty if the scripts have errors. */
    production: Script[];
    problems: Problem[];
}

export const reading = signal<Reading | null>(null);
/** Why the latest edit was not made. */
export const refusal = signal<string | null>(null);

let latestWork: Promise<unknown> = Promise.resolve();

// One at a time, so that each edit is worked out from the text that the one before has left.
function inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = latestWork.then(work);
    latestWork = result.catch(() => null);
    return result;
}

async function read(edited = new Map<Sheet, string>()): Promise<Reading> {
    const drafts = [...new Set([...unsaved.value, ...edited.keys()])].map((sheet) => ({
        file: sheet.file,
        text: edited.get(sheet) ?? sheet.text.value,
    }));
    const { scripts, problems } = await call("syntax", { drafts });
    return { production: linkUp(scripts), problems };
}

/** A script's text always ends in a line break, which its sheet may lack. */
function isReadingOf(script: Script, sheet: Sheet): boolean {
    return [sheet.text.value, `${sheet.text.value}\n`].includes(script.text);
}

let isDueToRead = false;

/** For an effect, which runs again whenever any text has changed. */
export function readSoon(): void {
    const hasTexts = sheets.value.map(({ text }) => text.value).length > 0;
    if (diskRevision.value === null || !hasTexts || isDueToRead) return;
    isDueToRead = true;
    inTurn(async () => {
        isDueToRead = false;
        reading.value = await read();
    }).catch(ignoreRefusal);
}

function sentence(text: string): string {
    return (
        text && `${text.charAt(0).toUpperCase()}${text.slice(1)}${/[.?]$/.test(text) ? "" : "."}`
    );
}

const OVERTAKEN = "The script has changed meanwhile, so that was not done. Try it again.";

async function sheetFor(script: Script): Promise<Sheet> {
    const sheet = await open(script.file);
    if (!sheet) throw new Refusal(`${script.file} could not be opened.`);
    const { writable, reason } = sheet.saved.value;
    if (!writable) throw new Refusal(`${script.file} cannot be changed: ${reason}.`);
    return sheet;
}

interface Edit {
    sheet: Sheet;
    changes: ChangeSet;
    before: string;
    after: string;
}

async function prepare(changes: Change[], production: Script[]): Promise<Edit[]> {
    const edits: Edit[] = [];
    for (const script of production) {
        const own = changes.filter(({ file }) => file === script.file);
        if (own.length === 0) continue;
        const sheet = await sheetFor(script);
        const before = sheet.text.value;
        if (!isReadingOf(script, sheet)) throw new Refusal(OVERTAKEN);
        const set = ChangeSet.of(own, before.length);
        const after = set.apply(sheet.editorState.doc).toString();
        if (after !== before) edits.push({ sheet, changes: set, before, after });
    }
    return edits;
}

/** Saves what `work` does to these, unless that would also save what was typed and left unsaved. */
async function andSave(touched: Sheet[], work: () => void): Promise<void> {
    const wasAllSaved = unsaved.value.length === 0;
    batch(work);
    if (wasAllSaved) await Promise.all(touched.map(save));
}

// Each sheet has its own history, so these note which sheets an edit must be undone in together.
const done: Edit[][] = [];
const undone: Edit[][] = [];

async function make(piece: Piece, edit: (piece: Piece) => Change[]): Promise<void> {
    const before = reading.value;
    const latest = before && counterpart(piece, before.production);
    if (!latest) throw new Refusal(OVERTAKEN);
    const edits = await prepare(edit(latest), before.production);
    if (edits.length === 0) return;

    const trial = await read(new Map(edits.map(({ sheet, after }) => [sheet, after])));
    const fault = trial.problems.find(
        ({ kind, message }) =>
            kind === "error" && !before.problems.some((known) => known.message === message),
    );
    if (fault)
        throw new Refusal(
            `That would not work. ${sentence(fault.message)} ${sentence(fault.help)}`,
        );
    if (edits.some((each) => each.sheet.text.value !== each.before)) throw new Refusal(OVERTAKEN);

    done.push(edits);
    undone.length = 0;
    await andSave(
        edits.map(({ sheet }) => sheet),
        () => {
            for (const { sheet, changes } of edits)
                sheet.apply({ changes, annotations: isolateHistory.of("full") });
            reading.value = trial;
        },
    );
}

/**
 * Makes the changes that `edit` gives for the piece as it is by then, if they compile. Otherwise it
 * sets `refusal` and gives false. `edit` may throw a Refusal.
 */
export function change(piece: Piece, edit: (piece: Piece) => Change[]): Promise<boolean> {
    return inTurn(async () => {
        try {
            await make(piece, edit);
            refusal.value = null;
            return true;
        } catch (error) {
            if (!(error instanceof Refusal || error instanceof CallError)) throw error;
            refusal.value = sentence(error.message.trim());
            return false;
        }
    });
}

export interface Direction {
    command: StateCommand;
    depth: typeof undoDepth;
    from: Edit[][];
    to: Edit[][];
    /** The text that an edit must have left for it to be the next. */
    side: "before" | "after";
}

export const UNDO: Direction = {
    command: undo,
    depth: undoDepth,
    from: done,
    to: undone,
    side: "after",
};
export const REDO: Direction = {
    command: redo,
    depth: redoDepth,
    from: undone,
    to: done,
    side: "before",
};

function nextEdits({ from, side }: Direction): Edit[] | undefined {
    const edits = from.at(-1);
    return edits?.every((each) => each.sheet.text.value === each[side]) ? edits : undefined;
}

/** Those of the forms' latest edit; or if something has been typed since, the sheet on show. */
export function sheetsToStep(direction: Direction): Sheet[] {
    const all = nextEdits(direction)?.map(({ sheet }) => sheet) ?? [current.value];
    return all.flatMap((sheet) => {
        // The history is no signal, but it changes only with the text, which is.
        const hasMore = sheet?.text.value !== undefined && direction.depth(sheet.editorState) > 0;
        return hasMore ? [sheet] : [];
    });
}

export function step(direction: Direction): Promise<void> {
    return inTurn(async () => {
        const touched = sheetsToStep(direction);
        if (nextEdits(direction)) direction.to.push(...direction.from.splice(-1));
        refusal.value = null;
        await andSave(touched, () => {
            for (const sheet of touched)
                direction.command({
                    state: sheet.editorState,
                    dispatch: (each) => sheet.apply(each),
                });
        });
    });
}
