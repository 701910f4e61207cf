import type { JSX } from "preact";
import { Choice } from "../parts/Choice";
import { Who } from "../parts/Who";
import { select } from "../state/attention";
import { Composer } from "./Composer";
import { Conversation } from "./Conversation";
import { hearer, hearers, speaker } from "./speakers";
import "./talk.css";

export function TalkView(): JSX.Element {
    const [who, to] = [speaker.value, hearer.value];
    if (who === null || to === null)
        return <p class="vacant">There is nobody to talk to. Cast someone as a Talker.</p>;
    return (
        <div class="talk">
            <div class="talk-head">
                <span>
                    <Who name={who} /> speaks to
                </span>
                <Choice
                    label="Speak to"
                    among={Object.fromEntries(hearers.value.map((name) => [name, name]))}
                    value={to}
                    onChoose={select}
                />
            </div>
            <Conversation who={who} />
            <Composer who={who} to={to} />
        </div>
    );
}
