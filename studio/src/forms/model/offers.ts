// What the searchable lists hold: each entry in words, with the script that it stands for.
import { helpFor, placeholderIn } from "./lines";
import { childrenOf, enclosing, labelled, type Piece, type Script } from "./pieces";
import {
    declarationsAt,
    declared,
    fits,
    freeName,
    isEntity,
    localsAt,
    lookUp,
    roleAt,
} from "./scope";
import { inWords, wordsFor } from "./words";

export interface Offer {
    words: string;
    help: string;
    group: string;
    source: string;
    /** A declaration that must be added along with it. */
    declares?: string;
}

const VALUES = ["sensor", "fact", "function", "const", "var", "fuzzy"];

export const LITERALS: Record<string, [words: string, source: string]> = {
    Number: ["A number", "0"],
    Vector: ["A point", "(0, 0)"],
    Time: ["A time", "1s"],
    Text: ["Some words", '""'],
    Boolean: ["Yes or no", "true"],
};

function nearest(at: Piece, kinds: string[]): Piece[] {
    const names = new Set(declarationsAt(at).map(({ name }) => name));
    return [...names]
        .flatMap((name) => lookUp(at, name) ?? [])
        .filter(({ kind, name }) => kinds.includes(kind) && !name.includes("."))
        .filter((each) => each !== enclosing(at, "fuzzy") && !isMachinery(each));
}

// The library's own workings, such as those that scenes are written out in terms of.
function isMachinery({ script, name }: Piece): boolean {
    return script.isStandard && name.startsWith("std_");
}

export function neededBy(declaration: Piece): Piece[] {
    return childrenOf(declaration, "parameter").filter((each) => !labelled(each, "value"));
}

function membersOf(production: Script[], type: string): string[] {
    const found = declared(production, "enum").find(({ name }) => name === type);
    return found?.children.map(({ name }) => name) ?? [];
}

/** Something to start from, which the author then changes. */
export function firstValue(at: Piece, type: string): string {
    const { production } = at.script;
    const isFit = (each: { type: string }): boolean => fits(production, each.type, type);
    return (
        localsAt(at).find(isFit)?.name ??
        LITERALS[type]?.[1] ??
        membersOf(production, type)[0] ??
        nearest(at, ["var", "const"]).find((each) => isFit(each) && !neededBy(each).length)?.name ??
        (type.startsWith("List of ") ? "[]" : "unknown")
    );
}

/** `finds` if it is in a condition, where a fact or an event can say who or what it was about. */
export function callOf(at: Piece, declaration: Piece, finds = false): string {
    const { kind, name } = declaration;
    const all = childrenOf(declaration, "parameter");
    const values = neededBy(declaration).map((parameter, position) => {
        const first = firstValue(at, parameter.type);
        const isOpen = finds && (kind === "event" || (kind === "fact" && first === "unknown"));
        const value = isOpen ? freeName(at, `?${parameter.name}`) : first;
        return all[position] === parameter ? value : `${parameter.name}: ${value}`;
    });
    const isBare = values.length === 0 && (VALUES.includes(kind) || kind === "event");
    return isBare ? name : `${name}(${values.join(", ")})`;
}

function offerOf(declaration: Piece, group: string, source: string): Offer {
    return { words: wordsFor(declaration), help: helpFor(declaration), group, source };
}

export function valueOffers(at: Piece, type: string): Offer[] {
    const { production } = at.script;
    const plain = (group: string, source: string, words = inWords(source)): Offer => ({
        words,
        help: "",
        group,
        source,
    });
    const literal = LITERALS[type];
    return [
        ...(literal ? [plain("Fixed", literal[1], literal[0])] : []),
        ...membersOf(production, type).map((member) => plain("Fixed", member)),
        ...(fits(production, roleAt(at), type) ? [plain("Here", "self", "myself")] : []),
        ...localsAt(at)
            .filter((each) => fits(production, each.type, type))
            .map(({ name }) => plain("Here", name)),
        ...nearest(at, VALUES)
            .filter((each) => fits(production, each.type, type))
            .map((each) => offerOf(each, "Sensed or known", callOf(at, each))),
    ];
}

/** The numbers that a curve can be drawn over. */
export function measuresAt(at: Piece): Piece[] {
    return nearest(at, ["sensor", "var", "fact", "function"]).filter(
        ({ type }) => type === "Number",
    );
}

/** Among a blend's aims, only what takes the candidate can tell one from another. */
function candidateFirst(at: Piece, offers: Offer[]): Offer[] {
    const blend = enclosing(at, "blend");
    if (!blend) return offers;
    const takesIt = ({ source }: Offer): boolean => source.split(/[(), ]/).includes(blend.name);
    const group = `About the ${inWords(blend.name)}`;
    return [
        ...offers.filter(takesIt).map((each) => ({ ...each, group })),
        ...offers.filter((each) => !takesIt(each)),
    ];
}

/** Events are of use only where the condition is waited for. */
export function conditionOffers(at: Piece, hearsEvents: boolean): Offer[] {
    const offer = (group: string) => (each: Piece) => offerOf(each, group, callOf(at, each, true));
    const states = nearest(at, ["sensor", "fact", "function", "var"]);
    const comparisons = states.flatMap((each): Offer[] => {
        const [member] = membersOf(at.script.production, each.type);
        if (each.type !== "Number" && member === undefined) return [];
        const { words, source, ...rest } = offer("Comparisons")(each);
        return member === undefined
            ? [{ ...rest, words: `${words} is more or less than…`, source: `${source} > 0` }]
            : [{ ...rest, words: `${words} is…`, source: `${source} == ${member}` }];
    });
    return candidateFirst(at, [
        ...nearest(at, ["fuzzy"]).map(offer("Phrases")),
        ...(hearsEvents ? nearest(at, ["event"]).map(offer("Things that happen")) : []),
        ...states.filter(({ type }) => type === "Boolean").map(offer("True or false")),
        ...comparisons,
    ]);
}

export function deedOffers(at: Piece): Offer[] {
    const plans = nearest(at, ["plan"]).filter(({ name }) => name !== enclosing(at, "plan")?.name);
    const offer = (group: string) => (each: Piece) => offerOf(each, group, callOf(at, each));
    return [
        ...plans.filter(({ script }) => !script.isStandard).map(offer("Behaviours")),
        ...nearest(at, ["action"])
            .filter(({ name }) => name !== "say")
            .map(offer("Actions")),
        ...plans.filter(({ script }) => script.isStandard).map(offer("Built-in behaviours")),
    ];
}

export const FIRST_LINE = '"..."';

export function emptyBlock(heading: string): string {
    return `${heading}:\n\t${placeholderIn(heading.split(" ")[0] ?? "")}`;
}

export function partsOf(at: Piece): string[] {
    return localsAt(at)
        .filter(({ type }) => isEntity(at.script.production, type))
        .map(({ name }) => name);
}

function turnOffers(at: Piece): Offer[] {
    if (!enclosing(at, "scene") || enclosing(at, "turn")) return [];
    return partsOf(at).flatMap((who) =>
        [
            ["says a line", `${who}: ${FIRST_LINE}`],
            ["does something", emptyBlock(who)],
            ["chooses what to say", `${who} chooses:\n\t${FIRST_LINE}`],
        ].map(([does = "", source = ""]) => ({
            words: `${inWords(who)} ${does}`,
            help: "",
            group: "Turns",
            source,
        })),
    );
}

/** Those that are whole blocks, and so can compete too. */
export function groupOffers(): Offer[] {
    return [
        ["Whichever is most active", "Its parts compete, all the time", "compete"],
        ["In order", "Its parts run one after another", "in order"],
        ["All at once", "Its parts run side by side", "together"],
        ["One at random", "Only one of its parts runs", "one of"],
        ["Over and over", "Its parts run in order, until one fails", "repeat"],
    ].map(([words = "", help = "", heading = ""]) => ({
        words,
        help,
        group: "Groups",
        source: emptyBlock(heading),
    }));
}

export function stepOffers(at: Piece): Offer[] {
    const blend = (name: string, among: string): string =>
        emptyBlock(`blend ${freeName(at, name)} in ${among}`);
    const blends = "Finds the one that best suits several aims, for the next steps to use";
    const others = [
        ["Say a line", "", `say ${FIRST_LINE}`],
        ["Wait a while", "", "wait 1s"],
        ["Wait until…", "", "wait until true"],
        ["If…", "Tested once", emptyBlock("if true")],
        ["Whenever…", "Reacts for as long as these steps last", emptyBlock("whenever false")],
        ["Blend: the best number", blends, blend("best_number", "[-1, 0, 1]")],
        ["Blend: the best point", blends, blend("best_point", "[(0, -10), (0, 0), (0, 10)]")],
    ].map(([words = "", help = "", source = ""]) => ({ words, help, group: "Steps", source }));
    const changes = nearest(at, ["var"])
        .filter(({ name, source }) => source !== name && !source.startsWith("timer"))
        .map((each) => ({
            ...offerOf(each, "Changes", `${callOf(at, each)} = ${firstValue(at, each.type)}`),
            words: `Set ${inWords(each.name)}`,
        }));
    const [own, builtIn] = [false, true].map((isBuiltIn) =>
        deedOffers(at).filter(({ group }) => group.startsWith("Built-in") === isBuiltIn),
    );
    return [turnOffers(at), own ?? [], others, groupOffers(), changes, builtIn ?? []].flat();
}

/** Those that have every word that was typed. An exact match is first, and one in the help last. */
export function search(offers: Offer[], typed: string): Offer[] {
    const sought = typed.toLowerCase().split(/[\s_]+/);
    const hasAll = (text: string): boolean =>
        sought.every((word) => text.toLowerCase().includes(word));
    const isExact = ({ words }: Offer): number =>
        Number(words.toLowerCase() === sought.join(" ").trim());
    const best = offers
        .filter(({ words }) => hasAll(words))
        .sort((one, other) => isExact(other) - isExact(one));
    const rest = offers.filter(
        (each) => !best.includes(each) && hasAll(`${each.words} ${each.help} ${each.source}`),
    );
    return [...best, ...rest];
}
