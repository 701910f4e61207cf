// Turns what the user does into commands for the body that they are playing.
import type { Figure, Name, Point, Seconds } from "../../protocol";
import { selected } from "../../state/attention";
import { attempt, notify } from "../../state/notices";
import { cut, frame, isPlaying, members, now, player, stageSet } from "../../state/show";
import { ahead, clamp, distance } from "../maths";
import { pointed, settings } from "../staging";

// So that a body is not sent where it would not fit.
const MARGIN = 0.6;

export function figureOf(who: Name | null): Figure | undefined {
    return frame.peek()?.figures.find(({ name }) => name === who);
}

/** As a script writes it, and on the stage. */
export function pointText(point: Point): string {
    const { origin = [0, 0], size = [0, 0] } = stageSet.peek() ?? {};
    const inside = (axis: 0 | 1): string =>
        clamp(point[axis], origin[axis] + MARGIN, origin[axis] + size[axis] - MARGIN).toFixed(2);
    return `(${inside(0)}, ${inside(1)})`;
}

/** Nothing that is commanded shows until the show is playing. */
export async function command(line: string): Promise<boolean> {
    const isTaken = (await attempt("command", { line })) !== null;
    if (isTaken && !isPlaying.peek()) await attempt("play", {});
    return isTaken;
}

export async function take(who: Name | null): Promise<boolean> {
    return who === player.peek() || (await attempt("take", { who })) !== null;
}

export function goTo(point: Point): Promise<boolean> {
    return command((settings.peek().go ?? "go {to}").replaceAll("{to}", pointText(point)));
}

/** Whoever is selected, or else the nearest. */
function otherThan(me: Figure): Name | undefined {
    const others = (frame.peek()?.figures ?? [])
        .filter(({ name }) => name !== me.name && members.peek().get(name)?.sort === "body")
        .sort((one, other) => distance(one.at, me.at) - distance(other.at, me.at));
    return (others.find(({ name }) => name === selected.peek()) ?? others[0])?.name;
}

/** Gives false if time jumps meanwhile. */
async function letTimePass(length: Seconds): Promise<boolean> {
    const [until, since] = [now.peek() + length, cut.peek()];
    while (now.peek() < until && cut.peek() === since)
        await new Promise((wake) => setTimeout(wake, 20));
    return cut.peek() === since;
}

let latestMove = 0;

/** Takes the part if need be. A later move cuts this one short. */
export async function makeMove(who: Name, steps: (string | number)[]): Promise<void> {
    const move = ++latestMove;
    if (!(await take(who))) return;
    const me = figureOf(who);
    const other = me && otherThan(me);
    const to = pointText(pointed.peek() ?? (me ? ahead(me.at, me.heading, 2) : [0, 0]));
    for (const step of steps) {
        if (move !== latestMove) return;
        if (typeof step === "number") {
            if (!(await letTimePass(step))) return;
        } else if (other === undefined && step.includes("{who}")) {
            notify("There is nobody else on the stage.");
            return;
        } else {
            const here = pointText(me ? [me.at[0], me.at[1]] : [0, 0]);
            const line = step
                .replaceAll("{to}", to)
                .replaceAll("{here}", here)
                .replaceAll("{who}", other ?? "");
            if (!(await command(line))) return;
        }
    }
}
