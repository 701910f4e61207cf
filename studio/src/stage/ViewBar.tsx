// The choice of shot, and of what else the stage shows.
import { signal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Choice } from "../parts/Choice";
import { IconButton } from "../parts/Icon";
import { select } from "../state/attention";
import { notify } from "../state/notices";
import { useShortcut } from "../state/shortcuts";
import { members } from "../state/show";
import { ARROWS } from "./play/steering";
import { localVoices, startSpeaking } from "./speaking";
import { type Shot, shot } from "./staging";
import { star, type Theatre } from "./theatre";

const SHOTS: Record<Shot, string> = { cast: "Cast", follow: "Follow", top: "Top", eyes: "Eyes" };

export const showsOutlook = signal(false);

function Voices(): JSX.Element {
    const [isOn, setOn] = useState(false);
    // A browser begins to look for its voices only when it is first asked.
    useEffect(() => void localVoices(), []);
    useEffect(() => (isOn ? startSpeaking() : undefined), [isOn]);
    const toggle = (): void => {
        if (isOn || localVoices().length > 0) setOn(!isOn);
        else notify("This browser has no voices of its own.", { isError: true });
    };
    useShortcut(["v"], "Speak the lines aloud", toggle);
    return (
        <IconButton
            icon="speaker"
            label="Speak the lines aloud"
            shortcut="V"
            isPressed={isOn}
            onPress={toggle}
        />
    );
}

export function ViewBar({ theatre }: { theatre: Theatre }): JSX.Element {
    const { camera } = theatre;
    const isBody = (name: string | null): boolean => members.value.get(name ?? "")?.sort === "body";
    const choose = (chosen: Shot): void => {
        const needsOne = (chosen === "follow" || chosen === "eyes") && !isBody(star.value);
        if (needsOne) select([...members.value.keys()].find(isBody) ?? null);
        shot.value = chosen;
        camera.letGo(chosen);
        theatre.redraw();
    };
    useSignalEffect(() => {
        if (star.value === null && (shot.value === "follow" || shot.value === "eyes"))
            shot.value = "cast";
    });
    const shots = Object.keys(SHOTS) as Shot[];
    const useCameraKeys = (keys: string[], does: string, move: (key: string) => void): void =>
        useShortcut(keys, does, (key) => {
            move(key);
            theatre.redraw();
        });
    useShortcut(["c"], "Next shot", () => choose(shots[shots.indexOf(shot.value) + 1] ?? "cast"));
    useCameraKeys(Object.keys(ARROWS), "Move the camera", (key) => {
        const [right = 0, up = 0] = ARROWS[key] ?? [];
        camera.pan(right / 12, up / 12);
    });
    useCameraKeys(["q", "e"], "Turn the camera", (key) => camera.orbit(key === "q" ? 15 : -15, 0));
    useCameraKeys(["+", "=", "-"], "Nearer, further", (key) =>
        camera.zoom(key === "-" ? 1.25 : 0.8),
    );
    const toggleOutlook = (): void => void (showsOutlook.value = !showsOutlook.value);
    useShortcut(["o"], "Show its view of the world", toggleOutlook);
    return (
        <div class="view-bar card">
            <Choice label="Shot" among={SHOTS} value={shot.value} onChoose={choose} />
            <IconButton
                icon="map"
                label="Show its view of the world"
                shortcut="O"
                isPressed={showsOutlook.value}
                onPress={toggleOutlook}
            />
            <Voices />
        </div>
    );
}
