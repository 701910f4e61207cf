// All eleven minds at a glance.
import type { JSX } from "preact";
import { select, selected } from "../state/attention";
import { usePolled } from "../state/polling";
import { chainOf, nameOf, NUMBERS } from "./team";

const LEADERS_MS = 200;

function moveWithArrows(event: KeyboardEvent): void {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step || !(event.currentTarget instanceof HTMLElement)) return;
    event.preventDefault();
    const rows = [...event.currentTarget.querySelectorAll("button")];
    const next = rows.at((rows.findIndex((row) => row === event.target) + step) % rows.length);
    next?.focus();
    next?.click();
}

export function Squad(): JSX.Element {
    const lines = usePolled("leaders", { who: NUMBERS.map(nameOf) }, LEADERS_MS).reply?.lines;
    const chosen = NUMBERS.find((number) => nameOf(number) === selected.value);
    return (
        <div class="squad" role="radiogroup" aria-label="The team" onKeyDown={moveWithArrows}>
            {NUMBERS.map((number) => {
                const chain = chainOf(lines?.[number - 1] ?? []);
                return (
                    <button
                        key={number}
                        class="plain"
                        role="radio"
                        aria-checked={number === chosen}
                        tabIndex={number === (chosen ?? 1) ? 0 : -1}
                        title={chain.map(({ joint, name }) => `${joint} ${name}`).join(" ")}
                        onClick={() => select(nameOf(number))}
                    >
                        <span class="team-badge" data-ours="true">
                            {number}
                        </span>
                        {chain.map(({ joint, name }, index) => (
                            <span
                                key={index}
                                class="clipped"
                                data-innermost={chain[index + 1]?.joint !== "›"}
                            >
                                {joint && <i> {joint} </i>}
                                {name}
                            </span>
                        ))}
                    </button>
                );
            })}
        </div>
    );
}
