// The compiler's reading of the scripts, linked up so that any piece of it knows where it stands.
import type { ScriptSyntax, Syntax } from "../../protocol";

export interface Script extends Omit<ScriptSyntax, "children"> {
    pieces: Piece[];
    /** All the scripts that were read with it. */
    production: Script[];
}

export interface Piece extends Required<Omit<Syntax, "children">> {
    /** Exactly as it is written. */
    source: string;
    children: Piece[];
    parent: Piece | null;
    script: Script;
}

/** What every form comes down to. Its offsets are in the text that the pieces were read from. */
export interface Change {
    file: string;
    from: number;
    to: number;
    insert: string;
}

/** An edit that cannot be made. Its message is for the author. */
export class Refusal extends Error {}

function link(syntax: Syntax, parent: Piece | null, script: Script): Piece {
    const { from, to } = syntax;
    const piece: Piece = {
        name: "",
        label: "",
        type: "",
        nameAt: from,
        ...syntax,
        source: script.text.slice(from, to),
        children: [],
        parent,
        script,
    };
    piece.children = syntax.children?.map((each) => link(each, piece, script)) ?? [];
    return piece;
}

export function linkUp(scripts: ScriptSyntax[]): Script[] {
    const production: Script[] = [];
    for (const { children, ...rest } of scripts) {
        const script: Script = { ...rest, pieces: [], production };
        script.pieces = children.map((each) => link(each, null, script));
        production.push(script);
    }
    return production;
}

/** The piece that stands in the same place in a later reading, if it is still the same sort. */
export function counterpart(piece: Piece, production: Script[]): Piece | undefined {
    const { parent, script } = piece;
    const isAlike = (each: Piece): boolean => each.kind === piece.kind && each.name === piece.name;
    const later = parent
        ? counterpart(parent, production)?.children
        : production.find(({ file }) => file === script.file)?.pieces;
    const found = later?.[(parent?.children ?? script.pieces).indexOf(piece)];
    return found && isAlike(found) ? found : undefined;
}

export function splice(where: Piece, from: number, to: number, insert = ""): Change {
    return { file: where.script.file, from, to, insert };
}

export function replace(piece: Piece, source: string): Change[] {
    return [splice(piece, piece.from, piece.to, source)];
}

export function childrenOf(piece: Piece, ...kinds: string[]): Piece[] {
    return piece.children.filter(({ kind }) => kinds.includes(kind));
}

export function labelled(piece: Piece, label: string): Piece | undefined {
    return piece.children.find((each) => each.label === label);
}

export function annotation(piece: Piece, name: string): Piece | undefined {
    return childrenOf(piece, "annotation").find((each) => each.name === name);
}

/** From the piece itself outwards. */
export function outwards(piece: Piece | null): Piece[] {
    return piece ? [piece, ...outwards(piece.parent)] : [];
}

export function enclosing(piece: Piece, ...kinds: string[]): Piece | undefined {
    return outwards(piece).find(({ kind }) => kinds.includes(kind));
}

/** The piece itself, and all that is in it. */
export function within(piece: Piece): Piece[] {
    return [piece, ...piece.children.flatMap(within)];
}

/** Stands where one more step would, so as to ask what names that could use. */
export function endOf(block: Piece): Piece {
    return {
        ...block,
        kind: "step",
        label: "",
        from: block.to,
        source: "",
        children: [],
        parent: block,
    };
}

export function isBracketed(piece: Piece): boolean {
    const first = piece.kind === "call" ? piece.nameAt : piece.children[0]?.from;
    return piece.source.startsWith("(") && first !== piece.from;
}

export function placeOf(piece: Piece): { file: string; line: number; column: number } {
    const lines = piece.script.text.slice(0, piece.from).split("\n");
    const column = Array.from(lines.at(-1) ?? "").length + 1;
    return { file: piece.script.file, line: lines.length, column };
}
