// The stretch of time that a ruler or a plot has on view.
import type { Seconds } from "../protocol";

export interface Stretch {
    from: Seconds;
    length: Seconds;
}

export const SHORTEST: Seconds = 0.5;
export const USUAL: Seconds = 30;

const TICKS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];

/** How far across a time is, where 0 and 1 are the ends. */
export function share({ from, length }: Stretch, time: Seconds): number {
    return (time - from) / length;
}

export function holds(stretch: Stretch, time: Seconds): boolean {
    const across = share(stretch, time);
    return across >= 0 && across <= 1;
}

/** All of a show, with room for it to go on. */
export function whole(earliest: Seconds, latest: Seconds): Stretch {
    return { from: earliest, length: Math.max(USUAL, (latest - earliest) * 1.1) };
}

/** The nearest stretch that has some of the show in it. */
export function confined(stretch: Stretch, earliest: Seconds, latest: Seconds): Stretch {
    const length = Math.min(Math.max(stretch.length, SHORTEST), 2 * whole(earliest, latest).length);
    return { from: Math.max(earliest, Math.min(stretch.from, latest - length / 4)), length };
}

/** A factor below 1 is closer. The pivot stays where it is on the screen. */
export function zoomed(stretch: Stretch, factor: number, pivot: Seconds): Stretch {
    const length = Math.max(SHORTEST, stretch.length * factor);
    return { from: pivot - share(stretch, pivot) * length, length };
}

/** Turns the page when a time is off it. A view that crept along could not be read or clicked. */
export function turnedTo(stretch: Stretch, time: Seconds, earliest: Seconds): Stretch {
    if (holds(stretch, time)) return stretch;
    return { from: Math.max(earliest, time - stretch.length * 0.6), length: stretch.length };
}

/** Round times, no more than about `most` of them. */
export function ticks({ from, length }: Stretch, most: number): { every: Seconds; at: Seconds[] } {
    const least = length / Math.max(1, most);
    const every = TICKS.find((each) => each >= least) ?? Math.ceil(least / 3600) * 3600;
    const first = Math.ceil(from / every);
    const count = Math.floor((from + length) / every) - first + 1;
    return { every, at: Array.from({ length: count }, (_, index) => (first + index) * every) };
}

/** For CSS. */
export function percent(part: number): string {
    return `${(part * 100).toFixed(3)}%`;
}
