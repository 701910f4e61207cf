// A drawn curve is one `ramp` or two of the same measure.
import type { Piece } from "./pieces";
import { numberIn } from "./words";

export type Shape = "falling" | "rising" | "hump" | "dip";

export interface Curve {
    shape: Shape;
    /** Where it bends, from left to right. */
    corners: number[];
}

/** How true it is at each corner. */
export const HEIGHTS: Record<Shape, number[]> = {
    falling: [1, 0],
    rising: [0, 1],
    hump: [0, 1, 1, 0],
    dip: [1, 0, 0, 1],
};

export interface WrittenCurve extends Curve {
    measures: [Piece, ...Piece[]];
    /** The number that gives each corner. */
    numbers: Piece[];
}

function rampOf(piece: Piece | undefined): WrittenCurve | null {
    if (piece?.kind !== "call" || piece.name !== "ramp") return null;
    const [measure, zero, one] = piece.children;
    const [from, to] = [numberIn(zero), numberIn(one)];
    if (!measure || !zero || !one || from === null || to === null || from === to) return null;
    return from < to
        ? { shape: "rising", corners: [from, to], measures: [measure], numbers: [zero, one] }
        : { shape: "falling", corners: [to, from], measures: [measure], numbers: [one, zero] };
}

export function curveOf(piece: Piece): WrittenCurve | null {
    if (piece.kind !== "and" && piece.kind !== "or") return rampOf(piece);
    const [left, right] = piece.children.map(rampOf);
    if (!left || !right || left.measures[0].source !== right.measures[0].source) return null;
    const isHump = piece.kind === "and";
    const corners = [...left.corners, ...right.corners];
    if (left.shape !== (isHump ? "rising" : "falling") || left.shape === right.shape) return null;
    if (Math.max(...left.corners) > Math.min(...right.corners)) return null;
    return {
        shape: isHump ? "hump" : "dip",
        corners,
        measures: [...left.measures, ...right.measures],
        numbers: [...left.numbers, ...right.numbers],
    };
}

export function curveSource({ shape, corners }: Curve, measure: string): string {
    const ramp = (first: number): string => {
        const ends = corners.slice(first, first + 2);
        if (HEIGHTS[shape][first] === 1) ends.reverse();
        return `ramp(${measure}, ${ends.join(", ")})`;
    };
    if (corners.length === 2) return ramp(0);
    return `${ramp(0)} ${shape === "hump" ? "and" : "or"} ${ramp(2)}`;
}

export function truthAt({ shape, corners }: Curve, value: number): number {
    const heights = HEIGHTS[shape];
    const next = corners.findIndex((corner) => corner > value);
    if (next <= 0) return heights.at(next) ?? 0;
    const [from = 0, to = 1] = corners.slice(next - 1);
    const [low = 0, high = 0] = heights.slice(next - 1);
    return low + ((high - low) * (value - from)) / (to - from);
}

/** Without the noise that arithmetic leaves in the last digits. */
export function tidy(value: number): number {
    return Number(value.toPrecision(10));
}

/** The same stretch of values in another shape. */
export function reshaped({ corners }: Curve, shape: Shape): Curve {
    if (HEIGHTS[shape].length === corners.length) return { shape, corners };
    const [low, high] = [Math.min(...corners), Math.max(...corners)];
    const shares = corners.length === 2 ? [0, 0.25, 0.75, 1] : [0, 1];
    return { shape, corners: shares.map((share) => tidy(low + (high - low) * share)) };
}

/** It stops at its neighbours, and `step` short of the other end of its own slope. */
export function withCorner(curve: Curve, index: number, value: number, step: number): Curve {
    const isLeftEnd = index % 2 === 0;
    const least = (curve.corners[index - 1] ?? -Infinity) + (isLeftEnd ? 0 : step);
    const most = (curve.corners[index + 1] ?? Infinity) - (isLeftEnd ? step : 0);
    if (least > most) return curve;
    const kept = tidy(Math.min(Math.max(value, least), most));
    return { ...curve, corners: cornersWith(curve, index, kept) };
}

// Debian 12's Node.js, which runs the tests, lacks Array.prototype.with.
function cornersWith({ corners }: Curve, index: number, value: number): number[] {
    return corners.map((corner, at) => (at === index ? value : corner));
}

/** For a figure that is typed, which must be taken as it is: those in its way move along with it. */
export function withCornerPushing(curve: Curve, index: number, value: number): Curve {
    const moved = cornersWith(curve, index, value);
    const isInOrder = moved.every((corner, at) => {
        const before = moved[at - 1] ?? -Infinity;
        return at % 2 === 0 ? corner >= before : corner > before;
    });
    if (isInOrder) return { ...curve, corners: moved };
    const shift = value - (curve.corners[index] ?? value);
    const push = (corner: number, at: number): number =>
        (at - index) * shift >= 0 ? tidy(corner + shift) : corner;
    return { ...curve, corners: curve.corners.map(push) };
}

export interface Axis {
    low: number;
    high: number;
    /** How finely a corner moves. */
    step: number;
}

/** No more than eight, at round figures. */
export function ticksOn({ low, high, step }: Axis): number[] {
    const gap =
        [5, 10, 20, 50].map((steps) => steps * step).find((each) => high - low < 8 * each) ??
        high - low;
    const first = Math.ceil(tidy(low / gap));
    const count = Math.floor(tidy(high / gap)) - first + 1;
    return Array.from({ length: count }, (_, at) => tidy((first + at) * gap));
}

/** Round figures, with room to drag outwards. `earlier` stays while it will do, so nothing jumps. */
export function axisFor({ corners }: Curve, earlier?: Axis): Axis {
    const [first, last] = [Math.min(...corners), Math.max(...corners)];
    if (earlier && first > earlier.low && last < earlier.high) {
        if (last - first > (earlier.high - earlier.low) / 10) return earlier;
    }
    const unit = 10 ** Math.floor(Math.log10(last - first));
    const margin = (last - first) / 2;
    const low = Math.floor((first - margin) / unit) * unit;
    const high = Math.ceil((last + margin) / unit) * unit;
    return { low: tidy(first > 0 ? Math.max(low, 0) : low), high: tidy(high), step: unit / 10 };
}

/** Twice as long. One that starts at 0 still does, as most measures are never less. */
export function widened({ low, high, step }: Axis): Axis {
    const span = high - low;
    const start = low === 0 ? 0 : low - span / 2;
    // Coarser, once there would be too many steps to mark.
    const coarser = span / step >= 200 ? step * 10 : step;
    return { low: tidy(start), high: tidy(start + 2 * span), step: tidy(coarser) };
}

/** A first curve for a measure that has this value just now. */
export function curveAround(value: number | null, shape: Shape): Curve {
    const ends = value
        ? [value / 2, value * 1.5].map((end) => Number(end.toPrecision(2)))
        : [2, 10];
    return reshaped({ shape: "falling", corners: ends.sort((one, other) => one - other) }, shape);
}
