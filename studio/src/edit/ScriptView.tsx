import { signal } from "@preact/signals";
import type { ComponentType, JSX } from "preact";
import { useEffect } from "preact/hooks";
import "./edit.css";

const Desk = signal<ComponentType | null>(null);
const hasFailed = signal(false);

// CodeMirror is a third of the page, and the stage should not have to wait for it.
async function load(): Promise<void> {
    try {
        Desk.value = (await import("./DeskView")).DeskView;
    } catch {
        hasFailed.value = true;
    }
}

export function ScriptView(): JSX.Element {
    useEffect(() => void load(), []);
    if (Desk.value) return <Desk.value />;
    if (!hasFailed.value) return <p class="desk-empty quiet">Opening the editor…</p>;
    // A browser remembers that a module has failed to load, for as long as the page lasts.
    return (
        <p class="desk-empty" role="alert">
            The editor could not be fetched from the Studio's server.{" "}
            <button onClick={() => location.reload()}>Reload the page</button>
        </p>
    );
}
