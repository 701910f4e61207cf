// Moves the played body with the arrow keys, or after the pointer.
import { useEffect, useRef } from "preact/hooks";
import type { Name } from "../../protocol";
import { attempt } from "../../state/notices";
import { useShortcut } from "../../state/shortcuts";
import { isPlaying, now } from "../../state/show";
import { isPast } from "../../time/travel";
import { ahead, DEGREE, distance } from "../maths";
import { bearing, pointed, shot } from "../staging";
import { command, figureOf, stepTowards, pointText } from "./playing";

const STEERING_MS = 250;
const STRIDE = 1.6;
const TURN = 25;
// The pointer may stray this far from the body before it follows.
const SLACK = 1.2;

/** Right and up. */
export const ARROWS: Record<string, [number, number]> = {
    ArrowUp: [0, 1],
    ArrowLeft: [-1, 0],
    ArrowDown: [0, -1],
    ArrowRight: [1, 0],
    w: [0, 1],
    a: [-1, 0],
    s: [0, -1],
    d: [1, 0],
};

/** A jump cannot be called off, so the next is asked for only as this one is ending. */
function isInTheAir(who: Name): boolean {
    return (
        isPlaying.peek() && (figureOf(who)?.jump?.touchdown ?? 0) > now.peek() + STEERING_MS / 1000
    );
}

function steer(who: Name, keys: Set<string>): void {
    const me = figureOf(who);
    if (!me || keys.size === 0 || isInTheAir(who)) return;
    let [right, up] = [0, 0];
    for (const key of keys) {
        right += ARROWS[key]?.[0] ?? 0;
        up += ARROWS[key]?.[1] ?? 0;
    }
    if (right === 0 && up === 0) return;
    if (shot.peek() !== "eyes")
        void stepTowards(
            ahead(me.at, bearing.peek() - 90 + Math.atan2(up, right) / DEGREE, STRIDE),
        );
    else if (up > 0) void stepTowards(ahead(me.at, me.heading - right * TURN, STRIDE));
    else void command(`turn(${right === 0 ? 90 : -right * TURN}, speed: 180)`);
}

export function useSteering(who: Name): void {
    const held = useRef(new Set<string>()).current;
    useShortcut(Object.keys(ARROWS), "Walk", (key, { repeat }) => {
        held.add(key);
        if (!repeat) steer(who, held);
    });
    useEffect(() => {
        const timer = setInterval(() => steer(who, held), STEERING_MS);
        const ending = new AbortController();
        const lift = ({ key }: KeyboardEvent): boolean =>
            held.delete(key) || held.delete(key.toLowerCase());
        addEventListener("keyup", lift, ending);
        addEventListener("blur", () => held.clear(), ending);
        return () => {
            clearInterval(timer);
            ending.abort();
        };
    }, [who]);
}

/**
 * Has the body stand for whoever holds the pointer, as a sonar would find them: it is on the stage
 * while the pointer is, and goes where that does. Returns a function that stops it.
 */
export function startSonar(who: Name): () => void {
    const sound = async (): Promise<unknown> => {
        // A change in the past would cost the user the future.
        if (!isPlaying.peek() || isPast.peek()) return null;
        const [me, spot] = [figureOf(who), pointed.peek()];
        if (!spot) return me && attempt("cue", { line: `take off ${who}` });
        if (!me) return attempt("cue", { line: `bring on ${who} at ${pointText(spot)}` });
        return distance(me.at, spot) > SLACK && !isInTheAir(who) && stepTowards(spot);
    };
    let isSounding = false;
    const timer = setInterval(() => {
        if (isSounding) return;
        isSounding = true;
        void sound().finally(() => (isSounding = false));
    }, 2 * STEERING_MS);
    return () => clearInterval(timer);
}

/** Puts a body back that the sonar has left off the stage. */
export async function comeBack(who: Name): Promise<void> {
    if (!figureOf(who) && !isPast.peek()) await attempt("cue", { line: `bring on ${who}` });
}
