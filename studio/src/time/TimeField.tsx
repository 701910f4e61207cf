import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { notify } from "../state/notices";
import { clockText, parseTime } from "./clock";
import { earliest, latest, playhead, stopAt } from "./travel";

function goTo(text: string): boolean {
    const time = parseTime(text);
    if (time === null) {
        const help = "Write it as 90, 1:30 or 1m 30s.";
        notify(`'${text}' is not a time`, { help, isError: true });
        return false;
    }
    if (time < earliest.value || time > latest.value)
        notify(
            `The show so far is from ${clockText(earliest.value)} to ${clockText(latest.value)}`,
        );
    void stopAt(time);
    return true;
}

/** The clock. It stands still while a time is being typed into it. */
export function TimeField(): JSX.Element {
    const typed = useSignal<string | null>(null);
    return (
        <input
            class="time-field"
            aria-label="Time"
            title="Type a time to go to"
            autocomplete="off"
            spellcheck={false}
            value={typed.value ?? clockText(playhead.value, 2)}
            onFocus={({ currentTarget }) => {
                typed.value = currentTarget.value;
                currentTarget.select();
            }}
            onInput={({ currentTarget }) => (typed.value = currentTarget.value)}
            onBlur={() => (typed.value = null)}
            onKeyDown={({ key, currentTarget }) => {
                if (key === "Escape" || (key === "Enter" && goTo(currentTarget.value)))
                    currentTarget.blur();
            }}
        />
    );
}
