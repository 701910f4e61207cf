// TextMate grammars, from the Studio's own lists. Few words are reserved, so a keyword is told by
// where it stands.
import { readFileSync } from "node:fs";

const words = JSON.parse(
    readFileSync(new URL("../../studio/src/edit/words.json", import.meta.url), "utf8"),
);

const NAME = "[\\p{L}_][\\p{L}\\p{M}\\p{N}_]*";
const LETTER = "[\\p{L}\\p{M}\\p{N}_]";
// Not called, assigned to or given a type.
const NOT_A_NAME = "(?!\\(|\\s*[-+*/]?=(?!=)|:\\s*\\p{Lu})";

/** @param {...string} lists */
function oneOf(...lists) {
    return `(?<!${LETTER})(?:${lists.join(" ").trim().split(/\s+/).join("|")})(?!${LETTER})`;
}

/** @param {"role" | "stage"} file */
export function grammarFor(file) {
    const { declarers, openers, clauses } = words[file];
    const opening = `(?:^|(?<=:))\\s*((?:${oneOf(words.prefixes)}\\s+)*`;
    const keyword = { name: "keyword.control.greenroom" };
    const declaration = {
        match: `${opening}${oneOf(declarers)})\\s+(${NAME})`,
        captures: {
            1: { name: "storage.type.greenroom" },
            2: { name: "entity.name.function.greenroom" },
        },
    };
    return {
        scopeName: file === "role" ? "source.greenroom" : "source.greenroom-stage",
        patterns: [
            ...(declarers ? [declaration] : []),
            {
                match: `${opening}${oneOf(openers, words.prefixes)})${NOT_A_NAME}`,
                captures: { 1: keyword },
            },
            { match: `(?<![.?])${oneOf(clauses)}${NOT_A_NAME}`, ...keyword },
            { include: "#value" },
        ],
        repository: {
            value: {
                patterns: [
                    { match: "#.*", name: "comment.line.number-sign.greenroom" },
                    { match: `@${LETTER}*`, name: "comment.other.line-id.greenroom" },
                    { include: "#text" },
                    // One forgotten bracket must not discolour the rest of the file.
                    {
                        begin: "[(\\[]",
                        end: "[)\\]]|^(?=\\p{L})",
                        patterns: [{ include: "#value" }],
                    },
                    { match: `\\?${LETTER}*`, name: "variable.parameter.greenroom" },
                    { match: oneOf(words.constants), name: "constant.language.greenroom" },
                    {
                        match: `${oneOf(words.operators)}(?![(:])`,
                        name: "keyword.operator.word.greenroom",
                    },
                    { match: `\\p{Lu}${LETTER}*`, name: "entity.name.type.greenroom" },
                    { match: `${NAME}(?=\\()`, name: "entity.name.function.call.greenroom" },
                    { match: NAME },
                    {
                        match: "\\d+:\\d\\d|\\d+(\\.\\d+)?(e[-+]?\\d+)?(ms|[smhd])?",
                        name: "constant.numeric.greenroom",
                    },
                ],
            },
            text: {
                begin: '"',
                end: '"|$',
                name: "string.quoted.double.greenroom",
                patterns: [
                    { match: "\\\\.", name: "constant.character.escape.greenroom" },
                    {
                        begin: "\\{",
                        end: "\\}|$",
                        name: "meta.embedded.line.greenroom",
                        patterns: [{ include: "#value" }],
                    },
                ],
            },
        },
    };
}
