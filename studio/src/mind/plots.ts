// Which variables are plotted, and their lines.
import type { Plot, Seconds, Variable } from "../protocol";
import { share, type Stretch } from "../time/stretch";

/** A plot is drawn in a square of this side, and stretched to fit. */
export const SIDE = 100;
/** Less than this rounds to nothing. */
const FAINT = 0.005;

/** The emotion that a variable of `std.emotion` measures, if it does. */
export function emotionOf(name: string): string | null {
    return /^feeling\((\w+)\)$/.exec(name)?.[1] ?? null;
}

/** The feelings that are felt now or anywhere in the plots, the strongest first. */
export function feelings(variables: Variable[], plots: Plot[]): string[] {
    const present = new Map(variables.map(({ name, number }) => [name, number ?? 0]));
    const peaks = new Map(
        plots.map(({ name, points }) => [name, Math.max(0, ...points.map(([, value]) => value))]),
    );
    const strength = (name: string): number => Math.round((present.get(name) ?? 0) * 100);
    const peak = (name: string): number => peaks.get(name) ?? 0;
    return [...new Set([...present.keys(), ...peaks.keys()])]
        .filter((name) => emotionOf(name) !== null && (strength(name) > 0 || peak(name) >= FAINT))
        .sort((a, b) => strength(b) - strength(a) || peak(b) - peak(a) || a.localeCompare(b));
}

/** What best stands for a character's state when it has no feelings: its bounded variables. */
export function drives(variables: Variable[]): string[] {
    return variables
        .filter(({ name, bounds, parameter }) => bounds && !parameter && emotionOf(name) === null)
        .map(({ name }) => name);
}

export function rangeOf({ bounds, points }: Plot): [number, number] {
    if (bounds && bounds[0] < bounds[1]) return bounds;
    const values = points.map(([, value]) => value);
    const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
    return low < high ? [low, high] : [0, 1];
}

/** SVG paths for its line, and for the area between that and zero. */
export function paths(plot: Plot, stretch: Stretch): { line: string; area: string } {
    const [low, high] = rangeOf(plot);
    const x = (time: Seconds): string => (share(stretch, time) * SIDE).toFixed(2);
    const y = (value: number): string => (((high - value) / (high - low)) * SIDE).toFixed(1);
    const [first, last] = [plot.points[0], plot.points.at(-1)];
    if (!first || !last) return { line: "", area: "" };
    const line = `M${plot.points.map(([time, value]) => `${x(time)} ${y(value)}`).join("L")}`;
    const floor = y(Math.min(high, Math.max(low, 0)));
    return { line, area: `${line}V${floor}H${x(first[0])}z` };
}

/** The fact to ask `why` about for an emotion: its cause, towards whoever it is most felt at. */
export function causeOf(emotion: string, variables: Variable[]): string {
    const [strongest] = variables
        .filter(({ name }) => name.startsWith(`feeling_at(${emotion},`))
        .sort((a, b) => (b.number ?? 0) - (a.number ?? 0));
    return strongest?.name.replace("feeling_at", "cause_of") ?? "cause_of";
}
