import { Handle, type Heap, type Place } from "./heap.js";
import type { Pointer } from "./native.js";
import type { Program } from "./program.js";

const STATES = ["translated", "missing", "outdated", "unusable"] as const;
const JOINED = 2;
const NOTE_BYTES = 256;

/** A line that a translation does not do justice to. One that is outdated is still used. */
export interface Gap {
    state: "missing" | "outdated" | "unusable";
    id: string;
    text: string;
    place: Place | undefined;
    note: string;
}

export class Translation extends Handle {
    /** As its header gives it, such as "pt_BR". */
    readonly language: string;

    /** @internal */
    constructor(heap: Heap, po: string | Uint8Array) {
        super(
            heap,
            heap.create((scratch, made, error) =>
                heap.native._gr_load_translation(scratch.bytes(po), made, error),
            ),
        );
        this.language = heap.text(heap.native._gr_translation_language(this.pointer));
    }

    gaps(program: Program): Gap[] {
        const { heap } = this;
        const lines = heap.list(
            (index) => heap.native._gr_line_at(program.pointerIn(heap), index),
            (line) => line,
        );
        return heap.borrow((scratch) => {
            const note = scratch.zeros(NOTE_BYTES);
            return lines.flatMap((line) => {
                const state =
                    STATES[heap.native._gr_check_translation(this.pointer, line, note)] ??
                    "missing";
                if (state === "translated" || heap.word(line) === JOINED) return [];
                const [id, text] = [heap.textAt(line + 4), heap.textAt(line + 8)];
                return [{ state, id, text, place: heap.placeAt(line + 12), note: heap.text(note) }];
            });
        });
    }

    protected destroy(pointer: Pointer): void {
        this.heap.native._gr_destroy_translation(pointer);
    }
}
