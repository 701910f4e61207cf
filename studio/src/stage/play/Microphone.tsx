import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Name } from "../../protocol";
import { notify } from "../../state/notices";
import { hovered, isPressing, settings } from "../staging";
import { makeMove } from "./playing";
import { type Glove, Listener, measure, type Sound } from "./voice";

const LISTENING_MS = 40;

/** The sound goes no further than this page. Resolves to a function that stops it. */
async function listen(onSound: (sound: Sound) => void): Promise<() => void> {
    // The browser's own corrections would even out the very loudness that is being measured.
    const audio = { autoGainControl: false, noiseSuppression: false };
    const stream = await navigator.mediaDevices.getUserMedia({ audio });
    const context = new AudioContext();
    const analyser = new AnalyserNode(context, { fftSize: 2048 });
    context.createMediaStreamSource(stream).connect(analyser);
    const samples = new Float32Array(analyser.fftSize);
    const timer = setInterval(() => {
        analyser.getFloatTimeDomainData(samples);
        onSound(measure(samples, context.sampleRate));
    }, LISTENING_MS);
    return () => {
        clearInterval(timer);
        for (const track of stream.getTracks()) track.stop();
        void context.close();
    };
}

function gloveOf(who: Name): Glove {
    if (hovered.peek() === null || hovered.peek() === who) return "away";
    return isPressing.peek() ? "pointing" : "open";
}

export function Microphone({ who }: { who: Name }): JSX.Element {
    const [isOn, setOn] = useState(false);
    const button = useRef<HTMLButtonElement>(null);
    const heard = useSignal("");
    useEffect(() => {
        if (!isOn) return undefined;
        const listener = new Listener();
        const listening = listen((sound) => {
            button.current?.style.setProperty(
                "--meter",
                Math.min(sound.loudness * 6, 1).toFixed(2),
            );
            const tone = listener.hear(sound, gloveOf(who), performance.now() / 1000);
            const line = tone && settings.peek().voice?.[tone];
            if (!line) return;
            heard.value = `: ${line}`;
            void makeMove(who, [line]);
        }).catch((error: unknown) => {
            notify("The microphone cannot be used.", {
                help: (error as Error).message,
                isError: true,
            });
            setOn(false);
        });
        return () => {
            heard.value = "";
            void listening.then((stop) => stop?.());
        };
    }, [isOn, who]);
    return (
        <button
            ref={button}
            class="microphone"
            aria-pressed={isOn}
            title="Use your voice. The pointer is your hand: open over someone, and pointing while pressed."
            onClick={() => setOn(!isOn)}
        >
            Microphone{heard}
        </button>
    );
}
