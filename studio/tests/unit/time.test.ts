import { describe, expect, test } from "vitest";
import type { Member, Row, Span } from "../../src/protocol";
import { clockText, lengthText, nextBeat, parseTime } from "../../src/time/clock";
import { chosenNames, laneHeight, lanesOnView, layOut } from "../../src/time/lanes";
import {
    gist,
    joined,
    keyed,
    type Page,
    pageBefore,
    questionOf,
    sequel,
} from "../../src/time/story";
import { confined, share, ticks, turnedTo, zoomed } from "../../src/time/stretch";

function row(time: number, text = "", more: Partial<Row> = {}): Row {
    return { time, who: "ann", text, kind: "goal", about: null, place: null, depth: 0, ...more };
}

describe("the clock", () => {
    test("rounds down, but not for an error of floating point", () => {
        expect(clockText(59.99)).toBe("0:59.9");
        expect(clockText(0.1 + 0.7)).toBe("0:00.8");
        expect(clockText(64.35, 2)).toBe("1:04.35");
        expect(clockText(3725, 0)).toBe("1:02:05");
        expect([2.5, 59.96, 3725].map(lengthText)).toEqual(["2.5s", "1m 0s", "1h 2m"]);
    });

    test("reads what it writes, and lengths as a script has them", () => {
        const typed = ["90", " 1:30.0 ", "1m 30s", "1:02:05", "500ms", ".5"];
        expect(typed.map(parseTime)).toEqual([90, 90, 90, 3725, 0.5, 0.5]);
        for (const text of ["", "soon", "-1", "1:", "1:2:3:4", "3 s ago", "1e9"])
            expect(parseTime(text), text).toBeNull();
    });

    test("steps to whole beats", () => {
        expect([nextBeat(0.3, 1), nextBeat(0.3, -1)]).toEqual([0.4, 0.2]);
        expect([nextBeat(2.342, 1), nextBeat(2.342, -1)]).toEqual([2.4, 2.3]);
    });
});

describe("the stretch on view", () => {
    const stretch = { from: 10, length: 30 };

    test("stays put until the playhead leaves it", () => {
        expect(turnedTo(stretch, 39, 0)).toBe(stretch);
        expect(share(turnedTo(stretch, 41, 0), 41)).toBeCloseTo(0.6);
        expect(turnedTo(stretch, 3, 2).from).toBe(2);
    });

    test("zooms about its pivot, and no closer than the limit", () => {
        for (const factor of [2, 0.5, 1e-9])
            expect(share(zoomed(stretch, factor, 16), 16)).toBeCloseTo(0.2);
        expect(zoomed(stretch, 1e-9, 16).length).toBe(0.5);
    });

    test("cannot be moved off the show", () => {
        expect(confined({ from: -50, length: 20 }, 5, 100).from).toBe(5);
        expect(confined({ from: 500, length: 20 }, 5, 100).from).toBe(95);
        expect(confined({ from: 0, length: 1e9 }, 0, 10).length).toBe(60);
    });

    test("has round ticks at any length", () => {
        expect(ticks({ from: 12, length: 30 }, 4).at).toEqual([20, 30, 40]);
        expect(ticks({ from: 0, length: 1e7 }, 10).at).toHaveLength(10);
    });
});

describe("lanes", () => {
    const member = (name: string, ...kinds: string[]): Member => ({
        name,
        kinds,
        sort: "body",
        hasMind: true,
        size: [1, 1, 1],
        round: true,
    });
    const span = (goal: string, from: number, to: number | null, tier: number): Span => ({
        goal,
        text: goal,
        from,
        to,
        tier,
        ending: null,
    });

    test("are filtered by name or role, with the troubled first", () => {
        const cast = [member("ann", "Keeper", "Player"), member("bob", "Player"), member("ref")];
        expect(chosenNames(cast, " player ", [])).toEqual(["ann", "bob"]);
        expect(chosenNames(cast, "play an", [])).toEqual(["ann"]);
        expect(chosenNames(cast, "", ["ref", "gone"])).toEqual(["ref", "ann", "bob"]);
    });

    test("of a thousand, only those on view are wanted", () => {
        const height = laneHeight(126, 1000);
        expect(lanesOnView(500 * height, 126, height)).toEqual([499, 506]);
        expect(lanesOnView(0, 1e5, height)).toEqual([0, 64]);
    });

    test("tiers overlap only when cramped, and then a label goes where it can be seen", () => {
        const spans = [span("live", 0, null, 0), span("eat", 2, 8, 3), span("past", 0, 0.5, 1)];
        const stretch = { from: 1, length: 10 };
        const roomy = layOut(spans, stretch, 60);
        expect(roomy.map(({ top }) => top)).toEqual([12, 26]);
        expect(roomy[0]?.label).toEqual([1, 11]);
        expect(layOut(spans, stretch, 31)[0]?.label).toEqual([8, 11]);
    });
});

describe("the story", () => {
    function pagedBack(all: Row[]): Row[] {
        const search = ({ until, limit }: { until: number; limit: number }): Page => {
            const rows = all.filter(({ time }) => time <= until);
            return { rows: rows.slice(-limit), more: rows.length > limit };
        };
        let page = search({ until: Infinity, limit: 120 });
        while (page.more) page = joined(search(pageBefore(page.rows)), page.rows);
        return page.rows;
    }

    test("pages back through crowded instants without losing or repeating a row", () => {
        const all = Array.from({ length: 1000 }, (_, at) => row(Math.floor(at / 170), `${at}`));
        expect(pagedBack(all)).toEqual(all);
    });

    test("gets past an instant that is more than a reply can hold", () => {
        const all = [row(0, "first"), ...Array.from({ length: 900 }, (_, at) => row(1, `${at}`))];
        expect(pagedBack(all)).toEqual([all[0], ...all.slice(-500)]);
        expect(pagedBack(all.map((each) => ({ ...each, time: 0 })))).toHaveLength(500);
    });

    test("shows what is to come only if nothing in between is missing", () => {
        const page = { rows: [row(1), row(2)], more: false };
        expect(sequel(page, { rows: [row(2), row(3)], more: true })).toEqual([row(3)]);
        expect(sequel(page, { rows: [row(9)], more: true })).toEqual([]);
    });

    test("gives twin rows different keys", () => {
        expect(new Set(keyed([row(1), row(1)]).map(([key]) => key)).size).toBe(2);
    });

    test("asks about a feeling's cause", () => {
        const asked = (text: string) => questionOf(row(0, text, { kind: "feeling" }));
        expect(asked("feels anger at bob (0.5): a shove")).toBe("cause_of(anger, bob)");
        expect(asked("feels happy for bob (0.5)")).toBe("cause_of(happy_for, bob)");
        expect(asked("feels joy (0.5): a win at last (again)")).toBe("cause_of(joy, ann)");
    });

    test("picks out a row's goal, line or feeling", () => {
        expect(gist(row(0, "goes back to go(home)", { about: "go" }))).toEqual([
            "goes back to ",
            "go",
            "(home)",
        ]);
        expect(gist(row(0, 'says "Hi."', { kind: "say" }))).toEqual(["says ", '"Hi."', ""]);
        expect(gist(row(0, "feels fear of bob (1)", { kind: "feeling" }))[1]).toBe("fear");
        expect(gist(row(0, "leaves", { about: "rest" }))).toEqual(["leaves", "", ""]);
    });
});
