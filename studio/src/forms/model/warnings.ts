// Steps that compile, but are unlikely to do what their author means.
import { activationOf, figuresOf } from "./activation";
import { scoreOf } from "./clauses";
import { annotation, childrenOf, labelled, type Piece, within } from "./pieces";
import { declarationsAt } from "./scope";
import { inWords, numberIn } from "./words";

interface Reach {
    step: Piece;
    /** Its condition as it is written, or nothing. */
    condition: string;
    most: number;
    /** What it keeps to once it has settled, whatever happens. */
    least: number;
}

// Any of these can take a competitor out of its contest.
const LAPSES = ["for", "if", "until", "within", "cooldown", "boring", "once"];

/** Null unless its figures are written out, and are all that its score goes by. */
function reachOf(step: Piece): Reach | null {
    const score = scoreOf(step);
    if (!score) return null;
    const called = labelled(step, "target")?.name;
    const plans = declarationsAt(step).filter(({ name }) => name === called);
    if (plans.some((plan) => annotation(plan, "utility"))) return null;
    const figures = figuresOf(score);
    const level = figures && activationOf(figures);
    const most = level
        ? level[level.rise > level.fall ? "maximum" : "minimum"]
        : numberIn(score.children[0]);
    if (most === null) return null;
    const condition = annotation(step, "while")?.children[0]?.source ?? "";
    const canLapse = [step, ...plans].some((each) => LAPSES.some((word) => annotation(each, word)));
    const least = condition ? (level?.minimum ?? 0) : most;
    return { step, condition, most, least: canLapse ? 0 : least };
}

function titleOf(step: Piece): string {
    const called = step.kind === "do" && labelled(step, "target")?.name;
    return called ? `“${inWords(called)}”` : "another part";
}

function aboutRivals(step: Piece, block: Piece): string {
    const own = reachOf(step);
    if (!own) return "";
    const rivals = block.children.flatMap((each) => (each === step ? [] : (reachOf(each) ?? [])));
    const isEarlier = (rival: Reach): boolean => rival.step.from < step.from;
    const blocker = rivals.find(
        (rival) =>
            rival.least > own.most ||
            (rival.least === own.most &&
                own.most > 0 &&
                (own.least < own.most || isEarlier(rival))),
    );
    const cure = own.condition ? "Raise this one" : "Give this one a condition, raise it";
    if (blocker)
        return `This can never win: it reaches only ${own.most}, and ${titleOf(blocker.step)} stays at ${blocker.least} or more. ${cure}, or lower that.`;

    const areOpposites = ({ condition }: Reach): boolean =>
        condition === `not ${own.condition}` || own.condition === `not ${condition}`;
    const equal = rivals.find(
        (rival) => isEarlier(rival) && rival.most === own.most && !areOpposites(rival),
    );
    return equal && scoreOf(step)?.name === "activation"
        ? `Its max ties with that of ${titleOf(equal.step)}. If both apply, whichever is running keeps on. Raise the one that matters more.`
        : "";
}

function isEndlessContest(step: Piece): boolean {
    const mightEnd = ({ kind, name, source }: Piece): boolean =>
        kind === "annotation"
            ? name === "once"
            : kind === "step" && /^(succeed|fail)\b/.test(source);
    return (
        step.kind === "compete" &&
        childrenOf(step, "annotation").length === 0 &&
        !within(step).some(mightEnd)
    );
}

function mentions({ script, from, to }: Piece, name: string): boolean {
    return script.words.some(
        ([start, end]) => start >= from && end <= to && script.text.slice(start, end) === name,
    );
}

/** Empty if there is nothing to say. */
export function warningFor(step: Piece): string {
    const block = step.parent;
    const group = block?.parent;
    if (block?.kind !== "block" || !group) return "";
    if (group.kind === "compete") return aboutRivals(step, block);
    if (group.kind === "blend")
        return mentions(step, group.name)
            ? ""
            : `This aim ignores “${inWords(group.name)}”, so it scores every candidate alike. Pick a phrase that takes it.`;
    const before = block.children[block.children.indexOf(step) - 1];
    const isInOrder = !["together", "one of", "states", "choice"].includes(group.kind);
    return before && isInOrder && isEndlessContest(before)
        ? "This is never reached, because the parts above compete for ever. Give their group an “until”, or make this one of them."
        : "";
}
