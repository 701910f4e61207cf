import { insertNewlineAndIndent, toggleComment, undo } from "@codemirror/commands";
import { ensureSyntaxTree } from "@codemirror/language";
import { EditorState, type StateCommand, Text as Document } from "@codemirror/state";
import { describe, expect, test } from "vitest";
import { argumentsOf, choicesFor, freeName } from "../../src/edit/casting";
import { Difference } from "../../src/edit/difference";
import { languageFor } from "../../src/edit/languages";
import { editing } from "../../src/edit/setup";
import { Sheet } from "../../src/edit/sheet";
import type { Member } from "../../src/protocol";

describe("a difference", () => {
    test("turns any text into any other", () => {
        const texts = ["", "a", "b"];
        for (let i = 0; i < 39; i++) texts.push(...["", "a", "b"].map((l) => `${texts[i]}\n${l}`));
        for (const before of texts) {
            const state = EditorState.create({ doc: Document.of(before.split("\n")) });
            for (const after of texts) {
                const changes = new Difference(before, after).changes();
                expect(state.changes(changes).apply(state.doc).toString()).toBe(after);
            }
        }
    });

    test("follows lines that are moved, edited, indented or deleted", () => {
        const edits = new Difference(
            "to hop():\n  jump(home)\n  wait 1s\n  croak()\n  dive()\n  rest()",
            "# Frogs\nto hop():\n  look()\n  jump(reeds)\n  wait 1s\n  dive()\n  if tired:\n    rest()",
        );
        expect([1, 2, 3, 4, 5, 6].map((line) => edits.follow(line))).toEqual([2, 4, 5, null, 6, 8]);
        const traced = [1, 2, 3, 4, 5, 6, 7, 8].map((line) => edits.trace(line));
        expect(traced).toEqual([null, 1, null, 2, 3, 5, null, 6]);
    });

    test("copes with long files that have nothing in common", () => {
        const lines = (word: string) =>
            Array.from({ length: 50_000 }, (_, i) => word + i).join("\n");
        expect(new Difference(lines("a"), lines("b")).hunks).toEqual([
            { from: 0, to: 50_000, start: 0, end: 50_000 },
        ]);
    });
});

describe("a sheet", () => {
    const onDisk = (text: string) => ({ text, version: `of ${text}`, writable: true, reason: "" });
    const edited = () => {
        const sheet = new Sheet("a.role", onDisk("one\n"), null, editing);
        sheet.apply({ changes: { from: 0, insert: "mine\n" } });
        return sheet;
    };

    test("takes in a change on disk, and keeps the cursor on its line", () => {
        const sheet = new Sheet("a.role", onDisk("one\ntwo\n"), null, editing);
        sheet.apply({ selection: { anchor: 5 } });
        sheet.meet(onDisk("zero\none\ntwo\n"));
        expect([sheet.text.value, sheet.draft.value]).toEqual(["zero\none\ntwo\n", null]);
        expect(sheet.editorState.selection.main.head).toBe(10);
        sheet.apply({ changes: { from: 0, insert: "#" } });
        expect(sheet.isInConflict.value).toBe(false);
    });

    test("keeps edits when the disk changes, and can undo giving them up", () => {
        const sheet = edited();
        sheet.meet(onDisk("theirs\n"));
        expect([sheet.text.value, sheet.isInConflict.value]).toEqual(["mine\none\n", true]);
        sheet.revert();
        expect([sheet.text.value, sheet.isInConflict.value]).toEqual(["theirs\n", false]);
        undo({ state: sheet.editorState, dispatch: (change) => sheet.apply(change) });
        expect(sheet.text.value).toBe("mine\none\n");
    });

    test("sees no conflict in a write whose reply was lost, or in new line endings", () => {
        const written = edited();
        written.meet(onDisk("mine\none\n"));
        expect(written.draft.value).toBeNull();
        const converted = edited();
        converted.meet({ ...onDisk("one\n"), version: "with CRLF" });
        expect(converted.draft.value).toEqual({ text: "mine\none\n", basis: "with CRLF" });
    });

    test("keeps what is typed while it is being written", () => {
        const sheet = edited();
        sheet.apply({ changes: { from: 0, insert: "more\n" } });
        sheet.noteWritten("mine\none\n", "second");
        expect(sheet.draft.value).toEqual({ text: "more\nmine\none\n", basis: "second" });
    });

    test("is in conflict if the file has changed since its draft was kept", () => {
        const draft = edited().draft.value;
        expect(new Sheet("a.role", onDisk("one\n"), draft, []).isInConflict.value).toBe(false);
        expect(new Sheet("a.role", onDisk("two\n"), draft, []).isInConflict.value).toBe(true);
    });
});

describe("the languages", () => {
    const stateOf = (file: string, doc: string) =>
        EditorState.create({
            doc,
            selection: { anchor: doc.length },
            extensions: languageFor(file, doc),
        });

    function tokens(file: string, doc: string, style: string): string[] {
        const found: string[] = [];
        ensureSyntaxTree(stateOf(file, doc), doc.length, Infinity)?.iterate({
            enter: ({ name, from, to }) => void (name === style && found.push(doc.slice(from, to))),
        });
        return found;
    }

    function after(command: StateCommand, doc: string): string {
        let result = doc;
        const state = stateOf("a.role", doc);
        command({ state, dispatch: ({ newDoc }) => (result = newDoc.toString()) });
        return result;
    }

    test("tell keywords from names that are spelled the same", () => {
        const script = "to flee(from: Body) if near:\n  wait = 1\n  wait(to)\n  if x.on: wait 2s";
        expect(tokens("a.role", script, "keyword")).toEqual(["to", "if", "if", "wait"]);
        expect(tokens("a.role", script, "variableName.definition")).toEqual(["flee"]);
        const stage = "cast:\n  hill: Lookout at (2, 3) colour red";
        expect(tokens("a.stage", stage, "keyword")).toEqual(["cast", "at", "colour"]);
    });

    test("find comments, text and numbers", () => {
        const script = 'say "No \\"#1\\", {?who}" # so\nsay "open\nwait 150ms..2s';
        expect(tokens("a.role", script, "comment")).toEqual(["# so"]);
        expect(tokens("a.role", script, "variableName.special")).toEqual(["{?who}"]);
        expect(tokens("a.role", script, "number")).toEqual(["150ms", "2s"]);
    });

    test("indent a block as the file does", () => {
        expect(after(insertNewlineAndIndent, "role A: # a")).toBe("role A: # a\n    ");
        expect(after(insertNewlineAndIndent, "role A:\n\tto b():")).toMatch(/b\(\):\n\t\t$/);
        expect(after(insertNewlineAndIndent, "role A:\n  b() # c:")).toMatch(/c:\n {2}$/);
        expect(after(toggleComment, "    wait")).toBe("    # wait");
    });
});

describe("casting", () => {
    const parameter = (name: string, type: string) => ({ name, type, optional: true, choices: [] });

    test("suggests a name that is free", () => {
        expect(freeName("BoldFrog", () => false)).toBe("bold_frog");
        expect(freeName("Frog", (name) => ["frog", "frog2"].includes(name))).toBe("frog3");
    });

    test("offers the members that are of a parameter's kind", () => {
        const members = [
            { name: "pip", kinds: ["Frog", "Body"] },
            { name: "reeds", kinds: ["Place"] },
        ] as Member[];
        expect(choicesFor(parameter("ward", "Body"), members)).toEqual(["pip"]);
        expect(choicesFor(parameter("nerve", "Number"), members)).toEqual([]);
    });

    test("writes the arguments that are given", () => {
        const parameters = [
            parameter("cry", "Text"),
            parameter("nerve", "Number"),
            parameter("flock", "List of Body"),
        ];
        const values = new Map(Object.entries({ cry: 'a "b"', nerve: " ", flock: "x, y" }));
        expect(
            argumentsOf({ name: "Dog", isRole: true, isExtended: false, parameters }, values),
        ).toBe('cry: "a \\"b\\"", flock: [x, y]');
    });
});
