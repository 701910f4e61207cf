import type { JSX } from "preact";
import { select, selected } from "../state/attention";
import { characters, members } from "../state/show";
import { Who } from "./Who";

const MOST_OFFERED = 16;

/** Stands in for a view of the selected character while there is none. */
export function Nobody({ purpose }: { purpose: string }): JSX.Element {
    const who = selected.value;
    const cast = characters.value;
    return (
        <div class="vacant">
            {who !== null && (
                <p>
                    <Who name={who} />{" "}
                    {members.value.has(who) ? "has no mind." : "is not in the cast at this time."}
                </p>
            )}
            <p>
                {cast.length > 0
                    ? `Choose a character, here or on the stage, to ${purpose}.`
                    : "There are no characters yet."}
            </p>
            <div>
                {cast.slice(0, MOST_OFFERED).map(({ name }) => (
                    <button key={name} onClick={() => select(name)}>
                        <Who name={name} />
                    </button>
                ))}
            </div>
        </div>
    );
}
