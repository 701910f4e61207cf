// What the Talk tab says of the text in its box.
import type { Draft } from "../protocol";

export interface Remark {
    text: string;
    /** Text that is only unfinished is not at fault. */
    tone: "understood" | "unfinished" | "fault";
}

const quoted = (text: string): string => `“${text}”`;
const fault = (text: string): Remark => ({ text, tone: "fault" });

export function remarkOn(draft: Draft): Remark {
    const { verdict, word, nearWords, corrected } = draft;
    // A word that is half typed is unknown, or is out of place, until it is finished.
    if (verdict !== "understood" && verdict !== "ambiguous" && draft.suggestions.length > 0) {
        const text = verdict === "nothing said" ? "Type, or choose a word." : "Go on.";
        return { text, tone: "unfinished" };
    }
    switch (verdict) {
        case "understood": {
            const text = corrected ? `Taken as ${quoted(corrected)}` : "Understood.";
            return { text, tone: "understood" };
        }
        case "ambiguous":
            return { text: "You will be asked which you mean.", tone: "unfinished" };
        case "unknown word": {
            const near = nearWords.length > 0 ? ` Try ${nearWords.map(quoted).join(" or ")}.` : "";
            return fault(`${quoted(word)} is not a known word.${near}`);
        }
        case "not a sentence":
            return fault(word ? `${quoted(word)} cannot come there.` : "It stops short.");
        case "nothing said":
            return { text: "Type a sentence.", tone: "unfinished" };
        case "unreadable":
            return fault("It has characters that cannot be read.");
        case "too long":
            return fault("It is too long for one sentence.");
        case "too tangled":
            return fault("There are too many ways to read it.");
    }
}
