// What the example programs share: their options, their connection and their way out.
import { parseArgs } from "node:util";

import { connect } from "@nats-io/transport-node";

import { logOn, Refusal } from "./logon.js";

/** @import { Logon } from "./logon.js" */

/**
 * @param {"mind" | "body"} part
 * @param {string} client What the person running the world is told that it is.
 * @param {(logon: Logon) => Promise<void>} play
 */
export async function run(part, client, play) {
    let nats;
    try {
        const { values } = parseArgs({
            options: {
                nats: { type: "string", default: "nats://127.0.0.1:4222" },
                world: { type: "string" },
                character: { type: "string", default: "dolly" },
                timeout: { type: "string", default: "5" },
            },
        });
        const { world, character = "", timeout } = values;
        nats = await connect({
            servers: values.nats,
            maxReconnectAttempts: -1,
            reconnectTimeWait: 250,
        });
        const logon = await logOn(nats, part, {
            world,
            character,
            client,
            timeout: Number(timeout),
        });
        logon.on("end", (reason) => console.log(`Logged off: ${reason}.`));
        process.once("SIGINT", () => logon.logOff());
        console.log(`Logged on as the ${part} of ${character}.`);
        await play(logon);
        await logon.logOff();
    } catch (error) {
        console.error(`${client}: ${error instanceof Error ? error.message : error}`);
        if (!(error instanceof Refusal)) {
            console.error(
                "Are nats-server and 'greenroom run PATH --nats URL --realtime' running?",
            );
        }
        process.exitCode = 1;
    }
    await nats?.close();
}
