import { signal } from "@preact/signals";

export interface Page {
    kind: "plan" | "fuzzy" | "const" | "scene" | "reactions" | "new behaviour" | "new phrase";
    /** For a new behaviour, that of the one that it is likely to be part of. */
    name: string;
}

/** Which form is on show. With none, or one that is not there, it is the first behaviour. */
export const page = signal<Page | null>(null);
