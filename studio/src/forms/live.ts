// What the chosen character is doing, to show beside the forms.
import { computed, signal } from "@preact/signals";
import { unsaved } from "../edit/desk";
import type { Mind, Node } from "../protocol";
import { type Piece, placeOf } from "./model/pieces";

export const mind = signal<Mind | null>(null);

/** The goals that are under way, by name. */
export const pursued = computed(() => {
    const nodes = mind.value?.tree.filter(
        ({ state }) => state === "running" || state === "waiting",
    );
    return new Set(nodes?.map(({ about }) => about?.split("(")[0]));
});

/** Of a row that competes once for each of several things, the one that is doing best. */
export function nodeOf(step: Piece): Node | undefined {
    const { file, line } = placeOf(step);
    // The show numbers lines as they are saved.
    const edits = unsaved.value.find((sheet) => sheet.file === file)?.edits.value;
    return mind.value?.tree
        .filter(
            ({ place }) =>
                place?.file === file && (edits ? edits.follow(place.line) : place.line) === line,
        )
        .sort((one, other) => (other.score?.value ?? -1) - (one.score?.value ?? -1))[0];
}

/** A sensor has a value only while something needs it. */
export function valueOf(name: string): number | null {
    const { sensors = [], variables = [], beliefs = [] } = mind.value ?? {};
    const isIt = (written: string): boolean => written === name || written === `${name}()`;
    const found =
        sensors.find(({ sensor }) => isIt(sensor)) ??
        variables.find((each) => isIt(each.name)) ??
        beliefs.find(({ fact }) => isIt(fact));
    const value = Number(found?.value);
    return Number.isFinite(value) ? value : null;
}
