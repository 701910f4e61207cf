// Filling in a line of the cast.
import type { Member, Part, Point } from "../protocol";

export type Parameter = Part["parameters"][number];

/** `BoldFrog` gives `bold_frog`, and then `bold_frog2`. */
export function freeName(role: string, isTaken: (name: string) => boolean): string {
    const stem = role.replace(/(\p{Ll})(\p{Lu})/gu, "$1_$2").toLowerCase();
    let name = stem;
    for (let number = 2; isTaken(name); number++) name = `${stem}${number}`;
    return name;
}

/** Every value that it could have, or none if there is no listing them. */
export function choicesFor({ type, choices }: Parameter, members: Member[]): string[] {
    if (type === "Boolean") return ["true", "false"];
    const fitting = members.filter(({ kinds }) => type === "Entity" || kinds.includes(type));
    return [...choices, ...fitting.map(({ name }) => name)];
}

export function exampleOf({ type }: Parameter): string {
    if (type.startsWith("List")) return "[one, other]";
    return { Number: "1.5", Time: "2s", Vector: "(3, 4)", Text: "words" }[type] ?? type;
}

/** Supplies the quotes and the brackets that are easy to leave off. */
function valueOf({ type }: Parameter, typed: string): string {
    if (type === "Text" && !typed.startsWith('"')) return `"${typed.replace(/["\\]/g, "\\$&")}"`;
    return type.startsWith("List") && !typed.startsWith("[") ? `[${typed}]` : typed;
}

/** Those that are blank are left out. */
export function argumentsOf(part: Part, values: ReadonlyMap<string, string>): string {
    return part.parameters
        .flatMap((parameter) => {
            const typed = values.get(parameter.name)?.trim();
            return typed ? [`${parameter.name}: ${valueOf(parameter, typed)}`] : [];
        })
        .join(", ");
}

/** To ten centimetres, as an author would write it. */
export function snapped([x, y]: Point): Point {
    return [Math.round(x * 10) / 10, Math.round(y * 10) / 10];
}
