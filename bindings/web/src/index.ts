import instantiate from "./greenroom.js";
import { Heap } from "./heap.js";
import { Program } from "./program.js";
import { Translation } from "./translation.js";

export type { Act } from "./act.js";
export type { Cast, CastOptions, Declarations, Reason, Signatures } from "./cast.js";
export { GreenroomError, type Place, type Status } from "./heap.js";
export type { Output, OutputKind } from "./outputs.js";
export { CompileError, type Diagnostic, type Program } from "./program.js";
export type { Appearance, Box, Scenery } from "./senses.js";
export type { Gap, Translation } from "./translation.js";
export { type Entity, seconds, type Value, type Vector } from "./values.js";

/** One instance of the engine. What it makes cannot be mixed with another's. */
export interface Engine {
    readonly version: string;
    /** Scripts by their paths, such as "town/smith.role". Throws a CompileError. */
    compile(scripts: Record<string, string | Uint8Array>): Program;
    /** From `greenroom compile`, or from `Program.save`. */
    loadProgram(bytes: Uint8Array): Program;
    /** From a gettext PO file. */
    loadTranslation(po: string | Uint8Array): Translation;
}

async function fetchWasm(address: URL | string): Promise<Uint8Array | ArrayBuffer> {
    if (String(address).startsWith("file:")) {
        // A variable hides the name from bundlers, which would otherwise look for it.
        const files = "node:fs/promises";
        const { readFile } = (await import(/* @vite-ignore */ /* webpackIgnore: true */ files)) as {
            readFile: (path: URL) => Promise<Uint8Array>;
        };
        return readFile(new URL(address));
    }
    const response = await fetch(address);
    const bytes = await response.arrayBuffer();
    // A development server may answer any address with its front page.
    if (response.ok && new TextDecoder().decode(bytes.slice(0, 4)) === "\0asm") return bytes;
    throw new Error(`greenroom.wasm is not at ${String(address)}; tell load() where it is`);
}

/** `wasm` is the package's greenroom.wasm, or its address, for where it is not beside this file. */
export async function load(wasm?: URL | string | Uint8Array | ArrayBuffer): Promise<Engine> {
    const source = wasm ?? new URL("./greenroom.wasm", import.meta.url);
    const isAddress = typeof source === "string" || source instanceof URL;
    const wasmBinary = isAddress ? await fetchWasm(source) : source;
    const heap = new Heap(await instantiate({ wasmBinary, locateFile: (name) => name }));
    return {
        version: heap.text(heap.native._gr_version()),
        compile: (scripts) => Program.compile(heap, scripts),
        loadProgram: (bytes) => Program.load(heap, bytes),
        loadTranslation: (po) => new Translation(heap, po),
    };
}
