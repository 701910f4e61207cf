// Turns what the user does into commands for the body that they are playing.
import type { Figure, Name, Point, Seconds } from "../../protocol";
import { selected } from "../../state/attention";
import { attempt, notify } from "../../state/notices";
import { cut, frame, isPlaying, members, now, player, stageSet } from "../../state/show";
import { ahead, clamp, DEGREE, distance } from "../maths";
import { BLANKS } from "../settings";
import { pointed, settings } from "../staging";

// So that a body is not sent where it would not fit.
const MARGIN = 0.6;
const NEAR_ENOUGH = 0.7;
const MOST_STRIDES = 20;
// By then a frame shows whether the body is in the air.
const TIME_TO_SET_OFF: Seconds = 0.3;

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

/** One stride of the way there, where a command covers only so much. */
export function stepTowards(point: Point): Promise<boolean> {
    latestMove++;
    return command(goingTo(point));
}

function goingTo(point: Point): string {
    return (settings.peek().go ?? "go {to}").replaceAll("{to}", pointText(point));
}

/** Whoever is selected, or else the nearest. */
function otherThan(me: Figure): Name | null {
    const others = (frame.peek()?.figures ?? [])
        .filter(({ name }) => name !== me.name && members.peek().get(name)?.sort === "body")
        .sort((one, other) => distance(one.at, me.at) - distance(other.at, me.at));
    return (others.find(({ name }) => name === selected.peek()) ?? others[0])?.name ?? null;
}

let latestMove = 0;

/** A series of commands. Each method gives false once it is refused, or another has begun. */
class Move {
    private readonly number = ++latestMove;
    private readonly cut = cut.peek();

    constructor(private readonly who: Name) {}

    async wait(length: Seconds): Promise<boolean> {
        const until = now.peek() + length;
        return this.waitUntil(() => now.peek() >= until);
    }

    /** A body can do little in mid-air. */
    async command(line: () => string): Promise<boolean> {
        if (!isPlaying.peek() && figureOf(this.who)?.jump) await attempt("play", {});
        return (await this.waitUntil(() => !figureOf(this.who)?.jump)) && command(line());
    }

    /** A jump goes only so far, so it is repeated for as long as it brings the body nearer. */
    async go(where: () => Point): Promise<boolean> {
        if (settings.peek().go === undefined) return this.command(() => goingTo(where()));
        const gap = (): number => distance(figureOf(this.who)?.at ?? where(), where());
        for (let strides = 0; strides < MOST_STRIDES && gap() > NEAR_ENOUGH; strides++) {
            const from = figureOf(this.who)?.at ?? where();
            const hasLanded =
                (await this.command(() => goingTo(where()))) &&
                (await this.wait(TIME_TO_SET_OFF)) &&
                (await this.waitUntil(() => !figureOf(this.who)?.jump));
            if (!hasLanded) return false;
            if (distance(figureOf(this.who)?.at ?? from, from) < NEAR_ENOUGH / 2) break;
        }
        return true;
    }

    private async waitUntil(isTime: () => boolean): Promise<boolean> {
        const isCurrent = (): boolean => this.number === latestMove && this.cut === cut.peek();
        while (isCurrent() && !isTime()) await new Promise((wake) => setTimeout(wake, 20));
        return isCurrent();
    }
}

export function goTo(who: Name, point: Point): Promise<boolean> {
    return new Move(who).go(() => point);
}

/** Takes the part if need be. A later move cuts this one short. */
export async function makeMove(who: Name, steps: (string | number)[]): Promise<void> {
    if (!(await take(who))) return;
    const start = figureOf(who);
    const other = start ? otherThan(start) : null;
    const isAimed = steps.some((step) => /\{(who|beside)/.test(String(step)));
    if (isAimed && other === null) {
        notify(start ? "There is nobody else on the stage." : `${who} is not on the stage.`);
        return;
    }
    const to = pointed.peek() ?? (start ? ahead(start.at, start.heading, 2) : [0, 0]);
    const pointFor = (word: string, metres = "2"): Point => {
        const [x, y] = figureOf(who)?.at ?? to;
        if (word !== "beside") return word === "to" ? to : [x, y];
        const there = figureOf(other)?.at ?? to;
        return ahead(there, Math.atan2(y - there[1], x - there[0]) / DEGREE, Number(metres));
    };
    const filledIn = (line: string): string =>
        line.replace(BLANKS, (_, word: string, metres?: string) =>
            word === "who" ? (other ?? "") : pointText(pointFor(word, metres)),
        );

    const move = new Move(who);
    for (const step of steps) {
        const [, word, metres] = /^go \{(to|beside)(?: ([\d.]+))?\}$/.exec(String(step)) ?? [];
        const goesOn =
            typeof step === "number"
                ? move.wait(step)
                : word
                  ? move.go(() => pointFor(word, metres))
                  : move.command(() => filledIn(step));
        if (!(await goesOn)) return;
    }
}
