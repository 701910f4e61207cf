// Tells one tone of voice from another, by loudness and pitch. No words are made out.
import type { Seconds } from "../../protocol";

export type Tone = "loud" | "stern" | "gentle" | "sharp";
/** The pointer is an open hand while it is over someone, and a pointing one while pressed there. */
export type Glove = "away" | "open" | "pointing";

export interface Sound {
    /** Its root mean square, from 0 to 1. */
    loudness: number;
    /** In hertz. Null for a noise. */
    pitch: number | null;
}

export const QUIET = 0.015;
const LOUD = 0.09;
const [LOWEST, HIGHEST] = [70, 500];
const USUAL_PITCH = 160;
// An utterance is judged after this long, or when it has ended.
const LONG_ENOUGH: Seconds = 0.5;
const PAUSE: Seconds = 0.2;

/** The pitch is that of the first shift at which the wave is much like itself again. */
export function measure(samples: Float32Array, rate: number): Sound {
    const likeness = (shift: number): number => {
        let sum = 0;
        for (let at = shift; at < samples.length; at++)
            sum += (samples[at] ?? 0) * (samples[at - shift] ?? 0);
        return sum / (samples.length - shift);
    };
    const power = likeness(0);
    const loudness = Math.sqrt(power);
    if (loudness < QUIET) return { loudness, pitch: null };
    const first = Math.floor(rate / HIGHEST);
    const all = Array.from({ length: Math.ceil(rate / LOWEST) - first }, (_, at) =>
        likeness(first + at),
    );
    const enough = Math.max(0.5 * power, 0.9 * Math.max(...all));
    const peak = all.findIndex(
        (it, at) =>
            it >= enough && it >= (all[at - 1] ?? Infinity) && it >= (all[at + 1] ?? Infinity),
    );
    return { loudness, pitch: peak < 0 ? null : rate / (first + peak) };
}

export class Listener {
    private heard: Sound[] = [];
    private began: Seconds = 0;
    private lastSound: Seconds = -Infinity;
    private isJudged = false;
    /** This speaker's, as it is learnt. */
    private usualPitch = USUAL_PITCH;

    /** Gives a tone at most once for each utterance. */
    hear(sound: Sound, glove: Glove, time: Seconds): Tone | null {
        if (sound.loudness >= QUIET) {
            if (time - this.lastSound > PAUSE && (this.isJudged || this.heard.length === 0)) {
                this.heard = [];
                this.began = time;
                this.isJudged = false;
            }
            if (!this.isJudged) this.heard.push(sound);
            this.lastSound = time;
        }
        const isOver = time - this.lastSound > PAUSE || time - this.began >= LONG_ENOUGH;
        if (this.isJudged || this.heard.length === 0 || !isOver) return null;
        this.isJudged = true;
        return this.judge(glove);
    }

    private judge(glove: Glove): Tone | null {
        const isLoud = this.heard.some(({ loudness }) => loudness >= LOUD);
        const pitches = this.heard.flatMap(({ pitch }) => pitch ?? []).sort((a, b) => a - b);
        const pitch = pitches[pitches.length >> 1];
        if (pitch === undefined || pitches.length < this.heard.length / 4)
            return isLoud ? "sharp" : null;
        const isGruff = pitch < 0.85 * this.usualPitch;
        this.usualPitch += 0.3 * (pitch - this.usualPitch);
        if (glove === "away") return isLoud ? "loud" : null;
        if (glove === "pointing") return isLoud || isGruff ? "stern" : null;
        return isLoud && isGruff ? "stern" : "gentle";
    }
}
