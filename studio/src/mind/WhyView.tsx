import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Entry, Refused } from "../parts/Entry";
import { IconButton } from "../parts/Icon";
import { Nobody } from "../parts/Nobody";
import { subject } from "../parts/subject";
import { Who } from "../parts/Who";
import type { Name, Reason, Seconds } from "../protocol";
import { askWhy, question } from "../state/attention";
import { call, CallError } from "../state/connection";
import { usePolled } from "../state/polling";
import { cut, isPlaying, now, status } from "../state/show";
import { clockText } from "../time/clock";
import { askWhyAt, playhead } from "../time/travel";
import { Answer } from "./Answer";
import "./why.css";

/** A role's goals change only with an edit. */
const GOALS_MS = 5000;
const LONGEST_TRAIL = 50;

interface Asking {
    who: Name;
    about: string | null;
    time: Seconds;
}

type Answered = Asking & { reasons: Reason[]; error: CallError | null };

/** The questions that have been answered, ending with the one on view. */
const trail = signal<Asking[]>([]);

/** Stands still while the show plays, so that an answer can be read. */
const pausedAt = computed(() => (isPlaying.value ? null : now.value));

const changes = computed(() => status.value?.changes ?? 0);

function remember({ who, about, time }: Asking): void {
    const last = trail.peek().at(-1);
    const before =
        last?.who === who && last.about === about ? trail.peek().slice(0, -1) : trail.peek();
    trail.value = [...before, { who, about, time }].slice(-LONGEST_TRAIL);
}

async function ask(who: Name, about: string | null): Promise<Answered> {
    const asking = { who, about, time: playhead.peek() };
    try {
        const { reasons } = await call("why", { who, about: about ?? undefined });
        return { ...asking, reasons, error: null };
    } catch (error) {
        if (!(error instanceof CallError)) throw error;
        return { ...asking, reasons: [], error };
    }
}

/** Asks when the question changes, after a seek, a step or a pause, and on demand. */
function useAnswer(who: Name, about: string | null): [Answered | null, () => void] {
    const [answer, setAnswer] = useState<Answered | null>(null);
    const [round, setRound] = useState(0);
    const [moment, setMoment] = useState(pausedAt.value);
    if (pausedAt.value !== null && pausedAt.value !== moment) setMoment(pausedAt.value);
    useEffect(() => {
        let isWanted = true;
        void ask(who, about).then((answered) => {
            if (!isWanted) return;
            setAnswer(answered);
            if (!answered.error) remember(answered);
        });
        return () => void (isWanted = false);
    }, [who, about, moment, cut.value, changes.value, round]);
    return [answer, () => setRound(round + 1)];
}

function Heading({ who, about, reasons }: Answered): JSX.Element {
    const name = <Who name={who} />;
    const kind = reasons[0]?.kind;
    if (about === null) return <>What is {name} doing, and why?</>;
    const felt = /^cause_of\((\w+),/.exec(about)?.[1];
    if (felt)
        return (
            <>
                Why does {name} feel {felt}?
            </>
        );
    const word = kind === "not_doing" || kind === "not_believed" ? "Why not" : "Why";
    return (
        <>
            {word} {about}? <small>{name}</small>
        </>
    );
}

function Inquiry({ who }: { who: Name }): JSX.Element {
    const [answer, askAgain] = useAnswer(who, question.value);
    const goals = usePolled("mind", { who }, GOALS_MS).reply?.goals ?? [];
    const back = answer?.error ? 1 : 2;
    const earlier = trail.value.at(-back);
    const goBack = async (): Promise<void> => {
        if (!earlier) return;
        const rest = trail.value.slice(0, -back);
        await askWhyAt(earlier.time, earlier.who, earlier.about);
        trail.value = [...rest, earlier];
    };
    return (
        <div class="why">
            <div class="why-asking">
                <IconButton
                    icon="left"
                    label="Back to the earlier question"
                    isDisabled={!earlier}
                    onPress={goBack}
                />
                <Entry
                    label="Ask about a goal, an action or a fact"
                    placeholder="Why not…? Pick a goal, or type an action or a fact"
                    options={goals}
                    onEnter={(about) => askWhy(who, about)}
                />
            </div>
            {answer && (
                <div class="why-answer" key={`${answer.who} ${answer.about}`}>
                    <h2>
                        <Heading {...answer} />
                    </h2>
                    <p class="why-when">
                        <span>
                            At {clockText(answer.time)}
                            {isPlaying.value && ". The show has moved on."}
                        </span>
                        {isPlaying.value && (
                            <button class="plain" onClick={askAgain}>
                                Ask again
                            </button>
                        )}
                        {answer.about !== null && (
                            <button class="plain" onClick={() => askWhy(who)}>
                                All that it is doing
                            </button>
                        )}
                    </p>
                    <Refused error={answer.error} />
                    <Answer
                        reasons={answer.reasons}
                        about={answer.about}
                        onAsk={(about) => void askWhyAt(answer.time, answer.who, about)}
                        onSeek={(time) => {
                            // Twice, so that the way back is to this moment.
                            if (time !== answer.time) trail.value = [...trail.value, answer];
                            void askWhyAt(time, answer.who, answer.about);
                        }}
                    />
                </div>
            )}
        </div>
    );
}

export function WhyView(): JSX.Element {
    const who = subject.value;
    return who === null ? <Nobody purpose="ask why it does what it does" /> : <Inquiry who={who} />;
}
