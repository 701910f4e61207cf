// The Forms tab: a role's contents beside one form, with undo and how the saving went.
import { signal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Conflict } from "../edit/Conflict";
import { listing, save, sheets, unsaved } from "../edit/desk";
import { SaveStatus } from "../edit/SaveStatus";
import { IconButton } from "../parts/Icon";
import { subject } from "../parts/subject";
import { PlaceLink } from "../shell/PlaceLink";
import { poll } from "../state/polling";
import { characters, members } from "../state/show";
import { Contents } from "./Contents";
import {
    type Direction,
    type Reading,
    reading,
    readSoon,
    REDO,
    refusal,
    sheetsToStep,
    step,
    UNDO,
} from "./editing";
import {
    BehaviourForm,
    ConstantForm,
    NewBehaviourForm,
    NewPhraseForm,
    PhraseForm,
    ReactionsForm,
} from "./Forms";
import "./forms.css";
import { mind } from "./live";
import { ownDeclarations, treeOf } from "./model/behaviours";
import type { Piece } from "./model/pieces";
import { declared } from "./model/scope";
import { page, type Page } from "./page";

const MIND_MS = 200;

const chosenRole = signal<string | null>(null);

/** Until the author chooses, and whenever they pick a character, it is the character's. */
function roleAmong(roles: Piece[]): Piece | undefined {
    const named = (name: string | null): Piece[] => roles.filter((role) => role.name === name);
    const played = characters.value.flatMap(({ kinds }) => kinds.flatMap(named));
    return [...named(chosenRole.value), ...played, ...roles][0];
}

function declarationsFor(role: Piece, { kind, name }: Page): Piece[] {
    const all =
        kind === "scene" ? declared(role.script.production, kind) : ownDeclarations(role, kind);
    return all.filter((each) => each.name === name);
}

function pageFor(role: Piece): Page {
    const wanted = page.value;
    const isOfOne = ["plan", "fuzzy", "const", "scene"].includes(wanted?.kind ?? "");
    if (wanted && (!isOfOne || declarationsFor(role, wanted).length > 0)) return wanted;
    const [first] = treeOf(role);
    return first ? { kind: "plan", name: first.name } : { kind: "new behaviour", name: "" };
}

function Form({ role, shown }: { role: Piece; shown: Page }): JSX.Element | null {
    if (shown.kind === "new behaviour") return <NewBehaviourForm role={role} likely={shown.name} />;
    if (shown.kind === "new phrase") return <NewPhraseForm role={role} />;
    if (shown.kind === "reactions") return <ReactionsForm role={role} />;
    const [first, ...rest] = declarationsFor(role, shown);
    if (!first) return null;
    if (shown.kind === "const") return <ConstantForm constant={first} />;
    return shown.kind === "fuzzy" ? (
        <PhraseForm phrase={first} />
    ) : (
        <BehaviourForm plans={[first, ...rest]} />
    );
}

function Obstacle({ found }: { found: Reading | null }): JSX.Element {
    const errors = found?.problems.filter(({ kind }) => kind === "error") ?? [];
    const why = (): string => {
        if (listing.value?.production === "")
            return "To use forms, start the Studio with --scripts PATH.";
        if (!found) return "Reading the scripts…";
        return errors.length > 0
            ? "Forms need scripts with no errors. Undo, or mend these in the Script tab."
            : "This production has no role of its own yet. Begin one in the Script tab.";
    };
    return (
        <div class="form-page">
            <p class="quiet">{why()}</p>
            {errors.map((error, at) => (
                <p key={at}>
                    {error.message} <PlaceLink place={error} />
                </p>
            ))}
        </div>
    );
}

function StepButton({ label, direction }: { label: string; direction: Direction }): JSX.Element {
    return (
        <button
            type="button"
            disabled={sheetsToStep(direction).length === 0}
            onClick={() => void step(direction)}
        >
            {label}
        </button>
    );
}

function saveAll(): void {
    for (const sheet of unsaved.value) void save(sheet);
}

function onKeyDown(event: KeyboardEvent): void {
    const key = (event.ctrlKey || event.metaKey) && !event.altKey ? event.key.toLowerCase() : "";
    // A field has its own undo, for what is being typed in it.
    const isInField = event.target instanceof HTMLInputElement;
    if (key === "s") saveAll();
    else if ((key === "z" || key === "y") && !isInField)
        void step(key === "y" || event.shiftKey ? REDO : UNDO);
    else return;
    event.preventDefault();
}

function useTheChosenCharacter(): void {
    const who = subject.value;
    useEffect(() => {
        mind.value = null;
        if (who === null) return undefined;
        chosenRole.value = members.value.get(who)?.kinds[0] ?? null;
        return poll(
            "mind",
            () => ({ who }),
            MIND_MS,
            ({ reply }) => (mind.value = reply),
        );
    }, [who]);
}

export function FormDesk(): JSX.Element {
    useSignalEffect(readSoon);
    useTheChosenCharacter();
    useEffect(() => {
        addEventListener("keydown", onKeyDown);
        return () => removeEventListener("keydown", onKeyDown);
    }, []);

    const found = reading.value;
    const roles = declared(found?.production ?? [], "role").filter(
        ({ script }) => !script.isStandard,
    );
    const role = roleAmong(roles);
    const shown = role && pageFor(role);
    const formKey = `${role?.name} ${shown?.kind} ${shown?.name}`;
    // A refusal is about the form that it was given in.
    useEffect(() => () => void (refusal.value = null), [formKey]);
    return (
        <div class="desk forms">
            <div class="desk-row">
                <select
                    aria-label="Role"
                    value={role?.name}
                    onChange={(event) => (chosenRole.value = event.currentTarget.value)}
                >
                    {roles.map(({ name }) => (
                        <option key={name}>{name}</option>
                    ))}
                </select>
                <p class="quiet">
                    {subject.value === null && "Choose a character to see these at work."}
                </p>
                {unsaved.value.length > 0 && (
                    <button type="button" class="primary" onClick={saveAll}>
                        Save
                    </button>
                )}
                <StepButton label="Undo" direction={UNDO} />
                <StepButton label="Redo" direction={REDO} />
            </div>
            {sheets.value.map((sheet) => (
                <Conflict key={sheet.file} sheet={sheet} />
            ))}
            <div class="form-columns">
                {role && shown ? (
                    <>
                        <Contents role={role} shown={shown} />
                        <div class="form-page" key={formKey}>
                            <Form role={role} shown={shown} />
                        </div>
                    </>
                ) : (
                    <Obstacle found={found} />
                )}
            </div>
            {refusal.value !== null && (
                <div class="desk-row form-refusal">
                    <p role="alert">{refusal.value}</p>
                    <IconButton
                        icon="close"
                        label="Dismiss"
                        onPress={() => (refusal.value = null)}
                    />
                </div>
            )}
            <SaveStatus />
        </div>
    );
}
