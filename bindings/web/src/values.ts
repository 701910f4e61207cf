import { GreenroomError, type Heap, type Scratch } from "./heap.js";
import type { Pointer } from "./native.js";

/** A character or a thing. A cast has one object for each, so they can be compared, or be keys. */
export class Entity {
    /** @internal */
    constructor(
        /** @internal */
        readonly bits: bigint,
        readonly name: string,
        /** Its role or kind. Empty if it had been despawned before it was first met. */
        readonly kind: string,
    ) {}

    /** For a game's own saves, with `Cast.entity`. It is also its JSON. */
    get id(): string {
        return this.bits.toString();
    }

    toJSON(): string {
        return this.id;
    }
}

/** A `z` that is left out is zero. */
export interface Vector {
    x: number;
    y: number;
    z?: number;
}

export class Duration {
    constructor(readonly seconds: number) {}
}

/** A Time, for a variable or a goal. Anywhere else the script's declaration tells it from a Number. */
export function seconds(count: number): Duration {
    return new Duration(count);
}

/** A Time is in seconds, a member of an enumeration is its name, and unknown is undefined. */
export type Value =
    undefined | boolean | number | string | Entity | Vector | Duration | readonly Value[];

export const VALUE_BYTES = 32;

// As gr_type numbers them.
const Type = { Unknown: 0, Boolean: 1, Number: 2, Time: 3, Text: 4, Entity: 5, Vector: 6, List: 7 };

export function microsIn(time: number): bigint {
    const micros = Math.round(time * 1e6);
    if (Math.abs(micros) < 2 ** 63) return BigInt(micros);
    throw new GreenroomError("bad argument", `${String(time)} is not a number of seconds`);
}

export function secondsIn(micros: bigint): number {
    return Number(micros) / 1e6;
}

export function setVector(heap: Heap, at: Pointer, { x, y, z = 0 }: Vector): void {
    [x, y, z].forEach((part, i) => heap.view.setFloat64(at + 8 * i, part, true));
}

function isVector(value: object): value is Vector {
    return "x" in value && "y" in value;
}

/** Between gr_values and JavaScript's. */
export class Values {
    constructor(
        private readonly heap: Heap,
        private readonly entityOf: (bits: bigint) => Entity,
        private readonly bitsOf: (entity: Entity) => bigint,
    ) {}

    read(at: Pointer): Value {
        const { heap } = this;
        const number = (index: number): number => heap.view.getFloat64(at + 8 + 8 * index, true);
        switch (heap.word(at)) {
            case Type.Boolean:
                return heap.view.getUint8(at + 8) !== 0;
            case Type.Number:
                return number(0);
            case Type.Time:
                return secondsIn(heap.view.getBigInt64(at + 8, true));
            case Type.Text:
                return heap.textAt(at + 8);
            case Type.Entity:
                return this.entityOf(heap.view.getBigUint64(at + 8, true));
            case Type.Vector:
                return { x: number(0), y: number(1), z: number(2) };
            case Type.List:
                return this.readAll(heap.word(at + 8), heap.word(at + 12));
            default:
                return undefined;
        }
    }

    readAll(first: Pointer, count: number): Value[] {
        return Array.from({ length: count }, (_, i) => this.read(first + i * VALUE_BYTES));
    }

    /** `type` is as a script writes it, if it is known. */
    write(
        scratch: Scratch,
        value: Value | null,
        type = "",
        at = scratch.zeros(VALUE_BYTES),
    ): Pointer {
        scratch.setWords(at, this.writeContent(scratch, value, type, at + 8));
        return at;
    }

    writeAll(
        scratch: Scratch,
        values: readonly Value[],
        typeAt: (index: number) => string | undefined,
    ): Pointer {
        const first = scratch.zeros(values.length * VALUE_BYTES);
        values.forEach((value, i) =>
            this.write(scratch, value, typeAt(i), first + i * VALUE_BYTES),
        );
        return first;
    }

    private writeContent(scratch: Scratch, value: Value | null, type: string, at: Pointer): number {
        const { heap } = this;
        if (value === undefined || value === null) return Type.Unknown;
        if (typeof value === "boolean")
            return (heap.view.setUint8(at, Number(value)), Type.Boolean);
        if (typeof value === "string")
            return (scratch.setWords(at, scratch.text(value)), Type.Text);
        if (typeof value === "number" && !/(^| )Time$/.test(type))
            return (heap.view.setFloat64(at, value, true), Type.Number);
        if (typeof value === "number" || value instanceof Duration) {
            heap.view.setBigInt64(
                at,
                microsIn(typeof value === "number" ? value : value.seconds),
                true,
            );
            return Type.Time;
        }
        if (value instanceof Entity)
            return (heap.view.setBigUint64(at, this.bitsOf(value), true), Type.Entity);
        if (Array.isArray(value)) {
            scratch.setWords(
                at,
                this.writeAll(scratch, value as Value[], () => type),
                value.length,
            );
            return Type.List;
        }
        if (typeof value === "object" && isVector(value))
            return (setVector(heap, at, value), Type.Vector);
        throw new GreenroomError(
            "bad argument",
            "a script takes only booleans, numbers, strings, entities, { x, y, z } and arrays",
        );
    }
}

/** The same for equal values. It does not change if the game changes the value afterwards. */
export function keyOf(value: Value | null): string {
    if (value instanceof Entity) return `@${value.bits.toString()}`;
    if (value instanceof Duration) return String(value.seconds);
    if (Array.isArray(value)) return `[${(value as Value[]).map(keyOf).join()}]`;
    if (value === undefined || value === null) return "?";
    if (typeof value === "object" && isVector(value))
        return `(${value.x},${value.y},${value.z ?? 0})`;
    return JSON.stringify(value);
}
