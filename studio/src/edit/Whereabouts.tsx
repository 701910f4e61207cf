// Links to the lines that matter now, which may well be in other files.
import type { ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Node } from "../protocol";
import { PlaceLink } from "../shell/PlaceLink";
import { selected } from "../state/attention";
import { stop } from "./going";

const MOST_LINKS = 4;

export function Whereabouts({ tree }: { tree: ReadonlySignal<Node[]> }): JSX.Element | null {
    if (stop.value) {
        return (
            <div class="desk-row whereabouts is-stop">
                <span>
                    Stopped: {stop.value.who} {stop.value.text}
                </span>
                <PlaceLink place={stop.value.place} />
            </div>
        );
    }
    if (tree.value.length === 0) return null;
    const leaves = tree.value.filter(
        (node, index, all) => node.place && (all[index + 1]?.depth ?? 0) <= node.depth,
    );
    const running = leaves.filter(({ state }) => state === "running");
    const shown = running.length > 0 ? running : leaves.filter(({ state }) => state === "waiting");
    return (
        <div class="desk-row whereabouts">
            <span>
                {selected.value} is {running.length > 0 ? "running" : "waiting at"}
            </span>
            {shown.slice(0, MOST_LINKS).map(({ id, place }) => (
                <PlaceLink key={id} place={place} />
            ))}
        </div>
    );
}
