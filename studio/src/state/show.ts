// What the server is showing, kept up to date.
import { batch, computed, signal } from "@preact/signals";
import type { Breakpoint, Frame, Member, Name, StageSet, View } from "../protocol";
import { lookInto } from "./attention";
import { call, CallError } from "./connection";
import { attempt } from "./notices";

const PLAYING_MS = 50;
const PAUSED_MS = 100;
const LOST_MS = 1000;

export const stageSet = signal<StageSet | null>(null);
/** It changes twenty times a second, so a component should read something computed from it. */
export const frame = signal<Frame | null>(null);
export const breakpoints = signal<Breakpoint[]>([]);
/** What to ask for in the next frame. The stage's camera sets it. */
export const view = signal<View>({});

export const status = computed(() => frame.value?.status ?? null);
export const now = computed(() => status.value?.now ?? 0);
export const isPlaying = computed(() => status.value?.playing ?? false);
export const cut = computed(() => status.value?.cut ?? 0);
export const filesRevision = computed(() => status.value?.filesRevision ?? 0);
export const reloads = computed(() => status.value?.reloads ?? 0);
export const player = computed(() => frame.value?.player ?? null);
/** Whether it takes cues and commands. */
export const isOnStage = computed(() => stageSet.value?.source === "stage");
/** Whether it follows edits, and can be restarted. */
export const isChangeable = computed(
    () => isOnStage.value || stageSet.value?.source === "practice",
);
export const members = computed(
    () => new Map<Name, Member>(stageSet.value?.members.map((member) => [member.name, member])),
);
export const characters = computed(
    () => stageSet.value?.members.filter((member) => member.hasMind) ?? [],
);

export async function setBreakpoints(wanted: Breakpoint[]): Promise<boolean> {
    const isTaken = (await attempt("set-breakpoints", { breakpoints: wanted })) !== null;
    if (isTaken) breakpoints.value = wanted;
    return isTaken;
}

async function catchUp(isAfresh: boolean): Promise<void> {
    const before = isAfresh ? null : status.peek();
    const next = await call("frame", view.peek());
    const { setRevision, breakpointsRevision } = next.status;
    const set = before?.setRevision === setRevision ? null : await call("set", {});
    const stops =
        before?.breakpointsRevision === breakpointsRevision ? null : await call("breakpoints", {});
    batch(() => {
        if (set?.opensOn && !stageSet.peek()) lookInto(set.opensOn);
        if (set) stageSet.value = set;
        if (stops) breakpoints.value = stops.breakpoints;
        frame.value = next;
    });
}

/** Asks for one frame at a time, for as long as the page is open. */
export async function followTheShow(): Promise<never> {
    // After a lost connection it may be another launch, whose revisions mean something else.
    for (let isAfresh = true; ;) {
        const began = performance.now();
        try {
            await catchUp(isAfresh);
            isAfresh = false;
        } catch (error) {
            if (!(error instanceof CallError)) reportError(error);
            isAfresh = true;
        }
        const period = isAfresh ? LOST_MS : isPlaying.peek() ? PLAYING_MS : PAUSED_MS;
        await new Promise((wake) => setTimeout(wake, began + period - performance.now()));
    }
}
