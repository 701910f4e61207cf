// Terms, figures and cues, as the mind's views write them.
import type { Name } from "../protocol";

/** Two decimals are enough to read, and more only flicker. Text in quotes is left alone. */
export function brief(text: string): string {
    return text.replace(/"(?:[^"\\]|\\.)*"|\d+\.\d{3,}(?:e-\d+)?/g, (found) =>
        found.startsWith('"') ? found : String(Number(Number(found).toFixed(2))),
    );
}

export function figure(number: number): string {
    return number.toFixed(Math.abs(number) < 10 ? 2 : Math.abs(number) < 1000 ? 1 : 0);
}

/** `protect(shrimp)` is `protect` and `(shrimp)`. An empty pair of brackets is dropped. */
export function nameAndArguments(term: string): [string, string] {
    const parts = /^([\w. ]+)(\(.*\))$/s.exec(term);
    if (!parts?.[1]) return [term, ""];
    return [parts[1], parts[2] === "()" ? "" : (parts[2] ?? "")];
}

function called(goal: string): string {
    return goal.includes("(") || goal.includes(" ") ? goal : `${goal}()`;
}

export const cues = {
    set: (who: Name, variable: string, value: string): string =>
        `give ${who} ${variable} = ${value}`,
    give: (who: Name, goal: string): string => `give ${who} goal ${called(goal)}`,
    drop: (who: Name, goal: string): string => `give ${who} not goal ${called(goal)}`,
};
