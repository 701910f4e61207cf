import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Entry, Refused } from "../parts/Entry";
import { Nobody } from "../parts/Nobody";
import { subject } from "../parts/subject";
import type { Name } from "../protocol";
import { call } from "../state/connection";
import { usePolled } from "../state/polling";
import { isOnStage } from "../state/show";
import { isPast } from "../time/travel";
import { GoalTree } from "./GoalTree";
import { Layers } from "./Layers";
import { Beliefs, Channels, Sensors, Timers } from "./Lists";
import "./mind.css";
import { Reasoning } from "./Reasoning";
import { grow } from "./tree";
import { Plots, Variables } from "./Variables";

const MIND_MS = 250;

function Insides({ who }: { who: Name }): JSX.Element {
    const { reply: mind, error } = usePolled("mind", { who }, MIND_MS);
    const roots = useMemo(() => grow(mind?.tree ?? []), [mind]);
    if (!mind) return <Refused error={error} />;
    return (
        <>
            {mind.worker !== undefined && <p class="mind-worker">Thinking in {mind.worker}</p>}
            <Plots who={who} variables={mind.variables} />
            <Reasoning who={who} mind={mind} />
            <GoalTree who={who} roots={roots} goals={mind.goals} />
            <Layers who={who} roots={roots} />
            <Channels who={who} mind={mind} />
            <Variables who={who} variables={mind.variables} />
            <Beliefs who={who} mind={mind} />
            <Timers who={who} mind={mind} />
            <Sensors who={who} mind={mind} />
        </>
    );
}

export function MindView(): JSX.Element {
    const who = subject.value;
    if (who === null) return <Nobody purpose="see inside its mind" />;
    return (
        <div class="mind">
            <div class="mind-sections" key={who}>
                <Insides who={who} />
            </div>
            {isOnStage.value && (
                <div class="mind-cue">
                    {isPast.value && <p>A change here forgets what came after this moment.</p>}
                    <Entry
                        label="Cue"
                        placeholder={`Give a cue, such as: put ${who} at (3, 4)`}
                        onEnter={(line) => call("cue", { line })}
                    />
                </div>
            )}
        </div>
    );
}
