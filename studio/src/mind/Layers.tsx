import type { JSX } from "preact";
import type { Name } from "../protocol";
import { askWhy } from "../state/attention";
import { percent } from "../time/stretch";
import { Section, Term } from "./Section";
import { type Branch, type Layer, layersOf, scaleOf } from "./tree";
import { figure } from "./wording";

export function Bars({ who, layer }: { who: Name; layer: Layer }): JSX.Element {
    const [low, high] = scaleOf(layer);
    const across = (value: number): string => percent((value - low) / (high - low));
    const kinds = new Set(layer.entrants.map(({ node }) => node.score?.kind));
    return (
        <div class="layer" style={{ "--level": Math.min(layer.level, 6) }}>
            <h4 class="clipped">
                <Term text={layer.title} /> <span class="quiet">by {[...kinds].join(" and ")}</span>
            </h4>
            {layer.entrants.map(({ key, node: { text, about, score } }) => {
                if (!score) return null;
                const [from, to] = score.bounds ?? [low, high];
                return (
                    <button
                        key={key}
                        class="plain mind-row layer-row"
                        data-winning={score.winning}
                        title={`${text}${score.bounds ? `, from ${from} to ${to}` : ""}`}
                        onClick={() => askWhy(who, about)}
                    >
                        <span class="clipped">
                            <Term text={text} />
                        </span>
                        <span class="layer-bar">
                            <i
                                style={{ left: across(from), right: `calc(100% - ${across(to)})` }}
                            />
                            <b style={{ width: across(score.value) }} />
                        </span>
                        <span class="mind-figure">{figure(score.value)}</span>
                    </button>
                );
            })}
        </div>
    );
}

/** A bar for each competitor of each contest, the outermost first. */
export function Layers({ who, roots }: { who: Name; roots: Branch[] }): JSX.Element | null {
    const layers = layersOf(roots);
    if (layers.length === 0) return null;
    return (
        <Section title="Contests" count={layers.length}>
            {layers.map((layer) => (
                <Bars key={layer.key} who={who} layer={layer} />
            ))}
        </Section>
    );
}
