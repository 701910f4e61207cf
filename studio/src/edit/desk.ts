// The open files, kept in step with the disk for as long as the page lasts.
import { EditorView } from "@codemirror/view";
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Listing, Text } from "../protocol";
import { call, CallError, connection } from "../state/connection";
import { notify } from "../state/notices";
import { filesRevision, reloads } from "../state/show";
import { moveBreakpoints, toggleBreakpoint } from "./breakpoints";
import { Difference } from "./difference";
import { type Draft, Drafts } from "./drafts";
import { isScript, languageFor } from "./languages";
import { markedLines } from "./marks";
import { languageService } from "./service";
import { editing } from "./setup";
import { Sheet } from "./sheet";

export interface Saving {
    file: string;
    /** Null if it was written. */
    failure: CallError | null;
    /** How many reloads there had been beforehand. */
    reloads: number;
}

export const listing = signal<Listing | null>(null);
export const sheets = signal<Sheet[]>([]);
export const current = signal<Sheet | null>(null);
export const unsaved = computed(() => sheets.value.filter((sheet) => sheet.isUnsaved.value));
export const latestSaving = signal<Saving | null>(null);
/** The files whose drafts the browser had no room for. */
export const unkept = signal<string[]>([]);

const LAST_FILE_KEY = "greenroom.file";
const NOTHING: Text = { text: "", version: "", writable: true, reason: "" };

let drafts = new Drafts("");
const stopKeeping = new Map<Sheet, () => void>();
let latestWork: Promise<unknown> = Promise.resolve();

// One at a time, or a listing could overtake a write and mistake it for somebody else's.
function inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = latestWork.then(work);
    latestWork = result.catch(() => null);
    return result;
}

function sheetOf(file: string): Sheet | undefined {
    return sheets.value.find((sheet) => sheet.file === file);
}

function addSheet(file: string, saved: Text, draft: Draft | null): Sheet {
    const sheet: Sheet = new Sheet(file, saved, draft, [
        editing,
        languageFor(file, saved.text),
        isScript(file) ? languageService(file) : [],
        markedLines((line) => toggleBreakpoint(sheet, line)),
        EditorView.contentAttributes.of({ "aria-label": file, "aria-describedby": "desk-keys" }),
    ]);
    // Another window may have a draft of this file, which merely opening it must leave alone.
    let isOurs = draft !== null;
    const stop = sheet.draft.subscribe((latest) => {
        isOurs ||= latest !== null;
        const isKept = !isOurs || drafts.keep(file, latest);
        const others = unkept.value.filter((each) => each !== file);
        unkept.value = isKept ? others : [...others, file];
    });
    stopKeeping.set(sheet, stop);
    sheets.value = [...sheets.value, sheet];
    return sheet;
}

function removeSheet(sheet: Sheet): void {
    stopKeeping.get(sheet)?.();
    stopKeeping.delete(sheet);
    sheets.value = sheets.value.filter((each) => each !== sheet);
    if (current.value === sheet) current.value = null;
}

/** Null if it is not there, or can no longer be read. */
async function readIfThere(file: string, found: Listing): Promise<Text | null> {
    const isListed = found.files.some((each) => each.file === file);
    if (!isListed && !found.standard.includes(file)) return null;
    try {
        return await call("read", { file });
    } catch (error) {
        if (error instanceof CallError && [403, 404].includes(error.status)) return null;
        throw error;
    }
}

async function restoreDrafts(found: Listing): Promise<void> {
    sheets.value.forEach(removeSheet);
    latestSaving.value = null;
    drafts = new Drafts(found.production);
    for (const [file, draft] of drafts.all()) {
        const onDisk = await readIfThere(file, found);
        addSheet(file, onDisk ?? NOTHING, draft).isGone.value = onDisk === null;
    }
}

async function bringUp(file: string): Promise<Sheet> {
    const sheet = sheetOf(file) ?? addSheet(file, await call("read", { file }), null);
    current.value = sheet;
    sessionStorage.setItem(LAST_FILE_KEY, file);
    return sheet;
}

function firstToShow({ files, standard }: Listing): string | undefined {
    const own = files.map(({ file }) => file);
    const known = [...own, ...standard, ...sheets.value.map(({ file }) => file)];
    return (
        known.find((file) => file === sessionStorage.getItem(LAST_FILE_KEY)) ??
        unsaved.value[0]?.file ??
        own.find(isScript) ??
        own[0]
    );
}

async function catchUp(): Promise<void> {
    const found = await call("files", {});
    if (found.production !== listing.value?.production) await restoreDrafts(found);
    listing.value = found;
    for (const sheet of sheets.value) {
        const version = found.files.find(({ file }) => file === sheet.file)?.version;
        if (version === sheet.saved.value.version && !sheet.isGone.value) continue;
        const onDisk = await readIfThere(sheet.file, found);
        if (onDisk) sheet.meet(onDisk);
        else if (sheet.isUnsaved.value || sheet === current.value) sheet.isGone.value = true;
        else removeSheet(sheet);
    }
    const first = current.value ? undefined : firstToShow(found);
    if (first !== undefined) await bringUp(first);
}

/** A lost connection is told of elsewhere, and whatever it cut short is done again on its return. */
export function ignoreRefusal(error: unknown): void {
    if (!(error instanceof CallError)) throw error;
}

let isDueToCatchUp = false;

function catchUpSoon(): void {
    if (isDueToCatchUp) return;
    isDueToCatchUp = true;
    inTurn(() => {
        isDueToCatchUp = false;
        return catchUp();
    }).catch(ignoreRefusal);
}

/** Tells the user why, and gives null, if the server refuses. */
async function orComplain<T>(work: () => Promise<T>): Promise<T | null> {
    try {
        return await inTurn(work);
    } catch (error) {
        if (!(error instanceof CallError)) throw error;
        notify(error.message, { help: error.help, isError: true });
        return null;
    }
}

export function open(file: string): Promise<Sheet | null> {
    return orComplain(() => bringUp(file));
}

export function create(file: string): Promise<Sheet | null> {
    return orComplain(async () => {
        await call("write", { file, text: "", version: null });
        await catchUp();
        return bringUp(file);
    });
}

/** Lets go of a file that has been deleted, and of any edits to it. */
export function discard(sheet: Sheet): void {
    sheet.revert();
    removeSheet(sheet);
    catchUpSoon();
}

async function write(sheet: Sheet, version: string | null): Promise<void> {
    const { file } = sheet;
    const [before, text] = [sheet.saved.value.text, sheet.text.value];
    const saving = { file, failure: null, reloads: reloads.value };
    try {
        const written = await call("write", { file, text, version });
        batch(() => {
            sheet.noteWritten(text, written.version);
            latestSaving.value = saving;
        });
        moveBreakpoints(file, new Difference(before, text));
    } catch (error) {
        if (!(error instanceof CallError)) throw error;
        latestSaving.value = { ...saving, failure: error };
        catchUpSoon();
    }
}

/** Leaves alone a file that has changed on disk, since that is for the author to settle. */
export function save(sheet: Sheet): Promise<void> {
    return inTurn(async () => {
        const isAtOdds = sheet.isInConflict.value || sheet.isGone.value;
        if (sheet.isUnsaved.value && !isAtOdds) await write(sheet, sheet.saved.value.version);
    });
}

/** Replaces what the author has been shown to be on disk, and nothing later. */
export function saveAnyway(sheet: Sheet): Promise<void> {
    const seen = sheet.isGone.value ? null : sheet.saved.value.version;
    return inTurn(() => write(sheet, seen));
}

/** Changes whenever the files may have. A new launch counts its revisions from the start again. */
export const diskRevision = computed(() =>
    connection.value === "connected" ? filesRevision.value : null,
);

effect(() => {
    if (diskRevision.value !== null) untracked(catchUpSoon);
});

addEventListener("beforeunload", (event) => {
    if (unkept.value.length > 0) event.preventDefault();
});
