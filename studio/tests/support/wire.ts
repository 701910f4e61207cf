// A bare connection to the server, for saying what no HTTP client would.
import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { onTestFinished } from "vitest";
import type { Studio } from "./studio";

export class Wire {
    heard = "";
    /** Settles when the server has hung up. */
    readonly closed: Promise<unknown>;

    /** It is cut when the test ends. */
    static async to(studio: Studio): Promise<Wire> {
        const { hostname, port } = new URL(studio.origin);
        const wire = new Wire(connect(Number(port), hostname));
        onTestFinished(() => void wire.socket.destroy());
        await once(wire.socket, "connect");
        return wire;
    }

    private constructor(readonly socket: Socket) {
        socket.setEncoding("utf8").on("data", (text: string) => (this.heard += text));
        socket.on("error", () => {}); // It then closes, which is what tests look for.
        this.closed = new Promise((closed) => socket.on("close", closed));
    }

    /** Of each reply so far. */
    get statuses(): number[] {
        return [...this.heard.matchAll(/HTTP\/1\.1 (\d{3}) /g)].map((match) => Number(match[1]));
    }

    /** Returns the status of the next reply, or nothing if the server hangs up instead. */
    async ask(bytes: string): Promise<number | undefined> {
        const earlier = this.statuses.length;
        this.socket.write(bytes);
        while (this.statuses.length === earlier && !this.socket.destroyed)
            await Promise.race([new Promise((on) => this.socket.once("data", on)), this.closed]);
        return this.statuses[earlier];
    }
}
