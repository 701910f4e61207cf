// Moving through time, and what has happened in it.
import type { Name, Nothing, Place, Problem, Seconds } from "./basics";

export type Breakpoint = { who: Name | null } & (
    | { kind: "line"; file: string; line: number }
    | { kind: "goal"; goal: string }
    /** Stops when it comes true. It is written as in the character's role. */
    | { kind: "condition"; condition: string }
);

/** Why the show paused by itself. */
export interface Stop {
    who: Name;
    text: string;
    place: Place | null;
    /** Its index among the breakpoints. */
    breakpoint: number;
}

export interface Status {
    now: Seconds;
    /** The stretch that can be sought in. */
    earliest: Seconds;
    latest: Seconds;
    playing: boolean;
    speed: number;
    /** The curtain has fallen, or the recording has run out. */
    ended: boolean;
    stop: Stop | null;
    /** Why the show cannot go on, such as a lost game or a damaged recording. */
    trouble: string | null;
    /** Each counts up when the reply to `set`, to `files`, or to `breakpoints` changes. */
    setRevision: number;
    filesRevision: number;
    breakpointsRevision: number;
    /** Counts the times that edited files have been tried. `problems` says how the last went. */
    reloads: number;
    /** Counts up when time jumps or the scripts change, so that nothing is interpolated across that. */
    cut: number;
    /** Counts up with each change that the user makes. */
    changes: number;
}

export type Trouble = "error" | "failure" | "dithering" | "stuck";

/** Something that happened. */
export interface Row {
    time: Seconds;
    who: Name;
    /** As the transcript has it: "sets out to protect(shrimp)". */
    text: string;
    kind: "goal" | "action" | "say" | "feeling" | "event" | "state" | "stage" | Trouble;
    /** The goal or action to ask `why` about, if any. */
    about: string | null;
    place: Place | null;
    depth: number;
}

/** A goal that the story tells of, from its start to its end. */
export interface Span {
    from: Seconds;
    /** Null if it has not ended. */
    to: Seconds | null;
    goal: string;
    /** With its arguments. */
    text: string;
    ending: "succeeded" | "failed" | "dropped" | "suspended" | null;
    /** Its row in the lane, from 0: the lowest that was free when it began. */
    tier: number;
}

export interface Lane {
    who: Name;
    spans: Span[];
    /** Lines, feelings, changes by the user, and troubles. */
    marks: Row[];
}

export interface Search {
    /** Every word must be in the row's name or text, in either case. */
    words?: string;
    who?: Name;
    detail: "story" | "actions" | "troubles";
    /** The latest rows up to this time are given, oldest first. The default is the latest time. */
    until?: Seconds;
    /** At most 500. */
    limit: number;
}

export interface Plot {
    /** Such as `stamina` or `feeling(fear)`. */
    name: string;
    bounds: [number, number] | null;
    points: [Seconds, number][];
}

/** Each load in a recording or a game begins a take, which cuts short those before it. */
export interface Takes {
    takes: { from: Seconds; to: Seconds }[];
    /** Counted from 1. Those after it are left out. Null for all that there are, and will be. */
    chosen: number | null;
}

export interface TimeCalls {
    play: [Nothing, Status];
    pause: [Nothing, Status];
    /** From 0.05 to 64. */
    speed: [{ speed: number }, Status];
    /** Pauses after that much time or, without it, at the next row of `who` or of anyone. */
    step: [{ by?: Seconds; who?: Name }, Status];
    /** Playing from the past shows what happened, until something is changed. */
    seek: [{ time: Seconds }, Status];
    /** Forgets what came after the present, and goes on under the latest scripts. */
    branch: [Nothing, Status];
    restart: [{ seed?: number }, Status];
    /** These two are only for a recording or a game. */
    takes: [Nothing, Takes];
    "choose-take": [{ take: number | null }, Takes];
    breakpoints: [Nothing, { breakpoints: Breakpoint[] }];
    /** Refused whole if any is at fault. */
    "set-breakpoints": [{ breakpoints: Breakpoint[] }, Nothing];
    /** At most 64 lanes. What is closer together than `grain` is thinned out. */
    lanes: [{ who: Name[]; from: Seconds; to: Seconds; grain: Seconds }, { lanes: Lane[] }];
    search: [Search, { rows: Row[]; more: boolean }];
    /** Each character that has had any, most troubled first. */
    troubles: [Nothing, { characters: ({ who: Name } & Record<Trouble, number>)[] }];
    plots: [{ who: Name; from: Seconds; to: Seconds }, { plots: Plot[] }];
    /** Why the files on disk are not what is playing, and any warnings. */
    problems: [Nothing, { problems: Problem[] }];
}
