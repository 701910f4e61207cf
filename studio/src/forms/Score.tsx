// How a competitor is scored, and how it stands just now.
import type { JSX } from "preact";
import { figure } from "../mind/wording";
import { AsWritten } from "./controls/AsWritten";
import { isTypable, LiteralField } from "./controls/Field";
import { Value } from "./controls/Value";
import { change } from "./editing";
import { nodeOf } from "./live";
import {
    type Activation,
    activationOf,
    describe,
    figuresOf,
    isAmiss,
    previewOf,
} from "./model/activation";
import { annotation, type Piece, replace } from "./model/pieces";
import { firstScore } from "./model/scores";

const FIGURES: [keyof Activation, short: string, help: string][] = [
    ["minimum", "min", "When nothing is true, the highest minimum runs"],
    ["maximum", "max", "When several are true, the highest maximum runs"],
    ["rise", "rise", "What it gains in a second while its condition is true"],
    ["fall", "fall", "What it loses in a second, all the time"],
];

function Preview({ activation }: { activation: Activation }): JSX.Element {
    const top = Math.max(activation.maximum, activation.minimum, 100);
    const corners = previewOf(activation).map(
        ([time, value]) => `${time * 96} ${26 - (23 * Math.max(value, 0)) / top}`,
    );
    return (
        <svg
            class="form-preview"
            viewBox="0 0 96 28"
            role="img"
            aria-label={`Preview: ${describe(activation)}`}
        >
            <title>{describe(activation)}. Its condition is true in the shaded half.</title>
            <rect width={48} height={28} />
            <path class="curve-line" d={`M${corners.join("L")}`} />
        </svg>
    );
}

function Figures({ note }: { note: Piece }): JSX.Element {
    const figures = figuresOf(note);
    if (!figures) return <AsWritten piece={note} />;
    const activation = activationOf(figures);
    return (
        <>
            {FIGURES.map(([name, short, help]) => (
                <span key={name} class="form-unit" title={help}>
                    <span class="quiet">{short}</span>
                    {isTypable(figures[name]) ? (
                        <LiteralField label={name} piece={figures[name]} />
                    ) : (
                        <Value label={name} piece={figures[name]} type="Number" />
                    )}
                </span>
            ))}
            {activation && (
                <>
                    <Preview activation={activation} />
                    {isAmiss(activation) && <span class="refused">{describe(activation)}</span>}
                </>
            )}
        </>
    );
}

/** `note` is a `worth` or an `activation`. */
export function Score({ note }: { note: Piece }): JSX.Element {
    const isWorth = note.name === "worth";
    const [worth] = note.children;
    const hasCondition = annotation(note.parent ?? note, "while") !== undefined;
    const other = firstScore(isWorth ? "activation" : "worth", hasCondition);
    return (
        <div class="form-clause">
            <button
                type="button"
                class="plain form-lead"
                title={
                    isWorth ? "Change to a level that rises and falls" : "Change to a plain worth"
                }
                onClick={() => void change(note, (latest) => replace(latest, other))}
            >
                {isWorth ? "worth" : "level"}
            </button>
            <div class="form-flow">
                {isWorth && worth ? (
                    <Value label="worth" piece={worth} type="Number" />
                ) : (
                    <Figures note={note} />
                )}
            </div>
        </div>
    );
}

/** A component of its own, so that only this is drawn again as the show goes on. */
export function Standing({ step }: { step: Piece }): JSX.Element | null {
    const node = nodeOf(step);
    if (!node) return null;
    const { score, state, note } = node;
    if (!score)
        return (
            <span
                class="form-dot"
                data-state={state}
                role="img"
                aria-label={state}
                title={note || state}
            />
        );
    const top = Math.max(score.kind === "activation" ? 100 : 1, score.bounds?.[1] ?? score.value);
    return (
        <span
            class="form-standing"
            role="meter"
            aria-label={`${score.kind} now`}
            aria-valuenow={score.value}
            aria-valuemax={top}
            data-winning={score.winning}
            title={note}
        >
            <i style={{ "--share": Math.max(score.value, 0) / top }} />
            {figure(score.value)}
        </span>
    );
}
