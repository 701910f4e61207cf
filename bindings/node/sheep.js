// Drives the sheep of examples/farm: to the well for a drink, and then to greet whoever is nearest.
import { Mind } from "./mind.js";
import { run } from "./program.js";

/** @import { Message, Percept, Report, Vector } from "./messages.js" */

const TROT = 4; // Metres a second.
const GLANCE = 360; // Degrees a second.

const spot = (/** @type {Vector} */ [x, y]) => `(${x.toFixed(1)}, ${y.toFixed(1)})`;

/** @param {Percept} thing */
function describe({ name, fields }) {
    return fields?.activity ? `${name}, ${fields.activity}` : name;
}

await run("mind", "sheep.js", async (logon) => {
    const sheep = new Mind(logon);
    const tell = (/** @type {string} */ words) =>
        console.log(`${sheep.now.toFixed(1).padStart(7)}  ${words}`);

    /** @type {Map<string, Percept>} */
    const seen = new Map();
    logon.on("message", (/** @type {Message} */ message) => {
        if (message.kind === "sound" && message.who !== logon.welcome.pose.who) {
            tell(`She hears ${message.who}: ${message.name}.`);
        }
        if (message.kind !== "percepts" || message.name !== "vision") return;
        const fresh = message.things.filter(({ name }) => !seen.has(name));
        if (fresh.length > 0) tell(`She sees ${fresh.map(describe).join("; ")}.`);
        for (const thing of message.things) seen.set(thing.name, thing);
    });

    /**
     * @param {string} what
     * @param {Promise<Report>} request
     */
    async function attempt(what, request) {
        tell(`She sets out to ${what}.`);
        const { state, text } = await request;
        tell(state === "done" ? `Done, at ${spot(sheep.pose.position)}.` : `Not done: ${text}.`);
        return state === "done";
    }

    while (!sheep.percepts.has("memory") && !logon.hasEnded) await sheep.news();
    const known = [...sheep.percepts.values()].flat();
    if (known.some(({ name, position }) => name === "well" && position)) {
        const hasArrived = await attempt(
            "go to the well",
            sheep.pursue("move_to", "well", 0.5, TROT),
        );
        if (hasArrived) await attempt("drink", sheep.act("play_animation", "drinking", 1));
    }

    if (!(await attempt("look around", sheep.pursue("look_around", GLANCE)))) return;
    const [x, y] = sheep.pose.position;
    const distanceTo = (/** @type {Percept} */ { position }) =>
        position ? Math.hypot(position[0] - x, position[1] - y) : Infinity;
    const [nearest] = [...seen.values()]
        .filter(({ fields }) => fields?.types?.includes("body"))
        .sort((one, other) => distanceTo(one) - distanceTo(other));
    if (!nearest) return tell("There is nobody to greet.");
    await attempt(`join ${nearest.name}`, sheep.pursue("move_to", nearest.name, 1, TROT));
    await attempt("bleat", sheep.act("play_sound", "baa", 0.5));
});
