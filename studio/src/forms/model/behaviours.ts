// Behaviours and phrases as wholes: how they use each other, and making, renaming and deleting them.
import { addAnnotation, addInBrackets, removeAnnotation, removeItem, scoreOf } from "./clauses";
import { type Curve, curveSource } from "./curves";
import {
    addBelow,
    addStep,
    beginsLine,
    indentStep,
    laidOut,
    lineEnd,
    placeholderIn,
    removeLines,
    startWithComments,
    stepsOf,
} from "./lines";
import { firstValue, LITERALS, neededBy, type Offer } from "./offers";
import {
    annotation,
    type Change,
    childrenOf,
    enclosing,
    labelled,
    outwards,
    type Piece,
    Refusal,
    replace,
    splice,
    within,
} from "./pieces";
import { declarationsAt, declared, fits, freeName, lineage, lookUp } from "./scope";
import { firstScore } from "./scores";
import { inWords, nameFrom, phraseFrom, wordsFor } from "./words";

/** Those that the role can use and the author can change. */
export function ownDeclarations(role: Piece, ...kinds: string[]): Piece[] {
    return declarationsAt(role).filter(
        (each) => kinds.includes(each.kind) && !each.script.isStandard,
    );
}

export function membersWithInherited(role: Piece, ...kinds: string[]): Piece[] {
    return lineage(role.script.production, role.name)
        .filter(({ script }) => !script.isStandard)
        .flatMap((each) => childrenOf(each, ...kinds));
}

/** The starting goal by which `role` has this plan, if nothing starts it again once it ends. */
export function fleetingGoal(plan: Piece, role: string): Piece | undefined {
    const goals = lineage(plan.script.production, role)
        .flatMap((each) => childrenOf(each, "do"))
        .filter((goal) => labelled(goal, "target")?.name === plan.name);
    return goals.some((goal) => annotation(goal, "persistent")) ? undefined : goals[0];
}

export interface Branch {
    name: string;
    depth: number;
    /** Nothing above it leads here: it is used by a reaction or by the game, if at all. */
    isApart: boolean;
}

/** From the starting goals down. One that is used again shows its own parts only the first time. */
export function treeOf(role: Piece): Branch[] {
    const plans = ownDeclarations(role, "plan");
    const names = new Set(plans.map(({ name }) => name));
    const usedIn = (pieces: Piece[]): string[] => {
        const calls = pieces.flatMap(within).filter(({ kind }) => kind === "call");
        return [...new Set(calls.map(({ name }) => name))].filter((name) => names.has(name));
    };
    const partsOf = (name: string): string[] => {
        const pieces = plans.filter((plan) => plan.name === name).flatMap(within);
        const deeds = pieces.filter(({ label }) => label === "target");
        return usedIn(deeds).filter((each) => each !== name);
    };

    const branches: Branch[] = [];
    const isShown = (name: string): boolean => branches.some((each) => each.name === name);
    const grow = (name: string, depth: number, isApart: boolean): void => {
        const isFirst = !isShown(name);
        branches.push({ name, depth, isApart });
        if (isFirst) for (const part of partsOf(name)) grow(part, depth + 1, isApart);
    };
    const starting = lineage(role.script.production, role.name).flatMap((each) =>
        childrenOf(each, "do").flatMap((goal) => labelled(goal, "target") ?? []),
    );
    for (const name of usedIn(starting)) grow(name, 0, false);
    const parts = new Set([...names].flatMap(partsOf));
    const tops = [...names].filter((name) => !parts.has(name));
    for (const name of [...tops, ...names]) if (!isShown(name)) grow(name, 0, true);
    return branches;
}

/** Puts a phrase after the role's others, and anything else at its end. */
export function declare(near: Piece, source: string): Change[] {
    const role = enclosing(near, "role");
    if (!role) return [addBelow(outwards(near).at(-1) ?? near, source, "\n")];
    const members = role.children
        .filter(({ kind }) => kind !== "parent")
        .filter(beginsLine)
        .sort((one, other) => one.from - other.from);
    const phrase = source.startsWith("fuzzy ") && members.findLast(({ kind }) => kind === "fuzzy");
    if (phrase) return [addBelow(phrase, source)];

    // Its last line may be of a sort that forms are not told about, such as a rule.
    const written = /\n([ \t]+)[^\s#]/.exec(role.source.slice(role.source.search(/:\s*(#.*)?\n/)));
    const indent = written?.[1] ?? indentStep(role);
    const end = lineEnd(role);
    const lines = `${indent}${laidOut(source, indent, role)}`;
    if (written) return [splice(role, end, end, `\n\n${lines}`)];
    return [splice(role, role.to, role.to, ":"), splice(role, end, end, `\n${lines}`)];
}

/** Makes `change`, and declares whatever the offer needs. */
export function withOffer(near: Piece, offer: Offer | null, change: Change[]): Change[] {
    return offer?.declares ? [...change, ...declare(near, offer.declares)] : change;
}

/** As a competitor, scored in the way that the others in `contest` are. */
export function asRow(contest: Piece | null, step: string, condition = ""): string {
    const others = contest ? stepsOf(contest) : [];
    const isByWorth = others.length > 0 && others.every((each) => scoreOf(each)?.name === "worth");
    const score = firstScore(isByWorth ? "worth" : "activation", condition !== "");
    const clauses = `${condition && ` while ${condition}`} ${score}`;
    return step.replace(/:\n|$/, (end) => clauses + end);
}

/** Makes a group into another sort. Its parts gain scores, or lose them, to suit. */
export function regroup(group: Piece, kind: string): Change[] {
    const block = labelled(group, "body");
    if (!block || kind === group.kind) return [];
    const word = splice(group, group.from, group.from + group.kind.length, kind);
    const steps = stepsOf(block);
    const rescore = (step: Piece): Change[] => {
        if (steps.length === 0) return replace(step, placeholderIn(kind));
        const score = scoreOf(step);
        if (score) return removeAnnotation(score);
        const first = firstScore("activation", annotation(step, "while") !== undefined);
        return kind === "compete" ? addAnnotation(step, first) : [];
    };
    return [word, ...block.children.flatMap(rescore)];
}

export type Manner = "compete" | "in order" | "together";

/** The first part of a behaviour that has had none. */
export function addFirstPart(body: Piece, manner: Manner, step: string, condition = ""): Change[] {
    if (manner === "in order") return addStep(body, step);
    const part = manner === "compete" ? asRow(null, step, condition) : step;
    return addStep(body, `${manner}:\n${part}`.replaceAll("\n", "\n\t"));
}

function addPart(plan: Piece, step: string, condition: string): Change[] {
    const body = labelled(plan, "body");
    if (!body) throw new Refusal(`“${inWords(plan.name)}” has no steps to add to.`);
    const steps = stepsOf(body);
    if (steps.length === 0) return addFirstPart(body, "compete", step, condition);
    const group =
        steps.find(({ kind }) => kind === "compete") ??
        (steps.length === 1 ? childrenOf(body, "together", "repeat", "one of")[0] : undefined);
    const block = (group && labelled(group, "body")) ?? body;
    if (group?.kind === "compete") return addStep(block, asRow(block, step, condition));
    return addStep(block, condition ? `if ${condition}: ${step}` : step);
}

function unusedName(near: Piece, words: string): string {
    const name = nameFrom(words);
    if (lookUp(near, name)) throw new Refusal(`Something is already called “${inWords(name)}”.`);
    return name;
}

/** `whole` is the plan that it is to be part of, or the role if it is to be part of nothing yet. */
export function createBehaviour(whole: Piece, words: string, when: Offer | null): Change[] {
    const name = unusedName(whole, words);
    const plan = `to ${name}():\n\twait`;
    if (whole.kind === "role") return declare(whole, plan);
    const use = addPart(whole, `${name}()`, when?.source ?? "");
    return [...withOffer(whole, when, use), ...declare(whole, plan)];
}

/** A phrase takes the same arguments as the measure that it is made from. */
export function newPhrase(near: Piece, words: string, measure: Piece, curve: Curve): Offer {
    const needed = neededBy(measure);
    const inBrackets = (items: string[]): string => (items.length ? `(${items.join(", ")})` : "");
    const name = freeName(near, nameFrom(words));
    const parameters = inBrackets(needed.map((each) => `${each.name}: ${each.type}`));
    const measured = measure.name + inBrackets(needed.map((each) => each.name));
    return {
        words: words.trim(),
        help: "",
        group: "Phrases",
        source: name + inBrackets(needed.map(({ type }) => firstValue(near, type))),
        declares: `fuzzy ${name}${parameters} ${phraseFrom(words, needed)} = ${curveSource(curve, measured)}`,
    };
}

/** It has a default, so that whatever uses the behaviour already is still sound. */
export function addSetting(plan: Piece, words: string, type: string): Change[] {
    const source = `${unusedName(plan, words)} = ${LITERALS[type]?.[1] ?? ""}`;
    return addInBrackets(plan, childrenOf(plan, "parameter"), source);
}

export function removeSetting(parameter: Piece): Change[] {
    return removeItem(parameter, childrenOf(parameter.parent ?? parameter, "parameter"));
}

export function setPhrase(fuzzy: Piece, words: string): Change[] {
    if (words.trim() === "") throw new Refusal("A phrase needs some words.");
    const phrase = labelled(fuzzy, "phrase");
    const source = phraseFrom(words, childrenOf(fuzzy, "parameter"));
    if (phrase) return replace(phrase, source);
    const headingEnd = childrenOf(fuzzy, "parameter").at(-1)?.to ?? fuzzy.nameAt;
    const sign = fuzzy.script.text.indexOf("=", headingEnd);
    return [splice(fuzzy, sign, sign, `${source} `)];
}

/** The roles in which its name means something else, because they have their own. */
function strangersTo(declaration: Piece): Piece[] {
    const { production } = declaration.script;
    const roles = declared(production, "role");
    const home = enclosing(declaration, "role");
    if (!home) return [];
    const heirs = roles.filter(({ name }) => fits(production, name, home.name));
    const hasIt = (role: Piece): boolean => lookUp(role, declaration.name) !== undefined;
    const sources = heirs.flatMap(({ name }) => lineage(production, name)).filter(hasIt);
    return roles.filter((role) => !sources.some(({ name }) => fits(production, role.name, name)));
}

function isIn(piece: Piece, file: string, at: number): boolean {
    return piece.script.file === file && piece.from <= at && at < piece.to;
}

/** A member of an enumeration may share a behaviour's name, and is told by being compared. */
function isNamesake(call: Piece, declaration: Piece): boolean {
    return (
        declaration.kind === "plan" &&
        ["operator", "list"].includes(call.parent?.kind ?? "") &&
        call.source === call.name
    );
}

/** By the word, so that conflicts, tests and vocabularies follow too. */
export function rename(declaration: Piece, words: string): Change[] {
    if (nameFrom(words) === declaration.name) return [];
    const insert = unusedName(declaration, words);
    const strangers = strangersTo(declaration);
    return declaration.script.production.flatMap(({ file, text, words: spans, pieces }) => {
        const others = pieces
            .flatMap(within)
            .filter(
                (each) =>
                    ["use", "member"].includes(each.kind) ||
                    (each.kind === "call" && isNamesake(each, declaration)),
            );
        return spans
            .filter(([from, to]) => text.slice(from, to) === declaration.name)
            .filter(([from]) => ![...strangers, ...others].some((each) => isIn(each, file, from)))
            .map(([from, to]) => ({ file, from, to, insert }));
    });
}

/** In words, whatever mentions it. */
export function usersOf(declaration: Piece): string[] {
    const strangers = strangersTo(declaration);
    const users = declaration.script.production
        .flatMap(({ pieces }) => pieces.filter((each) => !strangers.includes(each)))
        .flatMap(within)
        .filter(({ kind, name }) => kind === "call" && name === declaration.name)
        .filter((call) => !isNamesake(call, declaration))
        .flatMap((call) => {
            const user = enclosing(call, "plan", "scene", "policy", "fuzzy", "function", "const");
            if (user) return user.name === declaration.name ? [] : [`“${wordsFor(user)}”`];
            const role = enclosing(call, "role")?.name ?? "";
            return [
                enclosing(call, "when", "whenever")
                    ? `a reaction of ${role}`
                    : `${role}, from the start`,
            ];
        });
    return [...new Set(users)];
}

/** With the comments above it, which are its help, and the blank line above those. */
export function remove(declaration: Piece): Change[] {
    const isLast =
        declarationsAt(declaration).filter(({ name }) => name === declaration.name).length === 1;
    const users = isLast ? usersOf(declaration) : [];
    if (users.length > 0) {
        const list = new Intl.ListFormat("en-GB").format(users);
        throw new Refusal(
            `“${wordsFor(declaration)}” is still used by ${list}. Take it out there first.`,
        );
    }
    const { text } = declaration.script;
    const start = startWithComments(declaration);
    const isSetApart =
        text.endsWith("\n\n", start) && !/^\n./.test(text.slice(lineEnd(declaration)));
    return [removeLines(declaration, isSetApart ? start - 1 : start)];
}
