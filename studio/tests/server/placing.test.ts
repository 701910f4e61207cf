import { readdir } from "node:fs/promises";
import { expect, test } from "vitest";
import type { Placing } from "../../src/protocol";
import { serve, type Studio } from "../support/server";

const SCRIPT = `use std.body
enum Mood: calm, cross
role Frog(nerve = 0.5) plays Body:
    var hops = 0
role Toad(home: Place, mood: Mood) extends Frog:
    var warts = 3
role Heron plays Body:
    var fish = 0
role Weather:
    var rain = 0
`;

const FROG: Placing = { kind: "member", name: "newt", role: "Frog", arguments: "", at: [7, 8.25] };
const WALL: Placing = { kind: "wall", from: [15, 1], to: [15, 4.004] };
const move = (name: string): Placing => ({ kind: "move", name, at: [7, 8] });

function pond(stage?: string): Promise<Studio> {
    const files = { "pond.role": SCRIPT, ...(stage === undefined ? {} : { "pond.stage": stage }) };
    return serve({ files, args: ["--paused"] });
}

async function expectEdits(cases: [before: string, Placing, after: string][]): Promise<void> {
    const studio = await pond("cast: pip: Frog");
    for (const [before, placing, after] of cases) {
        await studio.write("pond.stage", before);
        await studio.call("place", placing);
        expect(await studio.read("pond.stage")).toBe(after);
    }
}

async function names(studio: Studio): Promise<string[]> {
    return (await studio.call("set", {})).members.map(({ name }) => name);
}

test("roles and kinds are offered with their parameters", async () => {
    const { parts } = await (await pond()).call("parts", {});
    const part = (wanted: string) => parts.find(({ name }) => name === wanted);
    expect(part("Toad")).toMatchObject({ isRole: true, isExtended: false });
    expect(part("Toad")?.parameters).toEqual(
        expect.arrayContaining([
            { name: "home", type: "Place", optional: false, choices: [] },
            { name: "mood", type: "Mood", optional: false, choices: ["calm", "cross"] },
            { name: "nerve", type: "Number", optional: true, choices: [] },
        ]),
    );
    expect([part("Frog")?.isExtended, part("Place")?.isRole]).toEqual([true, false]);
    expect(part("Entity")).toBeUndefined();
});

test("a line joins its block, or starts one where an author would", () =>
    expectEdits([
        [
            "cast:  # all\n\tpip: Frog at (1,\n\t\t1)  # small\n\n# Later\nat 1s: remove pip\n",
            FROG,
            "cast:  # all\n\tpip: Frog at (1,\n\t\t1)  # small\n\tnewt: Frog at (7, 8.25)\n\n# Later\nat 1s: remove pip\n",
        ],
        [
            "\uFEFFcast:\r\n  pip: Frog",
            { ...FROG, arguments: "nerve: 1" },
            "\uFEFFcast:\r\n  pip: Frog\r\n  newt: Frog(nerve: 1) at (7, 8.25)",
        ],
        [
            "cast: pip: Frog\ngive pip hops = 1\n",
            { ...FROG, role: "Weather" },
            "cast: pip: Frog\n\ncast:\n    newt: Weather\ngive pip hops = 1\n",
        ],
        [
            "size 20 by 20 # m\n\n# Who\ncast:\n  pip: Frog\n",
            WALL,
            "size 20 by 20 # m\n\nobstacles:\n  wall along (15, 1), (15, 4)\n\n# Who\ncast:\n  pip: Frog\n",
        ],
        [
            "obstacles:\n    box from (1, 1) to (2, 2)\ncast: pip: Frog\n",
            { kind: "box", from: [5, 3], to: [3, 4] },
            "obstacles:\n    box from (1, 1) to (2, 2)\n    box from (3, 3) to (5, 4)\ncast: pip: Frog\n",
        ],
        ["# Empty", FROG, "# Empty\n\ncast:\n    newt: Frog at (7, 8.25)\n"],
    ]));

test("a move changes nothing but the position", () =>
    expectEdits([
        [
            "cast:\n    pip: Frog  colour red at (1, 1)  facing 9 # at (1, 1)\n",
            move("pip"),
            "cast:\n    pip: Frog  colour red at (7, 8)  facing 9 # at (1, 1)\n",
        ],
        [
            "cast a: Frog, b: Frog(nerve: 1) colour red, c: Frog at (2, 2)",
            move("b"),
            "cast a: Frog, b: Frog(nerve: 1) at (7, 8) colour red, c: Frog at (2, 2)",
        ],
        [
            "places: log at (1, 1)\ncast:\n  pip: Toad(home: log, mood: calm),\n    at log\n",
            move("pip"),
            "places: log at (1, 1)\ncast:\n  pip: Toad(home: log, mood: calm),\n    at (7, 8)\n",
        ],
        [
            "places:\n  bûche at (1,1) radius 1\n",
            move("bûche"),
            "places:\n  bûche at (7, 8) radius 1\n",
        ],
    ]));

test("with no stage file, one is made that keeps the cast", async () => {
    const studio = await pond();
    const before = await names(studio);
    expect(before).toEqual(["heron", "weather"]);
    await studio.call("place", FROG);
    expect(await studio.read("production.stage")).toBe(
        "size 20 by 20\n\ncast:\n    heron: Heron at (10, 10)\n    weather: Weather\n    newt: Frog at (7, 8.25)\n",
    );
    await expect.poll(() => names(studio)).toEqual([...before, "newt"]);
});

test("a single script gets a stage file of its own name", async () => {
    const files = { "pond.role": SCRIPT, "other.stage": "" };
    const studio = await serve({ files, path: "pond.role" });
    await studio.call("place", WALL);
    expect(await readdir(studio.folder)).toEqual(["other.stage", "pond.role", "pond.stage"]);
    await expect.poll(async () => (await studio.call("set", {})).obstacles).toHaveLength(1);
});

test("the file that is edited is the one that is played", async () => {
    const files = { "pond.role": SCRIPT, "a.stage": "cast: a: Frog", "b.stage": "cast: b: Frog" };
    const studio = await serve({ files, args: ["--stage", "b"] });
    await studio.call("place", move("b"));
    expect(await studio.read("b.stage")).toBe("cast: b: Frog at (7, 8)");
});

test("whatever would spoil the file is refused with the reason", async () => {
    const stage = "cast:\n    pip: Frog at (2, 2)\n";
    const studio = await pond(stage);
    const refusals: [unknown, RegExp][] = [
        [{ ...FROG, name: "pip" }, /already a 'pip'/],
        [{ ...FROG, at: [2.2, 2] }, /would stand inside 'pip'/],
        [{ ...FROG, at: [25, 2] }, /off the stage/],
        [{ ...FROG, role: "Forg" }, /Forg/],
        [{ ...FROG, role: "Toad" }, /home/],
        [{ ...FROG, name: "a: Frog, b" }, /cannot be a name/],
        [{ ...FROG, name: "" }, /cannot be a name/],
        [{ ...FROG, arguments: "1), b: Frog(1" }, /brackets/],
        [{ ...FROG, arguments: "1) #" }, /brackets/],
        [{ ...FROG, arguments: "1)\nsize 9 by (9" }, /one line/],
        [{ ...FROG, arguments: '"open' }, /never ends/],
        [{ kind: "box", from: [1, 1], to: [3, 3] }, /inside an obstacle/],
        [{ ...WALL, to: WALL.from }, /different points/],
        [move("pop"), /no 'pop'/],
        [{ kind: "hill" }, /'kind' must be one of/],
    ];
    for (const [placing, reason] of refusals)
        expect((await studio.refusal("place", placing)).error).toMatch(reason);

    await studio.write("pond.role", `${SCRIPT}rol`);
    expect((await studio.refusal("place", FROG)).help).toMatch(/^pond.role:11: /);
    expect(await studio.read("pond.stage")).toBe(stage);
});
