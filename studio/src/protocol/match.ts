// A soccer match. Points are in metres from the centre spot, with x to the right and y downwards,
// so angles run clockwise. "Ours" is the team whose minds can be looked into.
import type { Name, Point } from "./basics";

export interface Footballer {
    ours: boolean;
    number: number;
    at: Point;
    body: number;
    face: number;
    /** The whole angle that it can see. */
    cone: number;
}

export interface Sighting {
    at: Point;
    /** In cycles, since it was seen or heard of. */
    age: number;
}

/** The match as one player takes it to be. */
export interface PlayerView {
    self: Footballer;
    /** From 0 to 1. */
    stamina: number;
    ball: Sighting | null;
    /** A number is zero if it was too far off to read. */
    players: (Sighting & { ours: boolean; number: number })[];
    /** Where its skill is going, or sending the ball. */
    aim: Point | null;
}

export interface Match {
    /** If not, each of ours is where it believes it is, and the ball where one of them last saw it. */
    isTrue: boolean;
    /** The half that we start in. */
    side: "left" | "right";
    /** The server's clock, which stands still in a pause. */
    cycle: number;
    /** Such as "play on" or "our kick in". */
    mode: string;
    score: [left: number, right: number];
    ball: Point | null;
    players: Footballer[];
    /** That of the view's `focus`, once it has found where it is. */
    belief: PlayerView | null;
}

/** A goal or action that is under way, and is not part of one that has lost or given way. */
export interface Leader {
    name: string;
    /** It is part of the nearest before it that is one less deep. */
    depth: number;
}

export interface MatchCalls {
    /** A line for each of at most 64 characters. */
    leaders: [{ who: Name[] }, { lines: Leader[][] }];
}
