import { computed } from "@preact/signals";
import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { IconButton } from "../parts/Icon";
import { tint, Who } from "../parts/Who";
import { select, selected } from "../state/attention";
import { usePolled } from "../state/polling";
import { characters } from "../state/show";
import { clockText } from "./clock";
import { chosenNames, laneHeight, lanesOnView, TROUBLES } from "./lanes";
import { hovered, LaneTrack, Tip } from "./LaneTrack";
import { Mark } from "./Mark";
import { drag, onView, pressKey, showThePlayhead, showTheWhole, turnWheel } from "./ruler";
import { zoom, ZOOM } from "./ruler";
import { holds, percent, share, ticks } from "./stretch";
import "./timeline.css";
import { earliest, isPast, latest, playhead } from "./travel";

const RULER_PX = 24;
const TICK_PX = 70;
const GRAIN_PX = 3;
const LANES_MS = 250;
const TROUBLES_MS = 1000;

const isPlayheadOnView = computed(() => holds(onView.value, playhead.value));

function useSize(element: RefObject<HTMLElement | null>): { width: number; height: number } {
    const [size, setSize] = useState({ width: 0, height: 0 });
    useLayoutEffect(() => {
        const observer = new ResizeObserver(([entry]) => {
            if (entry) setSize(entry.contentRect);
        });
        if (element.current) observer.observe(element.current);
        return () => observer.disconnect();
    }, []);
    return size;
}

// This and the slider are all that is drawn again with each frame.
function Present(): JSX.Element {
    const across = (time: number): string => percent(Math.max(0, share(onView.value, time)));
    return (
        <div class="timeline-present" data-past={isPast.value}>
            <div class="timeline-unplayed" style={{ left: across(latest.value) }} />
            {isPlayheadOnView.value && (
                <div class="timeline-playhead" style={{ left: across(playhead.value) }} />
            )}
        </div>
    );
}

function Slider(): JSX.Element {
    return (
        <div
            class="timeline-slider"
            role="slider"
            tabIndex={0}
            aria-label="Playhead"
            aria-valuemin={earliest.value}
            aria-valuemax={latest.value}
            aria-valuenow={playhead.value}
            aria-valuetext={clockText(playhead.value)}
            onKeyDown={pressKey}
        />
    );
}

function Ticks({ width }: { width: number }): JSX.Element {
    const { every, at } = ticks(onView.value, width / TICK_PX);
    return (
        <>
            {at.map((time) => (
                <span key={time} style={{ left: percent(share(onView.value, time)) }}>
                    {clockText(time, every < 1 ? 1 : 0)}
                </span>
            ))}
        </>
    );
}

export function Timeline(): JSX.Element {
    const [filter, setFilter] = useState("");
    const [isTroubledFirst, setTroubledFirst] = useState(false);
    const [top, setTop] = useState(0);
    const scroller = useRef<HTMLDivElement>(null);
    const ruler = useRef<HTMLDivElement>(null);
    const room = useSize(scroller).height - RULER_PX;
    const { width } = useSize(ruler);

    const troubled = usePolled("troubles", isTroubledFirst ? {} : null, TROUBLES_MS).reply
        ?.characters;
    const cast = characters.value;
    const names = useMemo(
        () => chosenNames(cast, filter, troubled?.map(({ who }) => who) ?? []),
        [cast, filter, troubled],
    );
    const height = laneHeight(room, names.length);
    const [start, end] = lanesOnView(top, room, height);
    const who = names.slice(start, end);
    const stretch = onView.value;
    const { from, length } = stretch;
    const request = { who, from, to: from + length, grain: (length / width) * GRAIN_PX };
    const lanes = usePolled("lanes", who.length > 0 && width > 0 ? request : null, LANES_MS).reply;

    useLayoutEffect(() => {
        const at = names.indexOf(selected.value ?? "") * height;
        if (at >= 0 && (at < top || at + height > top + room)) scroller.current?.scrollTo(0, at);
    }, [selected.value]);
    useLayoutEffect(() => scroller.current?.scrollTo(0, 0), [filter, isTroubledFirst]);

    const isOverTracks = (event: MouseEvent, box: DOMRect): boolean =>
        event.clientX >= box.left && event.clientX <= box.right;

    return (
        <section class="timeline" aria-label="Timeline">
            <div
                ref={scroller}
                class="timeline-scroller"
                onScroll={({ currentTarget }) => setTop(currentTarget.scrollTop)}
                onPointerLeave={() => (hovered.value = null)}
                onPointerDown={(event) => {
                    const box = ruler.current?.getBoundingClientRect();
                    hovered.value = null;
                    if (box && isOverTracks(event, box) && event.button < 2)
                        drag(event, event.currentTarget, box);
                }}
                onWheel={(event) => {
                    const box = ruler.current?.getBoundingClientRect();
                    hovered.value = null;
                    if (box && isOverTracks(event, box))
                        turnWheel(
                            event,
                            box,
                            event.clientY < box.bottom || names.length * height <= room,
                        );
                }}
            >
                <div class="timeline-head" style={{ height: `${RULER_PX}px` }}>
                    <input
                        type="search"
                        aria-label="Filter the lanes by name or role"
                        placeholder="Name or role"
                        spellcheck={false}
                        value={filter}
                        onInput={({ currentTarget }) => setFilter(currentTarget.value)}
                    />
                    <div ref={ruler} class="timeline-ruler">
                        <Ticks width={width} />
                        <Present />
                        <Slider />
                    </div>
                </div>
                <div
                    class="timeline-lanes"
                    style={{ height: `${Math.max(room, names.length * height)}px` }}
                >
                    {who.map((name, index) => {
                        const lane = lanes?.lanes.find((each) => each.who === name);
                        const counts = troubled?.find((each) => each.who === name);
                        const worst = TROUBLES.find((kind) => counts?.[kind]);
                        const place = {
                            top: `${(start + index) * height}px`,
                            height: `${height}px`,
                        };
                        return (
                            <div
                                key={name}
                                class="lane tinted"
                                role="group"
                                aria-label={`Lane of ${name}`}
                                style={{ ...tint(name), ...place }}
                            >
                                <button
                                    class="plain lane-name"
                                    aria-current={name === selected.value}
                                    onClick={() => select(name)}
                                >
                                    <Who name={name} />
                                    {worst && (
                                        <small title={`Its worst trouble: ${worst}`}>
                                            <Mark kind={worst} /> {counts?.[worst]}
                                        </small>
                                    )}
                                </button>
                                <div class="lane-track">
                                    {lane && <LaneTrack {...{ lane, stretch, width, height }} />}
                                </div>
                            </div>
                        );
                    })}
                    <Present />
                    {names.length === 0 && filter !== "" && (
                        <p class="vacant">Nobody has that name or role.</p>
                    )}
                </div>
            </div>
            <div class="timeline-tools">
                <IconButton icon="plus" label="Zoom in" onPress={() => zoom(1 / ZOOM)} />
                <IconButton icon="minus" label="Zoom out" onPress={() => zoom(ZOOM)} />
                <IconButton icon="fit" label="Show all of it" onPress={showTheWhole} />
                <IconButton
                    icon="present"
                    label="Follow the playhead"
                    isDisabled={isPlayheadOnView.value}
                    onPress={showThePlayhead}
                />
                <IconButton
                    icon="warning"
                    label="Troubled characters first"
                    isPressed={isTroubledFirst}
                    onPress={() => setTroubledFirst(!isTroubledFirst)}
                />
            </div>
            <Tip />
        </section>
    );
}
