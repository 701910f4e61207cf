// Which lanes the timeline has, and where their spans go.
import type { Member, Name, ReplyOf, Seconds, Span, Trouble } from "../protocol";
import type { Stretch } from "./stretch";

export type Troubled = ReplyOf<"troubles">["characters"][number];

/** The worst first. */
export const TROUBLES: Trouble[] = ["error", "stuck", "dithering", "failure"];

export const BAR_PX = 14;
/** The strip of marks above a lane's spans. */
export const MARKS_PX = 12;
const LOWEST_PX = 31;
const TALLEST_PX = 72;
/** As many as `lanes` will give. */
const MOST_LANES = 64;

/** Those with every word in their name or a role, in the cast's order after any in `first`. */
export function chosenNames(cast: Member[], filter: string, first: Name[]): Name[] {
    const words = filter.toLowerCase().split(/\s+/);
    const names = new Set(
        cast
            .filter(({ name, kinds }) => {
                const text = [name, ...kinds].join(" ").toLowerCase();
                return words.every((word) => text.includes(word));
            })
            .map(({ name }) => name),
    );
    return [...new Set([...first.filter((name) => names.has(name)), ...names])];
}

/** A small cast shares out the room. A large one scrolls. */
export function laneHeight(room: number, count: number): number {
    return Math.max(LOWEST_PX, Math.min(TALLEST_PX, Math.floor(room / Math.max(1, count))));
}

export function lanesOnView(top: number, room: number, height: number): [number, number] {
    const first = Math.max(0, Math.floor(top / height) - 1);
    return [first, Math.min(first + MOST_LANES, Math.ceil((top + room) / height) + 1)];
}

export interface Bar {
    span: Span;
    from: Seconds;
    to: Seconds;
    top: number;
    /** The longest part of it that no other bar lies over. */
    label: [Seconds, Seconds];
}

function longestClear(from: Seconds, to: Seconds, covers: Omit<Bar, "label">[]): Bar["label"] {
    let best: Bar["label"] = [from, from];
    let start = from;
    for (const cover of [...covers, { from: to, to }]) {
        const end = Math.min(cover.from, to);
        if (end - start > best[1] - best[0]) best = [start, end];
        start = Math.max(start, cover.to);
    }
    return best;
}

/** Tiers that have no room to lie apart overlap like tiles. The bars come in the order to draw. */
export function layOut(spans: Span[], stretch: Stretch, height: number): Bar[] {
    const end = stretch.from + stretch.length;
    const shown = spans.filter((span) => span.from <= end && (span.to ?? end) >= stretch.from);
    const tiers = [...new Set(shown.map((span) => span.tier))].sort((a, b) => a - b);
    const spare = height - MARKS_PX - BAR_PX - 1;
    const step = Math.min(BAR_PX, spare / Math.max(1, tiers.length - 1));
    const bars = shown
        .map((span) => ({
            span,
            from: Math.max(span.from, stretch.from),
            to: Math.min(span.to ?? end, end),
            top: MARKS_PX + tiers.indexOf(span.tier) * step,
        }))
        .sort((a, b) => a.from - b.from);
    return bars
        .map((bar) => {
            const covers = bars.filter(({ top }) => top > bar.top && top < bar.top + BAR_PX - 2);
            return { ...bar, label: longestClear(bar.from, bar.to, covers) };
        })
        .sort((a, b) => a.top - b.top);
}
