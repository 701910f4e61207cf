import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Who } from "../parts/Who";
import type { Lane, Name, Row, Seconds, Span } from "../protocol";
import { clockText, INSTANT, lengthText } from "./clock";
import { type Bar, layOut, TROUBLES } from "./lanes";
import { Mark } from "./Mark";
import { visit } from "./StoryRows";
import { holds, percent, share, type Stretch } from "./stretch";
import { askWhyAt, latest } from "./travel";

/** A label with less room than this says nothing. */
const LABEL_PX = 22;
/** Marks nearer than this are one heap, with the weightiest on top. */
const HEAP_PX = 7;
const WEIGHTS: Row["kind"][] = ["say", "feeling", "stage", ...[...TROUBLES].reverse()];
const MOST_IN_A_TIP = 5;

type Details = { who: Name } & ({ span: Span } | { rows: Row[] });

/** What the pointer is over, and where that is in the window. */
export const hovered = signal<(Details & { x: number; y: number }) | null>(null);

function hovering(details: Details): {
    onPointerMove: (event: PointerEvent) => void;
    onPointerLeave: () => void;
} {
    return {
        onPointerMove: ({ clientX, clientY, buttons }) => {
            hovered.value = buttons ? null : { ...details, x: clientX, y: clientY };
        },
        onPointerLeave: () => (hovered.value = null),
    };
}

function spanText({ from, to, ending }: Span): string {
    if (to === null) return `Under way since ${clockText(from)}`;
    const times = `${clockText(from)} to ${clockText(to)}`;
    return `${times}, ${ending ?? "ended"} after ${lengthText(to - from)}`;
}

export function Tip(): JSX.Element | null {
    const at = hovered.value;
    if (!at) return null;
    const style = { "--x": `${at.x}px`, bottom: `${innerHeight - at.y + 14}px` };
    return (
        <div class="lane-tip" role="tooltip" style={style}>
            {"span" in at ? (
                <>
                    <p>
                        <Who name={at.who} /> {at.span.text}
                    </p>
                    <p class="quiet">{spanText(at.span)}</p>
                </>
            ) : (
                at.rows.slice(0, MOST_IN_A_TIP).map((row, index) => (
                    <p key={index}>
                        <span class="quiet">{clockText(row.time)}</span> <Mark kind={row.kind} />{" "}
                        <Who name={at.who} /> {row.text}
                    </p>
                ))
            )}
            <small>Click to see why</small>
        </div>
    );
}

function heaps(marks: Row[], gap: Seconds): [Row, ...Row[]][] {
    const weight = ({ kind }: Row): number => WEIGHTS.indexOf(kind);
    const found: [Row, ...Row[]][] = [];
    for (const row of marks) {
        const last = found.at(-1);
        if (last && row.time - last[0].time < gap) last.push(row);
        else found.push([row]);
    }
    return found.map((heap) => heap.sort((a, b) => weight(b) - weight(a)));
}

interface LaneTrackProps {
    lane: Lane;
    stretch: Stretch;
    width: number;
    height: number;
}

/** The spans and marks of one character. */
export function LaneTrack({ lane, stretch, width, height }: LaneTrackProps): JSX.Element {
    const { who } = lane;
    const pixels = (length: Seconds): number => (length / stretch.length) * width;

    const drawBar = ({ span, from, to, top, label }: Bar, index: number): JSX.Element => {
        const onClick = ({ clientX, currentTarget }: MouseEvent): void => {
            if (!(currentTarget instanceof Element)) return;
            const across = (clientX - currentTarget.getBoundingClientRect().left) / pixels(1);
            const last = span.to === null ? latest.peek() : span.to - INSTANT;
            void askWhyAt(Math.max(span.from, Math.min(from + across, last)), who, span.goal);
        };
        const room = pixels(label[1] - label[0]);
        const place = { left: percent(share(stretch, from)), width: `${pixels(to - from)}px` };
        return (
            <div
                key={`span ${index}`}
                class="lane-span"
                data-asks
                data-ending={span.ending}
                style={{ ...place, top: `${top}px` }}
                onClick={onClick}
                {...hovering({ who, span })}
            >
                {room >= LABEL_PX && (
                    <span
                        class="clipped"
                        style={{ left: `${pixels(label[0] - from)}px`, maxWidth: `${room - 3}px` }}
                    >
                        {span.text}
                    </span>
                )}
            </div>
        );
    };

    const drawHeap = (rows: [Row, ...Row[]], index: number): JSX.Element => (
        <div
            key={`mark ${index}`}
            class="lane-mark"
            data-asks
            style={{ left: percent(share(stretch, rows[0].time)) }}
            onClick={() => void visit(rows[0])}
            {...hovering({ who, rows })}
        >
            <Mark kind={rows[0].kind} />
        </div>
    );

    // Scrolling draws the timeline again, and changes none of this.
    return useMemo(() => {
        const marks = lane.marks.filter((row) => holds(stretch, row.time));
        return (
            <>
                {layOut(lane.spans, stretch, height).map(drawBar)}
                {heaps(marks, HEAP_PX / pixels(1)).map(drawHeap)}
            </>
        );
    }, [lane, stretch, width, height]);
}
