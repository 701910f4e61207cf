// Names, speech and sounds, written over the stage. They move with every drawing of it, which is
// too often to go through components.
import type { Name, Point, Speech } from "../protocol";
import { askWhy } from "../state/attention";
import type { Player } from "./art/troupe";
import { GESTURING } from "./expression";
import { clamp, overlap } from "./maths";

const MOST_NAMES = 24;
// In pixels. A bubble that would be further than this from its speaker is left out.
const HIGHEST_BUBBLE = 110;
// Actions that are plain to see, and need no words.
const VISIBLE =
    /^(jump|slide|turn|squash|puff|change_colour|move|track|navigate|walk_up_to|say|emote|offer|play_sound)(_|$)/;

interface Caption {
    key: string;
    kind: "name" | "place" | "speech" | "sound";
    text: string;
    aside?: string;
    /** From 0 to 1. */
    meter?: number;
    isChosen?: boolean;
    /** In pixels. */
    at: Point;
    press: () => void;
}

interface Written {
    element: HTMLButtonElement;
    content: string;
    size: Point;
}

export interface Scene {
    players: Player[];
    speech: Speech[];
    chosen: Name | null;
    me: Name | null;
    meters: Map<string, number> | undefined;
    /** In pixels. Null for what is out of view. */
    locate(player: Player, height: number): Point | null;
    choose(who: Name): void;
}

function captionsOf(player: Player, isNamed: boolean, scene: Scene): Caption[] {
    const { name, deeds = [], shown } = player.figure;
    const isBody = player.member.sort === "body";
    const [head, feet] = [scene.locate(player, player.height), scene.locate(player, 0)];
    const captions: Caption[] = [];
    if (feet && (isNamed || name === scene.chosen)) {
        const deed = deeds.find(
            (each) => GESTURING.includes(each.name) || !VISIBLE.test(each.name),
        );
        const [variable = "", full = 1] =
            [...(scene.meters ?? [])].find(([key]) => shown?.[key] !== undefined) ?? [];
        const value = shown?.[variable];
        captions.push({
            key: `name ${name}`,
            kind: isBody ? "name" : "place",
            text: name === scene.me && name !== "you" ? `${name} (you)` : name,
            aside: deed?.label,
            meter: value === undefined ? undefined : clamp(value / full),
            isChosen: name === scene.chosen,
            at: feet,
            press: () => scene.choose(name),
        });
    }
    const sound = deeds.find((deed) => deed.name === "play_sound")?.label;
    const text = scene.speech.find(({ who }) => who === name)?.line ?? sound;
    if (head && text && player.isModelled) {
        const kind = text === sound ? "sound" : "speech";
        captions.push({ key: `${kind} ${name}`, kind, text, at: head, press: () => askWhy(name) });
    }
    return captions;
}

export class Captions {
    private readonly written = new Map<string, Written>();

    constructor(private readonly layer: HTMLElement) {}

    show(scene: Scene, [width, height]: Point): void {
        const modelled = scene.players.filter(({ isModelled }) => isModelled);
        const bodies = modelled.filter(({ member }) => member.sort === "body");
        const named = new Set(
            modelled.length < scene.players.length
                ? []
                : [
                      ...bodies.slice(0, MOST_NAMES),
                      ...modelled.filter((each) => !bodies.includes(each)),
                  ],
        );
        const captions = scene.players.flatMap((player) =>
            captionsOf(player, named.has(player), scene),
        );
        const rank = ({ kind, isChosen }: Caption): number =>
            isChosen ? 1 : { speech: 0, sound: 0, name: 2, place: 3 }[kind];
        captions.sort((one, other) => rank(one) - rank(other) || one.key.localeCompare(other.key));

        const unused = new Map(this.written);
        const taken: DOMRect[] = [];
        for (const caption of captions) {
            unused.delete(caption.key);
            const { element, size } = this.write(caption);
            const [x, y] = caption.at;
            const isAbove = rank(caption) === 0;
            const box = new DOMRect(x - size[0] / 2, isAbove ? y - size[1] - 10 : y + 8, ...size);
            const overlaps = (other: DOMRect): boolean => overlap(box, other);
            if (isAbove) {
                box.x = clamp(box.x, 4, width - size[0] - 4);
                box.y = clamp(box.y, 4, height - size[1]);
                for (let other; (other = taken.find(overlaps));) box.y = other.top - size[1] - 3;
            }
            const neighbour = caption.kind === "name" && taken.find(overlaps);
            if (neighbour)
                box.x = box.x < neighbour.x ? neighbour.left - size[0] - 2 : neighbour.right + 2;
            // Speech makes room for speech. A name steps aside once, and then gives way.
            const isCrowdedOut = isAbove ? y - box.bottom > HIGHEST_BUBBLE : taken.some(overlaps);
            if (!isCrowdedOut) taken.push(box);
            element.style.visibility = isCrowdedOut ? "hidden" : "";
            element.style.translate = `${box.x.toFixed(1)}px ${box.y.toFixed(1)}px`;
            element.style.setProperty(
                "--tail",
                `${clamp(x - box.x, 12, size[0] - 12).toFixed(0)}px`,
            );
        }
        for (const [key, { element }] of unused) {
            element.remove();
            this.written.delete(key);
        }
    }

    private write({
        key,
        kind,
        text,
        aside = "",
        meter,
        isChosen = false,
        press,
    }: Caption): Written {
        const content = JSON.stringify([text, aside, meter?.toFixed(2), isChosen]);
        const before = this.written.get(key);
        if (before?.content === content) return before;
        const element = before?.element ?? this.layer.appendChild(document.createElement("button"));
        element.className = `caption caption-${kind}`;
        // The chooser above the tabs is the way to a character by keyboard.
        element.tabIndex = -1;
        element.title = kind === "speech" || kind === "sound" ? "Why?" : "";
        element.onclick = press;
        element.textContent = text;
        element.dataset.aside = aside;
        element.toggleAttribute("data-chosen", isChosen);
        element.toggleAttribute("data-metered", meter !== undefined);
        element.style.setProperty("--meter", String(meter ?? 0));
        const written: Written = {
            element,
            content,
            size: [element.offsetWidth, element.offsetHeight],
        };
        this.written.set(key, written);
        return written;
    }
}
