import { expect, test } from "vitest";
import type { Grid } from "../../src/protocol";
import { pasture } from "../support/pasture";
import { serve } from "../support/server";

async function at(example: string, seconds: number) {
    const studio = await serve({ example, args: ["--paused"] });
    await studio.call("step", { by: seconds });
    return studio;
}

function valueAt({ origin, cell, columns, values }: Grid, x: number, y: number) {
    return values[
        Math.floor((y - origin[1]) / cell) * columns + Math.floor((x - origin[0]) / cell)
    ];
}

test("a mind has its tree, its holdings and its places in the script", async () => {
    const studio = await serve(pasture());
    await studio.call("step", { by: 4 });
    const mind = await studio.call("mind", { who: "dolly" });
    const flee = mind.tree.find(({ about }) => about === "flee")!;
    expect(flee).toMatchObject({ kind: "goal", state: "running", priority: 50 });
    expect(mind.tree.find(({ suspendedBy }) => suspendedBy)?.suspendedBy?.channel).toBe("legs");
    expect(mind.tree.find(({ about }) => about === "chew")?.score).toMatchObject({
        kind: "worth",
        value: 0.8,
    });
    expect(mind).toMatchObject({
        role: "Sheep",
        place: { file: "sheep.role", line: 10 },
        channels: [{ name: "legs", holder: "run(9)" }],
        sensors: [{ sensor: "raining" }],
        beliefs: [{ source: "believed", since: 2 }],
        beliefCount: 1,
        goals: ["escape", "flee", "graze"],
    });
    expect(mind.variables[0]).toMatchObject({ name: "fear", bounds: [0, 1], shown: true });
    expect(mind.variables[0]?.number).toBeCloseTo(0.9);
});

test("only the latest beliefs are sent, though all are counted", async () => {
    const role = `fact counted(n: Number)
role Clerk:
    var n = 0
    goal count()
    to count():
        repeat 600 times:
            n += 1
            believe counted(n)
            wait 100ms
`;
    const studio = await serve({
        files: { "clerk.role": role, "a.stage": "cast ann: Clerk\n" },
        args: ["--paused"],
    });
    await studio.call("step", { by: 70 });
    const { beliefs, beliefCount } = await studio.call("mind", { who: "ann" });
    expect([beliefCount, beliefs.length, beliefs[0]?.fact]).toEqual([600, 500, "counted(101)"]);
});

test("why leads on to goals and facts, and a bad question is explained", async () => {
    const studio = await serve(pasture());
    await studio.call("step", { by: 4 });
    const why = async (about?: string) =>
        (await studio.call("why", { who: "dolly", about })).reasons;
    expect((await why()).map(({ about }) => about)).toEqual(
        expect.arrayContaining(["run", "flee"]),
    );
    expect((await why("escape"))[0]).toMatchObject({ kind: "not_doing" });
    expect((await why('safe("barn")'))[0]).toMatchObject({
        kind: "not_believed",
        about: 'safe("barn")',
    });

    expect(await studio.refusal("why", { who: "dolly", about: "flea" })).toMatchObject({
        status: 400,
        help: "did you mean 'flee'?",
    });
    expect(await studio.refusal("mind", { who: "doly" })).toMatchObject({
        status: 404,
        help: "did you mean 'dolly'?",
    });
});

test("an outlook differs from the truth, and has a route and a field", async () => {
    const studio = await at("farm", 14);
    const outlookOf = async (who: string) => (await studio.call("outlook", { who })).outlook!;
    const { figures } = await studio.call("frame", {});
    expect(figures.find(({ name }) => name === "rex")?.at[0]).toBeLessThan(12);
    const dolly = await outlookOf("dolly");
    expect(dolly.memories.find(({ name }) => name === "rex")).toMatchObject({
        at: [19, 22, 0],
        vanished: false,
        senses: [],
    });
    expect(dolly.obstacles).toContain(0);

    await studio.call("step", { by: 10 });
    const duck = await outlookOf("duck");
    expect(valueAt(duck.field!, 8, 10)).toBeGreaterThan(0);
    expect(valueAt(duck.field!, 40, 30)).toBe(0);
    expect(duck.path.length).toBeGreaterThan(0);
    expect(
        (await studio.call("outlook", { who: "fox", hidingFrom: "hen" })).outlook?.hidden?.from,
    ).toEqual(["hen"]);
    expect((await studio.refusal("outlook", { who: "fox", hidingFrom: "hem" })).status).toBe(404);
});

test("one who sees in images has them, and the walls that it has made out", async () => {
    const { image, walls } = (await (await at("maze", 3)).call("outlook", { who: "ash" })).outlook!;
    expect(new Set(image?.colours).size).toBeGreaterThan(2);
    expect(walls?.values).toContain(1);
    expect(valueAt(walls!, 16, 19)).toBe(0);
});

test("a character without senses has no outlook", async () => {
    expect(await (await at("woggles", 1)).call("outlook", { who: "bear" })).toEqual({
        outlook: null,
    });
});
