// Version 1 of the messages, as far as this client uses them. docs/logon.md has them all.

export type Vector = [x: number, y: number, z: number];
export type Value = boolean | number | string | null | Value[];

export interface Pose {
    kind: "pose";
    t: number;
    who: string;
    position: Vector;
    heading: number;
}

export interface Percept {
    name: string;
    /** Missing for what is only heard. */
    position?: Vector;
    direction: number;
    fields?: { types?: string[]; activity?: string; sound?: string };
}

export interface Report {
    kind: "report";
    id: number;
    state: "done" | "failed" | "cancelled";
    value?: Value;
    text?: string;
}

export interface Action {
    kind: "action";
    name: string;
    args: Value[];
    ticket: number;
    state: "started" | "cancelled" | "announced" | "withdrawn";
}

export type Message = { t?: number } & (
    | Pose
    | Report
    | Action
    | { kind: "percepts"; name: string; things: Percept[] }
    | { kind: "say" | "sound" | "act"; who: string; name: string }
    | { kind: "error" | "logoff"; text: string; help?: string }
);

/** The reply to a heartbeat: the ids of a mind's requests, or a body's actions. */
export interface Affairs {
    pose: Pose;
    under_way: number[] | Action[];
}

export interface Welcome extends Affairs {
    token: string;
    subject: string;
    timeout: number;
    actions: { name: string; modality: string }[];
}
