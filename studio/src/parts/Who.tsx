import { effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Colour, Name } from "../protocol";
import { frame } from "../state/show";
import "./parts.css";

// A frame has only the figures on view. Each keeps the colour that it was first seen in, so that a
// name does not flicker when its figure blushes.
const colours = signal(new Map<Name, Colour>());

effect(() => {
    const known = colours.peek();
    const fresh = frame.value?.figures.filter(({ name }) => !known.has(name)) ?? [];
    if (fresh.length === 0) return;
    colours.value = new Map([
        ...known,
        ...fresh.map(({ name, colour }) => [name, colour] as const),
    ]);
});

/** A style that gives `--figure` to an element of the class `tinted`. */
export function tint(who: Name): Record<string, string> {
    const colour = colours.value.get(who) ?? 0x7d8a80;
    return { "--figure": `#${colour.toString(16).padStart(6, "0")}` };
}

/** A name, in its figure's colour. */
export function Who({ name }: { name: Name }): JSX.Element {
    return (
        <span class="who tinted" style={tint(name)}>
            {name}
        </span>
    );
}
