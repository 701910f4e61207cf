// Plays tests/package/kitchen, with the types that `greenroom bind` writes for it.
import type { Cast, Entity, Program } from "greenroom";
import { declarations, type Kitchen } from "./kitchen.js";

export class KitchenGame {
    readonly cast: Cast<Kitchen>;
    readonly cook: Entity;
    readonly printed: string[] = [];
    private isBoiling = false;

    constructor(program: Program) {
        const print = (line: string) => this.printed.push(line);
        this.cast = program.cast({
            declarations,
            actions: {
                stir(act, pot, heat, howLong, { x, y, z }, spices) {
                    print(`stir ${pot.name} ${heat} ${howLong} ${x},${y},${z} ${spices.join()}`);
                    act.done(0.5);
                },
                say(act, line) {
                    print(`say ${line}`);
                    act.done();
                },
                switch(act, isNew, note) {
                    print(`switch ${isNew} ${note ?? "none"}`);
                    act.onCancel = () => print("cancel");
                },
            },
            sensors: { boiling: () => this.isBoiling, menu: () => ["low", "default"] },
        });
        const pot = this.cast.spawn("Pot", "pot");
        this.cook = this.cast.spawn("Cook", "cook", { pot });
        this.cast.believe(this.cook, "price", ["soup"], 4);
    }

    order() {
        this.cast.notify(this.cook, "ordered", "soup", 1.5);
    }

    play(from: number, to: number) {
        for (let frame = from; frame < to; frame++) {
            this.isBoiling = frame >= 6;
            this.cast.step(0.1);
        }
    }

    neverCalled() {
        // @ts-expect-error: a cook needs a pot.
        this.cast.spawn("Cook", "cook");
        // @ts-expect-error: a dish is text.
        this.cast.notify(this.cook, "ordered", 1, 1.5);
        // @ts-expect-error: a price is a number.
        this.cast.believe(this.cook, "price", ["soup"], "dear");
    }
}
