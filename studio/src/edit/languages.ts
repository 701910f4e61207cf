// Highlighting and indentation. Few words are reserved, so a keyword is told by where it stands.
import {
    indentService,
    indentUnit,
    StreamLanguage,
    type StreamParser,
    type StringStream,
} from "@codemirror/language";
import type { Extension } from "@codemirror/state";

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

const CONSTANTS = words("true false unknown self now null");
const OPERATORS = words(
    "and or not if then else in is where known of for goal pursuing doing that does according",
);
/** What follows these is a statement in its own right. */
const PREFIXES = words("shown committed innate assumable open fuzzy try meanwhile");

const ROLE: Vocabulary = {
    declarers: words(`to action sensor event fact function goal rule policy scene claim timer
        channel sense percept const var`),
    openers: words(`use kind role enum conflict believe forget publish raise say complain spawn
        pursue achieve maintain wait succeed fail together one states go compete blend repeat when
        whenever finally on let return test cast give expect assume remove send adopt drop start
        pause resume cancel everyone place wall axiom needs makes expects costs takes always
        eventually`),
    clauses: words(`plays extends uses was with over by while until within priority importance
        persistent cooldown specificity utility on drifts to halving every from times each some
        shuffled order replacing pausing interrupting overlap suspend success failure recalls
        followed contradicted suspended state said expect takes gives fails chooses remembered
        activation weight inhibition at history never changes changed only actions`),
};

const STAGE: Vocabulary = {
    declarers: words(""),
    openers: words(`terrain obstacles places regions cast map give assume remove put take bring
        close lead gravity longest highest steepest noticing hearing speaking planning hill pit
        pedestal plateau`),
    clauses: words(`at by from to size radius height depth facing colour thickness along round
        solid opaque open off on stage knows scale layers box wall fence polygon distance cell rate
        priority importance chooses say takes gives fails`),
};

const JSON_WORDS: Vocabulary = { declarers: words(""), openers: words(""), clauses: words("") };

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
            if (stream.match(/^#.*/)) return "comment";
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
