// What the timeline has on view, and how the pointer and the keys move it and the playhead.
import { effect, signal } from "@preact/signals";
import type { Seconds } from "../protocol";
import { cut } from "../state/show";
import { nextBeat } from "./clock";
import { confined, holds, type Stretch, turnedTo, USUAL, whole, zoomed } from "./stretch";
import { earliest, latest, playhead, stopAt } from "./travel";

export const ZOOM = 1.6;
/** A press that moves less than this is a click. */
const SLOP_PX = 3;

export const onView = signal<Stretch>({ from: 0, length: USUAL });

function look(at: Stretch): void {
    onView.value = confined(at, earliest.peek(), latest.peek());
}

export function showThePlayhead(): void {
    onView.value = turnedTo(onView.peek(), playhead.peek(), earliest.peek());
}

// The view follows the playhead, unless the user has moved it away. A jump always brings it back.
let before = { time: 0, cut: 0 };
effect(() => {
    const after = { time: playhead.value, cut: cut.value };
    if (after.cut !== before.cut || holds(onView.peek(), before.time)) showThePlayhead();
    before = after;
});

export function showTheWhole(): void {
    look(whole(earliest.peek(), latest.peek()));
}

/** Without a pivot, about the playhead if that is on view. */
export function zoom(factor: number, pivot?: Seconds): void {
    const at = onView.peek();
    const usual = holds(at, playhead.peek()) ? playhead.peek() : at.from + at.length / 2;
    look(zoomed(at, factor, pivot ?? usual));
}

function pan(part: number): void {
    const at = onView.peek();
    look({ ...at, from: at.from + part * at.length });
}

function timeAt(x: number, ruler: DOMRect): Seconds {
    const { from, length } = onView.peek();
    const time = from + Math.min(Math.max((x - ruler.left) / ruler.width, 0), 0.999) * length;
    return Math.ceil(time * 1000) / 1000;
}

/** Scrubs or, with Shift or the middle button, pans. A click is left to a span or mark under it. */
export function drag(press: PointerEvent, surface: HTMLElement, ruler: DOMRect): void {
    const isPanning = press.button === 1 || press.shiftKey;
    const isOnSomething = press.target instanceof Element && press.target.closest("[data-asks]");
    let lastX = press.clientX;
    const onMove = ({ clientX }: PointerEvent): void => {
        if (!surface.hasPointerCapture(press.pointerId)) {
            if (Math.abs(clientX - press.clientX) < SLOP_PX) return;
            surface.setPointerCapture(press.pointerId);
        }
        if (isPanning) pan((lastX - clientX) / ruler.width);
        else void stopAt(timeAt(clientX, ruler));
        lastX = clientX;
    };
    const held = new AbortController();
    addEventListener("pointermove", onMove, { signal: held.signal });
    for (const ending of ["pointerup", "pointercancel"])
        addEventListener(ending, () => held.abort(), { signal: held.signal });
    if (!isPanning && !isOnSomething) void stopAt(timeAt(press.clientX, ruler));
}

/** A plain turn is left to scroll the lanes, unless `zooms`. */
export function turnWheel(event: WheelEvent, ruler: DOMRect, zooms: boolean): void {
    const { deltaX, deltaY } = event;
    if (event.shiftKey || Math.abs(deltaX) > Math.abs(deltaY))
        pan((deltaX || deltaY) / ruler.width);
    else if (zooms || event.ctrlKey || event.metaKey)
        zoom(ZOOM ** Math.max(-1, Math.min(deltaY / 120, 1)), timeAt(event.clientX, ruler));
    else return;
    event.preventDefault();
}

/** The keys of a slider, and + and - to zoom. */
export function pressKey(event: KeyboardEvent): void {
    const time = playhead.peek();
    const move = (direction: 1 | -1): unknown =>
        stopAt(event.shiftKey ? time + direction : nextBeat(time, direction));
    const actions: Record<string, () => unknown> = {
        ArrowLeft: () => move(-1),
        ArrowDown: () => move(-1),
        ArrowRight: () => move(1),
        ArrowUp: () => move(1),
        PageDown: () => stopAt(time - onView.peek().length / 3),
        PageUp: () => stopAt(time + onView.peek().length / 3),
        "+": () => zoom(1 / ZOOM),
        "=": () => zoom(1 / ZOOM),
        "-": () => zoom(ZOOM),
    };
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    action();
}
