import { expect, test } from "vitest";
import type { Draft } from "../../src/protocol";
import { remarkOn } from "../../src/talk/verdicts";

const nothing: Draft = {
    text: "",
    verdict: "nothing said",
    readings: [],
    corrected: "",
    word: "",
    nearWords: [],
    suggestions: [],
    hasMore: false,
};
const suggestions = [{ word: "owns", text: "Who owns " }];

test.each<[Partial<Draft>, string, string]>([
    [{ verdict: "understood", suggestions }, "understood", "Understood."],
    [{ verdict: "understood", corrected: "Go home." }, "understood", "Taken as “Go home.”"],
    [{ verdict: "unknown word", word: "ow", suggestions }, "unfinished", "Go on."],
    [
        { verdict: "unknown word", word: "ax", nearWords: ["axe", "at"] },
        "fault",
        "“ax” is not a known word. Try “axe” or “at”.",
    ],
    [{ verdict: "not a sentence", word: "the" }, "fault", "“the” cannot come there."],
    [{ verdict: "not a sentence" }, "fault", "It stops short."],
])("a draft of %j is remarked on as %s", (fields, tone, text) => {
    expect(remarkOn({ ...nothing, ...fields })).toEqual({ tone, text });
});
