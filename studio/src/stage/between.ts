// Fills in between the server's frames, which come twenty times a second at best.
import type { Figure, Frame, Jump, Seconds, Vec } from "../protocol";
import { clamp, closing, distance, mix, mixAngles, progress } from "./maths";

// What is drawn trails the latest frame by this much real time, so that the next comes in time.
const LAG: Seconds = 0.09;
const MOST_FRAMES = 12;
// In metres a second. Whatever goes faster has been put there, and does not glide.
const FASTEST = 40;

/** A figure at a time between frames. */
export interface Moment extends Figure {
    speed: number;
}

function inFlight({ from, to, arch, takeoff, touchdown }: Jump, time: Seconds): Vec {
    const flown = progress(time, takeoff, touchdown);
    const rise = 4 * arch * flown * (1 - flown);
    return [
        mix(from[0], to[0], flown),
        mix(from[1], to[1], flown),
        mix(from[2], to[2], flown) + rise,
    ];
}

function figureBetween(
    one: Figure,
    other: Figure,
    part: number,
    time: Seconds,
    gap: Seconds,
): Moment {
    const speed = gap > 0 ? distance(one.at, other.at) / gap : 0;
    if (speed > FASTEST) return { ...other, speed: 0 };
    const blend = (from = 0, to = 0): number => mix(from, to, part);
    const jump = [other.jump, one.jump].find((it) => it && it.begins <= time && time <= it.ends);
    return {
        ...other,
        speed,
        jump,
        at: jump
            ? inFlight(jump, time)
            : (one.at.map((it, axis) => blend(it, other.at[axis])) as Vec),
        heading: mixAngles(one.heading, other.heading, part),
        squash: blend(one.squash, other.squash),
        puff: blend(one.puff, other.puff),
    };
}

export class Between {
    /** The game time that is being drawn. */
    time: Seconds = 0;
    private frames: Frame[] = [];

    get latest(): Frame | undefined {
        return this.frames.at(-1);
    }

    /** Whether there is anything still to be played. */
    get isMoving(): boolean {
        return this.latest !== undefined && this.time !== this.latest.status.now;
    }

    add(frame: Frame): void {
        const { now, cut, speed } = frame.status;
        const before = this.latest?.status;
        if (before?.cut !== cut || now < before.now || now - this.time > Math.max(1, speed)) {
            this.frames = [];
            this.time = now;
        }
        const earlier = this.frames.filter(({ status }) => status.now < now);
        this.frames = [...earlier.slice(-MOST_FRAMES), frame];
    }

    /** Lets real time pass. */
    advance(elapsed: Seconds): void {
        if (!this.latest) return;
        const { now, playing, speed } = this.latest.status;
        const free = this.time + elapsed * (playing ? speed : Math.max(1, speed));
        const steered = playing ? mix(free, now - LAG * speed, closing(elapsed, 0.3)) : free;
        this.time = clamp(steered, this.time, now);
    }

    figures(): Moment[] {
        const next = this.frames.findIndex(({ status }) => status.now >= this.time);
        const after = this.frames[next];
        if (!after) return [];
        const before = this.frames[next - 1] ?? after;
        const [from, to] = [before.status.now, after.status.now];
        const part = progress(this.time, from, to);
        const earlier = new Map(before.figures.map((figure) => [figure.name, figure]));
        return after.figures.map((figure) =>
            figureBetween(earlier.get(figure.name) ?? figure, figure, part, this.time, to - from),
        );
    }
}
