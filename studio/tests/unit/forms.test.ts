import { expect, test } from "vitest";
import { describe, previewOf } from "../../src/forms/model/activation";
import {
    axisFor,
    type Curve,
    curveAround,
    curveSource,
    ticksOn,
    truthAt,
    widened,
    withCorner,
    withCornerPushing,
} from "../../src/forms/model/curves";
import { search } from "../../src/forms/model/offers";
import {
    nameFrom,
    numberFrom,
    phraseFrom,
    quoted,
    timeFrom,
    unquoted,
} from "../../src/forms/model/words";

const HUMP: Curve = { shape: "hump", corners: [0, 2, 4, 8] };

test("words become a name, in any alphabet", () => {
    expect(nameFrom("  Don't chase -- wait! ")).toBe("dont_chase_wait");
    expect(nameFrom("Cafe\u0301 守る")).toBe("café_守る");
    for (const words of ["", "!", "4-4-2"])
        expect(() => nameFrom(words)).toThrow("begin with a letter");
});

test("numbers and times are taken as people type them", () => {
    expect(["1,5", " +2. ", "−.25"].map(numberFrom)).toEqual(["1.5", "2", "-0.25"]);
    expect(["2", "1,5 s", "500ms", "12:15"].map(timeFrom)).toEqual([
        "2s",
        "1.5s",
        "500ms",
        "12:15",
    ]);
    for (const typed of ["", "1,000", "ten", "1 or 2"])
        expect(() => numberFrom(typed)).toThrow("not a number");
    expect(() => timeFrom("soon")).toThrow("not a time");
});

test("a line goes to a field and back unharmed", () => {
    expect(quoted('Say "hi" {who} \\ {')).toBe(String.raw`"Say \"hi\" {who} \\ \{"`);
    const lines = [
        String.raw`"a\nb \{c\}"`,
        String.raw`"{f("x")} \"y\""`,
        String.raw`"c:\\new \\ \\\\"`,
    ];
    for (const line of lines) expect(quoted(unquoted(line))).toBe(line);
});

test("a curve is as true as its ramps are", () => {
    expect(curveSource(HUMP, "x")).toBe("ramp(x, 0, 2) and ramp(x, 8, 4)");
    expect([-1, 1, 3, 7, 9].map((value) => truthAt(HUMP, value))).toEqual([0, 0.5, 1, 0.25, 0]);
});

test("a dragged corner stops at the next, and a typed one pushes it along", () => {
    expect(withCorner(HUMP, 0, 5, 0.1).corners).toEqual([1.9, 2, 4, 8]);
    expect(withCorner(HUMP, 1, 5, 0.1).corners).toEqual([0, 4, 4, 8]);
    expect(withCornerPushing(HUMP, 1, 3).corners).toEqual([0, 3, 4, 8]);
    expect(withCornerPushing(HUMP, 1, 20).corners).toEqual([0, 20, 22, 26]);
    expect(axisFor({ shape: "rising", corners: [0.35, 0.6] })).toMatchObject({
        low: 0.2,
        high: 0.8,
    });
});

test("an axis is marked at round figures, and stays until a corner reaches its end", () => {
    const axis = axisFor(HUMP);
    expect(axisFor(withCorner(HUMP, 3, 6, 0.1), axis)).toBe(axis);
    expect(axisFor(withCorner(HUMP, 3, axis.high, 0.1), axis).high).toBeGreaterThan(axis.high);
    expect(ticksOn(axisFor({ shape: "rising", corners: [-3, 4] }))).toEqual([
        -6, -4, -2, 0, 2, 4, 6, 8,
    ]);
});

test("the preview allows for falling all the time", () => {
    const activation = { minimum: 10, maximum: 70, rise: 80, fall: 30 };
    expect(describe(activation)).toBe("Full in 1.2 s, fades in 2 s");
    expect(previewOf(activation)[1]).toEqual([0.25, 70]);
    expect(describe({ ...activation, rise: 30 })).toContain("never rises");
    expect(previewOf({ ...activation, fall: 0 }).at(-1)).toEqual([1, 70]);
});

test("a search wants every word, and puts a match in the help last", () => {
    const offers = [
        { words: "kickable", help: "The ball is close", group: "", source: "kickable" },
        { words: "the ball is lost", help: "", group: "", source: "ball_lost" },
        { words: "Close to the ball", help: "", group: "", source: "near" },
    ];
    expect(search(offers, "BALL close").map(({ source }) => source)).toEqual(["near", "kickable"]);
});

test("a search puts an exact match first", () => {
    const offers = ["mark my man", "mark"].map((words) => ({
        words,
        help: "",
        group: "",
        source: "",
    }));
    expect(search(offers, "Mark ").map(({ words }) => words)).toEqual(["mark", "mark my man"]);
});

test("a phrase has braces only round a parameter", () => {
    expect(phraseFrom("near {spot} ", [{ name: "spot" }])).toBe('"near {spot}"');
    expect(() => phraseFrom("near {the ball}", [])).toThrow("cannot have curly brackets");
});

test("a new curve lies round the live value, and its axis can be widened", () => {
    expect(curveAround(40, "rising")).toEqual({ shape: "rising", corners: [20, 60] });
    expect(curveAround(-0.5, "falling").corners).toEqual([-0.75, -0.25]);
    const axis = widened(widened(axisFor(curveAround(null, "falling"))));
    expect(ticksOn(axis)).toEqual([0, 10, 20, 30, 40, 50]);
});
