import type { JSX } from "preact";
import type { Mind, Name } from "../protocol";
import { askWhy } from "../state/attention";
import { askWhyAt } from "../time/travel";
import { Answer } from "./Answer";
import { Section } from "./Section";

/** Most characters never work anything out, so for them it takes no room. */
export function Reasoning({ who, mind }: { who: Name; mind: Mind }): JSX.Element | null {
    if (mind.reasoning.length === 0) return null;
    return (
        <Section title="Reasoning">
            <div class="reasoning">
                <Answer
                    reasons={mind.reasoning}
                    about=""
                    onAsk={(about) => askWhy(who, about)}
                    onSeek={(time) => void askWhyAt(time, who, null)}
                />
            </div>
        </Section>
    );
}
