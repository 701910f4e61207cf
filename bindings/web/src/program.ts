import { Cast, type CastOptions, type Declarations, type Untyped } from "./cast.js";
import { failure, GreenroomError, Handle, type Heap, type Place } from "./heap.js";
import type { Pointer } from "./native.js";

export interface Diagnostic {
    isError: boolean;
    code: string;
    place: Place | undefined;
    message: string;
    /** The likely fix. May be empty. */
    help: string;
    /** All of those and the script's line, ready to print. */
    rendered: string;
}

export class CompileError extends GreenroomError {
    override name = "CompileError";

    constructor(readonly diagnostics: Diagnostic[]) {
        super("script error", diagnostics.map(({ rendered }) => rendered.trimEnd()).join("\n"));
    }
}

const SOURCE_BYTES = 16;
const OPTIONS_BYTES = 20;

function takeDiagnostics(heap: Heap, diagnostics: Pointer): Diagnostic[] {
    const all = heap.list(
        (index) => heap.native._gr_diagnostic_at(diagnostics, index),
        (at) => ({
            isError: heap.view.getUint8(at) !== 0,
            code: heap.textAt(at + 4),
            place: heap.placeAt(at + 8),
            message: heap.textAt(at + 20),
            help: heap.textAt(at + 24),
            rendered: heap.textAt(at + 28),
        }),
    );
    heap.native._gr_destroy_diagnostics(diagnostics);
    return all;
}

/** Compiled scripts. It may be disposed of while casts are using it. */
export class Program extends Handle {
    private constructor(
        heap: Heap,
        pointer: Pointer,
        readonly warnings: readonly Diagnostic[],
    ) {
        super(heap, pointer);
    }

    /** @internal */
    static compile(heap: Heap, scripts: Record<string, string | Uint8Array>): Program {
        return heap.borrow((scratch) => {
            // In the order that the greenroom command has them, on which a run may depend.
            const entries = Object.entries(scripts).sort(([one], [other]) =>
                one < other ? -1 : 1,
            );
            const sources = scratch.zeros(entries.length * SOURCE_BYTES);
            entries.forEach(([path, script], i) => {
                const module = path.replace(/^\.?\/|\.role$/gi, "").replaceAll("/", ".");
                scratch.setWords(
                    sources + i * SOURCE_BYTES,
                    scratch.text(module),
                    scratch.text(path),
                    ...scratch.copy(script),
                );
            });
            const options = scratch.words(OPTIONS_BYTES, sources, entries.length, 0, 0);
            const results = scratch.zeros(8);
            const status = heap.native._gr_compile(options, results, results + 4);
            const diagnostics = takeDiagnostics(heap, heap.word(results + 4));
            if (status !== 0) throw new CompileError(diagnostics);
            return new Program(heap, heap.word(results), diagnostics);
        });
    }

    /** @internal */
    static load(heap: Heap, bytes: Uint8Array): Program {
        const pointer = heap.create((scratch, made, error) =>
            heap.native._gr_load_program(scratch.bytes(bytes), made, error),
        );
        return new Program(heap, pointer, []);
    }

    /** Throws if the game's actions and sensors are not those of the scripts. */
    cast<D extends Declarations = Untyped>(options: CastOptions<D>): Cast<D> {
        return new Cast(this, options);
    }

    /** For a game to ship in place of its scripts. */
    save(): Uint8Array {
        return this.heap.collect((_scratch, sink) => {
            const status = this.heap.native._gr_save_program(this.pointer, sink);
            if (status !== 0) throw failure(status, "the program cannot be saved");
        });
    }

    protected destroy(pointer: Pointer): void {
        this.heap.native._gr_destroy_program(pointer);
    }
}
