import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { Icon } from "../parts/Icon";
import { Popover } from "../parts/Popover";
import { shortcuts, useShortcut } from "../state/shortcuts";

const NAMES: Record<string, string> = {
    " ": "Space",
    ArrowUp: "↑",
    ArrowLeft: "←",
    ArrowDown: "↓",
    ArrowRight: "→",
    Escape: "Esc",
};

const isOpen = signal(false);

function Keys(): JSX.Element {
    const all = shortcuts.value;
    const inForce = all.filter((one) =>
        one.keys.some((key) => all.findLast(({ keys }) => keys.includes(key)) === one),
    );
    return (
        <dl class="keys">
            {inForce.map(({ keys, does }) => (
                <div key={does}>
                    <dt>{does}</dt>
                    <dd>
                        {keys.map((key) => (
                            <kbd key={key}>
                                {NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key)}
                            </kbd>
                        ))}
                    </dd>
                </div>
            ))}
        </dl>
    );
}

export function KeySheet(): JSX.Element {
    useShortcut(["?"], "These keys", () => (isOpen.value = !isOpen.value));
    return (
        <Popover label="Keys" face={<Icon name="help" />} isOpen={isOpen}>
            <h2>Keys</h2>
            <Keys />
            <p class="quiet">
                On the stage, drag to turn, drag with Shift to move, and scroll to go nearer.
            </p>
        </Popover>
    );
}
