// What the user is looking at. The views speak to each other only through these.
import { batch, signal } from "@preact/signals";
import type { Name, Place, Point } from "../protocol";

export type Tab = "story" | "mind" | "why" | "forms" | "script" | "talk";

export const tab = signal<Tab>("story");
export const selected = signal<Name | null>(null);

/** What the Why tab asks of the selected character. Null for whatever it is doing. */
export const question = signal<string | null>(null);

/** Where the editor was last asked to go. */
export const wantedPlace = signal<Place | null>(null);

/** While one is set, the stage hands it clicks and drags on the ground. */
export interface Tool {
    /** What to draw under the pointer. */
    outline: "spot" | "box" | "wall";
    use(from: Point, to: Point): void;
}
export const tool = signal<Tool | null>(null);

export function select(who: Name | null): void {
    batch(() => {
        if (who !== selected.value) question.value = null;
        selected.value = who;
    });
}

/** Selects, and turns from the story to a tab that is about one character. */
export function lookInto(who: Name): void {
    batch(() => {
        select(who);
        if (tab.value === "story") tab.value = "why";
    });
}

export function askWhy(who: Name, about: string | null = null): void {
    batch(() => {
        selected.value = who;
        question.value = about;
        tab.value = "why";
    });
}

export function openScript(place: Place): void {
    batch(() => {
        wantedPlace.value = { ...place };
        tab.value = "script";
    });
}
