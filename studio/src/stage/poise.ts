// How a body is squashed and tilted by a jump.
import type { Jump, Point, Seconds, Vec } from "../protocol";
import { distance, mix, progress } from "./maths";

const CROUCH = 0.34;
const STRETCH = 0.26;
// In radians, for a jump of `LONG_JUMP` metres or more.
const MOST_LEAN = 0.38;
const LONG_JUMP = 3;

export interface Poise {
    /** Negative for a stretch. */
    squash: number;
    /** Which way its top is tilted on the map, and by how much. */
    lean: Point;
}

function leaning(from: Vec, to: Vec, amount: number): Point {
    const scale = (MOST_LEAN * amount) / Math.max(distance(from, to), LONG_JUMP);
    return [(to[0] - from[0]) * scale, (to[1] - from[1]) * scale];
}

/**
 * A body whose mind has announced the next jump lands already gathered for it, and leaning its way.
 * Any other lands back on its heels, and straightens up.
 */
export function poiseIn(jump: Jump | undefined, time: Seconds): Poise {
    if (!jump) return { squash: 0, lean: [0, 0] };
    const { from, to, next } = jump;
    if (time < jump.takeoff) {
        const gathered = progress(time, jump.begins, jump.takeoff);
        return { squash: CROUCH * gathered, lean: leaning(from, to, gathered) };
    }
    if (time < jump.touchdown) {
        const rising = 1 - 2 * progress(time, jump.takeoff, jump.touchdown);
        const tilt = next ? Math.max(rising, 0) : rising;
        return { squash: -STRETCH * Math.abs(rising), lean: leaning(from, to, tilt) };
    }
    const landed = progress(time, jump.touchdown, jump.ends);
    if (next) return { squash: CROUCH * mix(1.3, 1, landed), lean: leaning(to, next, landed) };
    return { squash: CROUCH * 1.3 * (1 - landed), lean: leaning(from, to, landed - 1) };
}
