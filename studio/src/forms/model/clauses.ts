// Edits within one step: its arguments, its annotations and the terms of its conditions.
import { type Curve, curveOf, curveSource } from "./curves";
import { beginsLine, lineEnd, lineStart } from "./lines";
import {
    annotation,
    type Change,
    childrenOf,
    isBracketed,
    labelled,
    type Piece,
    Refusal,
    replace,
    splice,
} from "./pieces";
import { numberIn } from "./words";

export function argumentFor(call: Piece, name: string, position: number): Piece | undefined {
    const inOrder = call.children[position];
    return labelled(call, name) ?? (inOrder?.label === "" ? inOrder : undefined);
}

/** Adds `source` to the brackets after a name, whether or not they are there yet. */
export function addInBrackets(named: Piece, items: Piece[], source: string): Change[] {
    const last = items.at(-1);
    if (last) return [splice(named, last.to, last.to, `, ${source}`)];
    const end = named.nameAt + named.name.length;
    const opening = /^[ \t]*\(/.exec(named.script.text.slice(end, named.to))?.[0].length ?? 0;
    return [splice(named, end + opening, end + opening, opening ? source : `(${source})`)];
}

/** Removes what joins two items, but for any comment in it and the line break after that. */
function removeJoint(near: Piece, from: number, to: number): Change {
    const comments = near.script.text.slice(from, to).match(/[ \t]*#.*\n[ \t]*/g) ?? [];
    return splice(near, from, to, comments.join(""));
}

function startOf(item: Piece): number {
    const isNamed = item.label !== "" && item.parent?.kind === "call";
    return isNamed ? item.script.text.lastIndexOf(item.label, item.from - 1) : item.from;
}

/** One of a run of arguments, items or terms. */
export function removeItem(item: Piece, run: Piece[]): Change[] {
    const at = run.indexOf(item);
    const [before, after] = [run[at - 1], run[at + 1]];
    const own = splice(item, startOf(item), item.to);
    if (!before) return after ? [own, removeJoint(item, item.to, startOf(after))] : [own];
    const joint = removeJoint(item, before.to, own.from);
    if (lineEnd(item) === item.to) joint.insert = joint.insert.trimEnd();
    return [joint, own];
}

/** Leaves it to its default. Any after it are named, since they no longer stand in order. */
export function removeArgument(call: Piece, argument: Piece, parameters: string[]): Change[] {
    const naming = call.children.flatMap((each, at) =>
        each.from > argument.from && each.label === ""
            ? [splice(each, each.from, each.from, `${parameters[at] ?? ""}: `)]
            : [],
    );
    return [...removeItem(argument, call.children), ...naming];
}

/** An act that goes `with` a scene's line. */
export function addAct(turn: Piece, source: string): Change[] {
    const last = childrenOf(turn, "do").at(-1);
    const end = last?.to ?? labelled(turn, "value")?.to ?? turn.to;
    return [splice(turn, end, end, `${last ? "," : " with"} ${source}`)];
}

export function removeAct(act: Piece): Change[] {
    const turn = act.parent ?? act;
    const acts = childrenOf(turn, "do");
    const line = labelled(turn, "value");
    return removeItem(act, acts.length === 1 && line ? [line, act] : acts);
}

export function scoreOf(step: Piece): Piece | undefined {
    return annotation(step, "activation") ?? annotation(step, "worth");
}

export function addAnnotation(step: Piece, source: string): Change[] {
    // A `for` after a condition would be read as part of that condition.
    const next = source.startsWith("for ") ? childrenOf(step, "annotation")[0] : scoreOf(step);
    const written = step.kind === "wait" ? source.replace(/^for /, "") : source;
    if (next) return [splice(step, next.from, next.from, `${written} `)];
    const end = labelled(step, "body")?.from ?? step.to;
    return [splice(step, end, end, ` ${written}`)];
}

export function removeAnnotation(note: Piece): Change[] {
    const { text } = note.script;
    const before = text.slice(0, note.from).trimEnd().length;
    const followsComment =
        beginsLine(note) && text.slice(lineStart(note, before), before).includes("#");
    if (!followsComment) return [splice(note, before, note.to)];
    const rest = text.slice(note.to, lineEnd(note)).trimStart();
    return [splice(note, rest === "" ? before : note.from, lineEnd(note) - rest.length)];
}

/** Refuses to turn a range the wrong way round, which the compiler would say in its own terms. */
export function setLiteral(literal: Piece, source: string): Change[] {
    const range = literal.parent?.kind === "range" ? literal.parent : null;
    const [low = NaN, high = NaN] = (range?.children ?? []).map((end) =>
        end === literal ? Number(source) : (numberIn(end) ?? NaN),
    );
    if (low > high) {
        const [first, last] =
            range?.parent?.name === "activation" ? ["min", "max"] : ["start", "end"];
        throw new Refusal(
            `The ${first} (${low}) cannot be more than the ${last} (${high}). Change the other one first.`,
        );
    }
    return replace(literal, source);
}

export type Joiner = "and" | "or";

export function joinerOf(condition: Piece): Joiner | null {
    const { kind } = condition;
    return (kind === "and" || kind === "or") && !curveOf(condition) ? kind : null;
}

/** `a and b and c` has three, and anything that is not joined has only itself. */
export function termsOf(condition: Piece): Piece[] {
    const joiner = joinerOf(condition);
    if (!joiner) return [condition];
    return condition.children.flatMap((each) =>
        joinerOf(each) === joiner && !isBracketed(each) ? termsOf(each) : [each],
    );
}

/** Brackets it, if it might otherwise take in what is put beside it. */
function enclose(term: Piece): Change[] {
    const isLoose = ["and", "or", "other"].includes(term.kind) && !isBracketed(term);
    if (!isLoose) return [];
    return [splice(term, term.from, term.from, "("), splice(term, term.to, term.to, ")")];
}

export function addTerm(condition: Piece, source: string): Change[] {
    const joiner = joinerOf(condition);
    const end = termsOf(condition).at(-1)?.to ?? condition.to;
    const added = splice(condition, end, end, ` ${joiner ?? "and"} ${source}`);
    return joiner ? [added] : [...enclose(condition), added];
}

export function setJoiner(condition: Piece, joiner: Joiner): Change[] {
    const terms = termsOf(condition);
    return terms.slice(1).map((term, at) => {
        const from = terms[at]?.to ?? term.from;
        const joint = term.script.text.slice(from, term.from);
        const changed = joint.replace(/#.*|and|or/g, (each) => (each[0] === "#" ? each : joiner));
        return splice(term, from, term.from, changed);
    });
}

/** `x is not y` and `x not in y` are denials too, but have no `not` in front to take off. */
export function deniedBy(term: Piece): Piece | undefined {
    return term.kind === "not" && /^not\b/.test(term.source) ? term.children[0] : undefined;
}

export function toggleDenial(term: Piece): Change[] {
    const denied = deniedBy(term);
    if (denied) return [splice(term, term.from, denied.from)];
    return [splice(term, term.from, term.from, "not "), ...enclose(term)];
}

export function setOperator(comparison: Piece, sign: string): Change[] {
    const { nameAt, name } = comparison;
    return [splice(comparison, nameAt, nameAt + name.length, sign)];
}

/** Only its figures change, unless its shape does. Then two ramps need brackets among other terms. */
export function setCurve(term: Piece, curve: Curve): Change[] {
    const written = curveOf(term);
    if (!written) return [];
    if (written.shape === curve.shape) {
        return written.numbers.flatMap((number, at) =>
            written.corners[at] === curve.corners[at]
                ? []
                : replace(number, String(curve.corners[at])),
        );
    }
    const source = curveSource(curve, written.measures[0].source);
    const isAmongOthers = ["and", "or", "not"].includes(term.parent?.kind ?? "");
    return replace(term, curve.corners.length > 2 && isAmongOthers ? `(${source})` : source);
}
