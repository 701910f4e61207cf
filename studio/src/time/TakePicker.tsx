import type { JSX } from "preact";
import { attempt } from "../state/notices";
import { usePolled } from "../state/polling";
import { isChangeable, stageSet } from "../state/show";

/** Brings back what a game has undone by loading a save. */
export function TakePicker(): JSX.Element | null {
    const mayHaveTakes = stageSet.value !== null && !isChangeable.value;
    const { reply } = usePolled("takes", mayHaveTakes ? {} : null, 500);
    if (!reply || reply.takes.length < 2) return null;
    return (
        <select
            aria-label="Take"
            title="Each load of a save begins a take"
            value={reply.chosen ?? ""}
            onChange={({ currentTarget: { value } }) =>
                void attempt("choose-take", { take: value === "" ? null : Number(value) })
            }
        >
            <option value="">Last take</option>
            {reply.takes.map(({ from, to }, index) => (
                <option
                    key={index}
                    value={index + 1}
                    title={`From ${from.toFixed(1)} s to ${to.toFixed(1)} s`}
                >
                    Take {index + 1}
                </option>
            ))}
        </select>
    );
}
