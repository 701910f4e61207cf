import { readFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Game, GUARDS, reaches, reasonsOf, statusOf, storyOf } from "../support/game";
import { checkout, serve } from "../support/server";

const attach = (address: string, ...args: string[]) =>
    serve({ path: null, args: ["--attach", address, ...args] });

async function guards(names = "gus"): Promise<{ game: Game; address: string }> {
    const game = await Game.of(GUARDS);
    await game.obey(`spawn Guard ${names}`);
    return { game, address: await game.listen() };
}

/** The address of something on this machine that gives this answer to anyone. */
async function impostor(answer: Buffer | string): Promise<string> {
    const server = createServer((socket) => {
        socket.on("error", () => undefined).once("data", () => socket.end(answer));
    });
    await new Promise<void>((ready) => server.listen(0, "127.0.0.1", ready));
    onTestFinished(() => void server.close());
    return `127.0.0.1:${(server.address() as AddressInfo).port}/abc`;
}

test("the postie prints the command that attaches to it", async () => {
    const folder = join(checkout, "examples/embed-c");
    const game = new Game("postie", ["--studio"], folder);
    const [, address] = /greenroom studio --attach (\S+) --scripts \.$/.exec(
        await game.nextLine(),
    )!;
    const studio = await attach(address!, "--scripts", folder);
    await expect
        .poll(() => storyOf(studio, "letter"))
        .toContainEqual(expect.stringContaining('pat says "Letter for number 2!"'));
    await studio.call("pause", {});
    await studio.call("seek", { time: 1.5 });
    const { reasons } = await studio.call("why", { who: "pat" });
    expect(reasons[0]).toMatchObject({ about: "walk", place: { file: "postie.role", line: 13 } });
});

test("a game is followed at its edge, and pausing pauses only the view", async () => {
    const { game, address } = await guards();
    await game.obey("play 30");
    const studio = await attach(address);
    const now = async () => (await statusOf(studio)).now;
    await expect.poll(now).toBe(30);
    await game.obey("notify gus alarm", "play 600");
    await expect.poll(now).toBe(630);
    expect(await statusOf(studio)).toMatchObject({ earliest: 0, playing: true, ended: false });
    expect(await reasonsOf(studio, "gus")).toContain("The game sent the event alarm at 30s");

    await studio.call("pause", {});
    await game.obey("play 600");
    await reaches(studio, 1230);
    expect(await now()).toBe(630);
    expect(await studio.call("step", { by: 1 })).toMatchObject({ now: 631 });
    await studio.call("seek", { time: 1230 });
    await game.obey("play 10");
    await reaches(studio, 1240);
    expect(await now()).toBe(1230);

    await studio.call("play", {});
    await studio.call("seek", { time: 1240 });
    await game.obey("play 600");
    await expect.poll(now).toBe(1840);
});

test("a Studio can leave and come again, while the game also records to a file", async () => {
    const game = await Game.of(GUARDS);
    const address = await game.listen("level.journal");
    await game.obey("spawn Guard gus", "play 5");
    const first = await attach(address);
    await reaches(first, 5);
    await first.stop();

    await game.obey("play 200");
    const second = await attach(address, "--paused");
    await reaches(second, 205);
    await second.call("seek", { time: 0 });
    const { status, figures } = await second.call("frame", {});
    expect(status).toMatchObject({ earliest: 80, now: 80 });
    expect(figures[0]?.deeds).toMatchObject([{ name: "pace" }]);

    expect(await game.quit()).toBe(0);
    await expect
        .poll(() => second.call("seek", { time: 205 }))
        .toMatchObject({ ended: true, trouble: null });
    await reaches(await serve({ path: join(game.folder, "level.journal") }), 205);
});

test("a game that is lost leaves all that it sent", async () => {
    const { game, address } = await guards();
    const studio = await attach(address, "--paused");
    await game.obey("notify gus alarm", "play 9");
    await reaches(studio, 9);
    await game.kill();
    await expect.poll(async () => (await statusOf(studio)).trouble).toContain("The game has gone");
    await studio.call("seek", { time: 4 });
    expect(await reasonsOf(studio, "gus")).toContain("alarm");
});

test("a load waits for whoever has stopped to look at what it undoes", async () => {
    const { game, address } = await guards();
    const studio = await attach(address, "--paused");
    await game.obey("play 2", "save", "notify gus alarm", "play 8");
    await reaches(studio, 10);
    await studio.call("seek", { time: 6 });
    await game.obey("load", "play 1");
    await expect.poll(async () => (await studio.call("takes", {})).takes[1]?.to).toBe(3);
    expect(await statusOf(studio)).toMatchObject({ now: 6, latest: 10 });
    expect(await reasonsOf(studio, "gus")).toContain("alarm");

    await studio.call("speed", { speed: 64 });
    await studio.call("play", {});
    await expect.poll(() => statusOf(studio)).toMatchObject({ now: 3, latest: 3 });
    expect(await reasonsOf(studio, "gus")).toContain("patrol");
    expect(await storyOf(studio, "goes there")).toEqual([]);
});

test("characters with no positions stand in a line-up, and keep their names", async () => {
    const { game, address } = await guards("guard guard guard");
    const studio = await attach(address, "--paused");
    await game.obey("notify guard alarm", "play 2", "despawn guard", "play 900");
    await reaches(studio, 902);

    const early = await studio.call("seek", { time: 1.5 }).then(() => studio.call("frame", {}));
    const set = await studio.call("set", {});
    expect(set.source).toBe("game");
    expect(set.members).toMatchObject(Array(3).fill({ sort: "body", hasMind: true }));
    expect(early.figures).toMatchObject([
        { name: "guard", at: [3, 3, 0], shown: { nerves: 1 } },
        { at: [6, 3, 0], shown: { nerves: 0 }, deeds: [{ label: "pace(3)", begins: 1 }] },
        { at: [9, 3, 0] },
    ]);
    expect(early.figures[0]?.deeds).toContainEqual({ name: "run_to", label: "gate", begins: 1 });

    const late = await studio.call("seek", { time: 900 }).then(() => studio.call("frame", {}));
    expect(late.status.setRevision).toBeGreaterThan(early.status.setRevision);
    expect(late.figures.map(({ name }) => name)).toEqual(
        early.figures.slice(1).map(({ name }) => name),
    );
});

test("a game that uses senses is drawn from its own scenery and appearances", async () => {
    const game = await Game.of(`use std.senses\n${GUARDS.replace("Guard:", "Guard plays Body:")}`);
    const studio = await attach(await game.listen(), "--paused");
    await game.obey("spawn Guard gus", "spawn Thing crate", "build -30 100");
    await game.obey("place gus -25 105", "place crate -20 102", "play 1");
    await game.obey("place gus -15 105", "play 1");
    await reaches(studio, 2);

    await studio.call("seek", { time: 0.5 });
    expect(await studio.call("set", {})).toMatchObject({
        origin: [-30, 100],
        size: [20, 10],
        obstacles: [{ shape: "box", colour: 0xaa5500, solid: true }],
        members: [
            { name: "gus", sort: "body", size: [1, 1, 2] },
            { name: "crate", sort: "thing" },
        ],
    });
    const figure = async () => (await studio.call("frame", {})).figures[0];
    expect(await figure()).toMatchObject({ at: [-25, 105, 0], colour: 0x3366cc });
    await studio.call("seek", { time: 1.5 });
    expect(await figure()).toMatchObject({ at: [-15, 105, 0] });
});

test("an address that will not do is refused with the reason", async () => {
    const { game, address } = await guards();
    const place = address.slice(0, address.indexOf("/"));
    for (const wrong of [place, `${place}/`, "127.0.0.1:99999/abc", "127.0.0.1/abc"])
        await expect(attach(wrong)).rejects.toThrow(/status 1:\n.*HOST:PORT\/TOKEN/);
    await expect(attach(`${place}/abc`)).rejects.toThrow("the token is wrong");
    await expect(attach(await impostor("HTTP/1.1 400 Bad Request\r\n\r\n"))).rejects.toThrow(
        "not a game's Greenroom::debug",
    );
    await expect(attach(await impostor("x".repeat(1000)))).rejects.toThrow("not a game's");
    await game.quit();
    await expect(attach(address)).rejects.toThrow("cannot reach the game");
});

test("a gap in the stream is skipped, and nonsense in it is trouble", async () => {
    const game = await Game.of(GUARDS);
    await game.listen("level.journal");
    await game.obey("spawn Guard gus", "play 25");
    await game.quit();
    const bytes = await readFile(join(game.folder, "level.journal"));
    const records: Buffer[] = [];
    for (let at = 0; at < bytes.length; at += records.at(-1)!.length)
        records.push(bytes.subarray(at, at + 32 + bytes.readUInt32LE(at + 8)));
    const SNAPSHOT = 2;
    const resumed = records.slice(records.map((record) => record[24]).lastIndexOf(SNAPSHOT));
    const stream = [...records.slice(0, 32), records[0]!, ...resumed];

    const address = await impostor(
        Buffer.concat([Buffer.from("ok\n"), ...stream, Buffer.from("?\n")]),
    );
    const studio = await attach(address, "--paused");
    await reaches(studio, 25);
    await expect.poll(async () => (await statusOf(studio)).trouble).toContain("makes no sense");
    expect(await storyOf(studio, "skips")).toEqual([
        "20 The Studio fell behind the game, and skips to here.",
    ]);
    expect(await studio.call("seek", { time: 12 })).toMatchObject({ now: 3 });
    expect((await studio.call("step", { by: 1 })).now).toBe(20);
});
