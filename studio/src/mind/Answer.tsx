import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../parts/Icon";
import type { Reason, Seconds } from "../protocol";
import { PlaceLink } from "../shell/PlaceLink";
import { clockText } from "../time/clock";
import { type Chain, chains, crux, newsFirst, pieces, toneOf } from "./reasons";
import { Term } from "./Section";

/** An answer with more reasons than this begins with its later chains folded. */
const MOST_AT_A_GLANCE = 14;

interface Follow {
    /** The question that this answers. */
    about: string | null;
    onAsk: (about: string) => void;
    onSeek: (time: Seconds) => void;
}

function Sentence({ text }: { text: string }): JSX.Element {
    return (
        <>
            {pieces(text).map(({ text: piece, kind }, index) => (
                <span key={index} data-piece={kind}>
                    {kind === "term" ? <Term text={piece} /> : piece}
                </span>
            ))}
        </>
    );
}

function Link({ reason, follow }: { reason: Reason; follow: Follow }): JSX.Element {
    const { about, time } = reason;
    return (
        <>
            <p>
                <Sentence text={reason.text} />
            </p>
            <span class="reason-trail">
                <button
                    class="plain"
                    aria-label={`Go to ${clockText(time)}`}
                    title="Go to this moment"
                    onClick={() => follow.onSeek(time)}
                >
                    {clockText(time)}
                </button>
                <PlaceLink place={reason.place} />
                {about !== null && about !== follow.about && (
                    <button
                        class="plain reason-further"
                        aria-label={`Ask about ${about}`}
                        title={`Ask about ${about}`}
                        onClick={() => follow.onAsk(about)}
                    >
                        why?
                    </button>
                )}
            </span>
        </>
    );
}

function Card(props: { chain: Chain; isUsuallyOpen: boolean; follow: Follow }): JSX.Element {
    const { chain, follow } = props;
    const { head, links } = chain;
    const [choice, setChoice] = useState<boolean | null>(null);
    const isOpen = choice ?? props.isUsuallyOpen;
    const summary = crux(chain);
    const shown = isOpen ? links : summary ? [summary] : [];
    const hidden = links.length - (summary ? 1 : 0);
    return (
        <li class="chain">
            <div class="reason chain-head" data-kind={head.kind}>
                <Link reason={head} follow={follow} />
            </div>
            {hidden > 0 && (
                <button
                    class="plain chain-fold"
                    aria-expanded={isOpen}
                    onClick={() => setChoice(!isOpen)}
                >
                    <Icon name="chevron" />
                    {links.length} {links.length === 1 ? "reason" : "reasons"}
                </button>
            )}
            <ol>
                {shown.map((reason, index) => (
                    <li
                        key={index}
                        class="reason"
                        data-tone={toneOf(reason)}
                        style={{
                            "--depth": isOpen ? Math.min(reason.depth - head.depth - 1, 8) : 0,
                        }}
                    >
                        <Link reason={reason} follow={follow} />
                    </li>
                ))}
            </ol>
        </li>
    );
}

/** Each thing that is so, with the chain of reasons for it. */
export function Answer({ reasons, ...follow }: Follow & { reasons: Reason[] }): JSX.Element {
    const all = follow.about === null ? newsFirst(chains(reasons)) : chains(reasons);
    return (
        <ol class="chains" aria-label="Reasons">
            {all.map((chain, index) => (
                <Card
                    key={`${index} ${chain.head.about}`}
                    chain={chain}
                    isUsuallyOpen={index === 0 || reasons.length <= MOST_AT_A_GLANCE}
                    follow={follow}
                />
            ))}
        </ol>
    );
}
