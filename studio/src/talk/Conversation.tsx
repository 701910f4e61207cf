// What the player has said, and been told, up to the present.
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Who } from "../parts/Who";
import type { Name, Utterance } from "../protocol";
import { poll } from "../state/polling";
import { now } from "../state/show";
import { clockText } from "../time/clock";

const LINES_MS = 150;
const MOST_LINES = 200;

export function Conversation({ who }: { who: Name }): JSX.Element {
    const [lines, setLines] = useState<Utterance[]>([]);
    const list = useRef<HTMLOListElement>(null);
    useEffect(() => {
        const request = () => ({ who, until: now.peek(), limit: MOST_LINES });
        return poll("conversation", request, LINES_MS, ({ reply }) => {
            if (reply) setLines(reply.lines);
        });
    }, [who]);
    useLayoutEffect(() => {
        list.current?.scrollTo({ top: list.current.scrollHeight });
    }, [lines.length, lines.at(-1)?.time]);
    return (
        <ol class="talk-lines" ref={list} aria-label="Conversation" aria-live="polite">
            {lines.map((each, at) => (
                <li key={at} data-mine={each.who === who} title={clockText(each.time)}>
                    <small>
                        <Who name={each.who} />
                        {each.who === who && each.to !== null && ` to ${each.to}`}
                    </small>
                    <p>{each.line}</p>
                </li>
            ))}
        </ol>
    );
}
