import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { Figure, Frame, Jump, Member, Status } from "../../src/protocol";
import { Between } from "../../src/stage/between";
import { expressionOf, poseOf } from "../../src/stage/expression";
import { type Glove, Listener, measure, type Sound } from "../../src/stage/play/voice";
import { poiseIn } from "../../src/stage/poise";
import { lookOf, parseSettings } from "../../src/stage/settings";
import { heightAt } from "../../src/stage/terrain";
import { checkout } from "../support/studio";

const figure = (more: Partial<Figure> = {}): Figure => ({
    name: "pip",
    at: [0, 0, 0],
    heading: 0,
    colour: 0,
    ...more,
});

const JUMP: Jump = {
    from: [0, 0, 0],
    to: [4, 0, 0],
    begins: 0,
    takeoff: 0.2,
    touchdown: 1.2,
    ends: 1.4,
    arch: 1,
};

describe("between frames", () => {
    const frame = (now: number, pip: Partial<Figure>, more: Partial<Status> = {}) =>
        ({
            status: { now, cut: 0, speed: 1, playing: false, ...more },
            figures: [figure(pip)],
        }) as Frame;
    const after = (elapsed: number, ...frames: Frame[]) => {
        const between = new Between();
        for (const each of frames) between.add(each);
        between.advance(elapsed);
        return between.figures()[0]!;
    };

    test("a body glides, and turns the shorter way", () => {
        const pip = after(
            0.05,
            frame(0, { heading: 170 }),
            frame(0.1, { at: [0.2, 0, 0], heading: -170 }),
        );
        expect([pip.at[0], pip.heading, pip.speed]).toEqual([0.1, 180, 2]);
    });

    test("a jump follows its arc, not a straight line", () => {
        const pip = after(0.5, frame(0.2, { jump: JUMP }), frame(1.2, { at: JUMP.to, jump: JUMP }));
        expect(pip.at).toEqual([expect.closeTo(2), 0, expect.closeTo(1)]);
    });

    test("nothing glides across a cut, or when it is put somewhere", () => {
        expect(after(0.01, frame(0, {}), frame(0.1, { at: [1, 0, 0] }, { cut: 1 })).at[0]).toBe(1);
        expect(after(0.01, frame(0, {}), frame(0.1, { at: [9, 0, 0] })).at[0]).toBe(9);
    });

    test("time runs evenly at 60 frames a second, though frames come at 20", () => {
        const between = new Between();
        const steps = [];
        for (let tick = 0; tick < 240; tick++) {
            if (tick % 3 === 0) between.add(frame(tick / 60, {}, { playing: true }));
            const before = between.time;
            between.advance(1 / 60);
            steps.push((between.time - before) * 60);
        }
        for (const step of steps.slice(120)) expect(Math.abs(step - 1)).toBeLessThan(0.1);
    });
});

describe("a jump", () => {
    test("squashes, stretches and then settles", () => {
        const signs = [0.15, 0.3, 1.1, 1.25, 1.4].map((time) =>
            Math.sign(poiseIn(JUMP, time).squash),
        );
        expect(signs).toEqual([1, -1, -1, 1, 0]);
    });

    test("ends gathered for the next, if the mind has announced that", () => {
        const { squash, lean } = poiseIn({ ...JUMP, next: [4, 3, 0] }, JUMP.ends);
        expect([squash > 0.3, lean[0], lean[1] > 0.3]).toEqual([true, 0, true]);
    });
});

describe("a face", () => {
    test("follows shown values", () => {
        const face = (shown: Figure["shown"]) => expressionOf(figure({ shown }), {});
        expect(face({ smile: 0.5 }).smile).toBeGreaterThan(0.5);
        expect(face({ "feeling(anger)": 0.5 }).frown).toBeGreaterThan(0.5);
        expect(face({ "feeling(fear)": 0.5 }).frown).toBeLessThan(-0.5);
        expect(face({ eyes: 0 }).eyes).toBe(0);
    });

    test("takes a production's masks and gestures before the usual ones", () => {
        const settings = parseSettings(
            '{"masks": {"happy": {"smile": 0.1}}, "gestures": {"nod": "bow"}}',
        );
        const smile = (mask: string) => expressionOf(figure({ mask }), settings).smile;
        expect([smile("happy"), smile("sad")]).toEqual([0.1, -0.8]);
        const pose = (label: string) =>
            poseOf(figure({ deeds: [{ name: "animate", label, begins: 0 }] }), settings);
        expect(["nod", "point", "juggle"].map(pose)).toEqual(["bow", "point", "wiggle"]);
    });
});

test("the ground is the sum of its relief and its landforms", () => {
    const relief = {
        origin: [0, 0] as [number, number],
        cell: 2,
        columns: 2,
        values: [0, 2, 0, 2],
    };
    const hill = {
        shape: "hill" as const,
        centre: [2, 2] as [number, number],
        reach: [1, 1] as [number, number],
        height: 3,
    };
    expect([2, 3, 9].map((x) => heightAt({ relief, landforms: [hill] }, x, 2))).toEqual([4, 2, 2]);
});

describe("studio.json", () => {
    test("is sound in every example", () => {
        const examples = join(checkout, "examples");
        const found = readdirSync(examples).filter((each) =>
            readdirSync(join(examples, each)).includes("studio.json"),
        );
        expect(found.length).toBeGreaterThan(4);
        for (const each of found)
            expect(
                parseSettings(readFileSync(join(examples, each, "studio.json"), "utf8")).part,
            ).toBeDefined();
    });

    test.each([
        ["[]", "it must be an object"],
        ['{"look": {}}', "there is no 'look'; use one of: welcome"],
        ['{"constructor": 1}', "there is no 'constructor'"],
        ['{"looks": {"Cat": {"shape": "cat"}}}', "'looks.Cat.shape' must be one of: blob"],
        ['{"moves": {"Hop": ["hop", -1]}}', "'moves.Hop[1]' must be a number from 0 to 60"],
        ['{"go": "hop({there})"}', "'go' must be a command with no blank but {to}"],
        ['{"ground": "green"}', "'ground' must be a colour"],
    ])("%s is refused with the field at fault", (text, message) => {
        expect(() => parseSettings(text)).toThrow(message);
    });

    test("gives a member the looks of its kinds, and then its own", () => {
        const settings = parseSettings(
            '{"looks": {"Body": {"shape": "beast", "size": 1}, "Cat": {"size": 2, "tail": true}, "tom": {"tail": false}}}',
        );
        const tom = {
            name: "tom",
            kinds: ["Cat", "Body"],
            sort: "body",
            size: [1, 1, 1.8],
        } as Member;
        expect(lookOf(tom, settings)).toEqual({ shape: "beast", size: 2, tail: false });
        expect(lookOf(tom, {})).toEqual({ shape: "person" });
    });
});

describe("a voice", () => {
    const RATE = 48000;
    const wave = (sample: (time: number) => number) =>
        Float32Array.from({ length: 2048 }, (_, at) => sample(at / RATE));

    test.each([90, 160, 330])("at %d Hz is measured so, despite its overtones", (pitch) => {
        const partial = (time: number, n: number) => Math.sin(2 * Math.PI * pitch * n * time) / n;
        const sound = measure(
            wave((time) => 0.2 * (partial(time, 1) + partial(time, 2) + partial(time, 3))),
            RATE,
        );
        expect(Math.abs(sound.pitch! / pitch - 1)).toBeLessThan(0.03);
        expect(sound.loudness).toBeCloseTo(0.165, 1);
    });

    test("is not heard in a noise", () => {
        let seed = 1;
        expect(
            measure(
                wave(() => (seed = (seed * 48271) % 2147483647) / 2147483647 - 0.5),
                RATE,
            ).pitch,
        ).toBeNull();
    });

    test.each<[Sound, Glove, string[]]>([
        [{ loudness: 0.2, pitch: 200 }, "away", ["loud"]],
        [{ loudness: 0.2, pitch: 200 }, "pointing", ["stern"]],
        [{ loudness: 0.2, pitch: 100 }, "open", ["stern"]],
        [{ loudness: 0.04, pitch: 200 }, "open", ["gentle"]],
        [{ loudness: 0.04, pitch: 200 }, "away", []],
        [{ loudness: 0.4, pitch: null }, "away", ["sharp"]],
    ])("%j with the hand %s is %j, once for each utterance", (sound, glove, tones) => {
        const listener = new Listener();
        const heard = Array.from({ length: 50 }, (_, at) =>
            listener.hear(at < 30 ? sound : { loudness: 0, pitch: null }, glove, at * 0.04),
        );
        expect(heard.filter(Boolean)).toEqual(tones);
    });
});
