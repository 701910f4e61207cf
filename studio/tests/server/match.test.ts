import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import type { Match } from "../../src/protocol";
import { reaches, scratch } from "../support/game";
import { ROVERS, rovers } from "../support/rovers";
import { command, serve, Studio } from "../support/server";

async function greenroom(...words: string[]): Promise<string> {
    const { stdout, stderr } = await promisify(execFile)(command, words);
    return stdout + stderr;
}

async function matchAt(studio: Studio, time: number): Promise<Match> {
    await studio.call("seek", { time });
    const { match } = await studio.call("frame", { focus: "player11" });
    if (!match) throw new Error("the frame has no match");
    return match;
}

async function doings(studio: Studio, who: string): Promise<string[] | undefined> {
    const { lines } = await studio.call("leaders", { who: [who] });
    return lines[0]?.map(({ name, depth }) => `${depth} ${name}`);
}

async function rowsWith(studio: Studio, words: string): Promise<string[]> {
    const { rows } = await studio.call("search", { words, detail: "story", limit: 100 });
    return rows.map(({ time, text }) => `${time} ${text}`);
}

test("a match goes back exactly, and takes an edit without restarting", async () => {
    const studio = await serve(rovers("--unopposed"));
    await studio.call("step", { by: 1.5 });
    const early = await matchAt(studio, 1.5);
    expect(early.players.map(({ ours }) => ours)).toEqual(Array(11).fill(true));
    expect(await doings(studio, "player11")).toEqual(["0 play", "1 attack", "2 intercept"]);
    expect(await doings(studio, "player2")).toEqual(["0 play", "1 watch_ball"]);
    const [truly, believed] = [early.players[10]?.at ?? [], early.belief?.self.at ?? []];
    expect(believed).toEqual(truly.map((it): unknown => expect.closeTo(it, 0)));

    await studio.call("step", { by: 2.5 });
    const late = await matchAt(studio, 4);
    expect(late.ball?.[0]).toBeGreaterThan(5);
    expect(await matchAt(studio, 1.5)).toEqual(early);
    expect(await matchAt(studio, 4)).toEqual(late);
    expect((await rowsWith(studio, "referee")).join()).toMatch(/our kick off,.*play on/);

    await studio.write("team.role", "use std.soccer\n");
    await expect
        .poll(async () => (await studio.call("problems", {})).problems[0]?.message)
        .toMatch(/no team/);
    await matchAt(studio, 1.5);
    await studio.write("team.role", ROVERS.replace("number == 11", "number == 2"));
    await expect.poll(async () => (await studio.call("pause", {})).latest).toBe(1.5);
    await studio.call("step", { by: 1 });
    expect((await doings(studio, "player2"))?.[1]).toBe("1 attack");
    expect(await rowsWith(studio, "Reloaded")).toEqual([expect.stringMatching(/^1\.6 /)]);
    const edited = await matchAt(studio, 2.5);
    expect(edited.cycle).toBe(early.cycle + 10);
    expect(await matchAt(studio, 1.5)).toEqual(early);
    expect(await matchAt(studio, 2.5)).toEqual(edited);

    await studio.call("set-breakpoints", {
        breakpoints: [{ kind: "goal", goal: "attack", who: null }],
    });
    expect((await studio.call("restart", {})).latest).toBe(0);
    expect((await studio.call("step", { by: 5 })).stop?.who).toBe("player2");
    expect((await studio.refusal("cue", { line: "x" })).error).toMatch(/only by editing/);
});

test("a recording of a match looks and reads as the match did", async () => {
    const live = await serve(rovers("--seed", "3"));
    const path = join(await scratch(), "match.recording");
    await greenroom("soccer", live.folder, "--seed", "3", "--cycles", "20", "--record", path);
    const replay = await serve({ path, args: ["--paused"] });
    await live.call("step", { by: 2.5 });
    await reaches(replay, 3);

    expect((await replay.call("set", {})).isPitch).toBe(true);
    for (const time of [2.5, 0, 1.25]) {
        expect(await matchAt(replay, time)).toEqual(await matchAt(live, time));
        expect(await doings(replay, "player11")).toEqual(await doings(live, "player11"));
    }
    expect((await matchAt(replay, 1)).players).toHaveLength(22);
    expect(await rowsWith(replay, "kick off")).toEqual(await rowsWith(live, "kick off"));
    expect(await greenroom("replay", path)).toMatch(/referee +calls our kick off[^]*matches/);
    expect(await greenroom("why", path, "player11", "--at", "1.5")).toContain("attack");
});

test("what cannot play is refused with the reason", async () => {
    const refusal = expect(Studio.start(rovers("--against", "nowhere"))).rejects;
    await refusal.toThrow(/nowhere: error: cannot open/);
    const frogs = {
        files: { "frog.role": "role Frog:\n    var hunger = 0\n" },
        args: ["--unopposed"],
    };
    await expect(Studio.start(frogs)).rejects.toThrow(/no team/);

    const folder = join(await scratch(), "team");
    await greenroom("new", "--soccer", folder);
    await expect(greenroom("run", folder)).rejects.toThrow(/use 'greenroom soccer'/);
    expect(await greenroom("soccer", folder, "--unopposed", "--cycles", "1")).toContain("0-0");
});
