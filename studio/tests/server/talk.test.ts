import { expect, test } from "vitest";
import { serve, type Studio } from "../support/server";

const land = () => serve({ example: "andi-land", args: ["--paused"] });
const draft = (studio: Studio, text: string) =>
    studio.call("draft", { who: "magni", to: "smith", text });

async function exchange(studio: Studio, to: string, text: string): Promise<void> {
    await studio.call("say", { to, text });
    await studio.call("step", { by: 10 });
}

async function heard(studio: Studio, until?: number): Promise<string[]> {
    const { lines } = await studio.call("conversation", { who: "magni", until, limit: 50 });
    return lines.map(({ who, to, line }) => `${who} to ${to}: ${line}`);
}

test("a draft says what text means, or why it means nothing", async () => {
    const studio = await land();
    const understood = await draft(studio, "who owns the axe");
    expect(understood.verdict).toBe("understood");
    expect(understood.readings).toMatchObject([{ sentence: "Who owns the axe?" }]);
    expect(understood.readings[0]?.meaning).toContain("owner(axe)");
    expect((await draft(studio, "Who owns the lumbr?")).corrected).toContain("lumber");
    expect(await draft(studio, "Who owns the zeppelin?")).toMatchObject({
        verdict: "unknown word",
        word: "zeppelin",
        suggestions: [],
    });
    expect((await draft(studio, "Who owns the")).verdict).toBe("not a sentence");
    expect((await draft(studio, "")).verdict).toBe("nothing said");
    expect((await draft(studio, "axe ".repeat(250_000))).verdict).toBe("too long");
    expect((await studio.call("frame", {})).status.changes).toBe(0);
});

test("a draft offers the next words, with the text that each makes", async () => {
    const { suggestions } = await draft(await land(), "Who owns the ");
    expect(suggestions).toContainEqual({ word: "axe", text: "Who owns the axe " });
    expect(suggestions.map(({ word }) => word)).not.toContain("owns");
});

test("the player speaks to each in turn, and can unsay it by going back", async () => {
    const studio = await land();
    await studio.call("take", { who: "magni" });
    await exchange(studio, "smith", "Who owns the axe?");
    await exchange(studio, "jack", "Who owns the pick?");
    const first = ["magni to smith: Who owns the axe?", "smith to magni: I own the axe."];
    expect(await heard(studio)).toEqual([
        ...first,
        "magni to jack: Who owns the pick?",
        "jack to magni: I don't know.",
    ]);
    expect(await heard(studio, 9)).toEqual(first);

    await studio.call("seek", { time: 9 });
    await exchange(studio, "smith", "Who owns the lumber?");
    expect(await heard(studio)).toEqual([
        ...first,
        "magni to smith: Who owns the lumber?",
        "smith to magni: I don't know.",
    ]);
});

test("a call that names the wrong person is refused with the reason", async () => {
    const studio = await land();
    const refusal = async (name: string, fields: object) =>
        (await studio.refusal(name, { text: "Hello.", ...fields })).error;
    expect(await refusal("say", { to: "smith" })).toBe("you are not playing anyone");
    await studio.call("take", { who: "magni" });
    expect(await refusal("say", { to: "smyth" })).toBe("nobody is called 'smyth'");
    expect(await refusal("say", { to: "axe" })).toBe("'axe' does not talk");
    expect(await refusal("say", { to: "magni" })).toBe("you are 'magni'");
    expect(await refusal("draft", { who: "nemo", to: "smith" })).toBe("nobody is called 'nemo'");
    expect(await refusal("draft", { who: "magni" })).toBe("'to' is missing");
});
