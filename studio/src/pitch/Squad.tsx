// All eleven minds at a glance.
import type { JSX } from "preact";
import { select, selected } from "../state/attention";
import { usePolled } from "../state/polling";
import { chainsOf, nameOf, NUMBERS } from "./team";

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

// It is laid out from the innermost, so that it is the outermost that there may be no room for.
function Chain({ names }: { names: string[] }): JSX.Element {
    const links = names.map((name, depth) => (
        <span key={depth}>{depth > 0 ? ` › ${name}` : name}</span>
    ));
    return <span class="squad-line">{links.reverse()}</span>;
}

export function Squad(): JSX.Element {
    const lines = usePolled("leaders", { who: NUMBERS.map(nameOf) }, LEADERS_MS).reply?.lines;
    const chosen = NUMBERS.find((number) => nameOf(number) === selected.value);
    return (
        <div class="squad" role="radiogroup" aria-label="The team" onKeyDown={moveWithArrows}>
            {NUMBERS.map((number) => {
                const chains = chainsOf(lines?.[number - 1] ?? []);
                return (
                    <button
                        key={number}
                        class="plain"
                        role="radio"
                        aria-label={`${nameOf(number)}: ${chains[0]?.join(", ") ?? ""}`}
                        aria-checked={number === chosen}
                        tabIndex={number === (chosen ?? 1) ? 0 : -1}
                        title={chains.map((chain) => chain.join(" › ")).join("\n")}
                        onClick={() => select(nameOf(number))}
                    >
                        <span class="team-badge" data-ours="true">
                            {number}
                        </span>
                        <Chain names={chains[0] ?? []} />
                    </button>
                );
            })}
        </div>
    );
}
