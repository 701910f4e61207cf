import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { PlacingTools } from "../edit/PlacingTools";
import { subject } from "../parts/subject";
import { Who } from "../parts/Who";
import { frame, isChangeable, members, player, stageSet } from "../state/show";
import { OutlookView } from "./outlook/OutlookView";
import { Offers } from "./play/Offers";
import { PlayBar } from "./play/PlayBar";
import { followThePointer } from "./pointer";
import "./stage.css";
import { followTheSettings, shot } from "./staging";
import { star, Theatre } from "./theatre";
import { showsOutlook, ViewBar } from "./ViewBar";

// There is no head for a bubble over the one who is being looked through.
const ownLine = computed(() =>
    shot.value === "eyes"
        ? frame.value?.speech.find(({ who }) => who === star.value)?.line
        : undefined,
);

function Outlook(): JSX.Element | null {
    const [who, set] = [subject.value ?? player.value, stageSet.value];
    if (!showsOutlook.value || !set) return null;
    if (who !== null && members.value.get(who)?.hasMind)
        return <OutlookView key={who} who={who} set={set} />;
    return <p class="outlook quiet">Choose a character to see its view of the world.</p>;
}

export function StageView(): JSX.Element {
    const canvas = useRef<HTMLCanvasElement>(null);
    const captions = useRef<HTMLDivElement>(null);
    const [theatre, setTheatre] = useState<Theatre | "dark" | null>(null);
    useEffect(followTheSettings, []);
    useEffect(() => {
        if (!canvas.current || !captions.current) return undefined;
        if (!canvas.current.getContext("webgl2", { antialias: true })) {
            setTheatre("dark");
            return undefined;
        }
        const opened = new Theatre(canvas.current, captions.current);
        followThePointer(opened);
        setTheatre(opened);
        return () => opened.close();
    }, []);
    return (
        <>
            <div class="stage">
                <canvas ref={canvas} role="img" aria-label="The stage" />
                <div class="captions" ref={captions} />
            </div>
            {theatre === "dark" && (
                <p class="stage-dark">
                    This browser has no WebGL 2, so the stage cannot be drawn. The rest of the
                    Studio works without it.
                </p>
            )}
            {theatre instanceof Theatre && <ViewBar theatre={theatre} />}
            <Outlook />
            <div class="stage-foot">
                {ownLine.value && (
                    <p class="card">
                        <Who name={star.value ?? ""} /> {ownLine.value}
                    </p>
                )}
                {isChangeable.value && <Offers />}
                <div class="stage-tools">
                    <PlacingTools />
                    {isChangeable.value && theatre && <PlayBar />}
                </div>
            </div>
        </>
    );
}
