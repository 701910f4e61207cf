// The rules of the game, and all that joins it to Greenroom.
import type { Cast, Entity, Program } from "greenroom";
import { Guard } from "./guard.js";
import { declarations, type Guards } from "./guards.js";
import { ahead, bearing, clearance, distance, DOOR, isWall, JEWEL, type Point } from "./map.js";

const BEATS: Record<string, [Point, ...Point[]]> = {
    Ada: [
        { x: 27.5, y: 7.5 },
        { x: 2.5, y: 7.5 },
        { x: 4.5, y: 4.5 },
    ],
    Bo: [
        { x: 21.5, y: 1.5 },
        { x: 28.5, y: 1.5 },
        { x: 27.5, y: 5.5 },
        { x: 14.5, y: 4.5 },
    ],
    Cyd: [
        { x: 27.5, y: 14.5 },
        { x: 11.5, y: 11.5 },
        { x: 18.5, y: 9.5 },
    ],
};

const SNEAKING = 2.2;
const RUNNING = 4.4;
const GIRTH = 0.3;
const REACH = 0.7;
const THROW = 8;
const FOOTFALL_SECONDS = 0.4;
export const EARSHOT = 6;
export const NOISE_SECONDS = 0.6;

export interface Controls {
    /** Each from -1 to 1. */
    x: number;
    y: number;
    isRunning: boolean;
}

export class Game {
    readonly cast: Cast<Guards>;
    readonly guards = new Map<Entity, Guard>();
    readonly overheard: string[] = [];
    noises: { at: Point; time: number }[] = [];
    player = DOOR;
    hasJewel = false;
    outcome: "caught" | "escaped" | undefined;
    private lastFootfall = 0;

    constructor(program: Program, seed: number) {
        this.cast = program.cast({
            declarations,
            seed,
            trace: true,
            actions: {
                walk: (act, to, pace) => this.bodyOf(act.who).walk(act, to, pace),
                look_round: (act) => this.bodyOf(act.who).lookRound(act),
                seize: (act) => {
                    if (!this.canReach(act.who)) {
                        act.fail("they slipped away");
                        return;
                    }
                    this.outcome = "caught";
                    act.done();
                },
                say: (act, line) => {
                    this.overheard.push(`${act.who.name}: ${line}`);
                    this.bodyOf(act.who).speak(act, line);
                },
                radio: (act, line, about) => {
                    this.overheard.push(`${act.who.name}, by radio: ${line}`);
                    this.bodyOf(act.who).speak(act, line, () => this.broadcast(act.who, about));
                },
            },
            sensors: {
                can_see: (who) => this.bodyOf(who).canSee(this.player),
                whereabouts: (who) =>
                    this.bodyOf(who).canSee(this.player) ? this.player : undefined,
                within_reach: (who) => this.canReach(who),
            },
        });
        const intruder = this.cast.spawn("Intruder", "you");
        for (const [name, beat] of Object.entries(BEATS))
            this.guards.set(this.cast.spawn("Guard", name, { beat, intruder }), new Guard(beat[0]));
    }

    update(elapsed: number, controls: Controls): void {
        if (this.outcome) return;
        this.movePlayer(elapsed, controls);
        for (const guard of this.guards.values()) guard.update(elapsed);
        for (const { kind, who, value, text } of this.cast.step(elapsed)) {
            if (kind === "shown" && typeof value === "string") this.bodyOf(who).alertness = value;
            if (kind === "error") console.error(`${who.name}: ${text}`);
        }
        this.noises = this.noises.filter(({ time }) => this.cast.now - time < NOISE_SECONDS);
        this.hasJewel ||= distance(this.player, JEWEL) < REACH;
        if (this.hasJewel && distance(this.player, DOOR) < REACH) this.outcome = "escaped";
    }

    /** It falls short at a wall. */
    throwPebble(towards: Point): void {
        const way = bearing(this.player, towards);
        const flight = clearance(this.player, way, Math.min(distance(this.player, towards), THROW));
        this.makeNoise(ahead(this.player, way, Math.max(flight - GIRTH, 0)));
    }

    private bodyOf(who: Entity): Guard {
        const body = this.guards.get(who);
        if (!body) throw new Error(`${who.name} has no body`);
        return body;
    }

    private canReach(who: Entity): boolean {
        return distance(this.bodyOf(who).at, this.player) < REACH;
    }

    private broadcast(from: Entity, about: Point): void {
        for (const other of this.guards.keys()) {
            if (other !== from) this.cast.notify(other, "radioed", about);
        }
    }

    private makeNoise(at: Point): void {
        this.noises.push({ at, time: this.cast.now });
        for (const [who, body] of this.guards) {
            if (distance(body.at, at) < EARSHOT) this.cast.notify(who, "heard_noise", at);
        }
    }

    private movePlayer(elapsed: number, { x, y, isRunning }: Controls): void {
        if (x === 0 && y === 0) return;
        const stride = ((isRunning ? RUNNING : SNEAKING) * elapsed) / Math.hypot(x, y);
        // One axis at a time, so as to slide along a wall.
        for (const [dx, dy] of [
            [x * stride, 0],
            [0, y * stride],
        ] as const) {
            const next = { x: this.player.x + dx, y: this.player.y + dy };
            const touches = [1, 3, 5, 7].some((eighth) =>
                isWall(ahead(next, (eighth * Math.PI) / 4, GIRTH)),
            );
            if (!touches) this.player = next;
        }
        if (!isRunning || this.cast.now - this.lastFootfall < FOOTFALL_SECONDS) return;
        this.lastFootfall = this.cast.now;
        this.makeNoise(this.player);
    }
}
