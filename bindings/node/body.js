// A body for any character that uses std.movement. It moves and turns, and mimes all else.
import { once } from "node:events";

import { run } from "./program.js";

/** @import { Action, Affairs, Message, Vector } from "./messages.js" */

/** In seconds. */
const FRAME = 0.05;

await run("body", "body.js", async (logon) => {
    let { position, heading } = logon.welcome.pose;
    /** @type {Map<number, () => boolean>} For each ticket, plays a frame and says if that was all. */
    const playing = new Map();
    /** @type {Map<number, object>} Reports that the world may not have had yet. */
    const reported = new Map();

    /** @param {Action} action */
    function framesOf({ name, args: [aim, rate] }) {
        if (name === "move") {
            const [x, y] = /** @type {Vector} */ (aim);
            return () => {
                const [east, north] = [x - position[0], y - position[1]];
                const part = Math.min(1, (Number(rate) * FRAME) / Math.hypot(east, north));
                if (east !== 0 || north !== 0) heading = (Math.atan2(north, east) * 180) / Math.PI;
                position = [position[0] + east * part, position[1] + north * part, 0];
                return part === 1;
            };
        }
        if (name === "turn") {
            let left = Number(aim);
            return () => {
                const turn = Math.sign(left) * Math.min(Math.abs(left), Number(rate) * FRAME);
                heading += turn;
                return (left -= turn) === 0;
            };
        }
        let seconds = name.startsWith("play_") ? Number(rate) : 1;
        return () => (seconds -= FRAME) <= 0;
    }

    /** @param {Action} action */
    function start(action) {
        const report = reported.get(action.ticket);
        if (report) return logon.send("reports", report);
        if (playing.has(action.ticket)) return;
        const rounded = (/** @type {string} */ _, /** @type {unknown} */ value) =>
            typeof value === "number" ? Number(value.toFixed(1)) : value;
        console.log(`${action.name}(${JSON.stringify(action.args, rounded).slice(1, -1)})`);
        playing.set(action.ticket, framesOf(action));
    }

    // The world's own list makes good any start, cancel or report that was lost.
    function catchUp(/** @type {Affairs} */ affairs) {
        const actions = /** @type {Action[]} */ (affairs.under_way);
        actions.forEach(start);
        for (const tickets of [playing, reported]) {
            for (const ticket of tickets.keys()) {
                if (!actions.some((each) => each.ticket === ticket)) tickets.delete(ticket);
            }
        }
    }

    catchUp(logon.welcome);
    logon.on("affairs", catchUp);
    logon.on("message", (/** @type {Message} */ message) => {
        if (message.kind === "action" && message.state === "started") start(message);
        if (message.kind === "action" && message.state === "cancelled") {
            playing.delete(message.ticket);
        }
        if (message.kind === "pose") ({ position, heading } = message);
        if (message.kind === "say") console.log(`"${message.name}"`);
        if (message.kind === "error") console.error(message.text);
    });

    const frames = setInterval(() => {
        for (const [ticket, playFrame] of playing) {
            if (!playFrame()) continue;
            const report = { kind: "report", ticket, state: "done", position, heading };
            playing.delete(ticket);
            reported.set(ticket, report);
            logon.send("reports", report);
        }
        if (playing.size > 0) logon.send("pose", { kind: "pose", position, heading });
    }, FRAME * 1000);
    await once(logon, "end");
    clearInterval(frames);
});
