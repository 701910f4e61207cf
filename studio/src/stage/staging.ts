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

/** The last that were sound. */
export const settings = signal<Settings>({});
export const settingsFault = signal<string | null>(null);

let version: string | undefined;

async function readSettings(): Promise<void> {
    try {
        const { files } = await call("files", {});
        const found = files.find(({ file }) => file === SETTINGS_FILE)?.version;
        if (found === version) return;
        const text = found ? (await call("read", { file: SETTINGS_FILE })).text : "{}";
        version = found;
        settings.value = parseSettings(text);
        settingsFault.value = null;
    } catch (error) {
        if (!(error instanceof CallError)) settingsFault.value = (error as Error).message;
    }
}

/** Returns a function that stops it. */
export function followTheSettings(): () => void {
    let reading = Promise.resolve();
    return effect(() => {
        if (stageSet.value && filesRevision.value >= 0) reading = reading.then(readSettings);
    });
}
