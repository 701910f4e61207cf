// Has the browser read the cast's lines aloud.
import { effect } from "@preact/signals";
import type { Speech } from "../protocol";
import { frame } from "../state/show";
import { clamp, scatter, seedOf } from "./maths";

// A line that began longer ago than this was not reached by playing.
const FRESH = 0.5;

/** Those on this machine, since any other would send the lines to its maker. */
export function localVoices(): SpeechSynthesisVoice[] {
    if (!("speechSynthesis" in window)) return [];
    const all = speechSynthesis.getVoices().filter(({ localService }) => localService);
    const ours = all.filter(({ lang }) => lang.startsWith(navigator.language.slice(0, 2)));
    return ours.length > 0 ? ours : all;
}

function utter({ who, line }: Speech, speed: number): void {
    const [voices, seed] = [localVoices(), seedOf(who)];
    const voice = voices[seed % voices.length];
    if (!voice) return;
    // One line may wait for another. Any more, and the voices would fall behind the action.
    if (speechSynthesis.pending) speechSynthesis.cancel();
    const utterance = new SpeechSynthesisUtterance(line);
    Object.assign(utterance, {
        voice,
        pitch: 0.6 + scatter(seed),
        rate: clamp(speed * 1.1, 0.5, 3),
    });
    speechSynthesis.speak(utterance);
}

/** Returns a function that stops it. */
export function startSpeaking(): () => void {
    let spoken = new Set<string>();
    const stop = effect(() => {
        if (!frame.value) return;
        const { speech, status } = frame.value;
        const keyOf = ({ who, begins }: Speech): string => `${who} ${begins} ${status.cut}`;
        for (const line of speech) {
            const isFresh = status.now - line.begins <= FRESH * Math.max(status.speed, 1);
            if (status.playing && isFresh && !spoken.has(keyOf(line))) utter(line, status.speed);
        }
        spoken = new Set(speech.map(keyOf));
    });
    return () => {
        stop();
        speechSynthesis.cancel();
    };
}
