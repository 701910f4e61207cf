// The parts of a mind that are plain lists.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Who } from "../parts/Who";
import type { Belief, Mind, Name, Seconds } from "../protocol";
import { PlaceLink } from "../shell/PlaceLink";
import { askWhy } from "../state/attention";
import { now } from "../state/show";
import { clockText, lengthText } from "../time/clock";
import { Section, Term } from "./Section";
import { brief, nameAndArguments } from "./wording";

/** A long list is cut off here, since it is drawn again several times a second. */
const MOST_ROWS = 40;

interface Props {
    who: Name;
    mind: Mind;
}

export function Countdown({ due }: { due: Seconds }): JSX.Element {
    return <>{due > now.value ? `${lengthText(due - now.value)} left` : "due"}</>;
}

export function Channels({ who, mind }: Props): JSX.Element {
    return (
        <Section title="Channels" count={mind.channels.length}>
            {mind.channels.map(({ name, holder, waiting }) => (
                <button
                    key={name}
                    class="plain mind-row channel"
                    title={waiting.length > 0 ? `Waiting: ${waiting.join(", ")}` : undefined}
                    onClick={() => askWhy(who, holder && nameAndArguments(holder)[0])}
                >
                    <span class="clipped quiet">{name}</span>
                    <span class="goal-state" data-state={holder ? "running" : "idle"} />
                    <span class="clipped">
                        {holder ? <Term text={holder} /> : <span class="quiet">free</span>}
                    </span>
                    {waiting.length > 0 && (
                        <span class="goal-remark goal-held clipped">
                            {waiting.map((each) => nameAndArguments(each)[0]).join(", ")} waiting
                        </span>
                    )}
                </button>
            ))}
        </Section>
    );
}

function More(props: { count: number; onPress: () => void }): JSX.Element | null {
    if (props.count <= 0) return null;
    return (
        <button class="plain mind-note mind-more" onClick={props.onPress}>
            {props.count} more
        </button>
    );
}

export function Sensors({ mind }: Props): JSX.Element {
    const [most, setMost] = useState(MOST_ROWS);
    return (
        <Section title="Active sensors" count={mind.sensors.length}>
            {mind.sensors.slice(0, most).map(({ sensor, value }) => (
                <div key={sensor} class="mind-row" title={`${sensor} = ${value}`}>
                    <span class="clipped">
                        <Term text={sensor} />
                    </span>
                    <span class="mind-value clipped">{brief(value)}</span>
                </div>
            ))}
            <More count={mind.sensors.length - most} onPress={() => setMost(Infinity)} />
        </Section>
    );
}

export function Timers({ mind }: Props): JSX.Element {
    return (
        <Section title="Timers" count={mind.timers.length}>
            {mind.timers.map(({ name, due, place }, index) => (
                <div key={index} class="mind-row" title={name}>
                    <span class="clipped">{name}</span>
                    <PlaceLink place={place} />
                    <span class="mind-value">
                        {due === null ? (
                            <span class="quiet">stopped</span>
                        ) : (
                            <Countdown due={due} />
                        )}
                    </span>
                </div>
            ))}
        </Section>
    );
}

function isSought({ fact, value, source, teller, contradicted }: Belief, filter: string): boolean {
    const text = [fact, value, source, teller, contradicted ? "contradicted" : ""].join(" ");
    const words = filter.toLowerCase().split(/\s+/);
    return words.every((word) => text.toLowerCase().includes(word));
}

export function Beliefs({ who, mind }: Props): JSX.Element {
    const [filter, setFilter] = useState("");
    const [most, setMost] = useState(MOST_ROWS);
    const found = mind.beliefs.filter((belief) => isSought(belief, filter));
    const aside = (
        <input
            type="search"
            aria-label="Filter the beliefs"
            placeholder="Fact, name or source"
            spellcheck={false}
            value={filter}
            onInput={({ currentTarget }) => setFilter(currentTarget.value)}
        />
    );
    return (
        <Section title="Beliefs" count={mind.beliefCount} aside={aside}>
            {found.slice(0, most).map(({ fact, value, source, teller, since, contradicted }) => (
                <button
                    key={fact}
                    class="plain mind-row belief"
                    title={`${fact} = ${value}`}
                    onClick={() => askWhy(who, fact)}
                >
                    <span class="clipped">
                        {value === "false" && <span class="quiet">not </span>}
                        <Term text={fact} />
                        {value !== "true" && value !== "false" && ` = ${brief(value)}`}
                    </span>
                    {contradicted && <span class="belief-doubt">contradicted</span>}
                    <span class="belief-source" data-source={source}>
                        {source}
                        {teller && " by "}
                        {teller && <Who name={teller} />}
                    </span>
                    <time>{clockText(since)}</time>
                </button>
            ))}
            <More count={found.length - most} onPress={() => setMost(Infinity)} />
            {found.length === 0 && <p class="mind-note">No belief has that in it.</p>}
            {mind.beliefCount > mind.beliefs.length && (
                <p class="mind-note">
                    Only the latest {mind.beliefs.length} are listed. The Why tab can ask about any.
                </p>
            )}
        </Section>
    );
}
