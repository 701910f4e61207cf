// An answer to "why", cut up for reading.
import type { Reason } from "../protocol";

/** Something that is so, and the reasons for it. */
export interface Chain {
    head: Reason;
    links: Reason[];
}

export function chains(reasons: Reason[]): Chain[] {
    const found: Chain[] = [];
    for (const reason of reasons) {
        const last = found.at(-1);
        if (last && reason.depth > last.head.depth) last.links.push(reason);
        else found.push({ head: reason, links: [] });
    }
    return found;
}

/** `step` is how one goal serves another, and `cause` is what set them going. */
export type Tone = "step" | "cause" | "held" | "failed";

const TONES: Record<Exclude<Tone, "step">, string[]> = {
    cause: [
        "reacted",
        "event",
        "change",
        "added",
        "perceived",
        "told",
        "believed",
        "concluded",
        "inference",
    ],
    held: ["suspended", "conflict", "cooling_down", "not_reached"],
    failed: ["plan_failed", "false", "contradiction", "not_believed", "lack"],
};

export function toneOf({ kind }: Reason): Tone {
    const tones = Object.keys(TONES) as (keyof typeof TONES)[];
    return tones.find((tone) => TONES[tone].includes(kind)) ?? "step";
}

/** The one reason that best sums a chain up: the first obstacle, or else the first outside cause. */
export function crux({ links }: Chain): Reason | undefined {
    return (
        links.find((link) => toneOf(link) === "failed" || link.kind === "conflict") ??
        links.find((link) => toneOf(link) === "cause" && link.kind !== "reacted") ??
        links.find((link) => link.kind === "reacted")
    );
}

/** Of all that a character is doing, a line comes first, and then what has the latest cause. */
export function newsFirst(all: Chain[]): Chain[] {
    const news = (chain: Chain): number => {
        const { kind, about } = chain.head;
        if (kind !== "doing") return -2;
        return about === null ? Number.MAX_VALUE : (crux(chain)?.time ?? -1);
    };
    return [...all].sort((a, b) => news(b) - news(a));
}

export interface Piece {
    text: string;
    kind: "words" | "term" | "condition" | "speech";
}

// Brackets may hold a point, or a list of them. An apostrophe within a word begins no condition.
const NOTABLE =
    /("[^"]*")|(?<!\w)'(.+?)'(?!\w)|([A-Za-z_][\w.]*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))/gs;

/** A sentence, with what it quotes from the script set apart. */
export function pieces(sentence: string): Piece[] {
    const found: Piece[] = [];
    let done = 0;
    for (const { 0: all, 1: speech, 2: condition, index } of sentence.matchAll(NOTABLE)) {
        found.push({ text: sentence.slice(done, index), kind: "words" });
        if (condition) found.push({ text: condition, kind: "condition" });
        else found.push({ text: all, kind: speech ? "speech" : "term" });
        done = index + all.length;
    }
    found.push({ text: sentence.slice(done), kind: "words" });
    return found.filter(({ text }) => text !== "");
}
