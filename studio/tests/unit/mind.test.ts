import { describe, expect, test } from "vitest";
import { causeOf, feelings, paths } from "../../src/mind/plots";
import { chains, crux, newsFirst, pieces } from "../../src/mind/reasons";
import { Arranger, type Clump, grow, layersOf, scaleOf } from "../../src/mind/tree";
import { brief, cues, nameAndArguments } from "../../src/mind/wording";
import type { Node, Reason, Variable } from "../../src/protocol";

let serial = 0;

function node(depth: number, text: string, state: Node["state"], more: Partial<Node> = {}): Node {
    const usual = { id: `${++serial}`, priority: 0, importance: 0, place: null };
    return { note: "", ...usual, kind: "goal", depth, text, about: text, state, ...more };
}

function texts(clumps: Clump[]): string[][] {
    return clumps.map(({ lines }) => lines.map(({ text }) => text));
}

describe("the goal tree", () => {
    const folds = new Map<string, boolean>();
    const reaction = (text: string): Node => node(0, text, "idle", { kind: "reaction" });
    const mind = (): Node[] => [
        node(0, "listen", "waiting"),
        node(1, "wait for bang", "waiting", { kind: "wait" }),
        reaction("whenever bang"),
        reaction("whenever hungry"),
        node(0, "graze", "suspended"),
        node(1, "chew", "suspended", { kind: "action" }),
        node(0, "flee", "running", { priority: 50 }),
        node(1, "run", "running", { kind: "action" }),
    ];

    test("leads with what matters most, and folds the rest away", () => {
        const clumps = new Arranger().arrange(grow(mind()), folds, 0);
        expect(texts(clumps)).toEqual([
            ["flee", "run"],
            ["graze"],
            ["1 waiting goal", "2 idle reactions"],
        ]);
        expect(clumps[1]?.lines[0]?.tip?.text).toBe("chew");
    });

    test("what the user folds stays folded when its goal begins again", () => {
        const key = grow(mind()).at(-1)?.key ?? "";
        const chosen = new Map([
            [key, false],
            ["idle", true],
        ]);
        expect(texts(new Arranger().arrange(grow(mind()), chosen, 0))).toEqual([
            ["flee"],
            ["graze"],
            ["1 waiting goal", "2 idle reactions", "whenever bang", "whenever hungry"],
        ]);
    });

    test("a goal keeps its place and its room through a lull, and then gives them up", () => {
        const arranger = new Arranger();
        const other = node(0, "walk", "running");
        const busy = [
            node(0, "blink", "running"),
            node(1, "a", "running"),
            node(2, "b", "running"),
        ];
        const lull = grow([node(0, "blink", "waiting"), other]);
        arranger.arrange(grow([...busy, other]), folds, 0);
        expect(arranger.arrange(lull, folds, 1).map(({ room }) => room)).toEqual([3, 1]);
        expect(texts(arranger.arrange(lull, folds, 9))).toEqual([["walk"], ["1 waiting goal"]]);
    });

    test("a mind that only waits shows what for", () => {
        const clumps = new Arranger().arrange(grow(mind().slice(0, 2)), folds, 0);
        expect(texts(clumps)).toEqual([["listen", "wait for bang"]]);
    });

    test("twins have keys of their own", () => {
        const [one, two] = grow([node(0, "greet", "running"), node(0, "greet", "waiting")]);
        expect(one?.key).not.toBe(two?.key);
    });

    test("each contest is a layer, named for its goal, with one scale for its bars", () => {
        const scored = (value: number, bounds: [number, number] | null): Partial<Node> => ({
            score: { kind: "activation", value, bounds, winning: false },
        });
        const layers = layersOf(
            grow([
                node(0, "play", "running"),
                node(1, "compete", "running", { kind: "contest" }),
                node(2, "attack", "running", scored(40, [10, 75])),
                node(3, "compete", "running", { kind: "contest" }),
                node(4, "shoot", "running", scored(0.4, null)),
                node(2, "defend", "idle", scored(20, [0, 100])),
            ]),
        );
        expect(layers.map(({ title, level, entrants }) => [title, level, entrants.length])).toEqual(
            [
                ["play", 0, 2],
                ["attack", 1, 1],
            ],
        );
        expect(layers.map(scaleOf)).toEqual([
            [0, 100],
            [0, 1],
        ]);
    });
});

describe("plots", () => {
    const variable = (name: string, number: number): Variable => ({
        name,
        number,
        value: `${number}`,
        bounds: [0, 1],
        shown: true,
        parameter: false,
    });

    test("the strongest feelings come first, and then those that have passed", () => {
        const now = [
            variable("feeling(joy)", 0.2),
            variable("feeling(fear)", 0.7),
            variable("feeling(pity)", 0),
            variable("stamina", 1),
        ];
        const past = [{ name: "feeling(anger)", bounds: null, points: [[1, 0.9]] as [[1, 0.9]] }];
        expect(feelings(now, past)).toEqual(["feeling(fear)", "feeling(joy)", "feeling(anger)"]);
    });

    test("a feeling's cause is asked of whoever it is most felt at", () => {
        const felt = [variable("feeling_at(fear, a)", 0.1), variable("feeling_at(fear, b)", 0.6)];
        expect(causeOf("fear", felt)).toBe("cause_of(fear, b)");
    });

    test("a line is filled to zero, and a flat or empty one can be drawn", () => {
        const stretch = { from: 10, length: 10 };
        const points: [number, number][] = [
            [10, -1],
            [15, 1],
        ];
        expect(paths({ name: "mood", bounds: [-1, 1], points }, stretch).area).toBe(
            "M0.00 100.0L50.00 0.0V50.0H0.00z",
        );
        const flat = paths({ name: "n", bounds: null, points: [[10, 0]] }, stretch);
        expect(flat.line).toBe("M0.00 100.0");
        expect(paths({ name: "n", bounds: null, points: [] }, stretch).area).toBe("");
    });
});

describe("reasons", () => {
    const reason = (depth: number, kind: string): Reason => ({
        depth,
        kind,
        time: 0,
        text: kind,
        about: null,
        place: null,
    });

    test("each chain is summed up by its obstacle, or else its cause", () => {
        const found = chains([
            reason(0, "doing"),
            reason(1, "pursuing"),
            reason(1, "reacted"),
            reason(1, "event"),
            reason(0, "suspended"),
            reason(1, "event"),
            reason(2, "conflict"),
            reason(0, "waiting"),
        ]);
        expect(found.map((chain) => crux(chain)?.kind)).toEqual(["event", "conflict", undefined]);
    });

    test("a line comes first, then the action with the latest cause", () => {
        const doing = (about: string | null): Reason => ({ ...reason(0, "doing"), about });
        const all = chains([
            { ...reason(0, "suspended"), about: "rest" },
            doing("blink"),
            doing("run"),
            { ...reason(1, "event"), time: 3 },
            doing(null),
        ]);
        expect(newsFirst(all).map(({ head }) => head.about)).toEqual([
            null,
            "run",
            "blink",
            "rest",
        ]);
    });

    test("terms, conditions and lines are set apart, and apostrophes are not", () => {
        const sentence = `ann's jump((1, 2), 3) follows 'near(?x) and up', so "It's (so) far."`;
        expect(pieces(sentence).map(({ kind, text }) => [kind, text])).toEqual([
            ["words", "ann's "],
            ["term", "jump((1, 2), 3)"],
            ["words", " follows "],
            ["condition", "near(?x) and up"],
            ["words", ", so "],
            ["speech", `"It's (so) far."`],
        ]);
    });
});

describe("wording", () => {
    test("figures are cut short, but not in quotes", () => {
        expect(brief('go((6.499, 5.9), "3.14159", 1.5e-7)')).toBe(
            'go((6.5, 5.9), "3.14159", 1.5e-7)',
        );
        expect(nameAndArguments("rest()")).toEqual(["rest", ""]);
        expect(nameAndArguments("wait until far(x) > 2")).toEqual(["wait until far(x) > 2", ""]);
    });

    test("cues are worded as in a stage file", () => {
        expect(cues.set("ann", "liking(bob)", "1")).toBe("give ann liking(bob) = 1");
        expect(cues.give("ann", "rest")).toBe("give ann goal rest()");
        expect(cues.drop("ann", "flee(rex)")).toBe("give ann not goal flee(rex)");
    });
});
