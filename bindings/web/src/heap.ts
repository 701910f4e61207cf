// The module's memory. Here and in the files beside it, offsets are those of greenroom.h's structs
// where a pointer has four bytes.
import type { Native, Pointer } from "./native.js";

const STATUSES = [
    "ok",
    "bad argument",
    "unknown name",
    "stale id",
    "wrong state",
    "over limit",
    "script error",
    "bad data",
    "newer format",
    "write failed",
    "diverged",
    "pending",
    "unreachable",
] as const;

export type Status = (typeof STATUSES)[number];

/** A call that throws one has changed nothing. */
export class GreenroomError extends Error {
    override name = "GreenroomError";

    constructor(
        readonly status: Status,
        message: string,
    ) {
        super(message);
    }
}

/** Lines and columns start at 1. */
export interface Place {
    path: string;
    line: number;
    column: number;
}

export function failure(status: number, message: string): GreenroomError {
    return new GreenroomError(STATUSES[status] ?? "bad argument", message);
}

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const ERROR_BYTES = 256;

export class Heap {
    #view: DataView;

    constructor(readonly native: Native) {
        this.#view = new DataView(native.HEAPU8.buffer);
    }

    /** It is replaced whenever the memory grows, as any call or allocation may make it. */
    get view(): DataView {
        const { buffer } = this.native.HEAPU8;
        if (this.#view.buffer !== buffer) this.#view = new DataView(buffer);
        return this.#view;
    }

    word(at: Pointer): number {
        return this.view.getUint32(at, true);
    }

    text(at: Pointer): string {
        const bytes = this.native.HEAPU8;
        return decoder.decode(bytes.subarray(at, bytes.indexOf(0, at)));
    }

    textAt(field: Pointer): string {
        return this.text(this.word(field));
    }

    /** A copy of what a gr_bytes points to. */
    bytesAt(field: Pointer): Uint8Array {
        return this.native.HEAPU8.slice(this.word(field), this.word(field) + this.word(field + 4));
    }

    placeAt(field: Pointer): Place | undefined {
        const line = this.word(field + 4);
        return line === 0
            ? undefined
            : { path: this.textAt(field), line, column: this.word(field + 8) };
    }

    /** Goes through one of the calls that return null past the last. */
    list<T>(at: (index: number) => Pointer, read: (item: Pointer) => T): T[] {
        const items: T[] = [];
        for (let item = at(0); item !== 0; item = at(items.length)) items.push(read(item));
        return items;
    }

    borrow<T>(work: (scratch: Scratch) => T): T {
        const scratch = new Scratch(this);
        try {
            return work(scratch);
        } finally {
            scratch.release();
        }
    }

    /** For a call that takes a place for what it makes, and a gr_error. */
    create(make: (scratch: Scratch, made: Pointer, error: Pointer) => number): Pointer {
        return this.borrow((scratch) => {
            const [made, error] = [scratch.zeros(4), scratch.zeros(ERROR_BYTES)];
            const status = make(scratch, made, error);
            if (status !== 0) throw failure(status, this.text(error));
            return this.word(made);
        });
    }

    /** Gives what a call writes to a gr_sink. */
    collect(write: (scratch: Scratch, sink: Pointer) => void): Uint8Array {
        let written: Uint8Array = new Uint8Array();
        this.borrow((scratch) =>
            write(
                scratch,
                scratch.words(
                    scratch.writer((bytes) => (written = bytes)),
                    0,
                ),
            ),
        );
        return written;
    }
}

/** Memory and callbacks that last until they are all released. */
export class Scratch {
    #blocks: Pointer[] = [];
    #callbacks: Pointer[] = [];

    constructor(readonly heap: Heap) {}

    zeros(size: number): Pointer {
        const at = this.heap.native._malloc(size);
        if (at === 0 && size > 0)
            throw new GreenroomError("over limit", "the engine is out of memory");
        this.#blocks.push(at);
        this.heap.native.HEAPU8.fill(0, at, at + size);
        return at;
    }

    words(...words: number[]): Pointer {
        const at = this.zeros(4 * words.length);
        this.setWords(at, ...words);
        return at;
    }

    setWords(at: Pointer, ...words: number[]): void {
        words.forEach((word, i) => this.heap.view.setUint32(at + 4 * i, word, true));
    }

    /** Its address and its length. A zero follows it. */
    copy(data: string | Uint8Array): [Pointer, number] {
        const bytes = typeof data === "string" ? encoder.encode(data) : data;
        if (!ArrayBuffer.isView(bytes)) throw new TypeError("expected a string or a Uint8Array");
        const at = this.zeros(bytes.length + 1);
        this.heap.native.HEAPU8.set(bytes, at);
        return [at, bytes.length];
    }

    text(text: string): Pointer {
        if (text.includes("\0"))
            throw new GreenroomError("bad argument", "text cannot have a NUL in it");
        return this.copy(text)[0];
    }

    /** A gr_bytes. */
    bytes(data: string | Uint8Array): Pointer {
        return this.words(...this.copy(data));
    }

    place(place: Place | undefined): Pointer {
        return place ? this.words(this.text(place.path), place.line, place.column) : this.zeros(12);
    }

    callback(callback: (...parts: never[]) => unknown, signature: string): Pointer {
        const added = this.heap.native.addFunction(callback, signature);
        this.#callbacks.push(added);
        return added;
    }

    /** The function of a gr_sink. */
    writer(take: (bytes: Uint8Array) => void): Pointer {
        return this.callback(
            (_user: Pointer, bytes: Pointer) => (take(this.heap.bytesAt(bytes)), 1),
            "iii",
        );
    }

    release(): void {
        for (const block of this.#blocks.splice(0)) this.heap.native._free(block);
        for (const callback of this.#callbacks.splice(0)) this.heap.native.removeFunction(callback);
    }
}

/** Something of the engine's, which is freed only by `dispose`. */
export abstract class Handle {
    #pointer: Pointer;

    /** @internal */
    constructor(
        /** @internal */
        readonly heap: Heap,
        pointer: Pointer,
    ) {
        this.#pointer = pointer;
    }

    /** @internal */
    pointerIn(heap: Heap): Pointer {
        if (heap !== this.heap)
            throw new GreenroomError("bad argument", "this is from another load() of the engine");
        return this.pointer;
    }

    /** @internal */
    get pointer(): Pointer {
        if (this.#pointer === 0)
            throw new GreenroomError("wrong state", "this has been disposed of");
        return this.#pointer;
    }

    /** Doing it again does nothing. */
    dispose(): void {
        if (this.#pointer !== 0) this.destroy(this.#pointer);
        this.#pointer = 0;
    }

    protected abstract destroy(pointer: Pointer): void;
}
