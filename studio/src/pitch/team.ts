import type { Leader, Name } from "../protocol";

export const NUMBERS = Array.from({ length: 11 }, (_, index) => index + 1);

export function nameOf(number: number): Name {
    return `player${number}`;
}

export function clockAt(cycle: number): string {
    const seconds = Math.floor(cycle / 10);
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export interface Link {
    name: string;
    /** What comes before it: nothing, "›" beneath the last, or "+" beside an earlier one. */
    joint: "" | "›" | "+";
}

/** A goal that everything else is part of says nothing, so it is left out. */
export function chainOf(leaders: Leader[]): Link[] {
    const beneath = leaders.filter(({ depth }) => depth > 0);
    const shown = beneath.length > 0 && beneath.length === leaders.length - 1 ? beneath : leaders;
    return shown.map(({ name, depth }, index) => {
        const before = shown[index - 1];
        return { name, joint: !before ? "" : depth > before.depth ? "›" : "+" };
    });
}
