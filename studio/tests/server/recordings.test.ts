import { execFile } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import type { Figure, Vec } from "../../src/protocol";
import { Game, GUARDS, reaches, reasonsOf, scratch, statusOf, storyOf } from "../support/game";
import { checkout, command, serve, type Studio } from "../support/server";

const open = (path: string, ...args: string[]) => serve({ path, args: ["--paused", ...args] });

async function recordRun(production: string, seconds: number): Promise<string> {
    const path = join(await scratch(), "day.recording");
    await promisify(execFile)(command, [
        ...["run", production, "--record", path, "--seconds", String(seconds)],
    ]);
    return path;
}

async function recordGame(...orders: string[]): Promise<string> {
    const game = await Game.of(GUARDS);
    await writeFile(join(game.folder, "edited.role"), GUARDS.replace("pace(3)", "pace(4)"));
    await game.listen("level.journal");
    await game.obey("spawn Guard gus", ...orders);
    expect(await game.quit()).toBe(0);
    return join(game.folder, "level.journal");
}

async function figuresAt(studio: Studio, time: number): Promise<Figure[]> {
    await studio.call("seek", { time });
    return (await studio.call("frame", {})).figures;
}

/** Poses are noted to a thousandth, so these allow for rounding either way. */
function roughly(value: unknown): unknown {
    if (typeof value === "number") return expect.closeTo(value, 2);
    if (Array.isArray(value)) return value.map(roughly);
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, it]) => [key, roughly(it)]));
}

const gap = (one: Vec, other: Vec) => Math.hypot(one[0] - other[0], one[1] - other[1]);

describe("a recording from run", () => {
    test("opens at the time that is asked for, if it has it", async () => {
        const path = await recordRun(join(checkout, "examples/woggles"), 5);
        const studio = await serve({ path, args: ["--at", "3.25"] });
        expect(await statusOf(studio)).toMatchObject({ now: 3.25, playing: false });
        const refused = (...args: string[]) =>
            expect(promisify(execFile)(command, ["studio", path, "--no-browser", ...args])).rejects;
        await refused("--at", "6").toThrow("it ends at 5s, so there is no 6s");
        await refused("--who", "wolff").toThrow("did you mean 'wolf'?");
    });

    test.each(["woggles", "farm"])("looks and reads as %s does on the stage", async (example) => {
        const stage = await serve({ example, args: ["--paused"] });
        const replay = await open(await recordRun(stage.folder, 12));
        await stage.call("step", { by: 12 });
        await reaches(replay, 12);

        expect(await replay.call("set", {})).toEqual({
            ...(await stage.call("set", {})),
            source: "recording",
            title: "day.recording",
        });
        const essence = ({ name, at, heading, colour, deeds, shown, mask, jump }: Figure) => ({
            ...{ name, at, heading, deeds, shown, mask, landing: jump?.to },
            red: (colour >> 16) / 1000,
        });
        for (const time of [9.3, 0.5, 4, 12]) {
            expect((await figuresAt(replay, time)).map(essence)).toEqual(
                roughly((await figuresAt(stage, time)).map(essence)),
            );
        }
        const story = await storyOf(stage);
        expect(story.length).toBeGreaterThan(5);
        expect(await storyOf(replay)).toEqual(story);
    });

    test("has the stage's cues, a visitor's lines, gates, and movement between notes", async () => {
        const folder = await scratch();
        await writeFile(
            join(folder, "yard.role"),
            `use std.body
action say(line: Text)
role Cat plays Body:
    goal cross()
    to cross():
        slide((18, 5))
`,
        );
        await writeFile(
            join(folder, "yard.stage"),
            `cast tom: Cat at (2, 5)
cast ann: Body at (5, 15)
obstacles:
    door: box from (10, 10) to (11, 11)
at 1s: ann say("Here, puss!")
at 2s: open door
`,
        );
        const studio = await open(await recordRun(folder, 4));
        await reaches(studio, 4);
        expect(await storyOf(studio, "door")).toEqual(["2 door opens"]);

        const spots: Vec[] = [];
        for (const time of [1.1, 1.15, 1.2]) spots.push((await figuresAt(studio, time))[0]!.at);
        const [from, middle, to] = spots as [Vec, Vec, Vec];
        expect(gap(from, to)).toBeGreaterThan(0.02);
        expect(gap(from, middle)).toBeCloseTo(gap(middle, to), 2);
        expect(await studio.call("frame", {})).toMatchObject({
            open: [],
            speech: [{ who: "ann", line: "Here, puss!" }],
        });
        await studio.call("seek", { time: 3 });
        expect((await studio.call("frame", {})).open).toEqual([0]);
    });

    test("is told once, stops at breakpoints, ends, and cannot be changed", async () => {
        const woggles = join(checkout, "examples/woggles");
        const studio = await open(await recordRun(woggles, 8), "--scripts", woggles);
        await reaches(studio, 8);
        const story = await storyOf(studio);

        await studio.call("set-breakpoints", {
            breakpoints: [{ kind: "goal", goal: "jump", who: null }],
        });
        const { stop } = await studio.call("step", { by: 8 });
        expect(stop?.text).toContain("jump");
        expect((await studio.call("read", { file: stop!.place!.file })).text).toContain("jump");
        await studio.call("set-breakpoints", { breakpoints: [] });
        await studio.call("speed", { speed: 64 });
        await studio.call("play", {});
        await expect
            .poll(() => statusOf(studio))
            .toMatchObject({ now: 8, ended: true, playing: false, trouble: null });
        expect(await storyOf(studio)).toEqual(story);

        for (const name of ["branch", "restart", "cue", "take"])
            expect((await studio.refusal(name, {})).error).toContain("not changed");
    });
});

describe("a game's recording", () => {
    test("gives causes from before its snapshots, though the game did not trace", async () => {
        const studio = await open(await recordGame("play 3", "notify gus alarm", "play 1997"));
        await reaches(studio, 2000);
        for (const time of [1990, 45.25, 1200]) {
            expect((await studio.call("seek", { time })).now).toBe(time);
            expect(await reasonsOf(studio, "gus")).toContain("The game sent the event alarm at 3s");
        }
        await studio.call("seek", { time: 2 });
        expect(await reasonsOf(studio, "gus")).toContain("pace(3)");
    });

    test("shows the take that the game went on from, and any other on request", async () => {
        const studio = await open(
            await recordGame("play 5", "save", "notify gus alarm", "play 7", "load", "play 3"),
        );
        await reaches(studio, 8);
        expect(await storyOf(studio, "take")).toEqual(["5 A save is loaded. Take 2 begins."]);
        expect(await storyOf(studio, "goes there")).toEqual([]);
        await studio.call("seek", { time: 4 });
        expect(await studio.call("step", { by: 1.5 })).toMatchObject({ now: 5.5 });
        expect((await studio.call("frame", {})).figures[0]?.deeds?.[0]?.label).toBe("pace(3)");

        expect(await studio.call("choose-take", { take: 1 })).toEqual({
            takes: [
                { from: 0, to: 12 },
                { from: 5, to: 8 },
            ],
            chosen: 1,
        });
        await reaches(studio, 12);
        expect(await storyOf(studio, "goes there")).toEqual(['5 gus says "Who goes there?"']);
        expect((await studio.refusal("choose-take", { take: 3 })).error).toContain("from 1 to 2");
        await studio.call("choose-take", { take: null });
        await reaches(studio, 8);
    });

    test("is under the scripts of the time, either side of a reload", async () => {
        const studio = await open(await recordGame("play 5", "reload edited.role", "play 500"));
        await reaches(studio, 505);
        expect(await storyOf(studio, "reloaded")).toEqual(["5 Reloaded, with 1 change."]);
        for (const [time, action] of [
            [500, "pace(4)"],
            [4, "pace(3)"],
            [6, "pace(4)"],
        ] as const) {
            await studio.call("seek", { time });
            expect(await reasonsOf(studio, "gus")).toContain(action);
        }
    });
});

describe("a recording that is at fault", () => {
    async function spoiled(spoil: (bytes: Buffer) => Buffer): Promise<Studio> {
        const path = await recordGame("play 1", "notify gus alarm", "play 19");
        await writeFile(path, spoil(await readFile(path)));
        return open(path);
    }

    async function expectTrouble(studio: Studio, words: RegExp): Promise<void> {
        await expect.poll(async () => (await statusOf(studio)).trouble).toMatch(words);
        await expect.poll(async () => (await statusOf(studio)).latest).toBeGreaterThan(10);
        await studio.call("step", { by: 60 });
        const { now, latest, ended } = await statusOf(studio);
        expect({ now, ended }).toEqual({ now: latest, ended: true });
        expect(latest).toBeLessThan(20);
        expect(await reasonsOf(studio, "gus")).toContain("alarm");
    }

    /** Where each record begins. Its size follows an eight-byte signature. */
    function offsetsIn(bytes: Buffer): number[] {
        const offsets = [];
        for (let at = 0; at < bytes.length; at += 32 + bytes.readUInt32LE(at + 8)) offsets.push(at);
        return offsets;
    }

    test("is shown up to the damage", async () => {
        const studio = await spoiled((bytes) =>
            bytes.fill(7, bytes.length - 900, bytes.length - 800),
        );
        await expectTrouble(studio, /^At byte \d+: /);
    });

    test("is shown up to where it is cut short", async () => {
        await expectTrouble(await spoiled((bytes) => bytes.subarray(0, -900)), /cut short/);
    });

    test("is shown up to where it diverges", async () => {
        const studio = await spoiled((bytes) => {
            const [from, to] = offsetsIn(bytes).slice(-30);
            return Buffer.concat([bytes.subarray(0, from), bytes.subarray(to)]);
        });
        await expectTrouble(studio, /diverges between 17.1s and 17.3s/);
    });

    test("is refused if it does not even begin", async () => {
        await expect(spoiled((bytes) => bytes.subarray(0, 200))).rejects.toThrow(
            /status 1:\n.*cut short before it begins/,
        );
    });
});
