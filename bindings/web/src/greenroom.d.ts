// What Emscripten writes beside greenroom.wasm.
import type { Native } from "./native.js";

export default function instantiate(options: {
    wasmBinary: Uint8Array | ArrayBuffer;
    locateFile: (name: string) => string;
}): Promise<Native>;
