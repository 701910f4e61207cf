// A condition, as phrases joined by "and" or "or".
import { Fragment, type JSX } from "preact";
import { useState } from "preact/hooks";
import { Icon, IconButton } from "../../parts/Icon";
import { change } from "../editing";
import { withOffer } from "../model/behaviours";
import {
    addTerm,
    deniedBy,
    type Joiner,
    joinerOf,
    removeItem,
    setCurve,
    setJoiner,
    setOperator,
    termsOf,
    toggleDenial,
} from "../model/clauses";
import { curveOf, type WrittenCurve } from "../model/curves";
import { helpFor } from "../model/lines";
import { conditionOffers, type Offer, valueOffers } from "../model/offers";
import { type Change, enclosing, type Piece, replace } from "../model/pieces";
import { typeOf } from "../model/scope";
import { inWords, wordsFor } from "../model/words";
import { AsWritten } from "./AsWritten";
import { CurveEditor } from "./CurveEditor";
import { Opener, type OpenerProps } from "./Dialog";
import { NewPhrase } from "./NewPhrase";
import { OfferList, Picker } from "./Picker";
import { Arguments, declarationOf, Value } from "./Value";

interface PhraseProps {
    near: Piece;
    hearsEvents?: boolean;
    onPick: (offer: Offer) => unknown;
}

function PhraseList({ near, hearsEvents = false, onPick }: PhraseProps): JSX.Element {
    const [words, setWords] = useState<string | null>(null);
    if (words !== null) return <NewPhrase near={near} words={words} onMade={onPick} />;
    return (
        <OfferList
            offers={() => conditionOffers(near, hearsEvents)}
            onPick={onPick}
            footer={(typed) => (
                <button type="button" onClick={() => setWords(typed)}>
                    Make a new phrase from a sensor…
                </button>
            )}
        />
    );
}

export function PhrasePicker(props: PhraseProps & Omit<OpenerProps, "label">): JSX.Element {
    return (
        <Opener {...props} label="Choose a condition">
            {(close) => (
                <PhraseList {...props} onPick={(offer) => (close(), props.onPick(offer))} />
            )}
        </Opener>
    );
}

/** Puts the phrase that is picked into the script, with its declaration if it is a new one. */
export function putting(
    piece: Piece,
    edit: (piece: Piece, source: string) => Change[],
): PhraseProps["onPick"] {
    return (offer) =>
        change(piece, (latest) => withOffer(latest, offer, edit(latest, offer.source)));
}

function isWaitedFor(piece: Piece): boolean {
    const holder = enclosing(piece, "annotation", "block", "when", "whenever");
    return holder?.name === "until" || (holder?.kind.startsWith("when") ?? false);
}

const SIGNS: Record<string, string> = {
    "==": "is",
    "!=": "is not",
    "<": "is less than",
    "<=": "is at most",
    ">": "is more than",
    ">=": "is at least",
};

function Comparison({ term, left, right }: Record<"term" | "left" | "right", Piece>): JSX.Element {
    const type = typeOf(left) || typeOf(right);
    const signs = Object.entries(SIGNS).slice(0, ["Number", "Time", ""].includes(type) ? 6 : 2);
    return (
        <>
            <Value label="what to compare" piece={left} type={type} />
            <select
                aria-label="Comparison"
                value={term.name}
                onChange={({ currentTarget: { value } }) =>
                    void change(term, (latest) => setOperator(latest, value))
                }
            >
                {signs.map(([sign, words]) => (
                    <option key={sign} value={sign}>
                        {words}
                    </option>
                ))}
            </select>
            <Value label="what to compare with" piece={right} type={type} />
        </>
    );
}

function CurveTerm({ term, curve }: { term: Piece; curve: WrittenCurve }): JSX.Element {
    const [measure] = curve.measures;
    const remeasure = ({ source }: Offer) =>
        change(
            term,
            (latest) => curveOf(latest)?.measures.flatMap((each) => replace(each, source)) ?? [],
        );
    const picking = {
        label: "Choose a sensor",
        offers: () => valueOffers(term, "Number").filter(({ group }) => group !== "Fixed"),
        onPick: remeasure,
    };
    // Two ramps have a copy of the measure each, which must not be edited apart.
    const isPlain = measure.kind === "call" && measure.children.length === 0;
    return (
        <div class="form-curve-term">
            <div class="form-flow">
                <span class="quiet">by</span>
                {curve.measures.length === 1 ? (
                    <Value label="a sensor" piece={measure} type="Number" />
                ) : isPlain ? (
                    <Picker {...picking} look="chip" face={inWords(measure.name)} />
                ) : (
                    <span class="form-value">
                        <AsWritten piece={measure} />
                        <Picker {...picking} look="caret" face={<Icon name="chevron" />} />
                    </span>
                )}
            </div>
            <CurveEditor
                curve={curve}
                measure={measure.source}
                onChange={(drawn) => change(term, (latest) => setCurve(latest, drawn))}
            />
        </div>
    );
}

function Claim({ term }: { term: Piece }): JSX.Element {
    const curve = curveOf(term);
    if (curve) return <CurveTerm term={term} curve={curve} />;
    if (joinerOf(term)) return <Condition condition={term} isNested />;
    const [left, right] = term.children;
    if (term.kind === "operator" && term.name in SIGNS && left && right)
        return <Comparison term={term} left={left} right={right} />;

    const declaration = declarationOf(term);
    const picking = { near: term, hearsEvents: isWaitedFor(term), onPick: putting(term, replace) };
    if (declaration) {
        return (
            <>
                <PhrasePicker
                    {...picking}
                    look="chip"
                    face={wordsFor(declaration)}
                    help={helpFor(declaration)}
                />
                <Arguments call={term} />
            </>
        );
    }
    if (term.kind === "boolean")
        return (
            <PhrasePicker
                {...picking}
                look="chip"
                face={`${term.source === "true" ? "always" : "never"}…`}
            />
        );
    return (
        <span class="form-value">
            <AsWritten piece={term} />
            <PhrasePicker {...picking} look="caret" face={<Icon name="chevron" />} />
        </span>
    );
}

interface ConditionProps {
    condition: Piece;
    isNested?: boolean;
    /** For when its only term is removed. Without this, that one must stay. */
    onEmptied?: () => unknown;
}

export function Condition({ condition, isNested = false, onEmptied }: ConditionProps): JSX.Element {
    const terms = termsOf(condition);
    const joiner = joinerOf(condition) ?? "and";
    const other: Joiner = joiner === "and" ? "or" : "and";
    const removeAt = (at: number) =>
        change(condition, (latest) => {
            const all = termsOf(latest);
            return all.slice(at, at + 1).flatMap((term) => removeItem(term, all));
        });
    return (
        <span class={isNested ? "form-flow form-nested" : "form-terms"}>
            {terms.map((term, at) => (
                <Fragment key={at}>
                    {at > 0 && (
                        <button
                            type="button"
                            class="form-joiner"
                            title={`Change to “${other}”`}
                            onClick={() =>
                                void change(condition, (latest) => setJoiner(latest, other))
                            }
                        >
                            {joiner}
                        </button>
                    )}
                    <span class="form-term">
                        <button
                            type="button"
                            class="form-not"
                            aria-pressed={deniedBy(term) !== undefined}
                            title="The opposite"
                            onClick={() => void change(term, toggleDenial)}
                        >
                            not
                        </button>
                        <Claim term={deniedBy(term) ?? term} />
                        {(terms.length > 1 || onEmptied) && (
                            <IconButton
                                icon="close"
                                label="Remove this condition"
                                onPress={() => (terms.length > 1 ? removeAt(at) : onEmptied?.())}
                            />
                        )}
                    </span>
                </Fragment>
            ))}
            {condition.kind !== "boolean" && (
                <PhrasePicker
                    near={condition}
                    hearsEvents={isWaitedFor(condition)}
                    look="adder"
                    face={`+ ${joiner}`}
                    onPick={putting(condition, addTerm)}
                />
            )}
        </span>
    );
}
