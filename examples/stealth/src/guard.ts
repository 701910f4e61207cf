// A guard's body. It does what it is told, and decides nothing.
import type { Act } from "greenroom";
import type { Pace } from "./guards.js";
import { ahead, bearing, distance, isInView, type Point, route } from "./map.js";

export const SIGHT = 6.5;
export const HALF_VIEW = 0.7;
const SPEEDS: Record<Pace, number> = { stroll: 1.3, hurry: 2.2, sprint: 3.6 };
const TURNING = 7;
const LOOKING_SECONDS = 1.8;
const SECONDS_PER_LETTER = 0.05;

/** Moves on by some seconds, and returns whether it has finished. */
type Motion = (elapsed: number) => boolean;

function angleBetween(from: number, to: number): number {
    return Math.atan2(Math.sin(to - from), Math.cos(to - from));
}

export class Guard {
    heading = 0;
    alertness = "calm";
    line = "";
    private readonly motions = new Map<Act, Motion>();

    constructor(public at: Point) {}

    canSee(point: Point): boolean {
        const range = distance(this.at, point);
        const isAhead = Math.abs(angleBetween(this.heading, bearing(this.at, point))) < HALF_VIEW;
        return range < SIGHT && (isAhead || range < 1) && isInView(this.at, point);
    }

    walk(act: Act, to: Point, pace: Pace): void {
        const points = route(this.at, to);
        if (!points) {
            act.fail("there is no way there");
            return;
        }
        this.motions.set(act, (elapsed) => {
            const [next] = points;
            if (!next) return true;
            const [stride, way] = [SPEEDS[pace] * elapsed, bearing(this.at, next)];
            if (distance(this.at, next) <= stride) {
                this.at = points.shift() ?? next;
            } else {
                this.heading += angleBetween(this.heading, way) * Math.min(TURNING * elapsed, 1);
                this.at = ahead(this.at, way, stride);
            }
            return false;
        });
    }

    lookRound(act: Act): void {
        const first = this.heading;
        let passed = 0;
        this.motions.set(act, (elapsed) => {
            passed += elapsed;
            this.heading = first + 1.6 * Math.sin((2 * Math.PI * passed) / LOOKING_SECONDS);
            return passed >= LOOKING_SECONDS;
        });
    }

    speak(act: Act, line: string, whenSaid?: () => void): void {
        let left = 0.6 + line.length * SECONDS_PER_LETTER;
        this.line = line;
        act.onCancel = () => (this.line = "");
        this.motions.set(act, (elapsed) => {
            if ((left -= elapsed) > 0) return false;
            this.line = "";
            whenSaid?.();
            return true;
        });
    }

    update(elapsed: number): void {
        for (const [act, motion] of this.motions) {
            if (!act.isOver && motion(elapsed)) act.done();
            if (act.isOver) this.motions.delete(act);
        }
    }
}
