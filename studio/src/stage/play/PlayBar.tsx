// Taking a part, and playing it.
import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Entry } from "../../parts/Entry";
import { Who } from "../../parts/Who";
import type { Name } from "../../protocol";
import { selected } from "../../state/attention";
import { call } from "../../state/connection";
import { attempt } from "../../state/notices";
import { usePolled } from "../../state/polling";
import { useShortcut } from "../../state/shortcuts";
import { members, player } from "../../state/show";
import { settings } from "../staging";
import { Microphone } from "./Microphone";
import { makeMove, take } from "./playing";
import { comeBack, startSonar, useSteering } from "./steering";

const REPERTOIRE_MS = 5000;
// What can be commanded, besides actions and goals.
const COMMANDS = ["go", "stop", "forward", "choose"];

function bodyCalled(name: Name | null | undefined): Name | null {
    return members.value.get(name ?? "")?.sort === "body" ? (name ?? null) : null;
}

/** The part that the production offers. */
export const part = computed(() => bodyCalled(settings.value.part));

const isSonarOn = signal(false);

function Moves({ who, verbs }: { who: Name; verbs: string[] }): JSX.Element {
    const canDo = (step: string | number): boolean =>
        typeof step === "number" || verbs.includes(/^\w*/.exec(step)?.[0] ?? "");
    const moves = [...(settings.value.moves ?? [])].filter(([, steps]) => steps.every(canDo));
    const keys = moves.slice(0, 9).map((_, at) => String(at + 1));
    const names = moves.map(([name]) => name).join(", ");
    useShortcut(keys, names, (key) => void makeMove(who, moves[Number(key) - 1]?.[1] ?? []));
    return (
        <>
            {moves.map(([name, steps], at) => (
                <button key={name} onClick={() => void makeMove(who, steps)}>
                    {name}
                    {keys[at] && <kbd aria-hidden="true">{keys[at]}</kbd>}
                </button>
            ))}
        </>
    );
}

function Sonar({ who }: { who: Name }): JSX.Element {
    const isOn = isSonarOn.value && player.value === who;
    useEffect(() => (isOn ? startSonar(who) : undefined), [isOn, who]);
    const toggle = async (): Promise<void> => {
        isSonarOn.value = !isOn && (await take(who));
        await (isOn ? comeBack(who) : attempt("play", {}));
    };
    return (
        <button
            aria-pressed={isOn}
            title="The cast senses you wherever the pointer is, and misses you when it leaves the stage"
            onClick={() => void toggle()}
        >
            Sonar
        </button>
    );
}

function Commands({ who, verbs }: { who: Name; verbs: string[] }): JSX.Element {
    const holder = useRef<HTMLDivElement>(null);
    useSteering(who);
    useShortcut(["Enter"], "Type a command", () => holder.current?.querySelector("input")?.focus());
    const enter = async (line: string): Promise<void> => {
        await call("command", { line });
        await call("play", {});
    };
    return (
        <div class="play-command" ref={holder}>
            <Entry
                label="Command"
                placeholder={verbs.includes("say") ? "say Hello" : "Type a command"}
                options={verbs}
                onEnter={enter}
            />
        </div>
    );
}

async function leave(who: Name): Promise<void> {
    if (isSonarOn.peek()) await comeBack(who);
    isSonarOn.value = false;
    await take(null);
}

export function PlayBar(): JSX.Element | null {
    const me = bodyCalled(player.value);
    const offered = bodyCalled(selected.value) ?? part.value;
    const who = me ?? part.value;
    const { reply } = usePolled("repertoire", who === null ? null : { who }, REPERTOIRE_MS);
    const verbs = reply
        ? [...COMMANDS, ...reply.actions.map(({ name }) => name), ...reply.goals]
        : [];
    const toggle = (): void => void (me === null ? take(offered) : leave(me));
    useShortcut(["p"], "Play the selected body, or let go", toggle);
    if (me === null && offered === null) return null;
    const { sonar, voice } = settings.value;
    const isInPart = who !== null && who === part.value;
    return (
        <div class="play-bar card" role="group" aria-label="Playing">
            {me === null ? (
                <button class="primary" title="Take it over (P)" onClick={toggle}>
                    {offered === "you" ? "Take part" : `Play as ${offered ?? ""}`}
                </button>
            ) : (
                <button title="Give it back (P)" onClick={toggle}>
                    Let go of <Who name={me} />
                </button>
            )}
            {who !== null && (me !== null || offered === who || voice) && (
                <Moves who={who} verbs={verbs} />
            )}
            {isInPart && sonar && (me ?? offered) === who && <Sonar who={who} />}
            {isInPart && voice && <Microphone who={who} />}
            {me !== null && <Commands who={me} verbs={verbs} />}
        </div>
    );
}
