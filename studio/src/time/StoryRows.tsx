import { useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Refused } from "../parts/Entry";
import { tint, Who } from "../parts/Who";
import type { Row, Search, Seconds } from "../protocol";
import { select } from "../state/attention";
import { attempt } from "../state/notices";
import { poll, type Polled } from "../state/polling";
import { cut, members, now } from "../state/show";
import { clockText, INSTANT } from "./clock";
import { Mark } from "./Mark";
import { gist, joined, keyed, type Page, PAGE_ROWS, pageBefore, questionOf, sequel } from "./story";
import { askWhyAt, isPast, stopAt } from "./travel";

type Filter = Pick<Search, "words" | "who" | "detail">;

const STORY_MS = 250;
/** How much of what is still to come is shown from the past, and how much of that is on view. */
const AHEAD: Seconds = 30;
const AHEAD_PX = 140;
/** Scrolling back by less than this is taken for an accident. */
const SLACK_PX = 24;

/** Goes to a row's moment and asks why. What has no mind has no reasons, and is only selected. */
export async function visit(row: Row): Promise<void> {
    const { time, who } = row;
    if (who === "") return stopAt(time);
    if (members.peek().get(who)?.hasMind !== false) return askWhyAt(time, who, questionOf(row));
    select(who);
    return stopAt(time);
}

/** The rows up to a while after the present or, with null, up to the latest. */
function useRows(filter: Filter | null, lead: Seconds | null): Polled<Page> {
    const [answer, setAnswer] = useState<Polled<Page>>({ reply: null, error: null });
    useEffect(() => {
        if (!filter) {
            setAnswer({ reply: null, error: null });
            return undefined;
        }
        const until = (): Seconds | undefined =>
            lead !== null && isPast.peek() ? now.peek() + lead : undefined;
        const request = (): Search => ({ ...filter, until: until(), limit: PAGE_ROWS });
        return poll("search", request, STORY_MS, setAnswer);
    }, [JSON.stringify(filter), lead]);
    return answer;
}

function useLivePage(filter: Filter): Polled<Page> {
    const isSearch = filter.words !== undefined || filter.detail === "troubles";
    const { reply, error } = useRows(filter, isSearch ? null : 0);
    const ahead = useRows(!isSearch && isPast.value ? filter : null, AHEAD).reply;
    const page = useMemo(
        () => reply && { ...reply, rows: [...reply.rows, ...(ahead ? sequel(reply, ahead) : [])] },
        [reply, ahead],
    );
    return { reply: page, error };
}

function Line({ row, before }: { row: Row; before: Row | undefined }): JSX.Element {
    const [lead, point, rest] = gist(row);
    const isNewMoment = !before || clockText(before.time) !== clockText(row.time);
    return (
        <button
            class="plain story-row tinted"
            style={tint(row.who)}
            data-kind={row.kind}
            data-continues={!isNewMoment}
            tabIndex={-1}
            onClick={() => void visit(row)}
        >
            <time>{clockText(row.time)}</time>{" "}
            <span class="clipped" data-again={!isNewMoment && before.who === row.who}>
                <Who name={row.who} />
            </span>{" "}
            <Mark kind={row.kind} />
            <span class="story-text" style={{ "--depth": Math.min(row.depth, 6) }}>
                <span class="story-verb">{lead}</span>
                <b>{point}</b>
                {rest}
            </span>
            <span class="story-why" aria-hidden="true">
                Why?
            </span>
        </button>
    );
}

function moveFocus(event: KeyboardEvent, list: HTMLElement): void {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    const rows = [...list.querySelectorAll<HTMLElement>(".story-row")];
    const at = rows.findIndex((row) => row === document.activeElement);
    const present = rows.findLast((row) => row.parentElement?.dataset.ahead === "false");
    (at < 0 ? (present ?? rows[0]) : rows[at + (event.key === "ArrowUp" ? -1 : 1)])?.focus();
}

/** Where the list is scrolled to while it follows the present. */
function restingTop(list: HTMLElement): number {
    const bottom = list.scrollHeight - list.clientHeight;
    const next = list.querySelector<HTMLElement>("[data-ahead=true]");
    const top = next ? next.offsetTop + AHEAD_PX - list.clientHeight : bottom;
    return Math.max(0, Math.min(bottom, top));
}

/** The rows follow the show, and stand still for as long as the reader is scrolled back. */
export function StoryRows(props: { filter: Filter; emptyText: string }): JSX.Element {
    const { filter } = props;
    const live = useLivePage(filter);
    const [held, setHeld] = useState<Page | null>(null);
    const list = useRef<HTMLDivElement>(null);
    const fromBottom = useRef(0);
    const page = held ?? live.reply;
    const rows = page?.rows ?? [];

    const times = useSignal<Row[]>([]);
    useLayoutEffect(() => void (times.value = rows), [page]);
    const present = useComputed(
        () => times.value.findLast((row) => row.time <= now.value + INSTANT)?.time ?? -1,
    ).value;

    useEffect(() => setHeld(null), [JSON.stringify(filter), cut.value]);
    useLayoutEffect(() => {
        const element = list.current;
        if (element && !held) element.scrollTop = restingTop(element);
    }, [held, present, rows.length, rows[0]?.time]);
    useLayoutEffect(() => {
        const element = list.current;
        if (element && held) element.scrollTop = element.scrollHeight - fromBottom.current;
    }, [held]);

    const hold = (still: Page | null): void => {
        fromBottom.current = (list.current?.scrollHeight ?? 0) - (list.current?.scrollTop ?? 0);
        setHeld(still);
    };
    const pageBack = async (): Promise<void> => {
        const earlier = await attempt("search", { ...filter, ...pageBefore(rows) });
        if (earlier) hold(joined(earlier, rows));
    };

    return (
        <div class="story-body">
            <div
                ref={list}
                class="story-rows"
                data-detail={filter.detail}
                role="group"
                aria-label="The story"
                tabIndex={0}
                onKeyDown={(event) => moveFocus(event, event.currentTarget)}
                onScroll={({ currentTarget }) => {
                    const isBack = currentTarget.scrollTop < restingTop(currentTarget) - SLACK_PX;
                    if (isBack !== (held !== null)) hold(isBack ? page : null);
                }}
            >
                <Refused error={live.error} />
                {page?.more && (
                    <button class="story-earlier" onClick={() => void pageBack()}>
                        Earlier
                    </button>
                )}
                {page && rows.length === 0 && <p class="vacant">{props.emptyText}</p>}
                <ol>
                    {keyed(rows).map(([key, row], index) => (
                        <li key={key} data-ahead={row.time > present}>
                            <Line row={row} before={rows[index - 1]} />
                        </li>
                    ))}
                </ol>
            </div>
            <p class="story-foot">
                {held ? (
                    <button class="plain" onClick={() => setHeld(null)}>
                        ↓ Follow the story
                    </button>
                ) : (
                    "Click any line to go back to it and see why."
                )}
            </p>
        </div>
    );
}
