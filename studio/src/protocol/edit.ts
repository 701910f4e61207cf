// The production's files.
import type { Name, Nothing, Point, Problem } from "./basics";

export interface Text {
    /** With no byte order mark, and `\n` for every line ending. A write puts those back. */
    text: string;
    /** Changes whenever the file does. */
    version: string;
    writable: boolean;
    /** Why it is not writable. Otherwise empty. */
    reason: string;
}

export interface Listing {
    /** Its path in full, which tells it from other productions. Empty if there is none. */
    production: string;
    files: { file: string; version: string }[];
    /** The built-in scripts, but for those that the production replaces. */
    standard: string[];
    stageFile: string | null;
}

/** A role or a kind, as a stage file can cast it. */
export interface Part {
    name: string;
    isRole: boolean;
    /** Another role extends it, so it may not be meant to be played by itself. */
    isExtended: boolean;
    parameters: {
        name: string;
        /** As a script writes it. */
        type: string;
        optional: boolean;
        /** The members of an enumeration. */
        choices: string[];
    }[];
}

export type Placing =
    | { kind: "member"; name: Name; role: string; arguments: string; at: Point }
    | { kind: "move"; name: Name; at: Point }
    | { kind: "box" | "wall"; from: Point; to: Point };

/** A `gr_syntax`, with offsets in UTF-16's units. What would be empty is left out. */
export interface Syntax {
    kind: string;
    from: number;
    to: number;
    name?: string;
    /** Left out if it is `from`. */
    nameAt?: number;
    label?: string;
    type?: string;
    children?: Syntax[];
}

export interface ScriptSyntax {
    file: string;
    /** As `Text` has it, but always ending in `\n`. */
    text: string;
    /** If so it has no words, and its plans have no steps. */
    isStandard: boolean;
    words: [from: number, to: number][];
    children: Syntax[];
}

export interface EditCalls {
    files: [Nothing, Listing];
    /** Status 404 if there is no such file. */
    read: [{ file: string }, Text];
    /** Status 409 unless `version` is that on disk, or is null for a file that is not there. */
    write: [{ file: string; text: string; version: string | null }, { version: string }];
    /** What would be wrong if these were saved. */
    check: [{ drafts: { file: string; text: string }[] }, { problems: Problem[] }];
    /** As `check`, with every script that is used. There are none if any of them has an error. */
    syntax: [EditCalls["check"][0], { problems: Problem[]; scripts: ScriptSyntax[] }];
    /** Of the scripts as they are saved. Refused if those are at fault. */
    parts: [Nothing, { parts: Part[] }];
    /** Edits the stage file, unless it would then be at fault. */
    place: [Placing, Nothing];
}
