// Between what an author reads and types, and how a script spells it.
import { labelled, type Piece, Refusal } from "./pieces";

export function inWords(name: string): string {
    return name.replace(/^\?/, "").replaceAll("_", " ");
}

/** A fuzzy function's phrase, or else the name. */
export function wordsFor(declaration: Piece): string {
    const phrase = labelled(declaration, "phrase");
    return phrase ? unquoted(phrase.source).replace(/\{[^}]*\}/g, "…") : inWords(declaration.name);
}

export function nameFrom(words: string): string {
    const parts = words.normalize().toLowerCase().replace(/['’]/g, "");
    const name = parts.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("_") ?? "";
    if (!/^\p{L}/u.test(name)) throw new Refusal("A name must begin with a letter.");
    return name;
}

// Braces are left as they are typed, since they put a value into a line. Within them is script.
const VALUE = String.raw`\{[^{}]*\}`;

export function quoted(text: string): string {
    const special = new RegExp(String.raw`\\[nt{}\\]|${VALUE}|["\\{}]`, "g");
    const escaped = text.replace(special, (each) => (each.length > 1 ? each : `\\${each}`));
    return `"${escaped.replaceAll("\t", "\\t")}"`;
}

/** In a phrase, braces can hold only the name of one of its parameters. */
export function phraseFrom(words: string, parameters: { name: string }[]): string {
    const allowed = parameters.map(({ name }) => `{${name}}`);
    const values = words.match(new RegExp(String.raw`(?<!\\)${VALUE}`, "g")) ?? [];
    if (values.every((each) => allowed.includes(each))) return quoted(words.trim());
    const but = allowed.length > 0 ? `, except in ${allowed.join(" or ")}` : "";
    throw new Refusal(`A phrase cannot have curly brackets${but}. Take them out.`);
}

/** Escapes other than a quote's are shown as they are written, and `quoted` leaves them so. */
export function unquoted(source: string): string {
    const special = new RegExp(String.raw`\\.|${VALUE}`, "g");
    return source.slice(1, -1).replace(special, (each) => (each === '\\"' ? '"' : each));
}

/** Takes a decimal comma too, unless it might be marking thousands. */
export function numberFrom(typed: string): string {
    const plain = typed
        .trim()
        .replace("−", "-")
        .replace(/,(?!\d{3}$)/, ".");
    if (!/^[-+]?(\d+\.?\d*|\.\d+)$/.test(plain)) throw new Refusal(`“${typed}” is not a number.`);
    return String(Number(plain));
}

/** A bare number is seconds. */
export function timeFrom(typed: string): string {
    if (/^\d\d?:\d\d$/.test(typed.trim())) return typed.trim();
    const [, amount, unit = "s"] = /^\s*([-\d.,]+)\s*(ms|s|m|h|d)?\s*$/.exec(typed) ?? [];
    if (amount === undefined)
        throw new Refusal(`“${typed}” is not a time. Write it like 2s, 500ms or 1m.`);
    return numberFrom(amount) + unit;
}

/** Its value, if it is a number written out. */
export function numberIn(piece: Piece | undefined): number | null {
    const value = piece?.kind === "number" ? Number(piece.source) : NaN;
    return Number.isNaN(value) ? null : value;
}
