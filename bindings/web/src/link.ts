// A gr_cast, with the names, entities and values that pass to and from it.
import { type Declaration, declarationsOf } from "./declarations.js";
import { failure, GreenroomError, type Heap, type Scratch } from "./heap.js";
import type { Pointer } from "./native.js";
import { Entity, type Value, Values } from "./values.js";

export class Link {
    readonly values: Values;
    declared: Map<string, Declaration>;
    // Each is kept for as long as the game has it, since a load may bring it back to life.
    private readonly entities = new Map<bigint, WeakRef<Entity>>();
    private readonly forgotten = new FinalizationRegistry((bits: bigint) => {
        if (!this.entities.get(bits)?.deref()) this.entities.delete(bits);
    });
    private readonly own = new WeakSet<Entity>();

    constructor(
        readonly heap: Heap,
        program: Pointer,
        /** Throws once the cast has been disposed of. */
        readonly cast: () => Pointer,
    ) {
        this.values = new Values(heap, this.entityOf, this.bitsOf);
        this.declared = declarationsOf(heap, program);
    }

    get program(): Pointer {
        return this.heap.native._gr_program_of(this.cast());
    }

    check(status: number): void {
        if (status !== 0)
            throw failure(status, this.heap.text(this.heap.native._gr_last_error(this.cast())));
    }

    /** For a call that returns a status. */
    attempt(call: (scratch: Scratch, cast: Pointer) => number): void {
        this.heap.borrow((scratch) => this.check(call(scratch, this.cast())));
    }

    readonly textOf = (name: number): string =>
        this.heap.text(this.heap.native._gr_name_text(this.program, name));

    nameOf(text: string): number {
        const name = this.heap.borrow((scratch) =>
            this.heap.native._gr_find_name(this.program, scratch.text(text)),
        );
        if (name === 0)
            throw new GreenroomError("unknown name", `the scripts have nothing called '${text}'`);
        return name;
    }

    /** A gr_term. */
    term(scratch: Scratch, name: string, given: readonly Value[]): Pointer {
        const parameters = this.declared.get(name)?.parameters;
        return scratch.words(
            this.nameOf(name),
            given.length,
            this.values.writeAll(scratch, given, (i) => parameters?.[i]?.type),
        );
    }

    /** A gr_value, of the type that the action, sensor or fact gives. */
    result(scratch: Scratch, name: string, value: Value, at?: Pointer): Pointer {
        return this.values.write(scratch, value, this.declared.get(name)?.result, at);
    }

    isAlive({ bits }: Entity): boolean {
        return this.heap.native._gr_entity_kind(this.cast(), bits) !== 0;
    }

    readonly entityOf = (bits: bigint): Entity =>
        this.entities.get(BigInt.asUintN(64, bits))?.deref() ?? this.meet(bits);

    /** Takes that id for somebody new. After a load, it may have been another's. */
    meet(bits: bigint): Entity {
        const id = BigInt.asUintN(64, bits);
        const earlier = this.entities.get(id)?.deref();
        if (earlier) this.own.delete(earlier);
        const entity = new Entity(id, ...this.describe(id));
        this.entities.set(id, new WeakRef(entity));
        this.forgotten.register(entity, id);
        this.own.add(entity);
        return entity;
    }

    readonly bitsOf = (entity: Entity): bigint => {
        if (this.own.has(entity)) return entity.bits;
        throw new GreenroomError("bad argument", "this is not an entity of this cast");
    };

    /** For after a load. */
    meetAgain(): void {
        for (const [bits, known] of this.entities) {
            const [entity, [name, kind]] = [known.deref(), this.describe(bits)];
            if (kind !== "" && (name !== entity?.name || kind !== entity.kind)) this.meet(bits);
        }
    }

    private describe(bits: bigint): [name: string, kind: string] {
        const { heap } = this;
        const name = heap.native._gr_entity_name(this.cast(), bits);
        return [
            name === 0 ? "" : heap.text(name),
            this.textOf(heap.native._gr_entity_kind(this.cast(), bits)),
        ];
    }
}
