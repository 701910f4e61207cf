// What the forms do to a script's text. Only the server can read a script, so these need one.
import { expect, test } from "vitest";
import * as behaviours from "../../src/forms/model/behaviours";
import * as clauses from "../../src/forms/model/clauses";
import { constantsOf } from "../../src/forms/model/constants";
import { curveOf, reshaped } from "../../src/forms/model/curves";
import * as lines from "../../src/forms/model/lines";
import * as offers from "../../src/forms/model/offers";
import { type Change, endOf, labelled, type Piece, replace } from "../../src/forms/model/pieces";
import { lookUp } from "../../src/forms/model/scope";
import { addClause, firstScore, removeClause } from "../../src/forms/model/scores";
import { warningFor } from "../../src/forms/model/warnings";
import { ownPieces, readWith, textsAfter } from "../support/forms";
import { serve } from "../support/server";

const WORDS = `kind Thing
enum Gait: slow, quick
action run(to: Vector, effort = 1, gait = slow)   # Run there
action rest()
event whistle(who: Thing)
sensor near
sensor tired
# Metres to go.
sensor gap -> Number
sensor gap_to(what: Thing) -> Number
const home = (1, 2)
`;

type Find = (kind: string, start?: string) => Piece;

/** Each edit is made to what the one before has left, and must compile. */
async function editing(script: string, others: Record<string, string> = {}) {
    const files = { "words.role": WORDS, "a.role": `use words\n${script}`, ...others };
    const studio = await serve({ files, args: ["--paused"] });
    let texts: Record<string, string> = {};
    let { production } = await readWith(studio);
    const find: Find = (kind, start = "") =>
        ownPieces(production).find((each) => each.kind === kind && each.source.startsWith(start))!;
    const edit = async (make: () => Change[]): Promise<string> => {
        texts = { ...texts, ...textsAfter(production, make()) };
        const after = await readWith(studio, texts);
        expect(after.errors, texts["a.role"]).toEqual([]);
        production = after.production;
        return texts["a.role"]!.replace("use words\n", "");
    };
    return { studio, find, edit, texts: () => texts };
}

test("pieces lie where they are written, and have the types that the compiler works out", async () => {
    const { find } = await editing(`# 🐑 héllo
role Бегун(pace = 2):
    function twice = pace * 2
    goal бег()
    to бег(): run((1, 2),   # why
        effort: twice)  # and why
`);
    expect(find("do", "run").source).toBe("run((1, 2),   # why\n        effort: twice)");
    expect(find("plan").name).toBe("бег");
    expect([find("function").type, find("var").type, find("const").type]).toEqual([
        "Number",
        "Number",
        "Vector",
    ]);
    expect(find("action", "action run").children.map(({ type }) => type)).toEqual([
        "Vector",
        "Number",
        "Gait",
    ]);
    expect(lines.helpFor(find("action", "action run"))).toBe("Run there");
    expect(lines.helpFor(find("sensor", "sensor gap "))).toBe("Metres to go.");
});

test("scripts with an error have no syntax, and a bad request is refused", async () => {
    const { studio } = await editing("role A\n");
    const { production, errors } = await readWith(studio, {
        "a.role": "role A:\n    to f(): oops()\n",
    });
    expect(production).toEqual([]);
    expect(errors).toMatchObject([{ file: "a.role", line: 2 }]);
    expect((await studio.refusal("syntax", {})).error).toContain("drafts");
});

test("an empty role grows behaviours and a phrase, in its own indentation", async () => {
    const { find, edit } = await editing("role A:\n\tgoal play()\n\tto play():  # top\n\t\twait\n");
    const curve = { shape: "falling" as const, corners: [2, 10] };
    const phrase = behaviours.newPhrase(
        find("plan"),
        "I'm “close”",
        lookUp(find("plan"), "gap")!,
        curve,
    );
    await edit(() => behaviours.createBehaviour(find("plan"), "Go Home!", phrase));
    await edit(() => behaviours.createBehaviour(find("plan"), "idle", null));
    const body = (): Piece => labelled(find("plan", "to go_home"), "body")!;
    await edit(() => behaviours.addFirstPart(body(), "together", "rest()"));
    expect(await edit(() => behaviours.addSetting(find("plan", "to idle"), "how long", "Time")))
        .toBe(`role A:
\tgoal play()
\tto play():  # top
\t\tcompete:
\t\t\tgo_home() while im_close ${firstScore("activation", true)}
\t\t\tidle() ${firstScore("activation", false)}

\tfuzzy im_close "I'm “close”" = ramp(gap, 10, 2)

\tto go_home():
\t\ttogether:
\t\t\trest()

\tto idle(how_long = 1s):
\t\twait
`);
    expect(behaviours.treeOf(find("role")).map(({ name, depth }) => [name, depth])).toEqual([
        ["play", 0],
        ["go_home", 1],
        ["idle", 1],
    ]);
    expect(() => behaviours.createBehaviour(find("plan"), "Rest", null)).toThrow(
        "already called “rest”",
    );
});

test("a role with no block is given one", async () => {
    const { find, edit } = await editing("role A  # bare\n");
    expect(await edit(() => behaviours.createBehaviour(find("role"), "f", null))).toBe(
        "role A:  # bare\n    to f():\n        wait\n",
    );
});

test("steps are added, moved and removed with their comments kept", async () => {
    const { find, edit } = await editing("role A:\n  to f(): rest()  # first\n");
    await edit(() => lines.addStep(find("block"), "if near:\n\twait 1s"));
    expect(await edit(() => lines.moveStep(find("if"), -1))).toBe(
        "role A:\n  to f():\n    if near:\n      wait 1s\n    rest()  # first\n",
    );
    await edit(() => lines.removeStep(find("if")));
    expect(await edit(() => lines.removeStep(find("do")))).toBe(
        "role A:\n  to f():\n    wait  # first\n",
    );
});

test("a group changes its sort, and its parts gain or lose their scores", async () => {
    const script =
        "role A:\n  to f():\n    together:\n      wait until near  # one\n      repeat: rest()\n";
    const { find, edit } = await editing(script);
    const score = firstScore("activation", false);
    expect(await edit(() => behaviours.regroup(find("together"), "compete"))).toContain(
        `compete:\n      wait until near ${score}  # one\n      repeat ${score}: rest()\n`,
    );
    expect(await edit(() => behaviours.regroup(find("compete"), "together"))).toBe(script);
    expect(await edit(() => clauses.addAnnotation(find("wait"), "for 1s"))).toContain(
        "wait 1s until near",
    );
});

test("a first score follows its condition, and a changed one stays", async () => {
    const script = `role A:\n  to f():\n    compete:\n      rest() ${firstScore("activation", false)}\n`;
    const { find, edit } = await editing(script);
    const addNear = () => addClause(find("do"), "while", "near");
    expect(await edit(addNear)).toContain("rest() while near activation 0..50 ");
    expect(await edit(() => removeClause(find("annotation", "while")))).toBe(script);
    expect(() => clauses.setLiteral(find("number"), "180")).toThrow(
        "min (180) cannot be more than the max (10)",
    );
    await edit(() => clauses.setLiteral(find("number"), "5"));
    expect(await edit(addNear)).toContain("while near activation 5..10 ");
});

test("ties, hopeless parts, unreached steps and idle aims are warned of", async () => {
    const rates = "rise 400/s fall 200/s";
    const { find } = await editing(`role A:
    fuzzy weary = tired
    fuzzy wide(point: Vector) = ramp(point.y, 0, 9)
    to f():
        compete:
            rest() activation 10..10 ${rates}
            run((1, 0)) while near activation 0..50 ${rates}
            run((2, 0)) while not near activation 0..50 ${rates}
            run((3, 0)) while tired activation 0..50 ${rates}
            run((4, 0)) while tired activation 0..10 ${rates}
        run((5, 0))
        compete until near:
            rest() worth 1
        run((6, 0))
        blend spot in [home]:
            weary
            wide(spot)
`);
    expect([1, 2, 3, 4, 5, 6].map((x) => warningFor(find("do", `run((${x}`)))).toEqual([
        "",
        "",
        expect.stringContaining("ties with that of “run”"),
        expect.stringContaining("never win: it reaches only 10, and “rest” stays at 10"),
        expect.stringContaining("never reached"),
        "",
    ]);
    expect(warningFor(find("do", "rest"))).toBe("");
    expect(warningFor(find("objective", "weary"))).toContain("ignores “spot”");
    expect(warningFor(find("objective", "wide"))).toBe("");
    const [first] = offers.conditionOffers(labelled(find("blend"), "body")!, false);
    expect(first?.source).toBe("wide(spot)");
});

test("a starting goal is made to persist, and constants that are written out are listed", async () => {
    const { find, edit } = await editing(`const spots = [(-1.5, 2), (3, -4)]
const far = home * 2
role A:
    goal f()  # top
    to f(): rest()
`);
    const goal = () => behaviours.fleetingGoal(find("plan"), "A");
    expect(await edit(() => clauses.addAnnotation(goal()!, "persistent"))).toContain(
        "goal f() persistent  # top",
    );
    expect(goal()).toBeUndefined();
    expect(constantsOf(find("role")).map(({ name }) => name)).toEqual(["spots", "home"]);
});

test("arguments are given, and left out without moving the rest", async () => {
    const { find, edit } = await editing("role A:\n    to f():\n        run(home, 2, quick)\n");
    const call = (): Piece => find("call", "run");
    const names = ["to", "effort", "gait"];
    expect(await edit(() => clauses.removeArgument(call(), call().children[1]!, names))).toContain(
        "run(home, gait: quick)",
    );
    await edit(() => clauses.addInBrackets(call(), call().children, "effort: 3"));
    expect(clauses.argumentFor(call(), "effort", 1)?.source).toBe("3");
    expect(await edit(() => clauses.removeArgument(call(), call().children[1]!, names))).toContain(
        "run(home, effort: 3)",
    );
});

test("a condition keeps its meaning, its line breaks and its comments", async () => {
    const { find, edit } = await editing(`role A:
    to f():
        wait until near  # or so
            and tired
        rest() until gap < 2 for 1s
`);
    await edit(() => clauses.setJoiner(find("and"), "or"));
    await edit(() => clauses.toggleDenial(find("call", "tired")));
    await edit(() => clauses.addTerm(find("other"), "near"));
    expect(await edit(() => clauses.addAnnotation(find("do"), "for 5s"))).toBe(`role A:
    to f():
        wait until near  # or so
            or not tired
        rest() for 5s until (gap < 2 for 1s) and near
`);
    expect(
        await edit(() => clauses.removeItem(find("not"), clauses.termsOf(find("or")))),
    ).toContain("wait until near  # or so\n        rest()");
});

test("a curve is read back in every shape, alone or among other terms", async () => {
    const { find, edit } = await editing("role A\nfuzzy f = near and ramp(gap,  8, 4.0)\n");
    const term = (): Piece => clauses.termsOf(labelled(find("fuzzy"), "value")!)[1]!;
    expect(
        await edit(() => clauses.setCurve(term(), { shape: "falling", corners: [4, 12] })),
    ).toContain("ramp(gap,  12, 4.0)");
    for (const shape of ["dip", "hump", "rising", "falling"] as const) {
        const drawn = reshaped(curveOf(term())!, shape);
        await edit(() => clauses.setCurve(term(), drawn));
        expect(curveOf(term())).toMatchObject(drawn);
    }
    await edit(() => clauses.setCurve(term(), reshaped(curveOf(term())!, "dip")));
    const text = await edit(() => behaviours.setPhrase(find("fuzzy"), 'a "gap"'));
    expect(text).toBe(
        'role A\nfuzzy f "a \\"gap\\"" = near and (ramp(gap, 6, 4) or ramp(gap, 10, 12))\n',
    );
});

test("renaming reaches heirs, conflicts and tests, but not namesakes, comments or lines", async () => {
    const { find, edit, texts } = await editing(
        `enum Mood: nap, play
fact mood -> Mood
role A:
    goal nap()   # nap
    conflict nap, rest
    to nap() if mood == nap: say "nap"
role Stranger:
    to nap(): wait
`,
        {
            "b.role":
                'use a\nrole B extends A:\n    to nap(): rest()\ntest "t":\n    cast b: B\n    expect b pursuing nap\n',
        },
    );
    expect(await edit(() => behaviours.rename(find("plan"), "Doze off"))).toBe(`enum Mood: nap, play
fact mood -> Mood
role A:
    goal doze_off()   # nap
    conflict doze_off, rest
    to doze_off() if mood == nap: say "nap"
role Stranger:
    to nap(): wait
`);
    expect(texts()["b.role"]).not.toContain("nap");
});

test("what is still used cannot be deleted, and what is not goes with its help", async () => {
    const { find, edit } = await editing(`role A:
    goal f()
    whenever near: g()

    # Spare.
    to h(): wait

    to f(): g()
    to g(): rest()
`);
    expect(() => behaviours.remove(find("plan", "to g"))).toThrow(
        "“g” is still used by “f” and a reaction of A",
    );
    expect(await edit(() => behaviours.remove(find("plan", "to h")))).toBe(
        "role A:\n    goal f()\n    whenever near: g()\n\n    to f(): g()\n    to g(): rest()\n",
    );
});

test("everything that the lists offer compiles, in a plan, a contest and a scene", async () => {
    const { studio, find } = await editing(`use std.drama
role A extends Actor plays Thing:
    var mood = 0
    to f(friend: Thing):
        compete:
            rest() worth 1
    to g(): wait
scene s(one: A, other: Thing):
    one: "Hello."
`);
    const own = ({ group }: offers.Offer): boolean => !group.startsWith("Built-in");
    const [plan, contest, scene] = ["plan", "compete", "scene"].map((kind) =>
        labelled(find(kind), "body")!,
    );
    const trials = [
        ...[plan!, scene!].flatMap((block) =>
            offers
                .stepOffers(endOf(block))
                .filter(own)
                .map(({ source }) => lines.addStep(block, source)),
        ),
        ...offers
            .groupOffers()
            .map(({ source }) =>
                lines.addStep(contest!, behaviours.asRow(contest!, source, "near")),
            ),
        ...offers
            .conditionOffers(plan!, true)
            .map(({ source }) => lines.addStep(plan!, `wait until ${source}`)),
    ];
    const { production } = plan!.script;
    const faults = [];
    for (const changes of trials) {
        const { errors } = await readWith(studio, textsAfter(production, changes));
        faults.push(...errors.map(({ message }) => `${changes[0]!.insert}: ${message}`));
    }
    expect(trials.length).toBeGreaterThan(50);
    expect(faults).toEqual([]);
    expect(offers.valueOffers(plan!, "Vector").map(({ source }) => source)).toEqual([
        "(0, 0)",
        "home",
    ]);
    expect(offers.valueOffers(plan!, "Thing").map(({ source }) => source)).toEqual(
        expect.arrayContaining(["self", "friend"]),
    );
}, 60_000);

test("a file keeps its byte order mark and its line endings", async () => {
    const stored = "\ufeffrole Ü:\r\n\tto f():\r\n\t\twait 1s # ü\r\n\t\twait 2s";
    const studio = await serve({ files: { "a.role": stored }, args: ["--paused"] });
    const { production } = await readWith(studio);
    const time = ownPieces(production).find(({ kind }) => kind === "time")!;
    const text = textsAfter(production, replace(time, "3s"))["a.role"]!.trimEnd();
    const { version } = await studio.call("read", { file: "a.role" });
    await studio.call("write", { file: "a.role", text, version });
    expect(await studio.read("a.role")).toBe(stored.replace("1s", "3s"));
});
