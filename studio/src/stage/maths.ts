import type { Point, Vec } from "../protocol";

export const DEGREE = Math.PI / 180;

export function clamp(value: number, least = 0, most = 1): number {
    return Math.min(Math.max(value, least), most);
}

export function mix(from: number, to: number, part: number): number {
    return from + (to - from) * part;
}

/** The shorter way round, in degrees. */
export function mixAngles(from: number, to: number, part: number): number {
    return from + (((((to - from) % 360) + 540) % 360) - 180) * part;
}

/** How far `value` is from one to the other, from 0 to 1. */
export function progress(value: number, from: number, to: number): number {
    return to > from ? clamp((value - from) / (to - from)) : Number(value >= to);
}

/** The part of a gap that closes in `elapsed`, if it halves in `halfLife`. */
export function closing(elapsed: number, halfLife: number): number {
    return 1 - 0.5 ** (elapsed / halfLife);
}

/** As on a map. */
export function distance(one: Point | Vec, other: Point | Vec): number {
    return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

export function ahead(from: Point | Vec, heading: number, metres: number): Point {
    return [
        from[0] + Math.cos(heading * DEGREE) * metres,
        from[1] + Math.sin(heading * DEGREE) * metres,
    ];
}

/** From 0 to 1, and always the same for the same seed. */
export function scatter(seed: number): number {
    return Math.abs(Math.sin(seed * 127.1 + 11.7) * 43758.5453) % 1;
}

export function seedOf(name: string): number {
    let seed = 7;
    for (const letter of name) seed = (seed * 31 + letter.charCodeAt(0)) % 9973;
    return seed;
}

export function overlap(one: DOMRect, other: DOMRect): boolean {
    return (
        one.left < other.right &&
        other.left < one.right &&
        one.top < other.bottom &&
        other.top < one.bottom
    );
}
