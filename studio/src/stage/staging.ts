// What the stage's canvas and the controls round it share.
import { effect, signal } from "@preact/signals";
import type { Name, Outlook, Point } from "../protocol";
import { call, CallError } from "../state/connection";
import { filesRevision, stageSet } from "../state/show";
import { parseSettings, type Settings } from "./settings";

export const SETTINGS_FILE = "studio.json";

export type Shot = "cast" | "follow" | "top" | "eyes";

export const shot = signal<Shot>("cast");
/** Where the pointer is on the ground. Null while it is off the stage. */
export const pointed = signal<Point | null>(null);
export const hovered = signal<Name | null>(null);
export const isPressing = signal(false);
/** The way that the camera faces, which is what "up" means to the arrow keys. */
export const bearing = signal(90);
/** The selected character's, while that is being shown. */
export const outlook = signal<Outlook | null>(null);

interface Fault {
    message: string;
    line: number;
}

/** The last that were sound. */
export const settings = signal<Settings>({});
export const settingsFault = signal<Fault | null>(null);

let version: string | undefined;

// Browsers word a fault in JSON each in its own way, and not all say where it is.
async function faultIn(text: string, error: Error): Promise<Fault> {
    const drafts = [{ file: SETTINGS_FILE, text }];
    const checked = error instanceof SyntaxError ? await call("check", { drafts }) : null;
    const problem = checked?.problems.find(({ file }) => file === SETTINGS_FILE);
    if (!problem) return { message: error.message, line: 1 };
    return { message: `${problem.message}; ${problem.help}`, line: problem.line };
}

async function readSettings(): Promise<void> {
    const { files } = await call("files", {});
    const found = files.find(({ file }) => file === SETTINGS_FILE)?.version;
    if (found === version) return;
    const text = found ? (await call("read", { file: SETTINGS_FILE })).text : "";
    try {
        settings.value = parseSettings(text.trim() || "{}");
        settingsFault.value = null;
    } catch (error) {
        settingsFault.value = await faultIn(text, error as Error);
    }
    version = found;
}

function unlessRefused(error: unknown): void {
    if (!(error instanceof CallError)) reportError(error);
}

/** Returns a function that stops it. */
export function followTheSettings(): () => void {
    let reading = Promise.resolve();
    return effect(() => {
        if (stageSet.value && filesRevision.value >= 0)
            reading = reading.then(readSettings).catch(unlessRefused);
    });
}
