import type { Act } from "./act.js";
import { Body, type Handlers } from "./body.js";
import { checkHandlers, checkSignatures, declarationsOf } from "./declarations.js";
import { failure, GreenroomError, Handle, type Place, Scratch } from "./heap.js";
import { Link } from "./link.js";
import type { Pointer } from "./native.js";
import { type Output, readOutput } from "./outputs.js";
import type { Program } from "./program.js";
import { type Appearance, type Scenery, writeAppearances, writeScenery } from "./senses.js";
import type { Translation } from "./translation.js";
import { type Entity, microsIn, secondsIn, type Value, VALUE_BYTES } from "./values.js";

/** The shape of what `greenroom bind` writes. */
export interface Declarations {
    kinds: object;
    actions: object;
    sensors: object;
    events: object;
    facts: object;
}

/* eslint-disable @typescript-eslint/no-explicit-any -- without `bind`, nothing is known of them. */
export interface Untyped {
    kinds: Record<string, Record<string, Value>>;
    actions: Record<string, (act: Act<any>, ...given: any[]) => void>;
    sensors: Record<string, (who: Entity, ...given: any[]) => Value>;
    events: Record<string, Value[]>;
    facts: Record<string, { key: Value[]; value: Value }>;
}
/* eslint-enable */

/** Text that a program is checked against, which carries its types with it. */
export type Signatures<D> = readonly string[] & { readonly types?: D };

// Keeps a type from being inferred from the game's own functions.
type Fixed<T> = [T][T extends unknown ? 0 : never];
type Key<Fact> = Fact extends { key: infer K } ? K : never;
type Held<Fact> = Fact extends { value: infer V } ? V : never;
type Listed<T> = T extends unknown[] ? T : never;
type Given<T> = Record<string, never> extends T ? [given?: T] : [given: T];

export interface CastOptions<D extends Declarations> {
    /** From `greenroom bind`. It gives everything else its types. */
    declarations?: Signatures<D>;
    /** Each begins an action, and ends its `act` then or later. */
    actions: Fixed<D>["actions"];
    /** Each is called when a character needs it, and before every step until it no longer does. */
    sensors: Fixed<D>["sensors"];
    seed?: number | bigint;
    /** The grid for sampled conditions, in seconds: 0.1. */
    beat?: number;
    /** Whether to give the outputs of a trace, and keep the history that `why` tells. */
    trace?: boolean;
}

export interface Reason {
    /** It explains the nearest before it that is one less deep. */
    depth: number;
    time: number;
    text: string;
    place: Place | undefined;
}

const OPTIONS_BYTES = 64;
const ARGUMENT_BYTES = 40;
const RECORDING_BYTES = 32;
const SAVE_INFO_BYTES = 56;

/** Characters and things. Any call may throw a GreenroomError. Times are in seconds. */
export class Cast<D extends Declarations = Untyped> extends Handle {
    readonly #link: Link;
    readonly #body: Body;
    readonly #callbacks: Scratch;
    readonly #recording: Scratch;
    readonly #options: CastOptions<D>;
    #isStepping = false;

    /** @internal */
    constructor(program: Program, options: CastOptions<D>) {
        const { heap } = program;
        const link = new Link(heap, program.pointer, () => this.pointer);
        const { actions, sensors, seed = 0, beat = 0.1, trace = false } = options;
        checkAgainst(link.declared, options);
        const body = new Body(link, actions as Handlers, sensors as Handlers);
        const callbacks = new Scratch(heap);
        const pointer = heap.create((scratch, made, error) => {
            const settings = scratch.zeros(OPTIONS_BYTES);
            scratch.setWords(settings, OPTIONS_BYTES);
            heap.view.setBigUint64(settings + 8, BigInt(seed), true);
            heap.view.setBigInt64(settings + 16, microsIn(beat), true);
            scratch.setWords(
                settings + 24,
                Number(trace),
                callbacks.callback(body.readSensor, "iijii"),
            );
            return heap.native._gr_create_cast(program.pointer, settings, made, error);
        });
        super(heap, pointer);
        this.#link = link;
        this.#body = body;
        this.#callbacks = callbacks;
        this.#recording = new Scratch(heap);
        this.#options = options;
    }

    get now(): number {
        return secondsIn(this.heap.native._gr_now(this.pointer));
    }

    /** Of all its state. Equal runs give the same on every platform. */
    get hash(): string {
        return BigInt.asUintN(64, this.heap.native._gr_hash(this.pointer))
            .toString(16)
            .padStart(16, "0");
    }

    /** All that are living. */
    get entities(): Entity[] {
        const all: Entity[] = [];
        for (let bits = 0n; (bits = this.heap.native._gr_next_entity(this.pointer, bits)) !== 0n;)
            all.push(this.#link.entityOf(bits));
        return all;
    }

    /** The living entity with that `id`, as after a load. */
    entity(id: string): Entity | undefined {
        const isAlive =
            /^\d+$/.test(id) && this.heap.native._gr_entity_kind(this.pointer, BigInt(id)) !== 0;
        return isAlive ? this.#link.entityOf(BigInt(id)) : undefined;
    }

    /** A character if `kind` is a role, and otherwise a thing. */
    spawn<K extends keyof D["kinds"] & string>(
        kind: K,
        name: string,
        ...[given]: Given<D["kinds"][K]>
    ): Entity {
        const link = this.#link;
        const entries = Object.entries((given ?? {}) as Record<string, Value>).filter(
            ([, value]) => value !== undefined,
        );
        return this.heap.borrow((scratch) => {
            const all = scratch.zeros(entries.length * ARGUMENT_BYTES);
            entries.forEach(([parameter, value], i) => {
                const type = link.declared
                    .get(kind)
                    ?.parameters.find((each) => each.name === parameter)?.type;
                scratch.setWords(all + i * ARGUMENT_BYTES, link.nameOf(parameter));
                link.values.write(scratch, value, type, all + i * ARGUMENT_BYTES + 8);
            });
            const made = scratch.zeros(8);
            link.check(
                this.heap.native._gr_spawn(
                    this.pointer,
                    link.nameOf(kind),
                    scratch.text(name),
                    all,
                    entries.length,
                    made,
                ),
            );
            return link.meet(this.heap.view.getBigUint64(made, true));
        });
    }

    /** The next step cancels its actions. */
    despawn(entity: Entity): void {
        this.#link.check(this.heap.native._gr_despawn(this.pointer, this.#link.bitsOf(entity)));
    }

    /** Starts and cancels actions, and returns all that happened. `budget` limits the work. */
    step(elapsed: number, budget = 0): Output[] {
        const [link, body, { heap }] = [this.#link, this.#body, this];
        const micros = microsIn(elapsed);
        this.#refuseWhileStepping();
        this.#isStepping = true;
        const outputs: Output[] = [];
        try {
            body.refreshSensors();
            link.check(heap.native._gr_step(this.pointer, micros, BigInt(budget)));
            for (let at; (at = heap.native._gr_next_output(this.pointer)) !== 0;)
                outputs.push(readOutput(heap, at, link.values, link.entityOf, link.textOf));
            outputs.push(...outputs.flatMap((output) => body.take(output) ?? []));
        } finally {
            this.#isStepping = false;
        }
        body.rethrow();
        return outputs;
    }

    notify<E extends keyof D["events"] & string>(
        who: Entity,
        event: E,
        ...given: Listed<D["events"][E]>
    ): void {
        this.#send(who, event, given as Value[], (cast, bits, term) =>
            this.heap.native._gr_notify(cast, bits, term, 0n),
        );
    }

    believe<F extends keyof D["facts"] & string>(
        who: Entity,
        fact: F,
        key: Key<D["facts"][F]>,
        value: Held<D["facts"][F]>,
    ): void {
        this.#send(who, fact, key as Value[], (cast, bits, term, scratch) =>
            this.heap.native._gr_believe(
                cast,
                bits,
                term,
                this.#link.result(scratch, fact, value as Value),
                0n,
            ),
        );
    }

    forget<F extends keyof D["facts"] & string>(
        who: Entity,
        fact: F,
        key: Key<D["facts"][F]>,
    ): void {
        this.#send(who, fact, key as Value[], (cast, bits, term) =>
            this.heap.native._gr_forget(cast, bits, term, 0n),
        );
    }

    belief<F extends keyof D["facts"] & string>(
        who: Entity,
        fact: F,
        key: Key<D["facts"][F]>,
    ): Held<D["facts"][F]> | undefined {
        return this.#get(who, fact, key as Value[], "_gr_get_fact") as
            Held<D["facts"][F]> | undefined;
    }

    variable(who: Entity, name: string, key: Value[] = []): Value {
        return this.#get(who, name, key, "_gr_get_variable");
    }

    setVariable(who: Entity, name: string, value: Value, key: Value[] = []): void {
        this.#send(who, name, key, (cast, bits, term, scratch) =>
            this.heap.native._gr_set_variable(
                cast,
                bits,
                term,
                this.#link.values.write(scratch, value),
                0n,
            ),
        );
    }

    addGoal(
        who: Entity,
        goal: string,
        given: Value[] = [],
        { priority = 0, importance = 0 } = {},
    ): void {
        this.#send(who, goal, given, (cast, bits, term) =>
            this.heap.native._gr_add_goal(cast, bits, term, priority, importance, 0n),
        );
    }

    dropGoal(who: Entity, goal: string, given: Value[] = []): void {
        this.#send(who, goal, given, (cast, bits, term) =>
            this.heap.native._gr_drop_goal(cast, bits, term, 0n),
        );
    }

    setScenery(scenery: Scenery): void {
        this.#link.attempt((scratch, cast) =>
            this.heap.native._gr_set_scenery(cast, writeScenery(scratch, scenery)),
        );
    }

    /** Puts these in the world that characters sense, or moves them. */
    setAppearances(all: readonly Appearance[]): void {
        this.#link.attempt((scratch, cast) =>
            this.heap.native._gr_set_appearances(
                cast,
                writeAppearances(scratch, all, this.#link.bitsOf),
                all.length,
            ),
        );
    }

    /** Why it is, or is not, pursuing a goal or doing an action; or else why it does what it does. */
    why(who: Entity, about?: string): Reason[] {
        const [link, { heap }] = [this.#link, this];
        link.check(
            heap.native._gr_why(
                this.pointer,
                link.bitsOf(who),
                about === undefined ? 0 : link.nameOf(about),
            ),
        );
        return heap.list(
            (index) => heap.native._gr_reason_at(this.pointer, index),
            (at) => ({
                depth: heap.word(at + 4),
                time: secondsIn(heap.view.getBigInt64(at + 8, true)),
                text: heap.textAt(at + 40),
                place: heap.placeAt(at + 28),
            }),
        );
    }

    /** `world` is the game's own state, which `load` gives back. */
    save(world: string | Uint8Array = ""): Uint8Array {
        return this.heap.collect((scratch, sink) =>
            this.#link.check(this.heap.native._gr_save(this.pointer, scratch.bytes(world), sink)),
        );
    }

    /** Cancels every act. The next step starts again those that were under way in the save. */
    load(save: Uint8Array): Uint8Array {
        const { heap } = this;
        this.#refuseWhileStepping();
        const world = heap.borrow((scratch) => {
            const [bytes, info] = [scratch.bytes(save), scratch.zeros(SAVE_INFO_BYTES)];
            this.#link.check(heap.native._gr_load(this.pointer, bytes));
            heap.native._gr_inspect_save(bytes, info, 0);
            return heap.bytesAt(info + 12);
        });
        this.#body.abandon();
        this.#link.meetAgain();
        for (const { bits } of this.entities) heap.native._gr_resend(this.pointer, bits);
        this.#body.rethrow();
        return world;
    }

    /** Swaps in edited scripts at the next step. Throws if the game no longer matches them. */
    reload(program: Program): void {
        const declared = declarationsOf(this.heap, program.pointerIn(this.heap));
        checkAgainst(declared, this.#options);
        this.#link.check(this.heap.native._gr_reload(this.pointer, program.pointer));
        this.#link.declared = declared;
    }

    /** The records, joined in order, are a recording that the greenroom command opens. */
    startRecording(take: (record: Uint8Array) => void): void {
        this.#link.attempt((scratch, cast) => {
            const options = scratch.zeros(RECORDING_BYTES);
            const writer = this.#recording.writer((record) => this.#body.guard(() => take(record)));
            scratch.setWords(options, RECORDING_BYTES, writer);
            return this.heap.native._gr_start_recording(cast, options);
        });
    }

    stopRecording(): void {
        this.#link.check(this.heap.native._gr_stop_recording(this.pointer));
        this.#recording.release();
    }

    /** A line in that language, or as it is if there is none. `place` is that of its act or output. */
    translate(translation: Translation, text: string, place?: Place): string {
        const { heap } = this;
        return heap.borrow((scratch) => {
            const given = [
                this.#link.program,
                translation.pointerIn(heap),
                scratch.text(text),
                scratch.place(place),
            ] as const;
            const size = heap.native._gr_translate(...given, 0, 0) + 1;
            const buffer = scratch.zeros(size);
            heap.native._gr_translate(...given, buffer, size);
            return heap.text(buffer);
        });
    }

    /** The id of the line that came out as `text`, by which to find its recording. */
    lineId(text: string, place?: Place): string | undefined {
        const { heap } = this;
        const line = heap.borrow((scratch) =>
            heap.native._gr_find_line(this.#link.program, scratch.text(text), scratch.place(place)),
        );
        return (line !== 0 && heap.textAt(line + 4)) || undefined;
    }

    protected destroy(pointer: Pointer): void {
        this.#refuseWhileStepping();
        this.#body.abandon();
        const status = this.heap.native._gr_destroy_cast(pointer);
        if (status !== 0) throw failure(status, "the cast is in use");
        this.#callbacks.release();
        this.#recording.release();
    }

    #refuseWhileStepping(): void {
        if (this.#isStepping)
            throw new GreenroomError("wrong state", "this must wait until the step has returned");
    }

    #send(
        who: Entity,
        name: string,
        given: Value[],
        call: (cast: Pointer, bits: bigint, term: Pointer, scratch: Scratch) => number,
    ): void {
        const link = this.#link;
        link.attempt((scratch, cast) =>
            call(cast, link.bitsOf(who), link.term(scratch, name, given), scratch),
        );
    }

    #get(
        who: Entity,
        name: string,
        key: Value[],
        getter: "_gr_get_fact" | "_gr_get_variable",
    ): Value {
        const link = this.#link;
        return this.heap.borrow((scratch) => {
            const value = scratch.zeros(VALUE_BYTES);
            link.check(
                this.heap.native[getter](
                    this.pointer,
                    link.bitsOf(who),
                    link.term(scratch, name, key),
                    value,
                ),
            );
            return link.values.read(value);
        });
    }
}

function checkAgainst<D extends Declarations>(
    declared: Link["declared"],
    options: CastOptions<D>,
): void {
    if (!("actions" in options && "sensors" in options))
        throw new GreenroomError(
            "bad argument",
            "a cast needs 'actions' and 'sensors', though they may be {}",
        );
    checkSignatures(declared, options.declarations ?? []);
    checkHandlers(declared, "action", options.actions);
    checkHandlers(declared, "sensor", options.sensors);
}
