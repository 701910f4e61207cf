// Lays captions out over the stage, clear of each other. They move with every drawing of it, which
// is too often to go through components.
import type { Point } from "../protocol";
import { clamp, overlap } from "./maths";

// In pixels. A bubble that would be further than this from its speaker is left out.
const HIGHEST_BUBBLE = 110;
const GAP = 3;

export interface Caption {
    key: string;
    kind: "name" | "place" | "speech" | "sound";
    text: string;
    aside?: string;
    /** From 0 to 1. */
    meter?: number;
    isChosen?: boolean;
    /** In pixels. A bubble goes above it, and a name below. */
    at: Point;
    press: () => void;
}

interface Written {
    element: HTMLButtonElement;
    content: string;
    size: Point;
}

/** The lowest has first choice of the room. */
function rankOf({ kind, isChosen }: Caption): number {
    return isChosen ? 1 : { speech: 0, sound: 0, name: 2, place: 3 }[kind];
}

/** Above those that are there already or, at the top of the stage, below them. */
function placeBubble(
    [x, y]: Point,
    [width, height]: Point,
    room: Point,
    taken: DOMRect[],
): DOMRect | null {
    for (const isRising of [true, false]) {
        const left = clamp(x - width / 2, GAP, room[0] - width - GAP);
        const box = new DOMRect(left, clamp(y - height - 10, GAP, room[1] - height), width, height);
        for (let other; (other = taken.find((each) => overlap(box, each)));)
            box.y = isRising ? other.top - height - GAP : other.bottom + GAP;
        if (box.y >= 0) return Math.abs(y - box.bottom) > HIGHEST_BUBBLE ? null : box;
    }
    return null;
}

/** A body's name steps aside once, and then gives way. */
function placeName({ at: [x, y], kind }: Caption, size: Point, taken: DOMRect[]): DOMRect | null {
    const box = new DOMRect(x - size[0] / 2, y + 8, ...size);
    const other = taken.find((each) => overlap(box, each));
    if (other && kind === "name")
        box.x = box.x < other.x ? other.left - size[0] - GAP : other.right + GAP;
    const isAstray = Math.abs(box.x + size[0] / 2 - x) > size[0];
    return isAstray || taken.some((each) => overlap(box, each)) ? null : box;
}

export class Lettering {
    private readonly written = new Map<string, Written>();

    constructor(private readonly layer: HTMLElement) {}

    show(captions: Caption[], room: Point): void {
        captions.sort(
            (one, other) => rankOf(one) - rankOf(other) || one.key.localeCompare(other.key),
        );
        const unused = new Map(this.written);
        const taken: DOMRect[] = [];
        for (const caption of captions) {
            unused.delete(caption.key);
            const {
                element: { style },
                size,
            } = this.write(caption);
            const box =
                rankOf(caption) === 0
                    ? placeBubble(caption.at, size, room, taken)
                    : placeName(caption, size, taken);
            style.visibility = box ? "" : "hidden";
            if (!box) continue;
            taken.push(box);
            style.translate = `${box.x.toFixed(1)}px ${box.y.toFixed(1)}px`;
            style.setProperty("--tail", `${clamp(caption.at[0] - box.x, 12, size[0] - 12)}px`);
        }
        for (const [key, { element }] of unused) {
            element.remove();
            this.written.delete(key);
        }
    }

    private write(caption: Caption): Written {
        const { key, text, aside = "", meter, isChosen = false } = caption;
        const content = JSON.stringify([text, aside, meter?.toFixed(2), isChosen]);
        const before = this.written.get(key);
        if (before?.content === content) return before;
        const element = before?.element ?? this.layer.appendChild(document.createElement("button"));
        element.className = `caption caption-${caption.kind}`;
        // The chooser beside the tabs is the way to a character by keyboard.
        element.tabIndex = -1;
        element.title = rankOf(caption) === 0 ? "Why?" : "";
        element.onclick = caption.press;
        element.textContent = text;
        element.dataset.aside = aside;
        element.toggleAttribute("data-chosen", isChosen);
        element.toggleAttribute("data-metered", meter !== undefined);
        element.style.setProperty("--meter", String(meter ?? 0));
        const size: Point = [element.offsetWidth, element.offsetHeight];
        this.written.set(key, { element, content, size });
        return { element, content, size };
    }
}
