// Logging on to a Greenroom world, as the mind or the body of one character.
import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

/** @import { NatsConnection, Subscription } from "@nats-io/transport-node" */
/** @import { Affairs, Message, Welcome } from "./messages.js" */
/** @typedef {{ character: string, world?: string, client?: string, timeout?: number }} Options */

const VERSION = 1;
/** In milliseconds. A world that has not answered for this long has gone, and not just its broker. */
const PATIENCE = 120_000;

/** The world has answered, and said no. */
export class Refusal extends Error {}

/**
 * @template Reply
 * @param {NatsConnection} nats
 * @param {string} world
 * @param {"list" | "on" | "heartbeat" | "off"} verb
 * @param {object} fields
 * @param {number} seconds How long to wait.
 * @returns {Promise<Reply>}
 */
async function request(nats, world, verb, fields, seconds) {
    const subject = `greenroom.${world}.logon.${verb}`;
    const answer = await nats.request(subject, JSON.stringify(fields), { timeout: seconds * 1000 });
    /** @type {Reply & { ok: boolean, text: string, help?: string }} */
    const reply = answer.json();
    if (!reply.ok) throw new Refusal(reply.help ? `${reply.text}; ${reply.help}` : reply.text);
    return reply;
}

/**
 * @param {NatsConnection} nats
 * @param {"mind" | "body"} part
 * @param {Options} options
 */
export async function logOn(nats, part, { character, world = "main", client, timeout = 5 }) {
    /** @type {{ characters: { name: string, subject: string }[] }} */
    const { characters } = await request(nats, world, "list", {}, timeout);
    // It listens before it logs on, or it would miss the first messages.
    const subject = characters.find(({ name }) => name === character)?.subject;
    const inbox = subject === undefined ? undefined : nats.subscribe(`${subject}.to_${part}.*`);
    try {
        const fields = { version: VERSION, character, as: part, client, timeout };
        /** @type {Welcome} */
        const welcome = await request(nats, world, "on", fields, timeout);
        const mine = inbox ?? nats.subscribe(`${welcome.subject}.to_${part}.*`);
        return new Logon(nats, world, part, welcome, mine);
    } catch (error) {
        inbox?.unsubscribe();
        throw error;
    }
}

/**
 * Emits "message" for each that the world sends; "heartbeat" as one is sent, and "affairs" with its
 * reply; and once, "end" with the reason.
 */
export class Logon extends EventEmitter {
    #nats;
    #world;
    #part;
    #inbox;
    #ending = new AbortController();

    /**
     * @param {NatsConnection} nats
     * @param {string} world
     * @param {"mind" | "body"} part
     * @param {Welcome} welcome
     * @param {Subscription} inbox
     */
    constructor(nats, world, part, welcome, inbox) {
        super();
        this.#nats = nats;
        this.#world = world;
        this.#part = part;
        this.#inbox = inbox;
        this.welcome = welcome;
        // Not at once, so that the caller can first add its listeners.
        setImmediate(() => Promise.all([this.#listen(), this.#keepAlive()]));
    }

    get hasEnded() {
        return this.#ending.signal.aborted;
    }

    /**
     * @param {string} modality
     * @param {object[]} messages
     */
    send(modality, ...messages) {
        const { subject, token } = this.welcome;
        const batch = JSON.stringify({ token, messages });
        if (!this.hasEnded) this.#nats.publish(`${subject}.from_${this.#part}.${modality}`, batch);
    }

    async logOff() {
        // If this is lost, the world will find it silent.
        if (!this.hasEnded) await this.#request("off").catch(() => undefined);
        this.#end("it logged off");
    }

    /**
     * @param {"heartbeat" | "off"} verb
     * @returns {Promise<Affairs>}
     */
    #request(verb) {
        const { token, timeout } = this.welcome;
        return request(this.#nats, this.#world, verb, { token }, Math.min(timeout / 3, 2));
    }

    async #listen() {
        for await (const each of this.#inbox) {
            /** @type {{ token: string, messages: Message[] }} */
            const batch = each.json();
            if (batch.token !== this.welcome.token) continue;
            for (const message of batch.messages) {
                if (message.kind === "logoff") this.#end(message.text);
                else this.emit("message", message);
            }
        }
    }

    async #keepAlive() {
        const { signal } = this.#ending;
        const pause = Math.min(this.welcome.timeout / 5, 1) * 1000;
        let answered = performance.now();
        while (await sleep(pause, true, { signal }).catch(() => false)) {
            this.emit("heartbeat");
            const reply = await this.#request("heartbeat").catch((error) => error);
            if (!(reply instanceof Error)) {
                answered = performance.now();
                if (!this.hasEnded) this.emit("affairs", reply);
            } else if (reply instanceof Refusal) {
                this.#end(reply.message);
            } else if (this.#nats.isClosed() || performance.now() - answered > PATIENCE) {
                this.#end("the world does not answer");
            }
        }
    }

    /** @param {string} reason */
    #end(reason) {
        if (this.hasEnded) return;
        this.#ending.abort();
        this.#inbox.unsubscribe();
        this.emit("end", reason);
    }
}
