import { computed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { Entry, Mistyped } from "../parts/Entry";
import { Icon, IconButton } from "../parts/Icon";
import { Popover } from "../parts/Popover";
import { subject } from "../parts/subject";
import { call } from "../state/connection";
import { attempt } from "../state/notices";
import { useShortcut } from "../state/shortcuts";
import { isChangeable, isPlaying, stageSet, status } from "../state/show";
import { Breakpoints } from "./Breakpoints";
import { BEAT } from "./clock";
import { StopNote } from "./StopNote";
import { searchTheStory } from "./StoryView";
import { TakePicker } from "./TakePicker";
import { TimeField } from "./TimeField";
import "./transport.css";
import { earliest, isPast, latest, playOrPause, seek, stepBack, stopAt } from "./travel";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16, 64];

const speed = computed(() => status.value?.speed ?? 1);
const hasEnded = computed(() => status.value?.ended ?? false);

function shiftSpeed(isUp: boolean): void {
    const next = isUp
        ? SPEEDS.find((each) => each > speed.value)
        : SPEEDS.findLast((each) => each < speed.value);
    if (next !== undefined) void attempt("speed", { speed: next });
}

function Speed(): JSX.Element {
    return (
        <select
            aria-label="Speed"
            title="Speed ([ and ])"
            value={speed.value}
            onChange={({ currentTarget }) =>
                void attempt("speed", { speed: Number(currentTarget.value) })
            }
        >
            {[...new Set([...SPEEDS, speed.value])]
                .sort((a, b) => a - b)
                .map((each) => (
                    <option key={each} value={each}>
                        {each}×
                    </option>
                ))}
        </select>
    );
}

function Restart(): JSX.Element {
    const isOpen = useSignal(false);
    const restartWith = (text: string): Promise<unknown> => {
        if (!/^\d+$/.test(text) || !Number.isSafeInteger(Number(text)))
            throw new Mistyped("A seed is a whole number of up to 15 digits.");
        return call("restart", { seed: Number(text) });
    };
    const close = (): void => void (isOpen.value = false);
    return (
        <Popover label="Restart" face={<Icon name="restart" />} isOpen={isOpen}>
            <h2>Start again</h2>
            <p class="quiet">
                This forgets all that has happened. The same seed plays out the same way, and
                another gives the cast other luck.
            </p>
            <div class="sheet-row">
                <button class="primary" onClick={() => void attempt("restart", {}).then(close)}>
                    Same seed
                </button>
                <Entry
                    label="Seed"
                    placeholder="Another seed"
                    action="Start"
                    takesFocus
                    onEnter={restartWith}
                    onDone={close}
                />
            </div>
        </Popover>
    );
}

async function playOnFromHere(): Promise<void> {
    if (await attempt("branch", {})) await attempt("play", {});
}

/** Says when what is on the stage is not the live present. */
function Tense(): JSX.Element | null {
    const source = stageSet.value?.source;
    if (source === "recording")
        return <span class="tense">{hasEnded.value ? "End of the recording" : "Recording"}</span>;
    if (!isPast.value) {
        if (hasEnded.value) return <span class="tense">The end</span>;
        return source === "game" ? <span class="tense">Live game</span> : null;
    }
    return (
        <div class="tense past" role="group" aria-label="In the past">
            <span class="clipped">In the past</span>
            {isChangeable.value && (
                <button
                    title="Forget what came after this, and go on afresh"
                    onClick={() => void playOnFromHere()}
                >
                    Play on from here
                </button>
            )}
            <button title="Go to the present (End)" onClick={() => void seek(latest.value)}>
                Present
            </button>
        </div>
    );
}

export function Transport(): JSX.Element {
    const who = subject.value;
    const step = (): unknown => attempt("step", { by: BEAT });
    const skip = (): unknown => attempt("step", who === null ? {} : { who });
    useShortcut([" "], "Play or pause", () => void playOrPause());
    useShortcut([","], "Back a beat", () => void stepBack());
    useShortcut(["."], "On a beat", step);
    useShortcut([">"], "On to the next event", skip);
    useShortcut(["[", "]"], "Slower, faster", (key) => shiftSpeed(key === "]"));
    useShortcut(["Home"], "Go to the beginning", () => void stopAt(earliest.value));
    useShortcut(["End"], "Go to the present", () => void seek(latest.value));
    useShortcut(["/"], "Search the story", searchTheStory);
    return (
        <div class="transport" role="group" aria-label="Time">
            {isChangeable.value && <Restart />}
            <IconButton icon="back" label="Back a beat" shortcut="," onPress={stepBack} />
            <span class="transport-play">
                <IconButton
                    icon={isPlaying.value ? "pause" : "play"}
                    label={isPlaying.value ? "Pause" : "Play"}
                    shortcut="Space"
                    onPress={playOrPause}
                />
            </span>
            <IconButton icon="forward" label="On a beat" shortcut="." onPress={step} />
            <IconButton
                icon="skip"
                label={who === null ? "On to the next event" : `On to the next event of ${who}`}
                shortcut=">"
                onPress={skip}
            />
            <TimeField />
            <Speed />
            <TakePicker />
            <Breakpoints />
            <Tense />
            <StopNote />
        </div>
    );
}
