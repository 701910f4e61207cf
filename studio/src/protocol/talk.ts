// Typed sentences, for a production that uses std.talk.
import type { Name, Nothing, Seconds } from "./basics";

/** As `gr_verdict`. */
export type Verdict =
    | "understood"
    | "ambiguous"
    | "unknown word"
    | "not a sentence"
    | "nothing said"
    | "unreadable"
    | "too long"
    | "too tangled";

export interface Reading {
    /** The goal that it gives its hearer, as a script would write it. */
    meaning: string;
    /** How the speaker would best put that. Empty if there is no way. */
    sentence: string;
}

export interface Suggestion {
    word: string;
    /** What was typed, with that put on. */
    text: string;
}

/** What a hearer would make of some text, as `gr_understanding`, and how it can go on. */
export interface Draft {
    /** As it was sent. */
    text: string;
    verdict: Verdict;
    readings: Reading[];
    /** With its slips of typing put right. Empty if it has none. */
    corrected: string;
    /** The first that is unknown or cannot follow. Empty if the text only stops short. */
    word: string;
    nearWords: string[];
    suggestions: Suggestion[];
    hasMore: boolean;
}

export interface Utterance {
    time: Seconds;
    who: Name;
    to: Name | null;
    line: string;
}

export interface TalkCalls {
    /** Changes nothing, and `who` need not be taken over. */
    draft: [{ who: Name; to: Name; text: string }, Draft];
    /** Whoever is being played is put beside the hearer, if need be, and speaks. */
    say: [{ to: Name; text: string }, Nothing];
    /** The latest lines that were said by or to `who`, oldest first. At most 500. */
    conversation: [{ who: Name; until?: Seconds; limit: number }, { lines: Utterance[] }];
}
