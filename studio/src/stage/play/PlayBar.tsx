// Taking a part, and playing it.
import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Entry } from "../../parts/Entry";
import type { Name } from "../../protocol";
import { selected } from "../../state/attention";
import { call } from "../../state/connection";
import { attempt, notify } from "../../state/notices";
import { usePolled } from "../../state/polling";
import { useShortcut } from "../../state/shortcuts";
import { members, now, player } from "../../state/show";
import { settings } from "../staging";
import { Microphone } from "./Microphone";
import { makeMove, take } from "./playing";
import { comeBack, startSonar, useSteering } from "./steering";

const REPERTOIRE_MS = 5000;
const FAILURES_MS = 300;
// In seconds. A failure that is older than this is no news.
const FRESH = 2;
// What can be commanded, besides actions and goals.
const COMMANDS = ["go", "stop", "forward", "choose"];

function bodyCalled(name: Name | null | undefined): Name | null {
    return members.value.get(name ?? "")?.sort === "body" ? (name ?? null) : null;
}

/** The part that the production offers. */
export const part = computed(() => bodyCalled(settings.value.part));

const isSonarOn = signal(false);

function Moves({ who, verbs }: { who: Name; verbs: string[] }): JSX.Element {
    const moves = [...(settings.value.moves ?? [])]
        .map(([name, steps]) => {
            const needed = steps.map((step) => /^[a-z]\w*/i.exec(String(step))?.[0]);
            return { name, steps, lacking: needed.find((verb) => verb && !verbs.includes(verb)) };
        })
        // One that even the production's own part cannot do is a mistake, and is shown as such.
        .filter(({ lacking }) => !lacking || (who === part.value && verbs.length > 0));
    const keys = moves.slice(0, 9).map((_, at) => String(at + 1));
    const names = moves.map(({ name }) => name).join(", ");
    useShortcut(keys, names, (key) => void makeMove(who, moves[Number(key) - 1]?.steps ?? []));
    return (
        <>
            {moves.map(({ name, steps, lacking }, at) => (
                <button
                    key={name}
                    disabled={lacking !== undefined}
                    title={lacking ? `${who} cannot '${lacking}'` : `As ${who}`}
                    onClick={() => void makeMove(who, steps)}
                >
                    {name}
                    {keys[at] && <kbd aria-hidden="true">{keys[at]}</kbd>}
                </button>
            ))}
        </>
    );
}

/** A command that has been taken may still come to nothing. */
function useFailures(who: Name): void {
    const { reply } = usePolled("search", { who, detail: "actions", limit: 12 }, FAILURES_MS);
    const failure = reply?.rows.findLast(({ kind, depth }) => kind === "failure" && depth === 0);
    useEffect(() => {
        if (!failure || Math.abs(now.peek() - failure.time) > FRESH) return;
        if (!failure.text.endsWith("interrupted"))
            notify(`${who} ${failure.text}`, { isError: true });
    }, [failure?.time, failure?.text]);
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
    useFailures(who);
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

function Taking({ who, isMain }: { who: Name; isMain: boolean }): JSX.Element {
    return (
        <button class={isMain ? "primary" : ""} onClick={() => void take(who)}>
            {who === "you" ? "Take part" : `Play as ${who}`}
        </button>
    );
}

export function PlayBar(): JSX.Element {
    const [me, chosen] = [bodyCalled(player.value), bodyCalled(selected.value)];
    const who = me ?? part.value;
    const { reply } = usePolled("repertoire", who === null ? null : { who }, REPERTOIRE_MS);
    const verbs = reply
        ? [...COMMANDS, ...reply.actions.map(({ name }) => name), ...reply.goals]
        : [];
    useShortcut(["p"], "Play the selected body, or let go", () => {
        void (me === null ? take(chosen ?? who) : leave(me));
    });
    useEffect(() => {
        if (me === null) isSonarOn.value = false;
    }, [me]);
    const { sonar, voice } = settings.value;
    return (
        <div class="play-bars">
            {me === null && chosen !== null && chosen !== who && (
                <div class="play-bar card">
                    <Taking who={chosen} isMain={who === null} />
                </div>
            )}
            {who !== null && (
                <div class="play-bar card" role="group" aria-label="Playing">
                    {me === null ? (
                        <Taking who={who} isMain />
                    ) : (
                        <button title={`Let go of ${me} (P)`} onClick={() => void leave(me)}>
                            Let go
                        </button>
                    )}
                    <Moves who={who} verbs={verbs} />
                    {who === part.value && sonar && <Sonar who={who} />}
                    {who === part.value && voice && <Microphone who={who} />}
                    {me !== null && <Commands who={me} verbs={verbs} />}
                </div>
            )}
        </div>
    );
}
