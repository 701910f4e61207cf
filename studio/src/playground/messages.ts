// What passes between the playground's page and its worker.

/** Each file's text, by its path in the production. */
export type Files = Record<string, string>;

export type Order =
    | { id: number; kind: "open"; engine: string; example: string; files: Files; edits: Files }
    | { id: number; kind: "call"; name: string; request: string };

export interface Answer {
    id: number;
    /** Zero if the engine could not be started, or has stopped. */
    status: number;
    json: string;
    /** All of them, after a call that may have changed any. */
    files?: Files;
}
