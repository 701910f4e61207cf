// What is on the stage, and playing a part on it.
import type { Colour, Name, Nothing, Point, Seconds, Vec } from "./basics";
import type { Match } from "./match";
import type { Status } from "./time";

export interface Landform {
    /** A hill is smooth, and a pit is one of negative height. The others have sheer sides. */
    shape: "hill" | "pedestal" | "plateau";
    centre: Point;
    reach: Point;
    height: number;
}

/** Values at the centres of square cells, row by row from the south. */
export interface Grid {
    origin: Point;
    cell: number;
    columns: number;
    values: number[];
}

/** As `gr_obstacle`. One with a name may be in several pieces. */
export interface Obstacle {
    name: string;
    shape: "box" | "prism" | "facet";
    corners: Vec[];
    height: number;
    solid: boolean;
    opaque: boolean;
    colour: Colour;
}

export interface Member {
    name: Name;
    /** Its role or kind, and then all that it descends from, nearest first. */
    kinds: string[];
    sort: "body" | "thing" | "place" | "region" | "bodiless";
    hasMind: boolean;
    /** Along its heading, across it, and upwards. Zero for what takes no room. */
    size: Vec;
    round: boolean;
}

/** What changes only with `Status.setRevision`. */
export interface StageSet {
    title: string;
    /** On the stage anything can be changed, and in a practice match the scripts can. */
    source: "stage" | "practice" | "recording" | "game";
    /** It is a soccer match: there are only members, and each frame has a `match`. */
    isPitch?: true;
    /** Whom a page looks into when it opens. */
    opensOn?: Name;
    origin: Point;
    size: Point;
    /** The ground is the sum of the relief and the landforms. */
    relief: Grid | null;
    landforms: Landform[];
    obstacles: Obstacle[];
    members: Member[];
}

export interface Jump {
    from: Vec;
    to: Vec;
    begins: Seconds;
    takeoff: Seconds;
    touchdown: Seconds;
    ends: Seconds;
    /** How far its middle is above the straight line between its ends. */
    arch: number;
    /** Where the jump after it is aimed, once the mind has announced that. */
    next?: Vec;
}

/** An action that is under way. */
export interface Deed {
    name: string;
    /** The line, the gesture or the sound; otherwise the action's name again. */
    label: string;
    begins: Seconds;
}

export interface Figure {
    name: Name;
    /** The centre of its underside. */
    at: Vec;
    heading: number;
    colour: Colour;
    /** Each of the rest is left out when it is zero or empty, and for all but the nearest figures. */
    eyes?: [left: number, up: number];
    squash?: number;
    puff?: number;
    mask?: string;
    jump?: Jump;
    deeds?: Deed[];
    /** Shown variables that are numbers, such as `smile` and `feeling(fear)`. */
    shown?: Record<string, number>;
}

export interface Speech {
    who: Name;
    line: string;
    begins: Seconds;
}

export interface Offer {
    from: Name;
    to: Name;
    options: string[];
    lapses: Seconds | null;
}

export interface Frame {
    status: Status;
    /** Those on stage and on view. */
    figures: Figure[];
    light: { level: number; name: string };
    /** Indices of the obstacles that stand open. */
    open: number[];
    /** The latest line of each speaker on view, for as long as it takes to read. */
    speech: Speech[];
    offers: Offer[];
    /** Whom the user is playing. */
    player: Name | null;
    match?: Match;
}

export interface View {
    /** Opposite corners of the ground that is on view. Without them, all of it is. */
    from?: Point;
    to?: Point;
    /** The figures nearest to this are sent in full. */
    centre?: Point;
    /** Sent in full, wherever it is. */
    focus?: Name;
}

export interface Signature {
    name: string;
    parameters: { name: string; type: string; optional: boolean }[];
}

export interface StageCalls {
    set: [Nothing, StageSet];
    frame: [View, Frame];
    /** Plays a body, taking over its mind if it has one. With null, plays nobody. */
    take: [{ who: Name | null }, Nothing];
    /** A line as for `run --as`, such as `go 3 4`, `say Hello`, `choose 2`, `jump((3, 4))` or `call`. */
    command: [{ line: string }, Nothing];
    /** What a member could be commanded to do. */
    repertoire: [{ who: Name }, { actions: Signature[]; goals: string[] }];
    /** A cue as in a stage file, such as `give pip fear = 1` or `put pip at (3, 4)`. */
    cue: [{ line: string }, Nothing];
}
