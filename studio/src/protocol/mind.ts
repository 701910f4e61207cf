// What is inside one character.
import type { Colour, Name, Place, Seconds, Vec } from "./basics";
import type { Grid } from "./stage";

/** How a competitor stands in a contest, or a layer's behaviour in its layer. */
export interface Score {
    /** "worth", "activation", "utility" or "truth", as `gr_score_kind` has them. */
    kind: string;
    value: number;
    /** The ends of its bar, if the script gives them. */
    bounds: [number, number] | null;
    winning: boolean;
}

/** A node of the goal tree. They come parents first. */
export interface Node {
    /** The same for as long as the node lasts. */
    id: string;
    depth: number;
    kind:
        | "goal"
        | "action"
        | "wait"
        | "reaction"
        | "state"
        | "contest"
        | "competitor"
        | "blend"
        | "objective"
        | "drift"
        | "block";
    /** Such as `protect(shrimp)`, or `wait until distance_to(?bully) < 2`. */
    text: string;
    /** Such as its plan, or why it is out of its contest. May be empty. */
    note: string;
    /** The goal or action to ask `why` about, if any. */
    about: string | null;
    /** It is `running` if an action is with the body there or beneath it. */
    state: "running" | "waiting" | "suspended" | "idle";
    /** If it has given way: to whom, and over what. */
    suspendedBy?: { text: string; id: string | null; channel: string | null };
    /** When a wait for a time ends. */
    until?: Seconds;
    score?: Score;
    priority: number;
    importance: number;
    place: Place | null;
}

export interface Variable {
    /** With its arguments: `feeling(fear)`. */
    name: string;
    /** As a script would write it. */
    value: string;
    number: number | null;
    bounds: [number, number] | null;
    shown: boolean;
    parameter: boolean;
}

export interface Belief {
    /** With its arguments, as `why` takes it. */
    fact: string;
    value: string;
    source: "perceived" | "told" | "given" | "believed" | "concluded";
    teller: Name | null;
    since: Seconds;
    contradicted: boolean;
}

export interface Mind {
    role: string;
    place: Place | null;
    tree: Node[];
    channels: { name: string; holder: string | null; waiting: string[] }[];
    sensors: { sensor: string; value: string }[];
    timers: { name: string; due: Seconds | null; place: Place | null }[];
    variables: Variable[];
    /** The latest 500 at most. */
    beliefs: Belief[];
    beliefCount: number;
    /** The plans that it has found or cannot find, and its latest proof. */
    reasoning: Reason[];
    /** Every goal of the role, for asking why not. */
    goals: string[];
    /** Where it is thinking, if that is not in the Studio's own process. */
    worker?: string;
}

export interface Sense {
    name: string;
    range: number;
    /** The whole angle that it covers. */
    angle: number;
}

export interface Memory {
    name: Name;
    /** Null if it has never been placed. For one that has vanished, where it was. */
    at: Vec | null;
    size: Vec;
    heading: number;
    direction: number;
    age: Seconds;
    vanished: boolean;
    /** Those by which it is being sensed now. */
    senses: string[];
}

/** The world as one character takes it to be. */
export interface Outlook {
    senses: Sense[];
    memories: Memory[];
    /** Indices of the obstacles that it knows of. */
    obstacles: number[];
    /** 1 where it has made out a wall in its images. Null if it has made out none. */
    walls: Grid | null;
    /** What is left of the route that it is following. */
    path: Vec[];
    /** What each cell costs to cross beyond plain ground. Null if it minds no field. */
    field: Grid | null;
    /** 1 where it believes that nobody in `from` could see it, and otherwise 0. */
    hidden: { from: Name[]; grid: Grid } | null;
    /** What a rendered sense shows it, row by row from the top left. */
    image: { sense: string; columns: number; colours: Colour[] } | null;
}

export interface Reason {
    /** `gr_reason_kind` in lower case, such as `pursuing` or `plan_failed`. */
    kind: string;
    depth: number;
    time: Seconds;
    text: string;
    /** What to ask about in order to go further, if anything. */
    about: string | null;
    place: Place | null;
}

export interface MindCalls {
    mind: [{ who: Name }, Mind];
    /** Null for a character without senses. Without `hidingFrom`, all the bodies that it remembers. */
    outlook: [{ who: Name; hidingFrom?: Name }, { outlook: Outlook | null }];
    /** `about` is a goal, an action or a fact, as for `greenroom why`. */
    why: [{ who: Name; about?: string }, { reasons: Reason[] }];
}
