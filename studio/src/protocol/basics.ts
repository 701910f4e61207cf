// Words that every call shares. Lengths are in metres with z upwards, and angles in degrees.

/** Game time. */
export type Seconds = number;
export type Point = [x: number, y: number];
export type Vec = [x: number, y: number, z: number];
/** 0xRRGGBB. */
export type Colour = number;
/** A member's name, which no other member has. */
export type Name = string;

export interface Place {
    /** From the production's folder, or `std/NAME.role`. */
    file: string;
    line: number;
    column: number;
}

export interface Problem extends Place {
    kind: "error" | "warning";
    code: string;
    message: string;
    help: string;
}

/** The body of every reply whose status is not 200. */
export interface Refusal {
    error: string;
    help: string;
}

export type Nothing = Record<string, never>;
