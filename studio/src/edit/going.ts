// Taking the editor to a line.
import { computed, signal } from "@preact/signals";
import type { Place, Stop } from "../protocol";
import { status } from "../state/show";
import { open } from "./desk";
import type { Sheet } from "./sheet";

export interface Destination {
    sheet: Sheet;
    /** As the editor shows it. Zero for wherever the cursor was. */
    line: number;
    column: number;
    takesFocus: boolean;
}

/** The editor goes there once it is showing that sheet, and then clears this. */
export const destination = signal<Destination | null>(null);

/** For a place in the text as it has been edited. */
export async function goTo({ file, line, column }: Place): Promise<void> {
    const sheet = await open(file);
    if (sheet) destination.value = { sheet, line, column, takesFocus: true };
}

/** For a place in the file as it is saved. */
export async function goToSaved(place: Place, takesFocus: boolean): Promise<void> {
    const sheet = await open(place.file);
    if (!sheet) return;
    const line = sheet.edits.value.follow(place.line) ?? place.line;
    destination.value = { sheet, line, column: place.column, takesFocus };
}

const stopAsText = computed(() => JSON.stringify(status.value?.stop ?? null));

/** Unlike the status that it is from, it stays the same object from frame to frame. */
export const stop = computed(() => JSON.parse(stopAsText.value) as Stop | null);
