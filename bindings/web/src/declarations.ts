// What a program declares, copied out so that it outlasts the program.
import { GreenroomError, type Heap } from "./heap.js";
import type { Pointer } from "./native.js";

const KINDS = ["kind", "role", "action", "sensor", "event", "fact", "enum", "sense", "percept"];
const PARAMETER_BYTES = 16;

export interface Declaration {
    kind: string;
    parameters: { name: string; type: string }[];
    /** Empty if it has none. */
    result: string;
    /** Whether the engine sees to it, so that the game is never asked. */
    isInnate: boolean;
    isStandard: boolean;
}

export function declarationsOf(heap: Heap, program: Pointer): Map<string, Declaration> {
    const read = (at: Pointer): [string, Declaration] => [
        heap.text(heap.native._gr_name_text(program, heap.word(at + 4))),
        {
            kind: KINDS[heap.word(at)] ?? "",
            parameters: Array.from({ length: heap.word(at + 24) }, (_, i) => {
                const parameter = heap.word(at + 20) + i * PARAMETER_BYTES;
                return { name: heap.textAt(parameter), type: heap.textAt(parameter + 8) };
            }),
            result: heap.word(at + 32) === 0 ? "" : heap.textAt(at + 36),
            isInnate: heap.view.getUint8(at + 45) !== 0,
            isStandard: heap.placeAt(at + 8)?.path.startsWith("std/") ?? true,
        },
    ];
    const all = heap.list((index) => heap.native._gr_declaration_at(program, index), read);
    // A sense or a percept may share its name with something that a game can pass.
    return new Map(all.filter(([, { kind }]) => kind !== "sense" && kind !== "percept"));
}

/** As greenroom/binding.hpp spells it. */
function signatureOf(name: string, { kind, parameters, result }: Declaration): string {
    const list = parameters.map((each) =>
        kind === "enum" ? each.name : `${each.name}: ${each.type}`,
    );
    return `${kind} ${name}(${list.join(", ")})${result && ` -> ${result}`}`;
}

function refuse(message: string): never {
    throw new GreenroomError("bad argument", message);
}

export function checkSignatures(
    declared: Map<string, Declaration>,
    signatures: readonly string[],
): void {
    for (const expected of signatures) {
        const name = expected.slice(expected.indexOf(" ") + 1, expected.indexOf("("));
        const found = declared.get(name);
        const actual = found ? signatureOf(name, found) : "no such thing";
        if (actual !== expected)
            refuse(`the game was built for '${expected}', and the scripts have ${actual}`);
    }
}

/** The game must have each of the scripts' own, and none that they lack. */
export function checkHandlers(
    declared: Map<string, Declaration>,
    kind: string,
    handlers: object,
): void {
    for (const [name, each] of declared) {
        if (each.kind === kind && !each.isInnate && !each.isStandard && !(name in handlers))
            refuse(`the game has no function for '${signatureOf(name, each)}'`);
    }
    for (const name of Object.keys(handlers)) {
        const isMethod = typeof (handlers as Record<string, unknown>)[name] === "function";
        if (isMethod && declared.get(name)?.kind !== kind)
            refuse(`the scripts have no ${kind} '${name}'`);
    }
}
