// Takes the place of the stage in a soccer match.
import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Bars } from "../mind/Layers";
import { type Branch, grow, layersOf } from "../mind/tree";
import { subject } from "../parts/subject";
import type { Name } from "../protocol";
import { select, selected } from "../state/attention";
import { usePolled } from "../state/polling";
import { view } from "../state/show";
import "./pitch.css";
import { Pitches } from "./Pitches";
import { Squad } from "./Squad";
import { nameOf } from "./team";

const BARS_MS = 150;

// The contests inside a behaviour that has given way stand still, and decide nothing.
function inPlay(branches: Branch[]): Branch[] {
    return branches.map((branch) => ({
        ...branch,
        children: branch.node.state === "suspended" ? [] : inPlay(branch.children),
    }));
}

function Activations({ who }: { who: Name }): JSX.Element {
    const mind = usePolled("mind", { who }, BARS_MS).reply;
    const layers = layersOf(inPlay(grow(mind?.tree ?? [])));
    return (
        <>
            {layers.map((layer) => (
                <Bars key={layer.key} who={who} layer={layer} />
            ))}
            {mind && layers.length === 0 && (
                <p class="quiet">No behaviours are competing in {who}.</p>
            )}
        </>
    );
}

export function PitchView(): JSX.Element {
    useEffect(() => select(selected.peek() ?? nameOf(11)), []);
    useSignalEffect(() => {
        view.value = { focus: selected.value ?? undefined };
    });
    const who = subject.value;
    return (
        <div class="match">
            <Pitches />
            <Squad />
            <section class="activations" aria-label="Activations">
                <div>{who !== null && <Activations key={who} who={who} />}</div>
            </section>
        </div>
    );
}
