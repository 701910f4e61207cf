// What four figures come to: the paper's rule, for a condition that is true for a while and then not.
import type { Piece } from "./pieces";
import { numberIn } from "./words";

export interface Activation {
    minimum: number;
    maximum: number;
    /** Each is for one second. */
    rise: number;
    fall: number;
}

/** The piece that gives each figure. Null if a rate is not written `/s`. */
export function figuresOf(note: Piece): Record<keyof Activation, Piece> | null {
    const [range, ...rates] = note.children;
    const [minimum, maximum] = range?.kind === "range" ? range.children : [];
    const [rise, fall] = rates.map(({ name, children: [amount, unit] }) =>
        name === "/" && unit?.source === "s" ? amount : undefined,
    );
    return minimum && maximum && rise && fall ? { minimum, maximum, rise, fall } : null;
}

/** Null unless all four are written out. */
export function activationOf(figures: Record<keyof Activation, Piece>): Activation | null {
    const [minimum, maximum] = [numberIn(figures.minimum), numberIn(figures.maximum)];
    const [rise, fall] = [numberIn(figures.rise), numberIn(figures.fall)];
    if (minimum === null || maximum === null || rise === null || fall === null) return null;
    return { minimum, maximum, rise, fall };
}

/** Seconds from one bound to the other, or Infinity. It falls all the time, even while it rises. */
export function timesOf({ minimum, maximum, rise, fall }: Activation): {
    up: number;
    down: number;
} {
    const across = (rate: number): number => (rate > 0 ? (maximum - minimum) / rate : Infinity);
    return { up: across(rise - fall), down: across(fall) };
}

/** It can never reach a maximum that is other than its minimum. */
export function isAmiss({ minimum, maximum, rise, fall }: Activation): boolean {
    return maximum < minimum || (maximum > minimum && rise <= fall);
}

export function describe(activation: Activation): string {
    const { up, down } = timesOf(activation);
    const seconds = (time: number): string => `${Number(time.toPrecision(2))} s`;
    if (activation.maximum < activation.minimum) return "The maximum is below the minimum";
    if (activation.maximum === activation.minimum) return "It never changes";
    if (up === Infinity) return "It never rises, unless rise is more than fall";
    return `Full in ${seconds(up)}, ${down === Infinity ? "never fades" : `fades in ${seconds(down)}`}`;
}

/** How long the preview's condition is true for, and then false for, at least. */
const SHORTEST_PHASE = 1;

/** The corners of the preview, with time from 0 to 1. The condition is true for the first half. */
export function previewOf(activation: Activation): [time: number, value: number][] {
    const { minimum, maximum } = activation;
    const { up, down } = timesOf(activation);
    if (up === Infinity || maximum <= minimum)
        return [
            [0, minimum],
            [1, minimum],
        ];
    const whole = 2 * Math.max(SHORTEST_PHASE, 1.2 * up, down === Infinity ? 0 : 1.2 * down);
    const fading: [number, number][] =
        down === Infinity
            ? [[1, maximum]]
            : [
                  [0.5 + down / whole, minimum],
                  [1, minimum],
              ];
    return [[0, minimum], [up / whole, maximum], [0.5, maximum], ...fading];
}
