import type { Heap, Place } from "./heap.js";
import type { Pointer } from "./native.js";
import { type Entity, secondsIn, type Value, type Values } from "./values.js";

// In the order of gr_output_kind.
const KINDS = [
    "action start",
    "action cancel",
    "action announce",
    "action withdraw",
    "sensor on",
    "sensor off",
    "line",
    "shown",
    "error",
    "action begun",
    "action done",
    "action failed",
    "action waiting",
    "goal started",
    "goal planned",
    "goal succeeded",
    "goal failed",
    "goal dropped",
    "goal suspended",
    "goal resumed",
    "event raised",
    "fact believed",
    "fact forgotten",
    "fact contradicted",
    "event lost",
    "state entered",
] as const;

export type OutputKind = (typeof KINDS)[number];

/** A gr_output. Those after "error" come only from a cast that traces. */
export interface Output {
    kind: OutputKind;
    time: number;
    who: Entity;
    /** Of the action, sensor, variable, goal, event or fact. May be empty. */
    name: string;
    arguments: Value[];
    value: Value;
    /** A line, or a reason. May be empty. */
    text: string;
    place: Place | undefined;
    /** Tells apart one character's performances of actions. */
    ticket: number;
}

export function readOutput(
    heap: Heap,
    at: Pointer,
    values: Values,
    entityOf: (bits: bigint) => Entity,
    textOf: (name: number) => string,
): Output {
    return {
        kind: KINDS[heap.word(at)] ?? "error",
        time: secondsIn(heap.view.getBigInt64(at + 8, true)),
        who: entityOf(heap.view.getBigUint64(at + 16, true)),
        name: textOf(heap.word(at + 24)),
        arguments: values.readAll(heap.word(at + 32), heap.word(at + 28)),
        value: values.read(at + 48),
        text: heap.textAt(at + 80),
        place: heap.placeAt(at + 84),
        ticket: heap.word(at + 36),
    };
}
