import type { JSX } from "preact";
import "./parts.css";

interface ChoiceProps<T extends string> {
    label: string;
    /** The words for each value. */
    among: Record<T, string>;
    value: T;
    onChoose: (value: T) => void;
}

/** A few buttons, of which one is down. */
export function Choice<T extends string>(props: ChoiceProps<T>): JSX.Element {
    return (
        <div class="choice" role="group" aria-label={props.label}>
            {(Object.keys(props.among) as T[]).map((each) => (
                <button
                    key={each}
                    aria-pressed={each === props.value}
                    onClick={() => props.onChoose(each)}
                >
                    {props.among[each]}
                </button>
            ))}
        </div>
    );
}
