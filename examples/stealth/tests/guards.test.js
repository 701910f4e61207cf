// The game with no screen. It needs src/game.ts to have been compiled by tsc.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "greenroom";
import { Game } from "../src/game.js";
import { ahead, distance, DOOR, JEWEL } from "../src/map.js";

const program = (await load()).compile({ "guard.role": readFileSync("roles/guard.role") });
const STILL = { x: 0, y: 0, isRunning: false };
const HIDDEN = { x: 1.5, y: 12.5 };

function start() {
    const game = new Game(program, 1);
    const [ada, bo, cyd] = game.guards.values();
    const play = (seconds, each = () => {}) => {
        for (let frame = 0; frame < seconds * 50; frame++) {
            game.update(0.02, STILL);
            each();
        }
    };
    return { game, ada, bo, cyd, play };
}

test("guards patrol, and say nothing while all is quiet", () => {
    const { game, ada, play } = start();
    let westmost = Infinity;
    play(40, () => (westmost = Math.min(westmost, ada.at.x)));
    assert.equal(westmost, 2.5);
    assert.deepEqual(game.overheard, []);
});

test("of two who hear a pebble, one goes to look", () => {
    const { game, ada, bo, play } = start();
    [ada.at, bo.at, game.player] = [
        { x: 12.5, y: 7.5 },
        { x: 13.5, y: 7.5 },
        { x: 10.5, y: 9.5 },
    ];
    play(0.1);
    game.throwPebble({ x: 11.5, y: 9.5 });
    game.player = HIDDEN;
    let nearest = Infinity;
    play(6, () => (nearest = Math.min(nearest, distance(ada.at, { x: 11.2, y: 9.5 }))));
    assert.ok(nearest < 0.1);
    assert.ok(game.overheard.includes("Bo: You go. I'll keep watch."));
});

test("a guard who sees you chases, radios, searches where you were, and gives up", () => {
    const { game, ada, cyd, play } = start();
    play(4);
    const seenAt = (game.player = ahead(ada.at, ada.heading, 5));
    play(0.4);
    assert.equal(ada.alertness, "alarmed");
    game.player = HIDDEN;
    const nearest = new Map([
        [ada, Infinity],
        [cyd, Infinity],
    ]);
    play(40, () => {
        for (const [guard, best] of nearest)
            nearest.set(guard, Math.min(best, distance(guard.at, seenAt)));
        const onAir = [...game.guards.values()].filter(({ line }) =>
            / here\.|on my way/.test(line),
        );
        assert.ok(onAir.length <= 1, "they take turns on the radio");
    });
    assert.ok([...nearest.values()].every((best) => best < 0.1));
    for (const line of [
        "Ada, by radio: Ada here. Intruder!",
        "Cyd: Cyd, on my way.",
        "Ada: Ada here. Nothing. Back to my beat.",
    ])
        assert.ok(game.overheard.includes(line), game.overheard.join("\n"));
    assert.deepEqual([ada.alertness, game.outcome], ["calm", undefined]);
});

test("whoever stands in plain view is caught, and whoever brings the jewel to the door escapes", () => {
    const caught = start();
    caught.game.player = { x: 20.5, y: 7.5 };
    caught.play(10);
    assert.equal(caught.game.outcome, "caught");

    const { game, play } = start();
    for (game.player of [JEWEL, DOOR]) play(0.02);
    assert.equal(game.outcome, "escaped");
});
