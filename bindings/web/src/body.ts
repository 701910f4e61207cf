// Hands a cast's actions to the game's functions, and keeps its sensors up to date from them.
import { Act, Progress } from "./act.js";
import { Scratch } from "./heap.js";
import type { Link } from "./link.js";
import type { Pointer } from "./native.js";
import type { Output } from "./outputs.js";
import { Entity, keyOf, type Value } from "./values.js";

export type Handlers = Record<string, ((...parts: unknown[]) => unknown) | undefined>;

interface Sensor {
    who: Entity;
    name: string;
    given: Value[];
    reading?: string;
}

export class Body {
    private readonly acts = new Map<string, Act<unknown>>();
    private readonly sensorsOn = new Map<string, Sensor>();
    private readonly latestReading: Scratch;
    private readonly thrown: unknown[] = [];

    constructor(
        private readonly link: Link,
        private readonly actions: Handlers,
        private readonly sensors: Handlers,
    ) {
        this.latestReading = new Scratch(link.heap);
    }

    /** Keeps what the game throws for `rethrow`, since it must not cut the engine or the step short. */
    guard(work: () => void): boolean {
        try {
            work();
            return true;
        } catch (error) {
            this.thrown.push(error);
            return false;
        }
    }

    rethrow(): void {
        const thrown = this.thrown.splice(0);
        if (thrown.length > 0) throw thrown[0];
    }

    /** A gr_read_sensor. */
    readonly readSensor = (_user: Pointer, who: bigint, term: Pointer, value: Pointer): number => {
        const { link } = this;
        this.latestReading.release();
        this.latestReading.setWords(value, 0);
        this.guard(() => {
            const name = link.textOf(link.heap.word(term));
            const given = link.values.readAll(link.heap.word(term + 8), link.heap.word(term + 4));
            link.result(
                this.latestReading,
                name,
                this.read({ who: link.entityOf(who), name, given }),
                value,
            );
        });
        return 1;
    };

    /** Only a change is sent, so that a character with nothing new to think about stays asleep. */
    refreshSensors(): void {
        const { link } = this;
        for (const sensor of this.sensorsOn.values()) {
            if (!link.isAlive(sensor.who)) continue;
            this.guard(() => {
                const isGone = sensor.given.some(
                    (each) => each instanceof Entity && !link.isAlive(each),
                );
                const value = isGone ? undefined : this.read(sensor);
                const reading = keyOf(value);
                if (reading === sensor.reading) return;
                link.attempt((scratch, cast) =>
                    link.heap.native._gr_set_sensor(
                        cast,
                        sensor.who.bits,
                        link.term(scratch, sensor.name, sensor.given),
                        link.result(scratch, sensor.name, value),
                        0n,
                    ),
                );
                sensor.reading = reading;
            });
        }
    }

    /** Gives an error to go among the outputs, if the game cannot do what this asks. */
    take(output: Output): Output | undefined {
        const { kind, who, name, arguments: given, ticket } = output;
        if (kind === "action cancel") this.cancel(keyOf([who, ticket]));
        if (kind === "sensor on")
            this.sensorsOn.set(keyOf([who, name, given]), { who, name, given });
        if (kind === "sensor off") this.sensorsOn.delete(keyOf([who, name, given]));
        return kind === "action start" ? this.start(output) : undefined;
    }

    /** For when the cast's state is replaced, or is no more. */
    abandon(): void {
        for (const key of [...this.acts.keys()]) this.cancel(key);
        this.sensorsOn.clear();
        this.latestReading.release();
    }

    private read({ who, name, given }: Sensor): Value {
        return this.sensors[name]?.(who, ...given) as Value;
    }

    private cancel(key: string): void {
        const act = this.acts.get(key);
        this.acts.delete(key);
        this.guard(() => act?.cancel());
    }

    private start(output: Output): Output | undefined {
        const { who, name, arguments: given, ticket, place } = output;
        const { link } = this;
        const key = keyOf([who, ticket]);
        const act = new Act<unknown>(who, place, (progress, value) => {
            if (link.isAlive(who)) {
                link.attempt((scratch, cast) => {
                    const reported = value === undefined ? 0 : link.result(scratch, name, value);
                    return link.heap.native._gr_report(
                        cast,
                        who.bits,
                        ticket,
                        progress,
                        reported,
                        0n,
                    );
                });
            }
            if (progress >= Progress.Done) this.acts.delete(key);
        });
        this.acts.set(key, act);
        if (!this.actions[name]) {
            const text = `the game does not perform '${name}'`;
            act.fail(text);
            return { ...output, kind: "error", text };
        }
        if (!this.guard(() => this.actions[name]?.(act, ...given)))
            act.fail("the game's function threw an error");
        return undefined;
    }
}
