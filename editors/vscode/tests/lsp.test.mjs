// `greenroom lsp`, through the protocol library that VS Code's own client is built on.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import protocol from "vscode-languageserver-protocol/node.js";

const FILES = {
    "parts/body.role": "# How far, in metres.\naction hüpf(weit: Number)\nenum Mood: calm, cross\n",
    "pond.role": [
        "use parts.body, std.emotion",
        "role Frog(nerve = 1):",
        "    var mood = Mood.calm",
        "    to live(far: Number):",
        "        let twice = far * 2",
        '        say "😀 é {twice}"',
        '        if "𝄞😀" != "{nerve}": hüpf(weit: twice)',
        "role Toad extends Frog:",
        "    to rest(): live(1)",
        "",
    ].join("\r\n"),
    "pond.stage": "cast nerve: Frog(nerve: 2)\n",
};

async function start(context, files = FILES) {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), "étang #1 ")));
    const texts = { ...files };
    for (const [name, text] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), text);
    }
    const server = spawn(process.env.GREENROOM_COMMAND, ["lsp", "--stdio"], {
        stdio: ["pipe", "pipe", "inherit"],
    });
    const connection = protocol.createProtocolConnection(server.stdout, server.stdin);
    const waiting = new Map();
    connection.onNotification("textDocument/publishDiagnostics", ({ uri, diagnostics }) =>
        waiting.get(uri)?.(diagnostics),
    );
    connection.listen();
    context.after(() => {
        connection.dispose();
        server.kill();
        rmSync(folder, { recursive: true });
    });
    await connection.sendRequest("initialize", {
        rootUri: pathToFileURL(folder).href,
        capabilities: {},
    });

    const uriOf = (name) => pathToFileURL(join(folder, name)).href;
    const linesOf = (name) => texts[name].split(/\r?\n/);
    const opened = new Set();
    const editor = {
        server,
        connection,
        /** Resolves to the diagnostics that follow, of this file or another. */
        async edit(name, text = texts[name], watched = name) {
            const diagnostics = new Promise((resolve) => waiting.set(uriOf(watched), resolve));
            const textDocument = {
                uri: uriOf(name),
                languageId: "greenroom",
                version: 1,
                text: (texts[name] = text),
            };
            await (opened.has(name)
                ? connection.sendNotification("textDocument/didChange", {
                      textDocument,
                      contentChanges: [{ text }],
                  })
                : connection.sendNotification("textDocument/didOpen", { textDocument }));
            opened.add(name);
            return diagnostics;
        },
        /** The cursor is at the '|' in `around`. */
        ask(question, name, around = "|", more = {}) {
            const line = linesOf(name).findIndex((each) => each.includes(around.replace("|", "")));
            const character =
                linesOf(name)[line].indexOf(around.replace("|", "")) + around.indexOf("|");
            return connection.sendRequest(`textDocument/${question}`, {
                textDocument: { uri: uriOf(name) },
                position: { line, character },
                ...more,
            });
        },
        /** Such as "pond.role:4 far". */
        describe({ uri, range: { start, end } }) {
            const name = fileURLToPath(uri).slice(folder.length + 1);
            return `${name}:${start.line + 1} ${linesOf(name)[start.line].slice(start.character, end.character)}`;
        },
        uriOf,
    };
    return editor;
}

test("mistakes are marked as they are typed, after characters of every width, and cleared", async (context) => {
    const editor = await start(context);
    assert.deepEqual(await editor.edit("pond.role"), []);
    const [mistake] = await editor.edit(
        "pond.role",
        FILES["pond.role"].replace("weit: twice", "weit: twise"),
    );
    assert.equal(
        editor.describe({ uri: editor.uriOf("pond.role"), ...mistake }),
        "pond.role:7 twise",
    );
    assert.deepEqual(
        [mistake.code, mistake.message],
        ["E012", "nothing is called 'twise'\ndid you mean 'twice'?"],
    );
    assert.deepEqual(await editor.edit("pond.role", FILES["pond.role"]), []);
});

test("an edit is checked against the other scripts and the stage", async (context) => {
    const editor = await start(context);
    assert.match(
        (await editor.edit("parts/body.role", "enum Mood: calm\n", "pond.role"))[0].message,
        /hüpf/,
    );
    await editor.edit("parts/body.role", FILES["parts/body.role"]);
    assert.match((await editor.edit("pond.role", "role Newt\n", "pond.stage"))[0].message, /Frog/);
});

test("scripts that merely share a folder are checked alone", async (context) => {
    const editor = await start(context, { "a.role": "action hop()\n", "b.role": "action hop()\n" });
    assert.deepEqual(await editor.edit("b.role"), []);
});

test("hover gives the heading, its comment and a type that was worked out", async (context) => {
    const editor = await start(context);
    const hover = async (around) =>
        (await editor.ask("hover", "pond.role", around))?.contents.value;
    assert.equal(
        await hover("h|üpf("),
        "```greenroom\naction hüpf(weit: Number)\n```\nHow far, in metres.",
    );
    assert.match(await hover("é {tw|ice}"), /twice: Number/);
    assert.equal(await hover("s|ay"), undefined);
});

test("definitions and references cross files, and lead into the standard library", async (context) => {
    const editor = await start(context);
    const places = async (...question) => (await editor.ask(...question)).map(editor.describe);
    assert.deepEqual(await places("definition", "pond.role", "we|it:"), ["parts/body.role:2 weit"]);
    assert.deepEqual(
        await places("references", "pond.role", "let |twice", {
            context: { includeDeclaration: false },
        }),
        ["pond.role:6 twice", "pond.role:7 twice"],
    );
    const [{ uri }] = await editor.ask("definition", "pond.role", "std.emo|tion");
    assert.match(readFileSync(fileURLToPath(uri), "utf8"), /^role /m);
});

test("completion offers what is in reach, even on a broken line", async (context) => {
    const editor = await start(context);
    const offered = async (line, around) => {
        await editor.edit(
            "pond.role",
            FILES["pond.role"].replace("role Toad", `${line}\r\nrole Toad`),
        );
        return (await editor.ask("completion", "pond.role", around)).map(({ label }) => label);
    };
    const inside = await offered("        hüpf(tw", "hüpf(tw|");
    assert.equal(inside[0], "twice");
    for (const word of ["far", "nerve", "live", "hüpf", "calm", "weit:", "until"])
        assert.ok(inside.includes(word), word);
    assert.ok(!inside.includes("rest"));
    assert.deepEqual(await offered("        mood = Mood.x", "Mood.x|"), ["calm", "cross"]);
    assert.equal((await offered('        say "ö {tw', "ö {tw|"))[0], "twice");
    assert.equal((await offered("        let own = tw", "own = tw|"))[0], "twice");
    assert.deepEqual(await offered('        say "tw"', '"tw|"'), []);
    const inherited = (await editor.ask("completion", "pond.role", "rest(): l|")).map(
        ({ label }) => label,
    );
    assert.ok(inherited.includes("mood") && !inherited.includes("twice"));
    assert.ok(
        (await editor.ask("completion", "pond.role", "body, std.|")).some(
            ({ label }) => label === "std.drama",
        ),
    );
});

test("a rename reaches the stage file, and leaves namesakes alone", async (context) => {
    const editor = await start(context);
    const { changes } = await editor.ask("rename", "pond.role", '"{ner|ve}"', { newName: "mût" });
    const edits = Object.entries(changes).flatMap(([uri, all]) =>
        all.map((edit) => ({ uri, ...edit })),
    );
    assert.deepEqual(edits.map(editor.describe), [
        "pond.role:2 nerve",
        "pond.role:7 nerve",
        "pond.stage:1 nerve",
    ]);
    assert.deepEqual([edits[2].range.start.character, edits[2].newText], [17, "mût"]);
});

test("a rename that would break or change anything is declined, with the cause", async (context) => {
    const editor = await start(context);
    const rename = (around, newName) => editor.ask("rename", "pond.role", around, { newName });
    await assert.rejects(rename("let tw|ice", "far"), /would bring in an error.*already declared/);
    await assert.rejects(rename("let tw|ice", "nerve"), /would be confused/);
    await assert.rejects(rename("let tw|ice", "two words"), /not a name/);
    await assert.rejects(
        editor.ask("prepareRename", "pond.role", "parts.bo|dy"),
        /named after its file/,
    );
});

test("a kind is not renamed away from the noun that means it", async (context) => {
    const editor = await start(context, {
        "a.role": "use std.english\nkind Axe\nkind Hat\nwords english:\n    noun axe\n",
    });
    const rename = (around) => editor.ask("rename", "a.role", around, { newName: "Pick" });
    await assert.rejects(rename("kind A|xe"), /give that word a 'means' first/);
    assert.equal(Object.values((await rename("kind H|at")).changes).flat().length, 1);
});

test("the outline nests, and layout edits only the lines that need it", async (context) => {
    const editor = await start(context);
    const outline = (symbols) =>
        symbols.map(({ name, children }) =>
            children.length > 0 ? { [name]: outline(children) } : name,
        );
    assert.deepEqual(outline(await editor.ask("documentSymbol", "pond.role")), [
        { Frog: ["nerve", "mood", "live"] },
        { Toad: ["rest"] },
    ]);
    await editor.edit("pond.role", FILES["pond.role"].replace("far * 2", "far*2"));
    assert.deepEqual(await editor.ask("formatting", "pond.role"), [
        {
            range: { start: { line: 4, character: 0 }, end: { line: 5, character: 0 } },
            newText: "        let twice = far * 2\n",
        },
    ]);
});

test("it survives what it does not understand, and ends when it is told to", async (context) => {
    const { connection, server, uriOf } = await start(context);
    const textDocument = { uri: uriOf("pond.role") };
    await assert.rejects(connection.sendRequest("nonsense"), { code: -32601 });
    await assert.rejects(connection.sendRequest("textDocument/hover", { textDocument }), {
        code: -32602,
    });
    assert.equal(
        await connection.sendRequest("textDocument/hover", {
            textDocument,
            position: { line: 999, character: 999 },
        }),
        null,
    );
    assert.equal(
        await connection.sendRequest("textDocument/documentSymbol", {
            textDocument: { uri: "untitled:1" },
        }),
        null,
    );
    await connection.sendRequest("shutdown");
    const ended = once(server, "exit");
    await connection.sendNotification("exit");
    assert.deepEqual(await ended, [0, null]);
});
