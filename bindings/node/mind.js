// A mind for a stage character: it keeps what is perceived, and makes a promise of each request.
import { once } from "node:events";

/** @import { Logon } from "./logon.js" */
/** @import { Affairs, Message, Percept, Report, Value } from "./messages.js" */
/** @typedef {{ send: () => void, settle: (report: Report) => void, isCancelled: boolean }} Request */

export class Mind {
    /** @type {Map<string, Percept[]>} By sense, and under "memory" what is out of sight. */
    percepts = new Map();
    /** @type {Map<number, Request>} */
    #open = new Map();
    #lastId = 0;

    /** @param {Logon} logon */
    constructor(logon) {
        this.logon = logon;
        this.pose = logon.welcome.pose;
        /** The world's time in seconds, as of its latest message. */
        this.now = this.pose.t;
        logon.on("message", (/** @type {Message} */ message) => {
            this.now = Math.max(this.now, message.t ?? 0);
            if (message.kind === "pose") this.pose = message;
            if (message.kind === "percepts") this.percepts.set(message.name, message.things);
            if (message.kind === "report") this.#settle(message);
        });
        logon.on("end", (text) => {
            for (const id of this.#open.keys()) {
                this.#settle({ kind: "report", id, state: "cancelled", text });
            }
        });

        // What the world does not have under way was lost, or its report was. Asking again is safe.
        let lastAsked = 0;
        logon.on("heartbeat", () => (lastAsked = this.#lastId));
        logon.on("affairs", (/** @type {Affairs} */ { under_way }) => {
            for (const [id, { send, isCancelled }] of this.#open) {
                const isUnderWay = under_way.some((each) => each === id);
                if (isCancelled || (id <= lastAsked && !isUnderWay)) send();
            }
        });
    }

    /** Waits for the next thing that the world says, or for the end. */
    async news() {
        const done = new AbortController();
        const next = (/** @type {string} */ event) =>
            once(this.logon, event, { signal: done.signal });
        if (!this.logon.hasEnded) await Promise.race([next("message"), next("end")]);
        done.abort();
    }

    /**
     * @param {string} name
     * @param {Value[]} args
     */
    act(name, ...args) {
        const action = this.logon.welcome.actions.find((each) => each.name === name);
        return this.ask(action?.modality ?? "actions", { kind: "action", name, args });
    }

    /**
     * @param {string} name
     * @param {Value[]} args
     */
    pursue(name, ...args) {
        return this.ask("goals", { kind: "goal", name, args });
    }

    /**
     * @param {string} modality
     * @param {object} request Such as `{ kind: "say", text: "Hello." }`.
     * @returns {Promise<Report> & { cancel: () => void }}
     */
    ask(modality, request) {
        const id = ++this.#lastId;
        const send = () => {
            const isCancelled = this.#open.get(id)?.isCancelled;
            this.logon.send(modality, isCancelled ? { kind: "cancel", id } : { ...request, id });
        };
        const cancel = () => {
            const open = this.#open.get(id);
            if (open) Object.assign(open, { isCancelled: true }).send();
        };
        /** @type {Promise<Report>} */
        const report = new Promise((settle) =>
            this.#open.set(id, { send, settle, isCancelled: false }),
        );
        send();
        if (this.logon.hasEnded) {
            this.#settle({ kind: "report", id, state: "cancelled", text: "it is not logged on" });
        }
        return Object.assign(report, { cancel });
    }

    /** @param {Report} report */
    #settle(report) {
        this.#open.get(report.id)?.settle(report);
        this.#open.delete(report.id);
    }
}
