import { signal } from "@preact/signals";
import type { ComponentType, JSX } from "preact";
import { useEffect } from "preact/hooks";
import "./edit.css";

/** CodeMirror is a third of the page, and the stage should not have to wait for what needs it. */
export function fetchedView(fetchIt: () => Promise<ComponentType>): () => JSX.Element {
    const Desk = signal<ComponentType | null>(null);
    const hasFailed = signal(false);

    async function load(): Promise<void> {
        try {
            Desk.value = await fetchIt();
        } catch {
            hasFailed.value = true;
        }
    }

    return function FetchedView() {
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
    };
}
