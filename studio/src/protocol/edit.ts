// The production's files.
import type { Name, Nothing, Point, Problem } from "./basics";

export interface Text {
    text: string;
    /** Changes whenever the file does. */
    version: string;
    writable: boolean;
}

export type Placing =
    | { kind: "member"; name: Name; role: string; arguments: string; at: Point }
    | { kind: "move"; name: Name; at: Point }
    | { kind: "box" | "wall"; from: Point; to: Point };

export interface EditCalls {
    files: [Nothing, { files: { file: string; version: string }[]; stageFile: string | null }];
    /** Status 404 if there is no such file. */
    read: [{ file: string }, Text];
    /** Status 409 unless `version` is that on disk, or is null for a file that is not there. */
    write: [{ file: string; text: string; version: string | null }, { version: string }];
    /** What would be wrong if these were saved. */
    check: [{ drafts: { file: string; text: string }[] }, { problems: Problem[] }];
    /** Edits the stage file, unless it would then be at fault. */
    place: [Placing, Nothing];
}
