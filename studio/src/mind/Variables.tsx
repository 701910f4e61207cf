import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Entry } from "../parts/Entry";
import { IconButton } from "../parts/Icon";
import type { Name, Plot, Variable } from "../protocol";
import { askWhy } from "../state/attention";
import { call } from "../state/connection";
import { usePolled } from "../state/polling";
import { isOnStage } from "../state/show";
import { clockText } from "../time/clock";
import { onView } from "../time/ruler";
import { holds, percent, share } from "../time/stretch";
import { playhead, stopAt } from "../time/travel";
import { causeOf, drives, emotionOf, feelings, paths, rangeOf, SIDE } from "./plots";
import { Section, Term } from "./Section";
import { brief, cues, figure } from "./wording";

const PLOTS_MS = 400;
const USUAL_PLOTS = 3;

/** The variables that the user has asked to see plotted, for whoever has them. */
const pinned = signal<string[]>([]);

function togglePin(name: string): void {
    const others = pinned.value.filter((each) => each !== name);
    pinned.value = others.length < pinned.value.length ? others : [...others, name];
}

interface Props {
    who: Name;
    variables: Variable[];
}

/** A variable's value, which becomes a field when it is pressed. */
function Value({ who, variable }: { who: Name; variable: Variable }): JSX.Element {
    const { name, value, number, bounds } = variable;
    const [edited, setEdited] = useState<string | null>(null);
    const text = number !== null && bounds ? figure(number) : brief(value);
    if (!isOnStage.value) return <span class="mind-value clipped">{text}</span>;
    if (edited === null)
        return (
            <button
                class="plain mind-value clipped"
                aria-label={`Change ${name}, which is ${text}`}
                title={`${value}\nClick to change it`}
                onClick={() => setEdited(brief(value))}
            >
                {text}
            </button>
        );
    return (
        <Entry
            label={`New value of ${name}`}
            initial={edited}
            takesFocus
            onEnter={(typed) => call("cue", { line: cues.set(who, name, typed) })}
            onDone={() => setEdited(null)}
        />
    );
}

function Present(): JSX.Element | null {
    if (!holds(onView.value, playhead.value)) return null;
    return <i style={{ left: percent(share(onView.value, playhead.value)) }} />;
}

function Chart({ plot }: { plot: Plot | undefined }): JSX.Element {
    const stretch = onView.value;
    const { line, area } = plot ? paths(plot, stretch) : { line: "", area: "" };
    const range = plot ? `From ${rangeOf(plot).map(figure).join(" to ")}. ` : "";
    return (
        <div
            class="chart"
            title={`${range}Click to go to a time`}
            onClick={({ clientX, currentTarget }) => {
                const { left, width } = currentTarget.getBoundingClientRect();
                void stopAt(stretch.from + ((clientX - left) / width) * stretch.length);
            }}
        >
            <svg viewBox={`0 0 ${SIDE} ${SIDE}`} preserveAspectRatio="none" aria-hidden="true">
                <path class="chart-area" d={area} />
                <path class="chart-line" d={line} />
            </svg>
            <Present />
        </div>
    );
}

/** Feelings and chosen variables, over the stretch of time that the timeline has on view. */
export function Plots({ who, variables }: Props): JSX.Element | null {
    const [showsAll, setShowsAll] = useState(false);
    const { from, length } = onView.value;
    const to = from + length;
    const plots = usePolled("plots", { who, from, to }, PLOTS_MS).reply?.plots ?? [];
    const felt = feelings(variables, plots);
    const chosen = pinned.value.filter((name) => variables.some((each) => each.name === name));
    // Drives make up the number, so that what is below does not move when a feeling comes.
    const usual = [...felt, ...drives(variables)].filter((name) => !chosen.includes(name));
    const count = showsAll ? Math.max(felt.length, USUAL_PLOTS) : USUAL_PLOTS;
    const names = [...usual.slice(0, count), ...chosen];
    if (names.length === 0) return null;
    const aside = (
        <>
            {felt.length > USUAL_PLOTS && (
                <button class="plain mind-more" onClick={() => setShowsAll(!showsAll)}>
                    {showsAll ? "The strongest" : `All ${felt.length} feelings`}
                </button>
            )}
            <span>
                {clockText(from, 0)} to {clockText(to, 0)}
            </span>
        </>
    );
    return (
        <Section title="Over time" aside={aside}>
            {names.map((name) => {
                const emotion = emotionOf(name);
                const variable = variables.find((each) => each.name === name);
                return (
                    <div
                        key={name}
                        class="mind-row plot"
                        role="group"
                        aria-label={`Plot of ${name}`}
                        data-feeling={emotion !== null}
                    >
                        {emotion === null ? (
                            <span class="plot-name clipped" title={name}>
                                <Term text={name} />
                            </span>
                        ) : (
                            <button
                                class="plain plot-name clipped"
                                title={`Why does ${who} feel ${emotion}?`}
                                onClick={() => askWhy(who, causeOf(emotion, variables))}
                            >
                                {emotion}
                            </button>
                        )}
                        <Chart plot={plots.find((each) => each.name === name)} />
                        {variable ? (
                            <Value who={who} variable={variable} />
                        ) : (
                            <span class="mind-value quiet">{figure(0)}</span>
                        )}
                    </div>
                );
            })}
        </Section>
    );
}

export function Variables({ who, variables }: Props): JSX.Element {
    // There are a score of feelings, and the strongest are plotted already.
    const rank = ({ name, parameter }: Variable): number =>
        parameter ? 2 : name.startsWith("feeling(") ? 1 : 0;
    const sorted = [...variables].sort((a, b) => rank(a) - rank(b));
    return (
        <Section title="Variables" count={variables.length}>
            {sorted.map((variable) => {
                const { name, number, bounds, parameter } = variable;
                return (
                    <div key={name} class="mind-row variable">
                        <span class="clipped" title={name}>
                            <Term text={name} />
                            {parameter && <small class="quiet"> parameter</small>}
                        </span>
                        {number !== null && bounds && (
                            <span class="layer-bar">
                                <i />
                                <b
                                    style={{
                                        width: percent(
                                            (number - bounds[0]) / (bounds[1] - bounds[0]),
                                        ),
                                    }}
                                />
                            </span>
                        )}
                        <Value who={who} variable={variable} />
                        {number !== null && (
                            <IconButton
                                icon="plot"
                                label={`Plot ${name}`}
                                isPressed={pinned.value.includes(name)}
                                onPress={() => togglePin(name)}
                            />
                        )}
                    </div>
                );
            })}
        </Section>
    );
}
