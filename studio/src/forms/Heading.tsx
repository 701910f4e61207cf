// The first line of a step's card, which says what the step does.
import type { JSX } from "preact";
import { IconButton } from "../parts/Icon";
import { AsWritten } from "./controls/AsWritten";
import { Condition } from "./controls/Condition";
import { LiteralField } from "./controls/Field";
import { Picker } from "./controls/Picker";
import { Arguments, declarationOf, Value } from "./controls/Value";
import { change } from "./editing";
import { regroup } from "./model/behaviours";
import { addAct, removeAct, setOperator } from "./model/clauses";
import { helpFor } from "./model/lines";
import { deedOffers, emptyBlock, groupOffers, partsOf } from "./model/offers";
import { childrenOf, labelled, type Piece, replace } from "./model/pieces";
import { candidatesOf, typeOf } from "./model/scope";
import { inWords } from "./model/words";
import { page } from "./page";

interface Props {
    step: Piece;
}

function Deed({ call }: { call: Piece }): JSX.Element {
    const declaration = declarationOf(call);
    if (!declaration) return <AsWritten piece={call} />;
    const { kind, name, script } = declaration;
    return (
        <>
            <Picker
                label="Choose what to do"
                look="deed"
                face={inWords(name)}
                help={helpFor(declaration)}
                offers={() => deedOffers(call)}
                onPick={({ source }) => change(call, (latest) => replace(latest, source))}
            />
            {(kind === "plan" || kind === "scene") && !script.isStandard && (
                <IconButton
                    icon="chevron"
                    label={`Open ${inWords(name)}`}
                    onPress={() => (page.value = { kind, name })}
                />
            )}
            <Arguments call={call} />
        </>
    );
}

function Speaker({ who }: { who: Piece }): JSX.Element {
    const names = new Set([who.source, ...partsOf(who), "everyone"]);
    return (
        <select
            class="form-speaker"
            aria-label="Who"
            value={who.source}
            onChange={({ currentTarget: { value } }) =>
                void change(who, (latest) => replace(latest, value))
            }
        >
            {[...names].map((name) => (
                <option key={name} value={name}>
                    {inWords(name)}
                </option>
            ))}
        </select>
    );
}

/** From a `means`, or an option's `once` or `if`, to the end of its heading. */
function Remainder({ step }: Props): JSX.Element | null {
    const from = childrenOf(step, "do").at(-1)?.to ?? labelled(step, "value")?.to ?? step.to;
    const rest = step.script.text.slice(from, labelled(step, "body")?.from ?? step.to);
    if (rest.trim() === "") return null;
    return (
        <AsWritten piece={{ ...step, from: from + rest.search(/\S/) }} to={from + rest.length} />
    );
}

function Turn({ step }: Props): JSX.Element {
    const line = labelled(step, "value");
    const acts = childrenOf(step, "do");
    const speakers = step.children.filter(({ label }) => label === "target");
    return (
        <>
            {speakers.map((who, at) => (
                <Speaker key={at} who={who} />
            ))}
            {step.kind === "choice" && <b>chooses</b>}
            {line && <LiteralField label="Line" piece={line} />}
            {acts.map((act, at) => (
                <span key={at} class="form-argument">
                    <span class="quiet">with</span>
                    <Heading step={act} />
                    {childrenOf(act, "annotation").map((note) => (
                        <AsWritten key={note.from} piece={note} />
                    ))}
                    <IconButton
                        icon="close"
                        label="Remove this act"
                        onPress={() => change(act, removeAct)}
                    />
                </span>
            ))}
            {line && <Remainder step={step} />}
            {line && (
                <Picker
                    label="Choose an act to go with the line"
                    look="adder"
                    face="+ with"
                    offers={() => deedOffers(step)}
                    onPick={({ source }) => change(step, (latest) => addAct(latest, source))}
                />
            )}
        </>
    );
}

const LEADS: Record<string, string> = { if: "If", when: "Once", whenever: "Whenever" };

const PLAIN_HEADINGS = new Map([
    ["try", "Try, and go on even if it fails"],
    ["meanwhile", "Meanwhile"],
    ["finally", "At the end, however it comes"],
    ["on resume", "On resuming"],
    ["states", "In one of these states"],
    ["on broken", "If the scene cannot go on"],
    ["succeed", "Succeed"],
    ["fail", "Fail"],
]);

/** A heading with nothing in it to fill in, or else one that no form can express. */
function Bare({ step }: Props): JSX.Element {
    const end = childrenOf(step, "annotation", "block")[0]?.from ?? step.to;
    const heading = step.script.text.slice(step.from, end).trim();
    const group = groupOffers().find(({ source }) => source === emptyBlock(heading));
    if (group) {
        return (
            <Picker
                label="Choose how its parts run"
                look="deed"
                face={group.words}
                offers={groupOffers}
                onPick={({ source }) =>
                    change(step, (latest) => regroup(latest, source.slice(0, source.indexOf(":"))))
                }
            />
        );
    }
    const isState = step.parent?.parent?.kind === "states";
    const words = isState ? inWords(step.name) : PLAIN_HEADINGS.get(heading);
    return words === undefined ? <AsWritten piece={step} to={end} /> : <b>{words}</b>;
}

export function Heading({ step }: Props): JSX.Element {
    const { kind } = step;
    const [target, value] = [labelled(step, "target"), labelled(step, "value")];
    const candidates = candidatesOf(step);
    const led = (words: string, rest?: JSX.Element): JSX.Element => (
        <>
            <b>{words}</b>
            {rest}
        </>
    );
    if (kind === "do" && target) return <Deed call={target} />;
    if (kind === "play" && target) return led("Play", <Deed call={target} />);
    if (kind === "spawn" && target) return led("Also start", <Deed call={target} />);
    if (kind === "turn" || kind === "choice") return <Turn step={step} />;
    if (kind === "wait") return led("Wait");
    if (kind === "say" && value)
        return led("Say", <Value label="Line" piece={value} type="Text" />);
    if (kind === "let" && value && step.source.startsWith("let ") && typeOf(value) !== "") {
        const words = inWords(step.name);
        return led(`Let ${words} be`, <Value label={words} piece={value} type={typeOf(value)} />);
    }
    if (kind === "objective" && value) return <Condition condition={value} />;
    if (kind in LEADS && value) return led(LEADS[kind] ?? "", <Condition condition={value} />);
    if (kind === "option" && value) {
        return (
            <>
                <LiteralField label="Option" piece={value} />
                <Remainder step={step} />
            </>
        );
    }
    if (kind === "blend" && candidates) {
        const among = <Value label="candidate" piece={candidates} type={typeOf(candidates)} />;
        return led(`Blend: find the ${inWords(step.name)} among`, among);
    }
    if (kind === "compete" && value)
        return led(
            "Whichever is most active, holding on by",
            <Value label="inhibition" piece={value} type="Number" />,
        );
    if (kind === "assign" && target?.kind === "call" && value)
        return <Assignment step={step} target={target} value={value} />;
    return <Bare step={step} />;
}

const ASSIGNMENTS = {
    "=": "becomes",
    "+=": "goes up by",
    "-=": "goes down by",
    "*=": "is multiplied by",
    "/=": "is divided by",
};

function Assignment({
    step,
    target,
    value,
}: Record<"step" | "target" | "value", Piece>): JSX.Element {
    const type = typeOf(target);
    return (
        <>
            <b>{inWords(target.name)}</b>
            <Arguments call={target} />
            <select
                aria-label="How it changes"
                value={step.name}
                onChange={({ currentTarget: { value: sign } }) =>
                    void change(step, (latest) => setOperator(latest, sign))
                }
            >
                {Object.entries(ASSIGNMENTS).map(([sign, words]) => (
                    <option key={sign} value={sign}>
                        {words}
                    </option>
                ))}
            </select>
            <Value label={inWords(target.name)} piece={value} type={type} />
        </>
    );
}
