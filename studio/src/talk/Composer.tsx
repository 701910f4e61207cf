// The box that a sentence is typed in, with what it means and the words that can follow.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Refused } from "../parts/Entry";
import type { Draft, Name } from "../protocol";
import { take } from "../stage/play/playing";
import { settings } from "../stage/staging";
import { select } from "../state/attention";
import { attempt } from "../state/notices";
import { usePolled } from "../state/polling";
import { remarkOn } from "./verdicts";

// Each key asks at once. This is for when the show changes what the same words mean.
const DRAFT_MS = 500;

// It outlasts the view, so that a look at another tab loses nothing.
const typed = signal("");

async function say(who: Name, to: Name): Promise<void> {
    const text = typed.peek();
    if (text.trim() === "") return;
    select(to);
    // At once, so that a second Enter does not say it twice.
    typed.value = "";
    if ((await take(who)) && (await attempt("say", { to, text }))) await attempt("play", {});
    else if (typed.peek() === "") typed.value = text;
}

function Meaning({ draft }: { draft: Draft }): JSX.Element {
    const { text, tone } = remarkOn(draft);
    return (
        <div class="talk-meaning" role="status" aria-label="Meaning" data-tone={tone}>
            <p>{text}</p>
            {draft.readings.map(({ meaning, sentence }) => (
                <p key={meaning}>
                    {draft.readings.length > 1 && `${sentence} `}
                    <code>{meaning}</code>
                </p>
            ))}
        </div>
    );
}

export function Composer({ who, to }: { who: Name; to: Name }): JSX.Element {
    const input = useRef<HTMLInputElement>(null);
    const { reply: draft, error } = usePolled("draft", { who, to, text: typed.value }, DRAFT_MS);
    // Words that were offered for older text would undo what has been typed since.
    const isCurrent = draft?.text === typed.value;
    const samples = typed.value === "" ? (settings.value.sentences ?? []) : [];
    const onKeyDown = (event: KeyboardEvent): void => {
        if (event.key === "Escape") input.current?.blur();
    };
    return (
        <form
            class="talk-composer"
            onSubmit={(event) => {
                event.preventDefault();
                void say(who, to);
            }}
        >
            <div class="talk-entry">
                <input
                    ref={input}
                    type="text"
                    aria-label="Sentence"
                    placeholder={`Say something to ${to}`}
                    autocomplete="off"
                    spellcheck={false}
                    value={typed.value}
                    onInput={({ currentTarget }) => (typed.value = currentTarget.value)}
                    onKeyDown={onKeyDown}
                />
                <button class="primary" disabled={typed.value.trim() === ""}>
                    Say
                </button>
            </div>
            <Refused error={error} />
            {draft && <Meaning draft={draft} />}
            <div class="talk-words" role="group" aria-label="Next words" aria-busy={!isCurrent}>
                {samples.map((sentence) => (
                    <button
                        key={sentence}
                        type="button"
                        class="talk-sample"
                        onClick={() => {
                            typed.value = sentence;
                            input.current?.focus();
                        }}
                    >
                        {sentence}
                    </button>
                ))}
                {draft?.suggestions.map(({ word, text }) => (
                    <button
                        key={text}
                        type="button"
                        aria-disabled={!isCurrent}
                        onClick={() => {
                            if (isCurrent) typed.value = text;
                            input.current?.focus();
                        }}
                    >
                        {word}
                    </button>
                ))}
                {draft?.hasMore && <span class="quiet">Type a letter for more.</span>}
            </div>
        </form>
    );
}
