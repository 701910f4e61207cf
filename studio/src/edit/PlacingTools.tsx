// Adds to the stage file by pointing at the ground.
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Choice } from "../parts/Choice";
import type { Part, Placing, Point } from "../protocol";
import { selected } from "../state/attention";
import { attempt, notify } from "../state/notices";
import { usePolled } from "../state/polling";
import { useShortcut } from "../state/shortcuts";
import { isChangeable, members, stageSet } from "../state/show";
import { Aim } from "./Aim";
import { argumentsOf, freeName } from "./casting";
import { ArgumentField, PartList } from "./PartFields";
import "./placing.css";

const MODES = { member: "Cast", box: "Box", wall: "Wall", move: "Move" } as const;
type Mode = keyof typeof MODES;

const PARTS_MS = 2000;

async function place(placing: Placing, done: string): Promise<boolean> {
    const isPlaced = (await attempt("place", placing)) !== null;
    if (isPlaced) notify(done);
    return isPlaced;
}

function Casting({ parts, first }: { parts: Part[]; first: Part }): JSX.Element {
    const [role, setRole] = useState(first.name);
    const [typedName, setTypedName] = useState<string | null>(null);
    const [values, setValues] = useState(new Map<string, string>());
    // A newcomer is not a member until the cast has reloaded.
    const [placed, setPlaced] = useState<string[]>([]);
    const part = parts.find((each) => each.name === role) ?? first;
    const name =
        typedName ??
        freeName(part.name, (each) => members.value.has(each) || placed.includes(each));

    const cast = async (at: Point): Promise<void> => {
        const member = { name: name.trim(), role: part.name, arguments: argumentsOf(part, values) };
        if (!(await place({ kind: "member", ...member, at }, `Placed ${name}`))) return;
        setPlaced((earlier) => [...earlier, name]);
        setTypedName(null);
    };
    const fields = (optional: boolean): JSX.Element[] =>
        part.parameters
            .filter((parameter) => parameter.optional === optional)
            .map((parameter) => (
                <ArgumentField
                    key={parameter.name}
                    parameter={parameter}
                    value={values.get(parameter.name) ?? ""}
                    onChange={(value) => setValues(new Map(values).set(parameter.name, value))}
                />
            ));
    return (
        <Aim outline="spot" hint="Click on the ground" onUse={(_, at) => cast(at)}>
            <PartList
                parts={parts}
                chosen={part}
                onChoose={(chosen) => {
                    setRole(chosen);
                    setValues(new Map());
                }}
            />
            <label>
                <span>Name</span>
                <input
                    value={name}
                    required
                    spellcheck={false}
                    onInput={(event) => setTypedName(event.currentTarget.value)}
                />
            </label>
            {fields(false)}
            {part.parameters.some(({ optional }) => optional) && (
                <details>
                    <summary class="quiet">More arguments</summary>
                    {fields(true)}
                </details>
            )}
        </Aim>
    );
}

function MemberTool(): JSX.Element {
    const { reply, error } = usePolled("parts", {}, PARTS_MS);
    const parts = reply?.parts ?? [];
    const isPlaying = (part: Part): boolean =>
        stageSet.value?.members.some(
            ({ kinds, sort }) => sort === "body" && kinds[0] === part.name,
        ) ?? false;
    const first = parts.find((part) => part.isRole && isPlaying(part)) ?? parts[0];
    if (first) return <Casting parts={parts} first={first} />;
    if (error) return <p role="alert">{[error.message, error.help].filter(Boolean).join(". ")}</p>;
    return <p class="quiet">{reply ? "The scripts have no roles or kinds." : "Looking…"}</p>;
}

function MoveTool(): JSX.Element {
    const member = members.value.get(selected.value ?? "");
    if (!member) return <p class="quiet">Select someone or something on the stage.</p>;
    const { name, sort } = member;
    if (sort === "bodiless") return <p class="quiet">{name} has no body to move.</p>;
    if (sort === "region") return <p class="quiet">A region is moved in the stage file.</p>;

    // An edit changes only where a body starts, so it takes a cue to move it now.
    const move = async (at: Point): Promise<void> => {
        const isMoved = await place({ kind: "move", name, at }, `Moved ${name}`);
        if (isMoved && sort === "body")
            await attempt("cue", { line: `put ${name} at (${at.join(", ")})` });
    };
    return (
        <Aim outline="spot" hint={`Click where ${name} should be`} onUse={(_, at) => move(at)} />
    );
}

function ObstacleTool({ kind }: { kind: "box" | "wall" }): JSX.Element {
    return (
        <Aim
            outline={kind}
            hint={kind === "box" ? "Drag from corner to corner" : "Drag from end to end"}
            onUse={(from, to) => place({ kind, from, to }, `Placed a ${kind}`)}
        />
    );
}

function Palette({ onClose }: { onClose: () => void }): JSX.Element {
    const [mode, setMode] = useState<Mode>("member");
    useShortcut(["Escape"], "Stop placing", onClose);
    return (
        <div class="placing-palette" role="group" aria-label="Placing">
            <Choice label="Tool" among={MODES} value={mode} onChoose={setMode} />
            {mode === "member" ? (
                <MemberTool />
            ) : mode === "move" ? (
                <MoveTool />
            ) : (
                <ObstacleTool kind={mode} />
            )}
        </div>
    );
}

export function PlacingTools(): JSX.Element | null {
    const [isOpen, setIsOpen] = useState(false);
    const button = useRef<HTMLButtonElement>(null);
    if (!isChangeable.value) return null;
    const close = (): void => {
        setIsOpen(false);
        button.current?.focus();
    };
    return (
        <div
            class="placing"
            onKeyDown={(event) => {
                // Shortcuts do not reach into a field.
                if (event.key !== "Escape" || !isOpen) return;
                event.preventDefault();
                close();
            }}
        >
            <button
                ref={button}
                aria-expanded={isOpen}
                title="Add characters, things and obstacles to the stage file"
                onClick={() => setIsOpen(!isOpen)}
            >
                Place
            </button>
            {isOpen && <Palette onClose={close} />}
        </div>
    );
}
