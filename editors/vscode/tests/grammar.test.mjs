// With the tokeniser that VS Code itself uses.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { grammarFor } from "../grammar.mjs";

await oniguruma.loadWASM(
    readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")),
);
const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async (scope) => grammarFor(scope.endsWith("stage") ? "stage" : "role"),
});

/** Each word that has a colour, with the start of its scope. */
async function coloured(scope, text) {
    const grammar = await registry.loadGrammar(scope);
    let ruleStack = textmate.INITIAL;
    return text.split("\n").flatMap((line) => {
        const result = grammar.tokenizeLine(line, ruleStack);
        ruleStack = result.ruleStack;
        const tokens = result.tokens.filter(({ scopes }) => scopes.length > 1);
        return tokens.map(
            ({ startIndex, endIndex, scopes }) =>
                `${line.slice(startIndex, endIndex)} ${scopes.at(-1).split(".")[0]}`,
        );
    });
}

test("a keyword is told by where it stands", async () => {
    assert.deepEqual(
        await coloured(
            "source.greenroom",
            "role Été:\n    to wait(to: Text): wait 2s # so\n    start = ?x",
        ),
        [
            "role keyword",
            "Été entity",
            "to storage",
            "wait entity",
            "Text entity",
            "wait keyword",
            "2s constant",
            "# so comment",
            "?x variable",
        ],
    );
});

test("a text has insertions and an id, and ends with its line", async () => {
    assert.deepEqual(await coloured("source.greenroom", 'say "#{?a}" @id\nsay "open\nfail'), [
        "say keyword",
        '" string',
        "# string",
        "{ meta",
        "?a variable",
        "} meta",
        '" string',
        "@id comment",
        "say keyword",
        '" string',
        "open string",
        "fail keyword",
    ]);
});

test("a stage file has its own words", async () => {
    assert.deepEqual(await coloured("source.greenroom-stage", "cast pip: Frog at (1, 2)"), [
        "cast keyword",
        "Frog entity",
        "at keyword",
        "1 constant",
        "2 constant",
    ]);
});
