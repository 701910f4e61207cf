// The names that can be used at a place in a script, for a form to offer. It is still the compiler
// that decides whether an edit is sound.
import {
    childrenOf,
    enclosing,
    labelled,
    outwards,
    type Piece,
    type Script,
    within,
} from "./pieces";

export interface Local {
    name: string;
    type: string;
}

export function declared(production: Script[], ...kinds: string[]): Piece[] {
    return production.flatMap(({ pieces }) => pieces.filter(({ kind }) => kinds.includes(kind)));
}

/** A kind or a role, and then all that it descends from. */
export function lineage(production: Script[], name: string): Piece[] {
    const own = declared(production, "kind", "role").find((each) => each.name === name);
    if (!own) return [];
    const parents = childrenOf(own, "parent").reverse();
    return [...new Set([own, ...parents.flatMap((each) => lineage(production, each.name))])];
}

export function isEntity(production: Script[], type: string): boolean {
    return type === "Entity" || lineage(production, type).length > 0;
}

export function fits(production: Script[], type: string, wanted: string): boolean {
    if (type === wanted) return true;
    const ancestors = lineage(production, type);
    return ancestors.some(({ name }) => name === wanted || wanted === "Entity");
}

/** The nearest first. */
function scriptsSeenFrom(script: Script): Script[] {
    const seen = new Set([script]);
    for (const each of seen) {
        for (const { kind, name } of each.pieces) {
            const used = kind === "use" && script.production.find(({ file }) => file === name);
            if (used) seen.add(used);
        }
    }
    return [...seen];
}

/** In a scene, it is that of whoever has the turn, or else any actor's. */
export function roleAt(piece: Piece): string {
    const scene = enclosing(piece, "scene");
    if (!scene) return enclosing(piece, "role")?.name ?? "";
    const turn = enclosing(piece, "turn");
    const speaker = turn && labelled(turn, "target")?.source;
    const type = childrenOf(scene, "parameter").find(({ name }) => name === speaker)?.type ?? "";
    return fits(piece.script.production, type, "Actor") ? type : "Actor";
}

const NAMED = "plan scene policy action sensor event fact fuzzy function const var".split(" ");
const declarationsByScript = new WeakMap<Script, Map<string, Piece[]>>();

/** The nearest first. A name comes again for each further plan, and for what it replaces. */
export function declarationsAt(piece: Piece): Piece[] {
    const { script } = piece;
    const role = roleAt(piece);
    const byRole = declarationsByScript.get(script) ?? new Map<string, Piece[]>();
    const found =
        byRole.get(role) ??
        [
            ...lineage(script.production, role).flatMap(({ children }) => children),
            ...scriptsSeenFrom(script).flatMap(({ pieces }) => pieces),
        ].filter(({ kind }) => NAMED.includes(kind));
    declarationsByScript.set(script, byRole.set(role, found));
    return found;
}

/** Of a goal's plans, it is the one with the most to say about the parameters. */
export function lookUp(piece: Piece, name: string): Piece | undefined {
    const all = declarationsAt(piece).filter((each) => each.name === name);
    if (all[0]?.kind !== "plan") return all[0];
    const detail = (plan: Piece): number => childrenOf(plan, "parameter").flatMap(within).length;
    return all.reduce((best, each) => (detail(each) > detail(best) ? each : best));
}

const LITERAL_TYPES: Record<string, string> = {
    number: "Number",
    time: "Time",
    boolean: "Boolean",
    text: "Text",
    vector: "Vector",
};

/** Empty if it is not plain to see. */
export function typeOf(value: Piece | undefined): string {
    if (!value) return "";
    const { kind, name, children } = value;
    if (kind === "list" || kind === "range") return `List of ${typeOf(children[0])}`;
    if (kind === "operator") return "+-*/%".includes(name) ? typeOf(children[0]) : "Boolean";
    if (kind !== "call") return LITERAL_TYPES[kind] ?? "";
    const local = namesAt(value).find((each) => each.name === name);
    if (local) return local.kind === "parameter" ? local.type : typeGivenBy(local);
    return lookUp(value, name)?.type ?? "";
}

/** What a blend or a loop chooses among. */
export function candidatesOf(step: Piece): Piece | undefined {
    const value = labelled(step, "value");
    return value?.kind === "in" ? value.children[1] : undefined;
}

function typeGivenBy(step: Piece): string {
    if (step.kind === "let") return typeOf(labelled(step, "value"));
    return typeOf(candidatesOf(step)).replace("List of ", "");
}

/** The parameters and steps that give names to values, the nearest first. */
function namesAt(piece: Piece): Piece[] {
    return outwards(piece).flatMap((each) => {
        const { parent, kind, from } = each;
        if (!parent) return [];
        if (kind === "block" && ["for", "blend"].includes(parent.kind)) return [parent];
        if (parent.kind !== "block")
            return kind === "parameter" ? [] : childrenOf(parent, "parameter");
        return childrenOf(parent, "let", "blend")
            .filter((step) => step.from < from)
            .reverse();
    });
}

function patternsIn(heading: Piece): Local[] {
    return heading.children
        .filter(({ kind, label }) => kind === "annotation" || label === "value")
        .flatMap(within)
        .flatMap((pattern) => {
            const { kind, name, label, parent } = pattern;
            if (kind !== "pattern" || name === "?" || parent?.kind !== "call") return [];
            const callee = lookUp(parent, parent.name);
            const parameter = (callee ? childrenOf(callee, "parameter") : []).find((each, at) =>
                label ? each.name === label : parent.children[at] === pattern,
            );
            return parameter ? [{ name, type: parameter.type }] : [];
        });
}

export function localsAt(piece: Piece): Local[] {
    const named = namesAt(piece).map((each) => ({
        name: each.name,
        type: each.kind === "parameter" ? each.type : typeGivenBy(each),
    }));
    const all = [...named, ...outwards(piece).flatMap(patternsIn)];
    return all.filter(({ name }, at) => all.findIndex((each) => each.name === name) === at);
}

/** `wanted`, with a number after it if something there already has that name. */
export function freeName(piece: Piece, wanted: string): string {
    const taken = [...declarationsAt(piece), ...localsAt(piece)].map(({ name }) => name);
    let name = wanted;
    for (let count = 2; taken.includes(name); ++count) name = `${wanted}_${count}`;
    return name;
}
