// Highlighting and indentation. Few words are reserved, so a keyword is told by where it stands.
import {
    indentService,
    indentUnit,
    StreamLanguage,
    type StreamParser,
    type StringStream,
} from "@codemirror/language";
import type { Extension } from "@codemirror/state";
// The language service and the VS Code extension read it too.
import keywords from "./words.json";

interface Vocabulary {
    /** Keywords as the first word of a statement. */
    openers: Set<string>;
    /** Keywords anywhere outside brackets. */
    clauses: Set<string>;
    /** Openers that are followed by the name that they declare. */
    declarers: Set<string>;
}

interface Context {
    brackets: number;
    isInText: boolean;
    expecting: "statement" | "name" | "anything";
}

const words = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

const CONSTANTS = words(keywords.constants);
const OPERATORS = words(keywords.operators);
/** What follows these is a statement in its own right. */
const PREFIXES = words(keywords.prefixes);

function vocabularyOf(lists: Record<keyof Vocabulary, string>): Vocabulary {
    const { declarers, openers, clauses } = lists;
    return { declarers: words(declarers), openers: words(openers), clauses: words(clauses) };
}

const ROLE = vocabularyOf(keywords.role);
const STAGE = vocabularyOf(keywords.stage);
const JSON_WORDS = vocabularyOf({ declarers: "", openers: "", clauses: "" });

const WORD = /^[\p{L}_][\p{L}\p{M}\p{N}_]*/u;
const NUMBER = /^(\d+:\d\d|(\d+(\.\d+)?|\.\d+)(e[-+]?\d+)?(ms|[smhd])?)/;

function readText(stream: StringStream, context: Context): string {
    if (stream.match(/^\{[^}"]*\}/)) return "variableName.special";
    if (!stream.match(/^([^"\\{]|\\.)+/) && stream.next() === '"') context.isInText = false;
    return "string";
}

function readWord(
    stream: StringStream,
    context: Context,
    expecting: Context["expecting"],
    { openers, clauses, declarers }: Vocabulary,
): string | null {
    const word = stream.current();
    if (expecting === "name") return "variableName.definition";
    if (/^\p{Lu}/u.test(word)) return "typeName";
    if (CONSTANTS.has(word)) return "atom";
    if (stream.peek() === "(") return "variableName.function";

    const isAssigned = stream.match(/^\s*[-+*/]?=(?!=)/, false) !== null;
    const isGivenAType = stream.match(/^:\s*\p{Lu}/u, false) !== null;
    const isMember = /(^|[^.])\.$/.test(stream.string.slice(0, stream.start));
    if (isAssigned || isGivenAType || isMember) return null;
    if (context.brackets > 0)
        return OPERATORS.has(word) && stream.peek() !== ":" ? "keyword" : null;
    if (expecting === "statement") {
        if (PREFIXES.has(word)) context.expecting = "statement";
        else if (declarers.has(word)) context.expecting = "name";
        if (context.expecting !== "anything" || openers.has(word)) return "keyword";
    }
    return OPERATORS.has(word) || clauses.has(word) ? "keyword" : null;
}

function parserFor(vocabulary: Vocabulary): StreamParser<Context> {
    return {
        languageData: {
            commentTokens: vocabulary === JSON_WORDS ? undefined : { line: "#" },
            closeBrackets: { brackets: ["(", "[", "{", '"'] },
        },
        startState: () => ({ brackets: 0, isInText: false, expecting: "statement" }),
        token(stream, context) {
            if (stream.sol()) {
                // One forgotten bracket or quote must not discolour the rest of the file.
                if (stream.match(WORD, false)) context.brackets = 0;
                context.isInText = false;
                context.expecting = "statement";
            }
            if (context.isInText) return readText(stream, context);
            if (stream.eatSpace()) return null;

            const { expecting } = context;
            context.expecting = "anything";
            if (stream.match(/^(#.*|@[\p{L}\p{N}_]*)/u)) return "comment";
            if (stream.match(WORD)) return readWord(stream, context, expecting, vocabulary);
            if (stream.match("..")) return null;
            if (stream.match(NUMBER)) return "number";
            const symbol = stream.next();
            if (symbol === "(" || symbol === "[") context.brackets++;
            if ((symbol === ")" || symbol === "]") && context.brackets > 0) context.brackets--;
            if (symbol === ":" && context.brackets === 0) context.expecting = "statement";
            if (symbol === '"') context.isInText = true;
            if (symbol === "?") stream.match(WORD);
            return symbol === '"' ? "string" : symbol === "?" ? "variableName.special" : null;
        },
    };
}

const roleLanguage = StreamLanguage.define(parserFor(ROLE));
const stageLanguage = StreamLanguage.define(parserFor(STAGE));
const jsonLanguage = StreamLanguage.define(parserFor(JSON_WORDS));

const OPENS_A_BLOCK = /^([^"#]|"([^"\\]|\\.)*")*[:([{]\s*(#.*)?$/;

// Where a block ends is the author's to say, so only a new line is ever indented.
const indentation = indentService.of((context, position) => {
    if (context.simulatedBreak === null) return null;
    const above = context.lineAt(position, -1);
    const deeper = OPENS_A_BLOCK.test(above.text);
    return context.lineIndent(above.from, -1) + (deeper ? context.unit : 0);
});

export function isScript(file: string): boolean {
    return /\.role$/i.test(file);
}

export function isSettings(file: string): boolean {
    return file === "studio.json";
}

/** A file may not mix tabs and spaces, so `text` decides which. */
export function languageFor(file: string, text: string): Extension {
    const language = isScript(file)
        ? roleLanguage
        : isSettings(file)
          ? jsonLanguage
          : stageLanguage;
    const firstIndent = /^(\t| +)[^\s#]/m.exec(text)?.[1];
    return [language, indentation, indentUnit.of(firstIndent ?? "    ")];
}
