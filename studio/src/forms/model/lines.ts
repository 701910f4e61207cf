// Adding, moving and removing whole lines, in the layout that the script already has.
import { type Change, childrenOf, labelled, type Piece, replace, splice, within } from "./pieces";

export function lineStart(piece: Piece, at = piece.from): number {
    return at === 0 ? 0 : piece.script.text.lastIndexOf("\n", at - 1) + 1;
}

/** After any comment, and before the line break. */
export function lineEnd(piece: Piece, at = piece.to): number {
    return piece.script.text.indexOf("\n", at);
}

export function beginsLine(piece: Piece): boolean {
    return piece.script.text.slice(lineStart(piece), piece.from).trim() === "";
}

export function indentOf(piece: Piece): string {
    return /^[ \t]*/.exec(piece.script.text.slice(lineStart(piece), piece.from))?.[0] ?? "";
}

/** One level of indentation, as the first block in its script has it. */
export function indentStep(piece: Piece): string {
    const indents = piece.script.pieces
        .flatMap(within)
        .filter((each) => ["role", "block"].includes(each.parent?.kind ?? "") && beginsLine(each))
        .map(indentOf);
    return indents.filter(Boolean).sort((one, other) => one.length - other.length)[0] ?? "    ";
}

/** In `source`, a tab at the start of a line stands for one level. Its first line is left bare. */
export function laidOut(source: string, indent: string, near: Piece): string {
    const step = indentStep(near);
    return source.replace(
        /\n(\t*)/g,
        (_, tabs: string) => `\n${indent}${step.repeat(tabs.length)}`,
    );
}

/** Where the comments that stand directly above it begin, or else its own line. */
export function startWithComments(piece: Piece): number {
    let start = lineStart(piece);
    while (start > 0) {
        const above = lineStart(piece, start - 1);
        if (!piece.script.text.startsWith(`${indentOf(piece)}#`, above)) break;
        start = above;
    }
    return start;
}

/** The comment beside it, or else those above it. */
export function helpFor(piece: Piece): string {
    if (!beginsLine(piece)) return "";
    const { text } = piece.script;
    const body = labelled(piece, "body");
    const headingEnd = body ? body.from + 1 : piece.to;
    const beside = text.slice(headingEnd, lineEnd(piece, headingEnd)).trim();
    const above = text.slice(startWithComments(piece), lineStart(piece));
    return (beside.startsWith("#") ? beside : above).replace(/\s*(^|\n)\s*#+\s*/g, " ").trim();
}

export function addBelow(piece: Piece, source: string, gap = ""): Change {
    const indent = indentOf(piece);
    const end = lineEnd(piece);
    return splice(piece, end, end, `\n${gap}${indent}${laidOut(source, indent, piece)}`);
}

// A block cannot be empty, so one with nothing in it yet holds a step that does nothing.
const PLACEHOLDERS: Record<string, string> = { compete: "wait worth 0", blend: "true" };

export function placeholderIn(kind: string): string {
    return PLACEHOLDERS[kind] ?? "wait";
}

export function stepsOf(block: Piece): Piece[] {
    const [first, second] = block.children;
    const isEmpty = !second && first?.source === placeholderIn(block.parent?.kind ?? "");
    return isEmpty ? [] : block.children;
}

/** Not so after `try` or `else`, where one step follows with no colon. */
export function canGrow(block: Piece): boolean {
    return block.source.startsWith(":");
}

export function addStep(block: Piece, source: string): Change[] {
    const last = block.children.at(-1) ?? block;
    const isEmpty = stepsOf(block).length === 0;
    if (beginsLine(last))
        return isEmpty
            ? replace(last, laidOut(source, indentOf(last), last))
            : [addBelow(last, source)];

    // It has been on the line of its heading, where there is room for only one.
    const indent = indentOf(block.parent ?? block) + indentStep(block);
    const end = lineEnd(last);
    return [
        splice(block, block.from + 1, isEmpty ? last.to : last.from, isEmpty ? "" : `\n${indent}`),
        splice(block, end, end, `\n${indent}${laidOut(source, indent, block)}`),
    ];
}

/** For a choice's option that has led to nothing more. */
export function addBlock(step: Piece): Change[] {
    const end = lineEnd(step);
    const block = laidOut(`\n\t${placeholderIn(step.kind)}`, indentOf(step), step);
    return [splice(step, step.to, step.to, ":"), splice(step, end, end, block)];
}

/** Takes the line break before them, as the last line of a file may have none after it. */
export function removeLines(piece: Piece, start: number): Change {
    return splice(piece, Math.max(start - 1, 0), lineEnd(piece));
}

/** Comments above it stay, since they may be about the steps that follow too. */
export function removeStep(step: Piece): Change[] {
    const block = step.parent;
    if (block?.kind === "block" && block.children.length === 1)
        return replace(step, placeholderIn(block.parent?.kind ?? ""));
    return [removeLines(step, lineStart(step))];
}

export function neighbour(step: Piece, offset: -1 | 1): Piece | undefined {
    const { parent } = step;
    const peers =
        parent?.kind === "role" ? childrenOf(parent, "when", "whenever") : parent?.children;
    return peers?.[peers.indexOf(step) + offset];
}

/** Each of the two takes its comments along. */
export function moveStep(step: Piece, offset: -1 | 1): Change[] {
    const other = neighbour(step, offset);
    if (!other) return [];
    const put = (one: Piece, place: Piece): Change => {
        const lines = one.script.text.slice(startWithComments(one), lineEnd(one));
        return splice(place, startWithComments(place), lineEnd(place), lines);
    };
    return [put(step, other), put(other, step)];
}
