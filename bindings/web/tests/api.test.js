import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { CompileError, load, seconds } from "greenroom";
import { KitchenGame } from "./kitchen_game.js";

const engine = await load();
const script = readFileSync("kitchen.role", "utf8");
const kitchen = (text = script) => engine.compile({ "kitchen.role": text });
const castOf = (text, options) =>
    engine.compile({ "main.role": text }).cast({ actions: {}, sensors: {}, ...options });

test("a mistake in a script comes with its place", () => {
    assert.throws(
        () =>
            engine.compile({
                "town/a.role": 'use town.b\nrole É:\n    to go(): say "é" + wobble\n',
                "town/b.role": "",
            }),
        (error) => {
            assert.ok(error instanceof CompileError);
            assert.deepEqual(error.diagnostics[0].place, {
                path: "town/a.role",
                line: 3,
                column: 24,
            });
            return /nothing is called 'wobble'/.test(error.message);
        },
    );
});

test("the deepest script is refused, and does not overflow the stack", () => {
    assert.throws(
        () => engine.compile({ "a.role": `const a = ${"(".repeat(5000)}1${")".repeat(5000)}` }),
        /nested/,
    );
});

test("a save carries on in the middle of an action, with the game's own state", () => {
    const [first, second] = [new KitchenGame(kitchen()), new KitchenGame(kitchen())];
    first.order();
    first.play(0, 5);
    assert.equal(new TextDecoder().decode(second.cast.load(first.cast.save("mine"))), "mine");
    second.play(5, 10);
    assert.deepEqual(second.printed, ["switch true none", "cancel", "say Done."]);
    assert.equal(second.cast.belief(second.cook, "price", ["soup"]), 4);
});

test("a load brings back the very entity that was despawned", () => {
    const { cast, cook } = new KitchenGame(kitchen());
    const save = cast.save(JSON.stringify([cook]));
    cast.despawn(cook);
    cast.step(0.1);
    assert.equal(cast.entity(cook.id), undefined);
    const [id] = JSON.parse(new TextDecoder().decode(cast.load(save)));
    assert.equal(cast.entity(id), cook);
});

test("a standard action that the game lacks is an error among the outputs", () => {
    const cast = castOf(
        "use std.body\nrole A plays Body:\n    goal go()\n    to go(): jump((1, 0))\n",
    );
    cast.spawn("A", "a");
    assert.equal(
        cast.step(0).find(({ kind }) => kind === "error").text,
        "the game does not perform 'jump'",
    );
});

test("scripts are reloaded as they play, unless the game no longer matches", () => {
    const game = new KitchenGame(kitchen());
    assert.throws(
        () => game.cast.reload(kitchen(`${script}action mop()\n`)),
        /no function for 'action mop\(\)'/,
    );
    assert.throws(
        () => game.cast.reload(kitchen(script.replace("soon: Time", "soon: Time, n = 1"))),
        /built for 'event ordered/,
    );
    game.cast.reload(kitchen(script.replace("Done.", "Ready.")));
    game.order();
    game.play(0, 10);
    assert.equal(game.printed.at(-1), "say Ready.");
});

test("bad input is refused with the cause", async () => {
    const { cast, cook } = new KitchenGame(kitchen());
    assert.throws(() => cast.notify(cook, "orderd"), { status: "unknown name" });
    assert.throws(() => cast.notify(cook, "ordered", 1, 2), /dish/);
    assert.throws(() => cast.notify(cook, "ordered", {}, 2), /takes only/);
    assert.throws(
        () => cast.notify(new KitchenGame(kitchen()).cook, "ordered", "soup", 2),
        /not an entity of this cast/,
    );
    assert.throws(() => cast.step(NaN), /not a number of seconds/);
    assert.throws(() => cast.load(new Uint8Array(9)), { status: "bad data" });
    assert.throws(() => engine.loadProgram(cast.save()), /this is a save/);
    assert.throws(() => castOf("kind A\n", { actions: { hop() {} } }), /no action 'hop'/);
    const foreign = (await load()).compile({ "kitchen.role": script });
    assert.throws(() => cast.reload(foreign), /another load/);
    cast.despawn(cook);
    assert.throws(() => cast.notify(cook, "ordered", "soup", 2), { status: "stale id" });
    cast.dispose();
    assert.throws(() => cast.step(1), /disposed/);
});

test("what the game throws comes out of the step, and costs nobody else an action", () => {
    const hopped = [];
    const cast = castOf(
        "action hop()\nsensor s\nrole A:\n    goal go()\n    to go(): hop()\n    whenever s: succeed\n",
        {
            actions: {
                hop: (act) => (act.who.name === "a" ? cast.step(1) : hopped.push(act.who.name)),
            },
            sensors: { s: () => false },
        },
    );
    cast.spawn("A", "a");
    cast.spawn("A", "b");
    assert.throws(() => cast.step(0), { status: "wrong state" });
    assert.deepEqual(hopped, ["b"]);

    const blind = castOf("sensor s\nrole A:\n    whenever s: succeed\n", {
        sensors: { s: () => assert.fail("blind") },
    });
    blind.spawn("A", "a");
    assert.throws(() => blind.step(0), /blind/);
});

test("variables, goals and why", () => {
    const cast = castOf("role A:\n    var pause = 1s\n    to rest(n: Number): wait pause\n", {
        trace: true,
    });
    const who = cast.spawn("A", "a");
    cast.setVariable(who, "pause", seconds(2.5));
    cast.addGoal(who, "rest", [3]);
    const [started] = cast.step(0);
    assert.deepEqual(
        [started.kind, started.who, started.name, started.arguments],
        ["goal started", who, "rest", [3]],
    );
    assert.equal(cast.variable(who, "pause"), 2.5);
    assert.match(
        cast
            .why(who)
            .map(({ text }) => text)
            .join(),
        /rest\(3\)/,
    );
    cast.dropGoal(who, "rest", [3]);
    assert.equal(cast.step(1)[0].kind, "goal dropped");
    assert.deepEqual([cast.now, cast.entities], [1, [who]]);
});

test("the engine's own senses see past what is not opaque", () => {
    const cast = castOf(
        "use std.senses\nrole A(it: Thing) plays Thing:\n    var sees = false\n    whenever seen(it): sees = true\n",
    );
    const it = cast.spawn("Thing", "it");
    const who = cast.spawn("A", "a", { it });
    const size = { x: 1, y: 1, z: 2 };
    cast.setAppearances([
        { entity: who, position: { x: 0, y: 0 }, size },
        { entity: it, position: { x: 5, y: 0 }, size },
    ]);
    for (const isOpaque of [true, false]) {
        cast.setScenery({ boxes: [{ from: { x: 2, y: -9 }, to: { x: 3, y: 9, z: 9 }, isOpaque }] });
        cast.step(1);
        assert.equal(cast.variable(who, "sees"), !isOpaque);
    }
});

test("lines are translated, and gaps are listed", () => {
    const program = kitchen();
    const { cast } = new KitchenGame(program);
    const french = engine.loadTranslation('msgctxt "done"\nmsgid "Done."\nmsgstr "Prêt."\n');
    assert.deepEqual(
        [cast.translate(french, "Done."), cast.lineId("Done."), cast.lineId("?")],
        ["Prêt.", "done", undefined],
    );
    assert.deepEqual(
        french.gaps(program).map(({ id, state }) => [id, state]),
        [["served", "missing"]],
    );
});

test("it keeps working as the memory grows, and gives back what it borrows", () => {
    const game = new KitchenGame(engine.loadProgram(kitchen().save()));
    const memory = () => game.cast.heap.native.HEAPU8.length;
    const before = memory();
    assert.equal(game.cast.load(game.cast.save(new Uint8Array(before))).length, before);
    const grown = memory();
    for (let round = 0; round < 200; round++)
        game.cast.load(game.cast.save(new Uint8Array(1 << 20)));
    assert.equal(memory(), grown);
});

test("a recording is written, which web_tests.py replays", () => {
    const [game, records] = [new KitchenGame(kitchen()), []];
    game.cast.startRecording((record) => records.push(record));
    game.order();
    game.play(0, 10);
    game.cast.stopRecording();
    assert.ok(records.length > 2);
    writeFileSync("kitchen.recording", Buffer.concat(records));
});
