// What the pointer does on the stage.
import { batch } from "@preact/signals";
import type { Point } from "../protocol";
import { lookInto, select, tool } from "../state/attention";
import { notify } from "../state/notices";
import { player } from "../state/show";
import { distance } from "./maths";
import { goTo } from "./play/playing";
import { hovered, isPressing, pointed, shot } from "./staging";
import type { Theatre } from "./theatre";

// In pixels. A press that moves further is a drag.
const SLIP = 5;
const DEGREES_A_PIXEL = 0.3;

interface Press {
    began: Point;
    last: Point;
    ground: Point | null;
    isMain: boolean;
    isDrag: boolean;
}

/** It lasts as long as the theatre's canvas. */
export function followThePointer(theatre: Theatre): void {
    const { canvas, camera, outline } = theatre;
    const stage = canvas.parentElement ?? canvas;
    const surroundings = stage.parentElement ?? stage;
    let press: Press | null = null;

    const look = (event: PointerEvent): Point => {
        const { left, top } = canvas.getBoundingClientRect();
        const spot: Point = [event.clientX - left, event.clientY - top];
        const to = theatre.groundAt(spot);
        const shape = tool.peek()?.outline ?? (player.peek() === null ? null : "spot");
        batch(() => {
            pointed.value = to;
            hovered.value = theatre.bodyAt(spot);
            outline.value = shape && to && { shape, from: press?.ground ?? to, to };
        });
        canvas.style.cursor = tool.peek() ? "crosshair" : hovered.peek() === null ? "" : "pointer";
        return spot;
    };
    const drag = ({ last, isMain }: Press, [x, y]: Point, event: PointerEvent): void => {
        const [right, down] = [x - last[0], y - last[1]];
        if (isMain && tool.peek()) return;
        if (isMain && !event.shiftKey && shot.peek() !== "top")
            camera.orbit(-right * DEGREES_A_PIXEL, down * DEGREES_A_PIXEL);
        else camera.pan(-right / canvas.clientHeight, down / canvas.clientHeight);
        theatre.redraw();
    };
    const release = ({ ground, isDrag }: Press): void => {
        const [using, to, who, me] = [tool.peek(), pointed.peek(), hovered.peek(), player.peek()];
        if (using) {
            if (using.outline !== "spot" && !isDrag) notify(`Drag to draw a ${using.outline}.`);
            else if (ground && to) using.use(ground, to);
        } else if (isDrag) return;
        else if (who !== null) lookInto(who);
        else if (me === null) select(null);
        else if (to) void goTo(me, to);
    };

    canvas.onpointerdown = (event) => {
        const spot = look(event);
        press = {
            began: spot,
            last: spot,
            ground: pointed.peek(),
            isMain: event.button === 0,
            isDrag: false,
        };
        isPressing.value = true;
        canvas.setPointerCapture(event.pointerId);
    };
    // Captions are part of the stage, and passing over one is not leaving it.
    stage.onpointermove = (event) => {
        const spot = look(event);
        if (!press) return;
        press.isDrag ||= distance(spot, press.began) > SLIP;
        if (press.isDrag) drag(press, spot, event);
        press.last = spot;
    };
    canvas.onpointerup = (event) => {
        look(event);
        if (press?.isMain) release(press);
    };
    canvas.onlostpointercapture = () => {
        press = null;
        isPressing.value = false;
    };
    stage.onpointerleave = () => (hovered.value = outline.value = null);
    // On its way to a button over the stage, the pointer still stands for where it was.
    surroundings.onpointerleave = () => (pointed.value = null);
    stage.oncontextmenu = (event) => event.preventDefault();
    stage.onwheel = (event) => {
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
        camera.zoom(Math.exp(pixels / 700));
        theatre.redraw();
    };
}
