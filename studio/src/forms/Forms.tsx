// The form for each sort of page.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { IconButton } from "../parts/Icon";
import { Clauses, ConditionAdder } from "./Clauses";
import { showInScript } from "./controls/AsWritten";
import { Condition, PhrasePicker, putting } from "./controls/Condition";
import { Opener } from "./controls/Dialog";
import { Field, useFocus } from "./controls/Field";
import { NewPhrase } from "./controls/NewPhrase";
import { FixedValue, Value } from "./controls/Value";
import { change } from "./editing";
import { Ended } from "./Ended";
import {
    addSetting,
    createBehaviour,
    declare,
    membersWithInherited,
    ownDeclarations,
    remove,
    removeSetting,
    rename,
    setPhrase,
    usersOf,
} from "./model/behaviours";
import { canGrow, helpFor, stepsOf } from "./model/lines";
import { emptyBlock, LITERALS, type Offer } from "./model/offers";
import { childrenOf, labelled, type Piece } from "./model/pieces";
import { inWords, nameFrom, unquoted } from "./model/words";
import { page } from "./page";
import { FirstPart, Step, Steps } from "./Steps";

function Origin({ piece }: { piece: Piece }): JSX.Element {
    return (
        <span class="form-origin">
            <button
                type="button"
                class="plain place-link"
                title="Open it in the Script tab"
                onClick={() => showInScript(piece)}
            >
                {piece.parent?.name ?? piece.script.file}
            </button>
            <button type="button" onClick={() => void change(piece, remove)}>
                Delete
            </button>
        </span>
    );
}

function Uses({ declaration }: { declaration: Piece }): JSX.Element {
    const users = usersOf(declaration);
    return (
        <p class="form-help">
            {users.length > 0 ? `Used by ${users.join(", ")}.` : "Nothing uses it yet."}
        </p>
    );
}

function NewSetting({ plan, onDone }: { plan: Piece; onDone: () => void }): JSX.Element {
    const [words, setWords] = useState("");
    const add = (type: string): void => {
        onDone();
        void change(plan, (latest) => addSetting(latest, words, type));
    };
    return (
        <div class="form-fields">
            <p class="quiet">Whatever uses this behaviour can give its own value for a setting.</p>
            <label>
                <span>Name</span>
                <input
                    type="text"
                    value={words}
                    onInput={(event) => setWords(event.currentTarget.value)}
                />
            </label>
            <div class="form-flow">
                {Object.entries(LITERALS).map(([type, [sort]]) => (
                    <button
                        key={type}
                        type="button"
                        disabled={words.trim() === ""}
                        onClick={() => add(type)}
                    >
                        {sort}
                    </button>
                ))}
            </div>
        </div>
    );
}

function Settings({ plan }: { plan: Piece }): JSX.Element {
    return (
        <div class="form-flow form-settings">
            {childrenOf(plan, "parameter").map((parameter) => {
                const usual = labelled(parameter, "value");
                const words = inWords(parameter.name);
                return (
                    <span key={words} class="form-argument">
                        <b>{words}</b>
                        <span class="quiet">{usual ? "usually" : parameter.type}</span>
                        {usual && (
                            <Value label={`usual ${words}`} piece={usual} type={parameter.type} />
                        )}
                        <IconButton
                            icon="close"
                            label={`Remove ${words}`}
                            onPress={() => change(parameter, removeSetting)}
                        />
                    </span>
                );
            })}
            {plan.kind === "plan" && (
                <>
                    <Opener label="Add a setting" look="adder" face="+ setting">
                        {(close) => <NewSetting plan={plan} onDone={close} />}
                    </Opener>
                    <ConditionAdder step={plan} word="if" face="+ only if" />
                </>
            )}
        </div>
    );
}

function Plan({ plan, heading }: { plan: Piece; heading: string }): JSX.Element {
    const body = labelled(plan, "body");
    const isEmpty = body && plan.kind === "plan" && canGrow(body) && stepsOf(body).length === 0;
    const help = helpFor(plan);
    return (
        <section class="form-plan">
            {heading && (
                <header>
                    <h3>{heading}</h3>
                    <Origin piece={plan} />
                </header>
            )}
            {help && <p class="form-help">{help}</p>}
            <Settings plan={plan} />
            <Clauses step={plan} />
            {body && (isEmpty ? <FirstPart body={body} /> : <Steps block={body} />)}
        </section>
    );
}

/** For a scene too. `plans` are all that have its name. */
export function BehaviourForm({ plans }: { plans: [Piece, ...Piece[]] }): JSX.Element {
    const [first] = plans;
    const renameTo = async (words: string): Promise<void> => {
        if (await change(first, (latest) => rename(latest, words)))
            page.value = { kind: first.kind === "scene" ? "scene" : "plan", name: nameFrom(words) };
    };
    return (
        <>
            <header>
                <Field label="Name" look="title" value={inWords(first.name)} onEnter={renameTo} />
                {plans.length === 1 && <Origin piece={first} />}
            </header>
            <Uses declaration={first} />
            {first.kind === "plan" && <Ended plan={first} />}
            {plans.map((plan, at) => (
                <Plan
                    key={at}
                    plan={plan}
                    heading={plans.length > 1 ? `Way ${at + 1} of ${plans.length}` : ""}
                />
            ))}
        </>
    );
}

export function PhraseForm({ phrase }: { phrase: Piece }): JSX.Element {
    const [words, condition] = [labelled(phrase, "phrase"), labelled(phrase, "value")];
    const help = helpFor(phrase);
    return (
        <>
            <header>
                <Field
                    label="Phrase"
                    look="title"
                    value={words ? unquoted(words.source) : inWords(phrase.name)}
                    onEnter={(typed) => change(phrase, (latest) => setPhrase(latest, typed))}
                />
                <Origin piece={phrase} />
            </header>
            <Uses declaration={phrase} />
            {help && <p class="form-help">{help}</p>}
            <h3>It is true</h3>
            {condition && <Condition condition={condition} />}
        </>
    );
}

export function ConstantForm({ constant }: { constant: Piece }): JSX.Element {
    const [words, value] = [inWords(constant.name), labelled(constant, "value")];
    const help = helpFor(constant);
    return (
        <>
            <h2>{words}</h2>
            {help && <p class="form-help">{help}</p>}
            {value && <FixedValue label={words} piece={value} type={constant.type} />}
        </>
    );
}

export function ReactionsForm({ role }: { role: Piece }): JSX.Element {
    const add = (latest: Piece, source: string) =>
        declare(latest, emptyBlock(`whenever ${source}`));
    return (
        <>
            <h2>Reactions</h2>
            <p class="form-help">These go on beside whatever else is being done.</p>
            <div class="form-block">
                <ol>
                    {membersWithInherited(role, "when", "whenever", "always", "eventually").map(
                        (step, at) => (
                            <Step key={at} step={step} />
                        ),
                    )}
                </ol>
                <PhrasePicker
                    near={role}
                    hearsEvents
                    look="adder"
                    face="+ Add a reaction"
                    onPick={putting(role, add)}
                />
            </div>
        </>
    );
}

export function NewBehaviourForm({ role, likely }: { role: Piece; likely: string }): JSX.Element {
    const [words, setWords] = useState("");
    const [wholeName, setWholeName] = useState(likely);
    const [when, setWhen] = useState<Offer | null>(null);
    const nameInput = useFocus();
    const plans = ownDeclarations(role, "plan").filter(({ parent }) => parent !== null);
    const whole = plans.find(({ name }) => name === wholeName);
    const create = async (): Promise<void> => {
        if (await change(whole ?? role, (latest) => createBehaviour(latest, words, when)))
            page.value = { kind: "plan", name: nameFrom(words) };
    };
    return (
        <div class="form-fields" role="group" aria-label="New behaviour">
            <h2>New behaviour</h2>
            <label>
                <span>Name</span>
                <input
                    type="text"
                    placeholder="In your own words"
                    ref={nameInput}
                    value={words}
                    onInput={(event) => setWords(event.currentTarget.value)}
                    onKeyDown={({ key, isComposing }) =>
                        key === "Enter" && !isComposing && void create()
                    }
                />
            </label>
            <label>
                <span>Part of</span>
                <select
                    value={whole?.name ?? ""}
                    onChange={(event) => {
                        setWholeName(event.currentTarget.value);
                        setWhen(null);
                    }}
                >
                    <option value="">nothing yet</option>
                    {[...new Set(plans.map(({ name }) => name))].map((name) => (
                        <option key={name} value={name}>
                            {inWords(name)}
                        </option>
                    ))}
                </select>
            </label>
            {whole && (
                <div>
                    <span>When</span>
                    <PhrasePicker
                        near={labelled(whole, "body") ?? whole}
                        look="chip"
                        face={when?.words ?? "always…"}
                        onPick={setWhen}
                    />
                </div>
            )}
            <button
                type="button"
                class="primary"
                disabled={words.trim() === ""}
                onClick={() => void create()}
            >
                Create
            </button>
        </div>
    );
}

export function NewPhraseForm({ role }: { role: Piece }): JSX.Element {
    const create = async ({ source, declares = "" }: Offer): Promise<void> => {
        if (await change(role, (latest) => declare(latest, declares)))
            page.value = { kind: "fuzzy", name: source.replace(/\(.*/, "") };
    };
    return (
        <>
            <h2>New phrase</h2>
            <NewPhrase near={role} onMade={create} />
        </>
    );
}
