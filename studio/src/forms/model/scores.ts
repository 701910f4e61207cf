// The score that a competitor starts with, which goes by whether it has a condition.
import { addAnnotation, removeAnnotation, scoreOf } from "./clauses";
import { type Change, type Piece, replace } from "./pieces";

// One with no condition is a fallback, so it must give way to one whose condition is true.
const FIRST_SCORES = {
    activation: {
        always: "activation 10..10 rise 400/s fall 200/s",
        when: "activation 0..50 rise 400/s fall 200/s",
    },
    worth: { always: "worth 0.1", when: "worth 1" },
};

export function firstScore(sort: keyof typeof FIRST_SCORES, hasCondition: boolean): string {
    return FIRST_SCORES[sort][hasCondition ? "when" : "always"];
}

/** Figures that the author has changed are left alone. */
function rescore(step: Piece | null, from: "always" | "when", to: "always" | "when"): Change[] {
    const score = step && scoreOf(step);
    const pair = Object.values(FIRST_SCORES).find((each) => each[from] === score?.source);
    return score && pair ? replace(score, pair[to]) : [];
}

export function addClause(step: Piece, word: string, condition: string): Change[] {
    const added = addAnnotation(step, `${word} ${condition}`);
    return word === "while" ? [...added, ...rescore(step, "always", "when")] : added;
}

export function removeClause(note: Piece): Change[] {
    const rescored = note.name === "while" ? rescore(note.parent, "when", "always") : [];
    return [...removeAnnotation(note), ...rescored];
}
