import { describe, expect, test } from "vitest";
import type { Breakpoint } from "../../src/protocol";
import { statusOf, storyOf } from "../support/game";
import { pasture } from "../support/pasture";
import { serve, type Studio } from "../support/server";

const paused = (example: string) => serve({ example, args: ["--paused"] });

async function stateOf(studio: Studio, who: string) {
    const { figures } = await studio.call("frame", {});
    return [figures, await studio.call("mind", { who }), await studio.call("why", { who })];
}

async function edit(studio: Studio, from: string, to: string): Promise<void> {
    const { reloads } = await statusOf(studio);
    await studio.write("sheep.role", (await studio.read("sheep.role")).replace(from, to));
    await expect.poll(async () => (await statusOf(studio)).reloads).toBeGreaterThan(reloads);
}

describe("opening part of the way in", () => {
    test("a production with a start is as if it had been played that far", async () => {
        const played = await serve({ ...pasture(), args: ["--paused"] });
        await played.call("step", { by: 4 });
        const { files } = pasture();
        const opened = await serve({
            files: { ...files, "studio.json": '{"start": 4}' },
            args: ["--paused"],
        });
        expect(await statusOf(opened)).toMatchObject({ now: 4, earliest: 0 });
        expect(await stateOf(opened, "dolly")).toEqual(await stateOf(played, "dolly"));
        expect(await storyOf(opened)).toEqual(await storyOf(played));
        expect((await opened.call("seek", { time: 1 })).now).toBe(1);
        expect((await opened.call("restart", {})).now).toBe(4);
    });

    test("--at pauses there, and --who says whom to look into", async () => {
        const studio = await serve({ ...pasture(), args: ["--at", "2.37", "--who", "dolly"] });
        await studio.call("frame", {});
        expect(await statusOf(studio)).toMatchObject({ now: 2.37, playing: false });
        expect((await studio.call("set", {})).opensOn).toBe("dolly");
    });
});

describe("going back", () => {
    test("finds everything as it was, the user's own changes included", async () => {
        const studio = await paused("woggles");
        await studio.call("step", { by: 2 });
        await studio.call("take", { who: "player" });
        await studio.call("command", { line: "jump((12, 6))" });
        const states = new Map<number, unknown>();
        for (const by of [0.37, 6, 21.5]) {
            const { now } = await studio.call("step", { by });
            states.set(now, await stateOf(studio, "wolf"));
        }
        const story = await storyOf(studio);
        for (const [time, state] of [...states].reverse()) {
            await studio.call("seek", { time });
            expect(await stateOf(studio, "wolf")).toEqual(state);
        }
        await studio.call("step", { by: 27.5 });
        expect(await storyOf(studio)).toEqual(story);
    });

    test("and changing something forgets the future, unless the change is refused", async () => {
        const studio = await serve(pasture());
        await studio.call("step", { by: 10 });
        await studio.call("seek", { time: 1 });
        await studio.refusal("cue", { line: "give nobody howl" });
        expect((await statusOf(studio)).latest).toBe(10);

        await studio.call("cue", { line: "give shaun howl" });
        expect(await statusOf(studio)).toMatchObject({ now: 1, latest: 1 });
        expect(await storyOf(studio, "escape")).toEqual([]);
        await studio.call("step", { by: 0.5 });
        expect(await storyOf(studio, "flee")).toEqual([expect.stringMatching(/^1 shaun /)]);
    });

    test("past an edit shows the old script, and an edit that fails changes nothing", async () => {
        const studio = await serve(pasture());
        const holder = async () =>
            (await studio.call("mind", { who: "shaun" })).channels[0]?.holder;
        await studio.call("step", { by: 1 });
        await edit(studio, "worth 0.3", "worth 30");
        await studio.call("step", { by: 0.5 });
        expect(await holder()).toBe("doze()");
        await studio.call("seek", { time: 0.5 });
        expect(await holder()).toBe("chew()");

        await edit(studio, "worth 30", "worht 30");
        expect((await studio.call("problems", {})).problems).toMatchObject([
            { file: "sheep.role" },
        ]);
        expect((await statusOf(studio)).latest).toBe(1.5);
    });

    test("to the start repeats the story, unless the seed is another", async () => {
        const studio = await paused("woggles");
        const storyWith = async (seed?: number) => {
            await studio.call("restart", { seed });
            await studio.call("step", { by: 30 });
            return storyOf(studio);
        };
        const first = await storyWith();
        expect(await storyWith()).toEqual(first);
        expect(await storyWith(7)).not.toEqual(first);
    });
});

describe("a breakpoint", () => {
    const flight: Breakpoint = { kind: "goal", goal: "flee", who: null };
    const fright: Breakpoint = { kind: "condition", condition: "fear > 0.5", who: null };

    test.each<[Breakpoint, string, number]>([
        [flight, "dolly", 2],
        [{ kind: "goal", goal: "leap", who: "shaun" }, "shaun", 6],
        [{ kind: "line", file: "sheep.role", line: 24, who: null }, "dolly", 2],
        [fright, "dolly", 2],
        [{ kind: "condition", condition: "self == shaun and doing leap", who: null }, "shaun", 6],
    ])("on %j stops the show", async (breakpoint, who, time) => {
        const studio = await serve(pasture());
        await studio.call("set-breakpoints", { breakpoints: [breakpoint] });
        const { stop, now } = await studio.call("step", { by: 20 });
        expect(stop).toMatchObject({ who, breakpoint: 0 });
        expect(Math.abs(now - time)).toBeLessThan(0.11);
        expect(await studio.call("step", { by: 1 })).toMatchObject({ stop: null });
    });

    test("on a condition lasts through an edit", async () => {
        const studio = await serve(pasture());
        await studio.call("set-breakpoints", { breakpoints: [fright] });
        await edit(studio, "    var motto", "    var age = 3\n    var motto");
        expect((await studio.call("step", { by: 20 })).stop?.who).toBe("dolly");
    });

    test("that makes no sense is refused, and the others stand", async () => {
        const studio = await serve(pasture());
        await studio.call("set-breakpoints", { breakpoints: [flight] });
        const refusal = (one: Breakpoint) =>
            studio.refusal("set-breakpoints", { breakpoints: [one] });
        expect((await refusal({ ...flight, goal: "flea" })).help).toContain("'flee'");
        expect((await refusal({ ...fright, condition: "feer > 1" })).help).toContain("'fear'");
        expect(await studio.call("breakpoints", {})).toEqual({ breakpoints: [flight] });
    });
});

describe("the journal", () => {
    test("has each goal's span, and plots what drifts", async () => {
        const studio = await serve(pasture());
        await studio.call("step", { by: 10 });
        const stretch = { from: 0, to: 10 };
        const { lanes } = await studio.call("lanes", {
            who: ["dolly", "shaun"],
            ...stretch,
            grain: 0.01,
        });
        expect(lanes[0]?.spans).toContainEqual(
            expect.objectContaining({ goal: "flee", from: 2, ending: "succeeded" }),
        );
        expect(lanes[1]?.marks).toContainEqual(
            expect.objectContaining({ kind: "failure", about: "escape" }),
        );
        const { plots } = await studio.call("plots", { who: "dolly", ...stretch });
        expect(Math.max(...plots[0]!.points.map(([, value]) => value))).toBeGreaterThan(0.95);
    });

    test("marks whoever dithers or is stuck, and nobody else", async () => {
        const role = `channel legs
action left() uses legs
action right() uses legs
action push() uses legs
role Ass:
    var side = 0
    goal choose()
    goal waver()
    to waver():
        repeat:
            wait 300ms
            side = 1 - side
    to choose():
        compete:
            go_left() worth side
            go_right() worth 1 - side
    to go_left(): left()
    to go_right(): right()
role Fly:
    goal get_out() persistent
    to get_out(): push()
role Cow:
    goal stand()
    to stand(): left()
`;
        const stage = `cast ass: Ass
cast fly: Fly
cast cow: Cow
assume left takes forever
assume right takes forever
assume push fails with "glass"
`;
        const studio = await serve({
            files: { "a.role": role, "a.stage": stage },
            args: ["--paused"],
        });
        await studio.call("step", { by: 20 });
        const { characters } = await studio.call("troubles", {});
        const marked = (trouble: "dithering" | "stuck") =>
            characters.filter((each) => each[trouble] > 0).map(({ who }) => who);
        expect([marked("dithering"), marked("stuck")]).toEqual([["ass"], ["fly"]]);
    });
});

describe("playing", () => {
    test("takes a body from the stage file and gives it back", async () => {
        const studio = await paused("bouncy");
        expect((await studio.refusal("command", { line: "call" })).error).toContain("not playing");
        await studio.call("take", { who: "master" });
        expect((await studio.call("repertoire", { who: "master" })).goals).toContain("scold");
        expect((await studio.refusal("command", { line: "scould" })).help).toContain("'scold'");
        await studio.call("command", { line: "scold" });
        await studio.call("step", { by: 1.5 });
        const { figures, player } = await studio.call("frame", {});
        expect(player).toBe("master");
        expect(figures.find(({ name }) => name === "master")?.deeds).toContainEqual(
            expect.objectContaining({ label: "pointing" }),
        );
        await studio.call("take", { who: null });
        await studio.call("step", { by: 10 });
        expect(await storyOf(studio, "master call")).toContainEqual(expect.stringMatching(/^11 /));
    });

    test("a crowd sends only what is on view, and only the nearest in full", async () => {
        const studio = await serve(pasture(998));
        await studio.call("step", { by: 0.5 });
        const { figures } = await studio.call("frame", { centre: [3, 3] });
        expect([figures.length, figures.filter(({ shown }) => shown).length]).toEqual([1000, 60]);
        const corner = await studio.call("frame", { from: [0, 0], to: [7, 5], focus: "extra997" });
        expect(corner.figures.map(({ name }) => name)).toEqual(["dolly", "extra997", "shaun"]);
    });
});
