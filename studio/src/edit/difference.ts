// How two texts differ, line by line.

/** Lines `from` up to `to` of one text became `start` up to `end` of the other. They count from 0. */
export interface Hunk {
    from: number;
    to: number;
    start: number;
    end: number;
}

// The table takes a few milliseconds at this size. Past it, all the middle is taken as changed.
const MOST_CELLS = 4_000_000;

function commonStart<T>(one: ArrayLike<T>, other: ArrayLike<T>): number {
    let length = 0;
    while (length < one.length && length < other.length && one[length] === other[length]) length++;
    return length;
}

/** The pairs of indices at which a longest common subsequence has its lines. */
function* matches(before: string[], after: string[]): Generator<[number, number]> {
    const width = after.length + 1;
    if (before.length * width > MOST_CELLS) return;
    const table = new Uint16Array((before.length + 1) * width);
    const longest = (i: number, j: number): number => table[i * width + j] ?? 0;
    for (let i = before.length - 1; i >= 0; i--) {
        for (let j = after.length - 1; j >= 0; j--) {
            table[i * width + j] =
                before[i] === after[j]
                    ? longest(i + 1, j + 1) + 1
                    : Math.max(longest(i + 1, j), longest(i, j + 1));
        }
    }
    for (let i = 0, j = 0; i < before.length && j < after.length;) {
        if (before[i] === after[j]) yield [i++, j++];
        else if (longest(i + 1, j) >= longest(i, j + 1)) i++;
        else j++;
    }
}

function hunksOf(before: string[], after: string[]): Hunk[] {
    const head = commonStart(before, after);
    const tail = commonStart(before.slice(head).reverse(), after.slice(head).reverse());
    const old = before.slice(head, before.length - tail);
    const fresh = after.slice(head, after.length - tail);
    const hunks: Hunk[] = [];
    let [from, start] = [head, head];
    for (const [i, j] of [...matches(old, fresh), [old.length, fresh.length] as const]) {
        const [to, end] = [head + i, head + j];
        if (to > from || end > start) hunks.push({ from, to, start, end });
        [from, start] = [to + 1, end + 1];
    }
    return hunks;
}

function likeness(one: string, other: string): number {
    const [a, b] = [one.trim(), other.trim()];
    if (a === b) return Infinity;
    return commonStart(a, b) + commonStart(a.split("").reverse(), b.split("").reverse());
}

export class Difference {
    readonly before: string[];
    readonly after: string[];
    readonly hunks: Hunk[];

    constructor(before: string, after: string) {
        this.before = before.split("\n");
        this.after = after.split("\n");
        this.hunks = hunksOf(this.before, this.after);
    }

    /** What has become of a line, counting from 1. Null if it has been deleted. */
    follow(line: number): number | null {
        const index = line - 1;
        const hunk = this.hunks.findLast((each) => each.from <= index);
        if (!hunk) return line;
        if (index >= hunk.to) return line + hunk.end - hunk.to;
        // An edited line is the one most like it, and otherwise the one in its place.
        const text = this.before[index] ?? "";
        const inItsPlace = hunk.start + index - hunk.from;
        const score = (at: number): number => likeness(text, this.after[at] ?? "");
        let best = inItsPlace < hunk.end ? inItsPlace : null;
        for (let at = hunk.start; at < hunk.end; at++) {
            if (score(at) > (best === null ? text.trim().length / 2 : score(best))) best = at;
        }
        return best === null ? null : best + 1;
    }

    /** The line that became this one. Null if it is new. */
    trace(line: number): number | null {
        const index = line - 1;
        const hunk = this.hunks.findLast((each) => each.start <= index);
        if (!hunk) return line;
        if (index >= hunk.end) return line + hunk.to - hunk.end;
        for (let at = hunk.from; at < hunk.to; at++) {
            if (this.follow(at + 1) === line) return at + 1;
        }
        return null;
    }

    /** Replacements in the earlier text, by offset, that make it the later one. */
    changes(): { from: number; to: number; insert: string }[] {
        // Each line is taken with the break before it, and the first line's is left off afterwards.
        let offset = -1;
        const starts = [offset, ...this.before.map((line) => (offset += line.length + 1))];
        return this.hunks.map((hunk) => {
            const [from = 0, to = 0] = [starts[hunk.from], starts[hunk.to]];
            const lines = this.after.slice(hunk.start, hunk.end).map((line) => `\n${line}`);
            if (from >= 0) return { from, to, insert: lines.join("") };
            const isAll = hunk.to === this.before.length;
            const insert = lines.join("").slice(1) + (isAll || lines.length === 0 ? "" : "\n");
            return { from: 0, to: isAll ? to : to + 1, insert };
        });
    }
}
