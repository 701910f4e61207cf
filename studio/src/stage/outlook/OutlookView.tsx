// The world as the selected character takes it to be, beside the stage.
import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Who } from "../../parts/Who";
import type { Name, Outlook, StageSet } from "../../protocol";
import { usePolled } from "../../state/polling";
import { frame, members } from "../../state/show";
import { theme } from "../../state/theme";
import { canvasOver } from "../art/ground";
import { outlook } from "../staging";
import { INKS, paintItsOwnMap } from "./painting";

const OUTLOOK_MS = 200;
const MAP_PIXELS = 480;
// No member can have these names.
const [NOBODY, EVERYONE] = ["no one", "all it knows of"];

const KEY: Record<keyof typeof INKS, string> = {
    sensed: "sensed",
    remembered: "remembered",
    vanished: "vanished",
    route: "route",
    shunned: "shuns",
    sought: "prefers",
    hidden: "cover",
};

function OwnMap({ who, set, seen }: { who: Name; set: StageSet; seen: Outlook }): JSX.Element {
    const holder = useRef<HTMLDivElement>(null);
    const pen = useMemo(() => canvasOver(set, MAP_PIXELS), [set]);
    useEffect(() => {
        if (!holder.current) return;
        holder.current.replaceChildren(pen.canvas);
        pen.clearRect(set.origin[0] - 1, set.origin[1] - 1, set.size[0] + 2, set.size[1] + 2);
        const me = frame.peek()?.figures.find(({ name }) => name === who);
        paintItsOwnMap(pen, seen, me, set.obstacles, getComputedStyle(holder.current).color);
    }, [pen, seen, theme.value]);
    const told = seen.memories.map(
        ({ name, vanished, senses }) =>
            `${name} ${vanished ? "vanished" : senses.length > 0 ? "sensed" : "remembered"}`,
    );
    return (
        <div class="outlook-map" ref={holder} role="img" aria-label={`Map: ${told.join(", ")}`} />
    );
}

function Picture({ image }: { image: NonNullable<Outlook["image"]> }): JSX.Element {
    const canvas = useRef<HTMLCanvasElement>(null);
    const { sense, columns, colours } = image;
    useEffect(() => {
        const bytes = colours.flatMap((colour) => [
            colour >> 16,
            (colour >> 8) & 255,
            colour & 255,
            255,
        ]);
        canvas.current
            ?.getContext("2d")
            ?.putImageData(new ImageData(Uint8ClampedArray.from(bytes), columns), 0, 0);
    }, [image]);
    return (
        <canvas
            ref={canvas}
            class="outlook-image"
            width={columns}
            height={colours.length / columns}
            role="img"
            aria-label={`What its ${sense} shows`}
            title={`What its ${sense} shows`}
        />
    );
}

export function OutlookView({ who, set }: { who: Name; set: StageSet }): JSX.Element {
    const [chosen, setChosen] = useState(NOBODY);
    const isHiding = members.value.has(chosen);
    const { reply } = usePolled(
        "outlook",
        isHiding ? { who, hidingFrom: chosen } : { who },
        OUTLOOK_MS,
    );
    const seen = useMemo(() => {
        const whole = reply?.outlook ?? null;
        return whole && chosen === NOBODY ? { ...whole, hidden: null } : whole;
    }, [reply, chosen]);
    useEffect(() => {
        outlook.value = seen;
    }, [seen]);
    useEffect(() => () => void (outlook.value = null), []);
    const watchers = seen?.memories.filter(({ name }) => members.value.get(name)?.sort === "body");
    return (
        <section class="outlook" aria-label="Outlook">
            <h2>
                As <Who name={who} /> has it
            </h2>
            {reply && !seen && (
                <p class="quiet">
                    It keeps no map of its own, since its role does not use <code>std.senses</code>.
                </p>
            )}
            {seen?.image && <Picture image={seen.image} />}
            {seen && members.value.get(who)?.sort !== "body" && (
                <p class="quiet">It has no body to sense with.</p>
            )}
            {seen && (
                <>
                    <OwnMap who={who} set={set} seen={seen} />
                    <ul class="outlook-key">
                        {(Object.keys(KEY) as (keyof typeof KEY)[]).map((ink) => (
                            <li key={ink} style={{ "--swatch": INKS[ink] }}>
                                {KEY[ink]}
                            </li>
                        ))}
                    </ul>
                    <label class="quiet">
                        Cover from{" "}
                        <select
                            value={chosen}
                            onChange={(event) => setChosen(event.currentTarget.value)}
                        >
                            <option>{NOBODY}</option>
                            <option>{EVERYONE}</option>
                            {watchers?.map(({ name }) => (
                                <option key={name}>{name}</option>
                            ))}
                        </select>
                    </label>
                </>
            )}
        </section>
    );
}
