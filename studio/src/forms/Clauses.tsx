// The annotations of a step or a plan: when it applies, when it ends, and how it is scored.
import type { JSX } from "preact";
import { IconButton } from "../parts/Icon";
import { AsWritten } from "./controls/AsWritten";
import { Condition, PhrasePicker, putting } from "./controls/Condition";
import { Value } from "./controls/Value";
import { change } from "./editing";
import { addAnnotation, scoreOf } from "./model/clauses";
import { annotation, childrenOf, type Piece } from "./model/pieces";
import { typeOf } from "./model/scope";
import { addClause, removeClause } from "./model/scores";
import { Score } from "./Score";

const CONDITIONS: Record<string, string> = { if: "only if", while: "while", until: "until" };
const VALUES: Record<string, [words: string, type: string]> = {
    for: ["for", "Time"],
    within: ["within", "Time"],
    cooldown: ["then rest", "Time"],
    priority: ["priority", "Number"],
    importance: ["matters", "Number"],
    utility: ["utility", "Number"],
    weight: ["weight", "Number"],
    "at least": ["at least", "Number"],
};

function Clause({ note, isCompeting }: { note: Piece; isCompeting: boolean }): JSX.Element {
    const [value] = note.children;
    const remove = () => change(note, removeClause);
    // `wait for` is read as `until`, whether it is for an event or for a time.
    const isTime = typeOf(value) === "Time";
    const name = note.name === "until" && isTime ? "for" : note.name;
    if (value && name in CONDITIONS) {
        const isWhen = isCompeting && name === "while";
        return (
            <div class="form-clause">
                <span class="form-lead">{isWhen ? "when" : CONDITIONS[name]}</span>
                <Condition condition={value} onEmptied={remove} />
            </div>
        );
    }
    // On a competitor, `for` may be a search instead.
    const isSearch = name === "for" && isCompeting && !isTime;
    const [words, type] = (isSearch ? undefined : VALUES[name]) ?? [];
    return (
        <div class="form-clause">
            <span class="form-lead">{words}</span>
            <span class="form-argument">
                {value && words && type ? (
                    <Value label={words} piece={value} type={type} />
                ) : (
                    <AsWritten piece={note} />
                )}
                <IconButton icon="close" label={`Remove “${words ?? name}”`} onPress={remove} />
            </span>
        </div>
    );
}

export function ConditionAdder({
    step,
    word,
    face,
}: {
    step: Piece;
    word: string;
    face: string;
}): JSX.Element | null {
    if (annotation(step, word)) return null;
    return (
        <PhrasePicker
            near={step}
            hearsEvents={word === "until"}
            look="adder"
            face={face}
            onPick={putting(step, (latest, source) => addClause(latest, word, source))}
        />
    );
}

export function ValueAdder({
    step,
    word,
    first,
}: {
    step: Piece;
    word: string;
    first: string;
}): JSX.Element | null {
    if (annotation(step, word)) return null;
    const add = (latest: Piece) => addAnnotation(latest, `${word} ${first}`);
    return (
        <button type="button" class="form-adder" onClick={() => void change(step, add)}>
            + {word === "for" ? "for a time" : word}
        </button>
    );
}

export function Clauses({ step }: { step: Piece }): JSX.Element {
    const score = scoreOf(step);
    const notes = childrenOf(step, "annotation").filter((each) => each !== score);
    return (
        <>
            {score && !annotation(step, "while") && (
                <div class="form-clause">
                    <span class="form-lead">when</span>
                    <ConditionAdder step={step} word="while" face="always…" />
                </div>
            )}
            {notes.map((note, at) => (
                <Clause key={at} note={note} isCompeting={score !== undefined} />
            ))}
            {score && <Score note={score} />}
        </>
    );
}
