import type { Leader, Name } from "../protocol";

export const NUMBERS = Array.from({ length: 11 }, (_, index) => index + 1);

export function nameOf(number: number): Name {
    return `player${number}`;
}

export function clockAt(cycle: number): string {
    const seconds = Math.floor(cycle / 10);
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Each line of descent, from a top-level goal down, the longest first. */
export function chainsOf(leaders: Leader[]): string[][] {
    const chains: string[][] = [];
    let path: string[] = [];
    for (const [index, { name, depth }] of leaders.entries()) {
        path = [...path.slice(0, depth), name];
        if ((leaders[index + 1]?.depth ?? 0) <= depth) chains.push(path);
    }
    return chains.sort((one, other) => other.length - one.length);
}
