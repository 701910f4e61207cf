// A block of steps, as a card for each.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Choice } from "../parts/Choice";
import { IconButton } from "../parts/Icon";
import { Clauses, ConditionAdder, ValueAdder } from "./Clauses";
import { PhrasePicker, putting } from "./controls/Condition";
import { Picker } from "./controls/Picker";
import { change } from "./editing";
import { Heading } from "./Heading";
import { addFirstPart, asRow, type Manner } from "./model/behaviours";
import {
    addBelow,
    addBlock,
    addStep,
    beginsLine,
    canGrow,
    helpFor,
    moveStep,
    neighbour,
    removeStep,
    stepsOf,
} from "./model/lines";
import {
    deedOffers,
    emptyBlock,
    FIRST_LINE,
    groupOffers,
    type Offer,
    stepOffers,
} from "./model/offers";
import { endOf, labelled, type Piece } from "./model/pieces";
import { warningFor } from "./model/warnings";
import { inWords } from "./model/words";
import { Standing } from "./Score";

const TAKE_LIMITS = ["do", "wait", "together", "in order", "one of", "repeat", "compete"];

function Adders({ step }: { step: Piece }): JSX.Element {
    const { kind } = step;
    const isCompeting = step.parent?.parent?.kind === "compete";
    const addElse = (latest: Piece) => [addBelow(latest, emptyBlock("else"))];
    return (
        <span class="form-adders">
            {TAKE_LIMITS.includes(kind) && (
                <ConditionAdder step={step} word="until" face="+ until" />
            )}
            {TAKE_LIMITS.includes(kind) && !isCompeting && (
                <ValueAdder step={step} word="for" first="1s" />
            )}
            {kind === "choice" && <ValueAdder step={step} word="within" first="10s" />}
            {kind === "objective" && <ValueAdder step={step} word="weight" first="1" />}
            {kind === "objective" && <ValueAdder step={step} word="at least" first="0.5" />}
            {(kind === "if" || kind === "choice") && !labelled(step, "else") && (
                <button type="button" class="form-adder" onClick={() => void change(step, addElse)}>
                    + otherwise
                </button>
            )}
            {kind === "option" && !labelled(step, "body") && (
                <button
                    type="button"
                    class="form-adder"
                    onClick={() => void change(step, addBlock)}
                >
                    + what follows
                </button>
            )}
        </span>
    );
}

function Tools({ step }: { step: Piece }): JSX.Element | null {
    const holder = step.parent;
    if (!holder || (holder.kind === "block" && !canGrow(holder))) return null;
    const mover = (offset: -1 | 1, label: string): JSX.Element => (
        <IconButton
            icon={offset < 0 ? "up" : "down"}
            label={label}
            isDisabled={!beginsLine(step) || !neighbour(step, offset)}
            onPress={() => change(step, (latest) => moveStep(latest, offset))}
        />
    );
    return (
        <span class="form-tools">
            {mover(-1, "Move up")}
            {mover(1, "Move down")}
            <IconButton icon="close" label="Remove" onPress={() => change(step, removeStep)} />
        </span>
    );
}

export function Step({ step }: { step: Piece }): JSX.Element {
    const [body, otherwise] = [labelled(step, "body"), labelled(step, "else")];
    const help = helpFor(step);
    const warning = warningFor(step);
    const called = step.kind === "do" ? labelled(step, "target")?.name : undefined;
    return (
        <li
            class="form-step"
            data-is-group={body !== undefined}
            aria-label={inWords(called ?? step.kind)}
        >
            <div class="form-step-head">
                <div class="form-flow">
                    <Heading step={step} />
                    <Adders step={step} />
                </div>
                <Standing step={step} />
                <Tools step={step} />
            </div>
            {help && <p class="form-help">{help}</p>}
            <Clauses step={step} />
            {warning && (
                <p class="form-warning" role="note">
                    {warning}
                </p>
            )}
            {body && <Steps block={body} />}
            {otherwise && <b class="form-otherwise">Otherwise</b>}
            {otherwise && <Steps block={otherwise} />}
        </li>
    );
}

function StepAdder({ block }: { block: Piece }): JSX.Element | null {
    const add = (source: (latest: Piece) => string) =>
        change(block, (latest) => addStep(latest, source(latest)));
    switch (block.label === "body" ? block.parent?.kind : "") {
        case "states":
            return null;
        case "blend":
            return (
                <PhrasePicker
                    near={block}
                    look="adder"
                    face="+ Add an aim"
                    onPick={putting(block, addStep)}
                />
            );
        case "choice":
            return (
                <button type="button" class="form-adder" onClick={() => void add(() => FIRST_LINE)}>
                    + Add an option
                </button>
            );
        case "compete":
            return (
                <Picker
                    label="Choose a behaviour to add"
                    look="adder"
                    face="+ Add a behaviour"
                    offers={() => [...deedOffers(block), ...groupOffers()]}
                    onPick={({ source }) => add((latest) => asRow(latest, source))}
                />
            );
        default:
            return (
                <Picker
                    label="Choose a step to add"
                    look="adder"
                    face="+ Add a step"
                    offers={() => stepOffers(endOf(block))}
                    onPick={({ source }) => add(() => source)}
                />
            );
    }
}

export function Steps({ block }: { block: Piece }): JSX.Element {
    const steps = canGrow(block) ? stepsOf(block) : block.children;
    return (
        <div class="form-block">
            <ol>
                {steps.map((step, at) => (
                    <Step key={at} step={step} />
                ))}
            </ol>
            {canGrow(block) && <StepAdder block={block} />}
        </div>
    );
}

const MANNERS: Record<Manner, string> = {
    compete: "Compete",
    "in order": "Run in order",
    together: "Run at once",
};

/** For a behaviour that has nothing in it yet. */
export function FirstPart({ body }: { body: Piece }): JSX.Element {
    const [manner, setManner] = useState<Manner>("compete");
    const competes = manner === "compete";
    const add = ({ source }: Offer) =>
        change(body, (latest) => addFirstPart(latest, manner, source));
    return (
        <div class="form-empty">
            <p class="quiet">Nothing yet. Its parts will:</p>
            <Choice label="How its parts run" among={MANNERS} value={manner} onChoose={setManner} />
            <Picker
                label={competes ? "Choose a behaviour to add" : "Choose a step to add"}
                look="adder"
                face={competes ? "+ Add a behaviour" : "+ Add a step"}
                offers={() =>
                    competes ? [...deedOffers(body), ...groupOffers()] : stepOffers(body)
                }
                onPick={add}
            />
        </div>
    );
}
