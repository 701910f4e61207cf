// Every key that works outside a text field, so that no two clash and one sheet can list them all.
import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";

export interface Shortcut {
    /** As `KeyboardEvent.key`, with letters in lower case. */
    keys: string[];
    /** For the sheet of keys. */
    does: string;
    press(key: string, event: KeyboardEvent): void;
}

export const shortcuts = signal<Shortcut[]>([]);

export function isTyping(event: KeyboardEvent): boolean {
    const target = event.target;
    return (
        target instanceof HTMLElement &&
        (target.isContentEditable || target.matches("textarea, select, input:not([type=checkbox])"))
    );
}

function pressesTheFocus(event: KeyboardEvent): boolean {
    return (
        (event.key === " " || event.key === "Enter") &&
        event.target instanceof HTMLElement &&
        event.target.matches(":is(button, a, summary, input):focus-visible")
    );
}

export function handleShortcut(event: KeyboardEvent): void {
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    if (isModified || event.defaultPrevented || isTyping(event) || pressesTheFocus(event)) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const shortcut = shortcuts.value.findLast((each) => each.keys.includes(key));
    if (!shortcut) return;
    event.preventDefault();
    shortcut.press(key, event);
}

/** Holds for as long as the component is shown. Of two with the same key, the later wins. */
export function useShortcut(keys: string[], does: string, press: Shortcut["press"]): void {
    const latest = useRef(press);
    latest.current = press;
    useEffect(() => {
        const shortcut: Shortcut = {
            keys,
            does,
            press: (key, event) => {
                latest.current(key, event);
            },
        };
        shortcuts.value = [...shortcuts.peek(), shortcut];
        return () => {
            shortcuts.value = shortcuts.peek().filter((each) => each !== shortcut);
        };
    }, [keys.join(), does]);
}
