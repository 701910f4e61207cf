import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Choice } from "../parts/Choice";
import { Entry, Mistyped } from "../parts/Entry";
import { Icon, IconButton } from "../parts/Icon";
import { Popover } from "../parts/Popover";
import { subject } from "../parts/subject";
import { Who } from "../parts/Who";
import type { Breakpoint, Name } from "../protocol";
import { PlaceLink } from "../shell/PlaceLink";
import { call } from "../state/connection";
import { usePolled } from "../state/polling";
import { useShortcut } from "../state/shortcuts";
import { breakpoints, characters, setBreakpoints } from "../state/show";

type Kind = Breakpoint["kind"];

const KINDS: Record<Kind, string> = { goal: "Goal", condition: "Condition", line: "Line" };
const HINTS: Record<Kind, string> = {
    goal: "The name of a goal",
    condition: "A condition, as in a script",
    line: "Line number",
};
/** The goals and files on offer hardly change. */
const SELDOM_MS = 5000;

function wording(breakpoint: Breakpoint): string {
    if (breakpoint.kind === "line") return `${breakpoint.file}:${breakpoint.line}`;
    return breakpoint.kind === "goal" ? breakpoint.goal : breakpoint.condition;
}

function made(kind: Kind, who: Name | null, file: string, text: string): Breakpoint {
    if (kind === "goal") return { kind, who, goal: text };
    if (kind === "condition") return { kind, who, condition: text };
    if (!/^[1-9]\d{0,8}$/.test(text)) throw new Mistyped("A line is a number from 1 up.");
    return { kind, who, file, line: Number(text) };
}

async function add(fresh: Breakpoint): Promise<void> {
    const isSame = (each: Breakpoint): boolean =>
        each.kind === fresh.kind && each.who === fresh.who && wording(each) === wording(fresh);
    if (breakpoints.value.some(isSame)) throw new Mistyped("That one is already set.");
    const wanted = [...breakpoints.value, fresh];
    await call("set-breakpoints", { breakpoints: wanted });
    breakpoints.value = wanted;
}

function Item({ breakpoint }: { breakpoint: Breakpoint }): JSX.Element {
    const verb = { goal: "sets out to", condition: "finds", line: "comes to" }[breakpoint.kind];
    return (
        <li>
            <Icon name="breakpoint" />
            <span>
                {breakpoint.who === null ? "Anyone" : <Who name={breakpoint.who} />}{" "}
                <span class="quiet">{verb}</span>{" "}
                {breakpoint.kind === "line" ? (
                    <PlaceLink place={{ ...breakpoint, column: 1 }} />
                ) : (
                    <code>{wording(breakpoint)}</code>
                )}
            </span>
            <IconButton
                icon="close"
                label={`Remove the breakpoint on ${wording(breakpoint)}`}
                onPress={() =>
                    setBreakpoints(breakpoints.value.filter((each) => each !== breakpoint))
                }
            />
        </li>
    );
}

function Adder(): JSX.Element {
    const [kind, setKind] = useState<Kind>("goal");
    const [who, setWho] = useState(subject.peek());
    const [chosenFile, setFile] = useState<string | null>(null);
    const cast = characters.value;
    const model = who ?? subject.value ?? cast[0]?.name;
    const mind = usePolled("mind", model === undefined ? null : { who: model }, SELDOM_MS).reply;
    const files = usePolled("files", kind === "line" ? {} : null, SELDOM_MS).reply?.files ?? [];
    const scripts = files.map(({ file }) => file).filter((file) => file.endsWith(".role"));
    const file = chosenFile ?? mind?.place?.file ?? scripts[0] ?? "";
    const names = useMemo(() => cast.map(({ name }) => <option key={name}>{name}</option>), [cast]);
    return (
        <>
            <div class="sheet-row">
                <Choice label="Stop on" among={KINDS} value={kind} onChoose={setKind} />
                <select
                    aria-label="For whom"
                    value={who ?? ""}
                    onChange={({ currentTarget }) => setWho(currentTarget.value || null)}
                >
                    <option value="">Anyone</option>
                    {names}
                </select>
            </div>
            {kind === "line" && (
                <select
                    aria-label="Script"
                    value={file}
                    onChange={({ currentTarget }) => setFile(currentTarget.value)}
                >
                    {[...new Set([...scripts, file])].map((each) => (
                        <option key={each}>{each}</option>
                    ))}
                </select>
            )}
            <Entry
                key={kind}
                label={KINDS[kind]}
                placeholder={HINTS[kind]}
                options={kind === "goal" ? (mind?.goals ?? []) : undefined}
                action="Add"
                takesFocus
                onEnter={(text) => add(made(kind, who, file, text))}
            />
        </>
    );
}

export function Breakpoints(): JSX.Element {
    const isOpen = useSignal(false);
    useShortcut(["b"], "Breakpoints", () => (isOpen.value = !isOpen.value));
    const all = breakpoints.value;
    const face = (
        <span class="breakpoint-count" data-any={all.length > 0}>
            <Icon name="breakpoint" />
            {all.length > 0 && all.length}
        </span>
    );
    return (
        <Popover label="Breakpoints" face={face} isOpen={isOpen}>
            <h2>Breakpoints</h2>
            {all.length === 0 ? (
                <p class="quiet">
                    Stop the show when a goal begins, a condition comes true or a line is reached.
                </p>
            ) : (
                <ul class="breakpoint-list">
                    {all.map((each) => (
                        <Item key={`${each.who} ${each.kind} ${wording(each)}`} breakpoint={each} />
                    ))}
                </ul>
            )}
            <Adder />
        </Popover>
    );
}
